const MESA = ['libegl1', 'libgles2', 'libgl1-mesa-dri'];

/** @type {Record<string, string[]>} The Debian packages that each device of the browser tests needs. */
export const DEVICES = {
  swiftshader: ['glslang-tools'],
  mesa: [...MESA, 'glslang-tools'],
  minimal: ['glslang-tools'],
  firefox: [...MESA, 'libgl1', 'firefox-esr', 'xvfb', 'xauth', 'glslang-tools'],
  gpu: ['glslang-tools'],
};

/** The browser tests that `.ci/run` repeats on a second device, as the starts of their paths. */
export const REPEATED_IN_CI = {
  // What another shader compiler and rasteriser could draw differently.
  mesa: [
    'test/filters/',
    'test/gpu/',
    'test/indirect/',
    'test/nodes/',
    'test/pictures/',
    // Only Mesa compiles quickly enough for these in full.
    'test/render/context-loss',
    'test/render/cost-cases',
    'test/render/texture-pages',
    'test/render/real-gpus',
    'test/soak/',
  ],
  minimal: [
    'test/render/texture-pages',
    // Without float targets.
    'test/indirect/indirect-light',
    'test/pictures/air',
    'test/pictures/reflections-and-penumbrae',
    'test/pictures/temporal',
    'test/nodes/decal',
    'test/nodes/nested-views',
    'test/pictures/environment',
    'test/pictures/glass',
    'test/pictures/ssao-and-bloom',
    'test/pictures/views',
    'test/render/effect',
    // Without EXT_clip_control.
    'test/nodes/line',
    'test/pictures/shadows',
    'test/pictures/transforms',
    'test/pictures/transparent-order',
    // With 16 texture units, and textures and tables of 2,048 texels.
    'test/nodes/particle-emitter',
    'test/pictures/deformation',
    'test/loaders/ktx2',
    'test/pictures/lamps',
    'test/pictures/maps',
    'test/render/batching',
    'test/render/misuse',
    'test/render/real-gpus',
  ],
};

// Records, for every context of the page, what real drivers punish and software ones forgive. A test that causes any fails.
import { glslFaults } from './glsl-rules.js';

const { prototype } = WebGL2RenderingContext;

export const violations = [];
const contexts = new WeakMap();

/** What is known of a context. `pipelines` has each combination of program, layout, blending and target that it has drawn with. */
export function recordOf(gl) {
  if (!contexts.has(gl)) {
    contexts.set(gl, { pipelines: new Set(), buffers: new Map(), layouts: new Map(), targets: new Map() });
  }
  return contexts.get(gl);
}

function watch(names, listener) {
  for (const name of [names].flat()) {
    const original = prototype[name];
    prototype[name] = function (...args) {
      listener(this, recordOf(this), ...args);
      return original.apply(this, args);
    };
  }
}

/** By WebGL object. */
const sources = new WeakMap();
const stages = new WeakMap();
const usages = new WeakMap();
const formats = new WeakMap();
const ids = new WeakMap();
let idCount = 0;

function watchShaders() {
  const { getExtension } = prototype;
  watch('shaderSource', (gl, _, shader, source) => {
    sources.set(shader, source);
    const driver = gl.getParameter(
      getExtension.call(gl, 'WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
    );
    if (driver) violations.push(...glslFaults(source, driver));
  });
  watch('attachShader', (_, __, program, shader) =>
    stages.set(program, [...(stages.get(program) ?? []), shader]),
  );
  watch('linkProgram', (_, record, program) => {
    const source = stages
      .get(program)
      ?.map((shader) => sources.get(shader))
      .join();
    record.linked ??= new Map();
    if (source && [...record.linked.values()].includes(source))
      violations.push(`A program was linked twice: ${source.slice(-300)}`);
    record.linked.set(program, source);
    ids.set(program, idCount++);
  });
  watch('deleteProgram', (_, record, program) => record.linked?.delete(program));
  // A restored context starts afresh, and the engine then sets this first.
  watch(
    'pixelStorei',
    (gl, _, name) => name === gl.UNPACK_COLORSPACE_CONVERSION_WEBGL && recordOf(gl).linked?.clear(),
  );
}

function watchUploads() {
  watch('bindBuffer', (_, record, target, buffer) => record.buffers.set(target, buffer));
  watch(
    'bufferData',
    (_, record, target, __, usage) =>
      record.buffers.get(target) && usages.set(record.buffers.get(target), usage),
  );
  watch('bindBufferBase', (gl, _, target, __, buffer) => {
    if (
      target === gl.TRANSFORM_FEEDBACK_BUFFER &&
      usages.has(buffer) &&
      usages.get(buffer) !== gl.DYNAMIC_COPY
    ) {
      violations.push('Direct3D 11 waits for a transform-feedback buffer that is not DYNAMIC_COPY.');
    }
  });
  const isVideo = (source) => source instanceof HTMLVideoElement;
  watch(
    'texSubImage2D',
    (_, __, ...args) => args.some(isVideo) && violations.push('A video must go through texImage2D.'),
  );
  watch(
    'texImage2D',
    (gl, _, ...args) =>
      args.some(isVideo) && args[2] !== gl.RGBA8 && violations.push('A video must go into RGBA8.'),
  );
}

function watchTargets() {
  const attach = (record, point, image) => {
    const attachments = record.targets.get(record.framebuffer) ?? {};
    record.targets.set(record.framebuffer, { ...attachments, [point]: formats.get(image) });
  };
  watch('bindRenderbuffer', (_, record, __, renderbuffer) => (record.renderbuffer = renderbuffer));
  watch(['texStorage2D', 'texStorage3D'], (gl, _, target, __, format) => {
    const bindings = {
      [gl.TEXTURE_2D]: gl.TEXTURE_BINDING_2D,
      [gl.TEXTURE_CUBE_MAP]: gl.TEXTURE_BINDING_CUBE_MAP,
    };
    const texture = gl.getParameter(bindings[target] ?? gl.TEXTURE_BINDING_2D_ARRAY);
    if (texture) formats.set(texture, format);
  });
  watch(
    'renderbufferStorageMultisample',
    (_, { renderbuffer }, __, samples, format) =>
      renderbuffer && formats.set(renderbuffer, `${format} x ${samples}`),
  );
  watch(
    'bindFramebuffer',
    (gl, record, target, framebuffer) => target !== gl.READ_FRAMEBUFFER && (record.framebuffer = framebuffer),
  );
  watch(['framebufferTexture2D', 'framebufferRenderbuffer'], (_, record, __, point, ___, image) =>
    attach(record, point, image),
  );
  watch('framebufferTextureLayer', (_, record, __, point, image) => attach(record, point, image));
  watch('invalidateFramebuffer', (gl, record, target, points) => {
    if (target === gl.DRAW_FRAMEBUFFER && points.includes(gl.DEPTH_ATTACHMENT)) record.hasLiveDepth = false;
  });
  // Depth that outlives a blit is justified only if more is drawn with it, as after glass's backdrop.
  watch('blitFramebuffer', (_, record) => (record.hasStoredDepth = record.hasLiveDepth));
  watch('clearBufferfv', (_, record) => {
    if (record.hasStoredDepth)
      violations.push('Multisampled depth must be invalidated before the blit, or a tiled GPU stores it.');
    record.hasStoredDepth = false;
  });
}

function watchDraws() {
  watch('useProgram', (_, record, program) => (record.program = program));
  watch('bindVertexArray', (_, record, vertexArray) => (record.vertexArray = vertexArray));
  watch('vertexAttribPointer', (_, { layouts, vertexArray }, location, ...format) =>
    layouts.set(vertexArray, { ...layouts.get(vertexArray), [location]: format }),
  );
  watch('enable', (gl, record, name) => name === gl.BLEND && (record.blends = true));
  watch('disable', (gl, record, name) => name === gl.BLEND && (record.blends = false));
  watch(['blendFunc', 'blendFuncSeparate'], (_, record, ...factors) => (record.factors = factors));
  const noteDraw = (gl, record) => {
    const target = record.targets.get(record.framebuffer);
    const { pipelines, program, layouts, vertexArray, blends, factors } = record;
    pipelines.add(
      JSON.stringify([ids.get(program), layouts.get(vertexArray), blends ? factors : null, target]),
    );
    if (`${target?.[gl.DEPTH_ATTACHMENT]}`.includes(' x '))
      Object.assign(record, { hasLiveDepth: true, hasStoredDepth: false });
  };
  watch(['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced'], noteDraw);

  const { getExtension } = prototype;
  prototype.getExtension = function (name) {
    const extension = getExtension.call(this, name);
    if (name !== 'WEBGL_multi_draw' || !extension) return extension;
    extension.multiDrawElementsInstancedWEBGL = (...args) => {
      noteDraw(this, recordOf(this));
      recordOf(this).onMultiDraw?.(...args);
      Object.getPrototypeOf(extension).multiDrawElementsInstancedWEBGL.apply(extension, args);
    };
    return extension;
  };
}

export function makeContextsStrict() {
  watchShaders();
  watchUploads();
  watchTargets();
  watchDraws();
}

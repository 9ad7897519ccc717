import {
  blur,
  Filter,
  fisheye,
  gaussianBlur,
  greyscale,
  loadOBJ,
  magnifier,
  OrbitControls,
  PerspectiveCamera,
  radialBlur,
  Scene,
  swizzle,
  View,
  vignette,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { adaptResolution } from '../common/pacing.js';
import { hangarSky } from '../common/skies.js';
import { Editor } from '../shader-editor/editor.js';
import { createHangar } from '../ssao/hangar.js';
import comic from './comic.glsl';
import gamemaker from './gamemaker.glsl';
import plain from './plain.glsl';

const { engine, canvas, gui } = openDemo();
const files = { 'comic.glsl': comic, 'gamemaker.glsl': gamemaker, 'plain.glsl': plain };
const editor = new Editor(engine, files, (name) => choose(own, name));

// The filters read these every frame.
const settings = { percent: 1, builtIn: 'none', lens: 'fisheye' };
const center = [0.5, 0.53];
const percent = (): number => settings.percent;

const own = [
  new Filter({ name: 'comic.glsl', source: '#include "comic.glsl"', uniforms: settings }),
  new Filter({
    name: 'gamemaker.glsl',
    source: '#include "gamemaker.glsl"',
    uniforms: settings,
    dialect: 'gamemaker',
  }),
  new Filter({ name: 'plain.glsl', source: '#include "plain.glsl"', uniforms: settings }),
];
const builtIns = [
  blur({ offset: 0.004, percent }),
  gaussianBlur({ sigma: () => 6 * percent() }),
  radialBlur({ center, strength: () => 0.2 * percent() }),
  greyscale({ percent }),
  vignette({ strength: percent }),
  swizzle(),
];
const lenses = [magnifier({ center, radius: 0.16 }), fisheye({ center, radius: 0.22 })];

/** Switches one of the filters on, and the rest off. */
function choose(filters: Filter[], name: string): void {
  for (const filter of filters) filter.enabled = filter.name === name;
}

gui.add(settings, 'percent', 0, 1, 0.01);
for (const [key, label, filters] of [
  ['builtIn', 'Built-in filter', builtIns],
  ['lens', 'Lens', lenses],
] as const) {
  choose(filters, settings[key]);
  gui
    .add(settings, key, ['none', ...filters.map(({ name }) => name)])
    .name(label)
    .onChange((name: string) => choose(filters, name));
}
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  center[0] = offsetX / canvas.clientWidth;
  center[1] = offsetY / canvas.clientHeight;
});

const scene = new Scene({ environment: hangarSky() });
scene.add(createHangar());
const racer = scene.add(await loadOBJ('../art/racer.obj'));
racer.setPosition([0, 0.85, -1]).rotate([0, 1, 0], Math.PI);

const camera = new PerspectiveCamera({ fov: 0.9, position: [5, 4.2, 8.4] });
const view = new View({ scene, camera, effects: [...own, ...builtIns, ...lenses] });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 1.3, -1],
  distanceLimits: [2, 13],
  elevationLimits: [0, 0.5],
  azimuthLimits: [-0.7, 0.7],
});

await engine.prepare(view);
// All three filters are still on, so that each has a last good program before any edit.
engine.render(view);
editor.start();
adaptResolution(engine, view);
engine.run(({ delta }) => {
  controls.update(delta);
  engine.render(view);
});

import {
  DirectionalLight,
  loadOBJ,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  View,
  type Node,
} from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { HAZE } from '../common/skies.js';
import { Outline } from './outline.js';
import { createCargo, createPad } from './yard.js';

const [PLAIN, SELECTED] = [1, 2];

const { engine, canvas, gui } = openDemo();
const scene = new Scene({ background: HAZE, ambient: [0.22, 0.27, 0.45] });
scene.add(
  new DirectionalLight({ direction: [1, -0.9, -0.35], color: '#ffe0b8', intensity: 3.8, shadows: true }),
);
scene.add(createPad());
const cargo = scene.add(createCargo());
const racer = cargo.add(await loadOBJ('../art/racer.obj'));
racer.setPosition([0, 1.2, 0]).rotate([0, 1, 0], 2.5);

/** Layers are not inherited, so each part is moved. */
function toggle(thing: Node): void {
  const layers = thing.layers === SELECTED ? PLAIN : SELECTED;
  thing.traverse((part) => (part.layers = layers));
}
[racer, cargo.children[0], cargo.children[1]].forEach(toggle);

const camera = new PerspectiveCamera({ fov: 0.6, position: [3, 11, 19] });
const outline = new Outline(SELECTED);
const view = new View({ scene, camera, effects: [outline] });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 1.2, 0],
  autoRotate: 0.08 * motion,
  distanceLimits: [8, 30],
  elevationLimits: [0.4, 1.5],
});

let pressedAt = [0, 0];
canvas.addEventListener('pointerdown', ({ x, y }) => (pressedAt = [x, y]));
canvas.addEventListener('click', ({ x, y, offsetX, offsetY }) => {
  const wasDrag = Math.hypot(x - pressedAt[0], y - pressedAt[1]) > 4;
  let node: Node | null | undefined = view.pick(
    offsetX / canvas.clientWidth,
    offsetY / canvas.clientHeight,
  )?.mesh;
  while (node && node.parent !== cargo) node = node.parent;
  if (node && !wasDrag) toggle(node);
});

compare('Outline', (isOn) => (outline.enabled = isOn));
gui.addColor(outline, 'color').name('Colour');
gui.add(outline, 'width', 1, 6, 0.5).name('Width, pixels');
gui.add(outline, 'showsHidden').name('Show hidden');

await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  controls.update(delta);
  engine.render(view);
});

import {
  Mesh,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  StandardMaterial,
  View,
  type FaceOrder,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { createStudioLights, Studio } from '../common/studio.js';
import surface from './glass.glsl';
import { knot } from './knot.js';

const ORDERS: FaceOrder[] = ['none', 'auto', 'back-to-front', 'front-to-back'];

const { engine, canvas, gui } = openDemo();
const scene = new Scene();
scene.add(new Studio()).setPosition([0, -1.2, 0]);
scene.add(createStudioLights());
const camera = new PerspectiveCamera({ fov: 0.6, position: [0, 1, 6.2] });
const controls = new OrbitControls(camera, canvas, { target: [0, 0.05, 0], distanceLimits: [2, 20] });

const geometry = knot();
const glass = new StandardMaterial({ opacity: 0.65, roughness: 0.2, doubleSided: true, surface });

// Both knots are in one place, and each view's layers pick one of them. Layer 1 is all the rest.
const halves = [
  { name: 'first', faceOrder: ORDERS[0], layers: 2 },
  { name: 'second', faceOrder: ORDERS[1], layers: 4 },
].map(({ name, faceOrder, layers }) => {
  const mesh = scene.add(new Mesh(geometry, glass, { faceOrder, layers })).rotate([0, 1, 0], 0.15);
  const label = (): void => {
    document.getElementById(name)!.textContent = `faceOrder: '${mesh.faceOrder}'`;
  };
  gui.add(mesh, 'faceOrder', ORDERS).name(`The ${name} knot`).onChange(label);
  label();
  return { mesh, view: new View({ scene, camera, layers: 1 | layers }) };
});
const [first, second] = halves.map(({ view }) => view);

const settings = { spin: 0.3 * motion };
gui.add(glass, 'opacity', 0.05, 0.95, 0.01).name('Opacity');
gui.add(settings, 'spin', 0, 2, 0.05).name('Spin');

// As in style.css.
const stacked = matchMedia('(orientation: portrait)');
adaptResolution(engine, first, second);
engine.run(({ delta }) => {
  first.viewport = stacked.matches ? [0, 0, 1, 0.5] : [0, 0, 0.5, 1];
  second.viewport = stacked.matches ? [0, 0.5, 1, 0.5] : [0.5, 0, 0.5, 1];
  for (const { mesh } of halves) mesh.rotate([0.2, 1, 0.3], settings.spin * delta);
  controls.update(delta);
  engine.render(first, second);
});

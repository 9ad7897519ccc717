// The half of allocations.mjs that runs in the page.
import {
  BillboardLight,
  bloom,
  box,
  DirectionalLight,
  Engine,
  exhaust,
  Mesh,
  Mirror,
  PerspectiveCamera,
  plane,
  PointLight,
  Scene,
  ssao,
  StandardMaterial,
  Trail,
  View,
} from 'scengine-ts';
import { build } from './adapters/scengine.mjs';
import { skipPixels } from './skip-pixels.mjs';
import { workloads } from './workloads.mjs';

const UP = [0, 1, 0];

/** What each adds to a shadowed cube that turns. */
const features = {
  cube: () => {},
  lamp: ({ scene }) => scene.add(new PointLight({ position: [1, 2, 1], shadows: true })),
  effects: ({ effects }) => effects.push(ssao(), bloom()),
  mirror: ({ scene }) => scene.add(new Mirror({ size: [2, 3], position: [0, 1, -2] })),
  trail: (_, cube) => cube.add(new Trail({ position: [1, 0, 0] })),
  particles: (_, cube) => cube.add(exhaust()),
  billboard: ({ scene }) => scene.add(new BillboardLight({ position: [0, 1, -2] })),
};

let step = 0;
let framesLeft = 0;
let finish;
let engine;
const clock = () => step / 60;

// Each frame is a task, as it is on a display, but none waits.
const { port1, port2 } = new MessageChannel();
globalThis.requestAnimationFrame = (tick) => {
  port1.onmessage ??= tick;
  if (framesLeft-- > 0) port2.postMessage(0);
  else finish?.();
  return 1;
};

function buildCube(canvas, addFeature) {
  const engine = new Engine(canvas, { clock });
  const scene = new Scene();
  scene.add(new DirectionalLight({ direction: [-1, -2, -1], shadows: true }));
  scene.add(
    new Mesh(plane({ size: 6 }), new StandardMaterial({ roughness: 0.2 }), { position: [0, -0.5, 0] }),
  );
  const cube = scene.add(new Mesh(box(), new StandardMaterial()));
  const view = new View({
    scene,
    camera: new PerspectiveCamera({ position: [0, 1.5, 3] }).lookAt([0, 0, 0]),
  });
  addFeature(view, cube);
  function frame() {
    cube.rotate(UP, 0.02);
    engine.render(view);
  }
  return { engine, frame };
}

export async function start(name) {
  const canvas = new OffscreenCanvas(320, 180);
  const game = features[name]
    ? buildCube(canvas, features[name])
    : await build({ ...workloads[name](1), clock }, canvas);
  skipPixels(canvas.getContext('webgl2'), true);
  engine = game.engine;
  engine.on('error', reportError);
  engine.run(() => game.frame(step++));
}

export async function run(frames) {
  framesLeft = frames - 1;
  port2.postMessage(0);
  await new Promise((resolve) => (finish = resolve));
  if (engine.stats.visible === 0) throw new Error('The frames drew nothing.');
}

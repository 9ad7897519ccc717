import {
  cylinder,
  DirectionalLight,
  disc,
  loadGLTF,
  Mesh,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  StandardMaterial,
  View,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { AMBER, CREAM, ORANGE, TEAL } from '../common/palette.js';
import { desertSky, HAZE } from '../common/skies.js';
import { cloneRobot, Ring } from './parade.js';

/** The paint of each ring, from the innermost. */
const TINTS = [
  ['#ff6fa5', '#ff94bb'],
  ['#a77bff', '#bf9cff'],
  ['#3f8cff', '#6aa9ff'],
  ['#14bfc4', '#5fdcd4'],
  ['#6fcb45', '#a2dd55'],
  ['#ffc21f', '#ffd95a'],
  [ORANGE, '#ff8b45'],
  ['#f0384a', '#ff6670'],
];

const { engine, canvas, gui } = openDemo();
const sun = new DirectionalLight({
  direction: [0.75, -0.7, -0.6],
  color: '#ffeed6',
  intensity: 3.6,
  shadows: true,
});
const sky = desertSky(sun.direction);
const scene = new Scene({ background: sky, environment: sky, fog: { color: HAZE, density: 0.006 } });
scene.add(sun);

const stone = new StandardMaterial({ roughness: 0.9 });
// Only the plaza takes shadows, so the sun needs no maps for the desert beyond it.
scene.add(
  new Mesh(cylinder({ radius: 15, height: 1, segments: 96 }), stone, {
    tint: '#dcc19c',
    position: [0, -0.5, 0],
    castShadows: false,
  }),
);
scene.add(
  new Mesh(disc({ radius: 900 }), stone, {
    tint: '#d3a574',
    position: [0, -0.3, 0],
    castShadows: false,
  }),
);
const step = cylinder({ radius: 1, height: 0.3, segments: 48 });
[TEAL, CREAM, ORANGE].forEach((tint, i) => {
  const radius = 2.5 - 0.5 * i;
  scene.add(new Mesh(step, stone, { tint, position: [0, 0.15 + 0.3 * i, 0], scale: [radius, 1, radius] }));
});

const robot = await loadGLTF('../art/robot.glb');
const giant = cloneRobot(robot, AMBER);
scene.add(giant.node).setPosition([0, 0.9, 0]).setScale(3.4);
giant.player.play('Wave', { speed: 0.6 });
const rings = TINTS.map((tints, i) =>
  scene.add(new Ring(robot, { radius: 3.4 + 1.35 * i, tints, way: i % 2 ? -1 : 1, lead: 5.9 * (7 - i) })),
);

const camera = new PerspectiveCamera({ fov: 0.68, position: [2.5, 4.4, 20.4] });
const view = new View({ scene, camera, exposure: 0.85 });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 0.1, 0],
  autoRotate: 0.04 * motion,
  distanceLimits: [5, 80],
  elevationLimits: [0.08, 1.5],
});

const settings = { speed: motion, allWave: false };
gui.add(settings, 'allWave').name('Everyone waves');
gui.add(settings, 'speed', 0, 3, 0.1).name('Speed');
gui.add(sun, 'shadows').name('Shadows');

let time = 0;
await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  controls.update(delta);
  const elapsed = settings.speed * delta;
  const eye = camera.getPosition();
  time += elapsed;
  for (const ring of rings) ring.update(time, elapsed, eye, settings.allWave);
  giant.player.update(elapsed);
  engine.render(view);
});

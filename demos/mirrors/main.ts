import {
  bloom,
  DirectionalLight,
  loadOBJ,
  Mesh,
  Mirror,
  Node,
  OrbitControls,
  PerspectiveCamera,
  quad,
  Scene,
  SpotLight,
  UnlitMaterial,
  View,
  ViewTexture,
} from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { createRoom, createSecurityCamera, DEPTH, HEIGHT, WIDTH } from './room.js';
import screen from './screen.glsl';

const { engine, canvas, gui } = openDemo();
// Mirrors are black past their last level, so a dark haze closes the corridor before that.
const scene = new Scene({ ambient: [0.14, 0.17, 0.3], fog: { color: '#05070f', density: 0.014 } });
scene.add(new DirectionalLight({ direction: [-0.5, -0.3, -1], color: '#cfe2ff', intensity: 1.5 }));
const spot = new SpotLight({
  position: [0, 7.5, 1.5],
  color: '#ffe6c4',
  intensity: 200,
  angle: 0.95,
  innerAngle: 0.6,
  range: 16,
  shadows: true,
});
scene.add(spot).lookAt([0, 0, 0]);
scene.add(createRoom());
const turntable = scene.add(new Node({ position: [0, 1.1, 0], scale: 0.8 })).rotate([0, 1, 0], 3.3);
turntable.add(await loadOBJ('../art/racer.obj'));

const walls = [-1, 1].map((side) => {
  const mirror = new Mirror({
    size: [DEPTH, HEIGHT],
    position: [(side * WIDTH) / 2, HEIGHT / 2, 0],
    color: '#dcecf2',
    recursion: 3,
  });
  return scene.add(mirror).rotate([0, 1, 0], (-side * Math.PI) / 2);
});
// A faint mirror just above the floor polishes it.
const polish = scene.add(new Mirror({ size: [WIDTH, DEPTH], position: [0, 0.01, 0], recursion: 1 }));
polish.rotate([1, 0, 0], -Math.PI / 2).material.opacity = 0.35;

/** Hangs a screen on the back wall, which shows what a camera at `position` sees. */
function addMonitor(x: number, position: number[]): Node {
  const camera = scene.add(new PerspectiveCamera({ fov: 0.7, position }));
  camera.add(createSecurityCamera());
  const map = new ViewTexture({ scene, camera, width: 400, height: 225, recursion: 1 });
  const material = new UnlitMaterial({ map, surface: screen });
  scene.add(new Mesh(quad({ size: [6.4, 3.6] }), material, { position: [x, 4.6, 0.45 - DEPTH / 2] }));
  return camera;
}
const overhead = addMonitor(-3.6, [-5.5, 6.8, -4]);
const front = addMonitor(3.6, [1, 4.6, 10]);

const camera = new PerspectiveCamera({ fov: 0.95, position: [6.6, 4.4, 9.4] });
const view = new View({ scene, camera, effects: [bloom()] });
const controls = new OrbitControls(camera, canvas, {
  target: [-1, 2.9, 0],
  distanceLimits: [5, 12.4],
  elevationLimits: [-0.1, 0.35],
  azimuthLimits: [-0.55, 0.75],
  canPan: false,
});

const settings = { speed: 0.25 * motion, recursion: 3 };
compare('Mirrors', (isOn) => [...walls, polish].forEach((mirror) => (mirror.visible = isOn)));
gui
  .add(settings, 'recursion', 0, 6, 1)
  .name('Recursion')
  .onChange(() => walls.forEach((mirror) => (mirror.recursion = settings.recursion)));
gui.add(polish.material, 'opacity', 0, 0.9, 0.01).name('Floor polish');
gui.add(settings, 'speed', 0, 1, 0.01).name('Speed');

let time = 0;
await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  time += settings.speed * delta;
  turntable.rotate([0, 1, 0], settings.speed * delta);
  overhead.lookAt([Math.sin(3 * time), 1.5, 0]);
  front.lookAt([1.5 * Math.sin(2 * time), 3, -3]);
  controls.update(delta);
  engine.render(view);
});

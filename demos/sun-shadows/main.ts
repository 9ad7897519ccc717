import { DirectionalLight, loadOBJ, Node, OrbitControls, PerspectiveCamera, Scene, View } from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { createDesert } from '../common/desert.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { desertSky, HAZE } from '../common/skies.js';
import { centerAt, createTrack, LENGTH, placeOnTrack } from './track.js';

const CAMERAS = { Chase: [4.2, 4.8, 14.5], Close: [-3.5, 2.6, -9], Air: [45, 30, 85] };

const { engine, canvas, gui } = openDemo();
const sun = new DirectionalLight({
  direction: [1, -0.56, -0.42],
  color: '#ffe0b8',
  intensity: 4.8,
  shadows: true,
});
const sky = desertSky(sun.direction);
const scene = new Scene({
  background: sky,
  environment: sky,
  fog: { color: HAZE, density: 0.0004 },
});
scene.add(sun);
scene.add(createDesert((distance) => centerAt(distance)[0]));
scene.add(createTrack());
const flight = scene.add(new Node());
const racer = flight.add(await loadOBJ('../art/racer.obj'));

const camera = flight.add(new PerspectiveCamera({ fov: 0.85, position: CAMERAS.Chase }));
const view = new View({ scene, camera });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 2.4, 0],
  distanceLimits: [6, 1500],
  elevationLimits: [0, 1.5],
});

const settings = { camera: CAMERAS.Chase, distance: 372, speed: 30 * motion };
compare('Shadows', (isOn) => (sun.shadows = isOn));
gui
  .add(settings, 'camera', CAMERAS)
  .name('Camera')
  .onChange(() => camera.setPosition(settings.camera));
gui.add(settings, 'distance', 0, LENGTH).decimals(0).name('Distance, m').listen();
gui.add(settings, 'speed', 0, 150, 1).name('Speed, m/s');

await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  settings.distance += settings.speed * delta;
  if (settings.distance > LENGTH) settings.distance = 0;
  placeOnTrack(flight, settings.distance);
  const sway = settings.distance / 45;
  racer.setPosition([0.8 * Math.sin(sway), 1.3, 0]).setRotation([0, 0, -0.05 * Math.cos(sway), 1]);
  controls.update(delta);
  engine.render(view);
});

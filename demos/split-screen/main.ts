import {
  DirectionalLight,
  Filter,
  fisheye,
  loadOBJ,
  Node,
  PerspectiveCamera,
  radialBlur,
  Scene,
  swizzle,
  View,
} from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { createDesert } from '../common/desert.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { desertSky, HAZE } from '../common/skies.js';
import { centerAt, createTrack, LENGTH, placeOnTrack } from '../sun-shadows/track.js';
import sonar from './sonar.glsl';

const PLAYERS = [
  { eye: [0, 3.6, 11], filter: radialBlur({ center: [0.5, 0.55], strength: 0.08 }) },
  { eye: [-5, 3.6, 10], filter: new Filter({ name: 'sonar.glsl', source: sonar }) },
  { eye: [4.5, 3, 9.5], filter: swizzle({ channels: 'bgr' }) },
  { eye: [-2, 3.6, -11], filter: fisheye({ radius: 1, zoom: 1.7 }) },
];

const { engine, gui } = openDemo();
const sun = new DirectionalLight({
  direction: [1, -0.56, -0.42],
  color: '#ffe0b8',
  intensity: 4.8,
  shadows: true,
});
const sky = desertSky(sun.direction);
const scene = new Scene({ background: sky, environment: sky, fog: { color: HAZE, density: 0.0004 } });
scene.add(sun);
scene.add(createDesert((distance) => centerAt(distance)[0]));
scene.add(createTrack());
const model = await loadOBJ('../art/racer.obj');

const players = PLAYERS.map(({ eye, filter }, i) => {
  const flight = scene.add(new Node());
  const racer = flight.add(model.clone());
  const camera = flight.add(new PerspectiveCamera({ fov: 0.95, position: eye }).lookAt([0, 1.8, 0]));
  const viewport = [0.5 * (i % 2), 0.5 * Math.floor(i / 2), 0.5, 0.5];
  const view = new View({ scene, camera, viewport, effects: [filter], shadowQuality: 0.5 });
  const caption = Object.assign(document.createElement('p'), {
    className: 'caption',
    textContent: `P${i + 1} · ${filter.name}`,
  });
  document.querySelector('.players')!.appendChild(document.createElement('div')).append(caption);
  return { flight, racer, view };
});
const views = players.map(({ view }) => view);

const settings = { speed: 40 * motion };
compare('Filters', (isOn) => PLAYERS.forEach(({ filter }) => (filter.enabled = isOn)));
gui.add(settings, 'speed', 0, 150, 1).name('Speed, m/s');
gui.add(sun, 'shadows').name('Shadows');

let distance = 362;
await engine.prepare(...views);
adaptResolution(engine, ...views);
engine.run(({ delta }) => {
  distance += settings.speed * delta;
  players.forEach(({ flight, racer }, i) => {
    const sway = distance / 45 + 2 * i;
    placeOnTrack(flight, (distance + 21 * i) % LENGTH);
    racer.setPosition([1.2 * Math.sin(sway), 1.3, 0]).setRotation([0, 0, -0.08 * Math.cos(sway), 1]);
  });
  engine.render(...views);
});

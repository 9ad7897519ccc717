import { bloom, loadOBJ, Node, OrbitControls, PerspectiveCamera, Scene, View } from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { CYAN } from '../common/palette.js';
import { createCity, MIST, nightSky, REPEAT } from './city.js';
import { createRain } from './rain.js';
import { createRoad } from './road.js';
import { StreetLamp } from './street-lamp.js';

const { engine, canvas, gui } = openDemo();
const sky = nightSky();
const scene = new Scene({ background: sky, environment: sky, fog: { color: MIST, density: 0.005 } });
const road = scene.add(createRoad());
scene.add(createCity());

const flight = scene.add(new Node());
flight.add(createRain());
const racer = flight.add(await loadOBJ('../art/racer.obj'));
for (const x of [-1.3, 1.3]) racer.add(new StreetLamp([x, 0, 4.6], CYAN, 2));

const camera = flight.add(new PerspectiveCamera({ fov: 0.85, position: [-2.5, 3.6, 16] }));
const view = new View({ scene, camera, effects: [bloom()] });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 2, 0],
  distanceLimits: [6, 22],
  elevationLimits: [-0.05, 1.2],
  azimuthLimits: [-0.6, 0.6],
});

const settings = { speed: 14 * motion };
compare('Billboards', (isOn) =>
  scene.traverse((node) => {
    if (node instanceof StreetLamp) node.useBillboard(isOn);
  }),
);
gui.add(settings, 'speed', 0, 80, 1).name('Speed, m/s');
gui.add(road.material, 'roughness', 0.2, 1, 0.01).name('Roughness');
gui.add(road.material, 'normalScale', 0, 3, 0.05).name('Ripples');

let distance = 0;
await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  distance = (distance + settings.speed * delta) % REPEAT;
  const sway = (2 * Math.PI * distance) / REPEAT;
  flight.setPosition([0, 0, -distance]);
  racer.setPosition([2.5 + 1.5 * Math.sin(sway), 1.3, 0]).setRotation([0, 0, -0.04 * Math.cos(sway), 1]);
  controls.update(delta);
  engine.render(view);
});

import {
  Atmosphere,
  autoExposure,
  bloom,
  DirectionalLight,
  indirectLight,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  screenReflections,
  softShadows,
  ssao,
  taa,
  View,
  volumetricFog,
} from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { adaptResolution } from '../common/pacing.js';
import { ramp } from '../common/paint.js';
import { Building } from './building.js';
import { Furniture } from './furniture.js';
import { createLandscape } from './landscape.js';

const LATITUDE = 0.85;
const HOURS_A_SECOND = 0.3;
/** Where the camera stands, and what it turns about. */
const PLACES = {
  Room: [
    [3.9, 1.5, 1.7],
    [1.5, 1.45, 0.8],
  ],
  Terrace: [
    [-19, 2.2, 13],
    [-3, 1.6, 0],
  ],
  Orbit: [
    [0, 420_000, 0],
    [-100, 419_968, 20],
  ],
};

const { engine, canvas, gui } = openDemo();
const sun = new DirectionalLight({ shadows: true });
const sky = new Atmosphere({ sun, haze: 2 });
const scene = new Scene({ background: sky, environment: sky });
scene.add(sun);
scene.add(createLandscape());
const building = scene.add(new Building());
const furniture = scene.add(new Furniture());

const bounces = indirectLight();
const effects = {
  Reflections: screenReflections(),
  'Light shafts': volumetricFog({ range: 14 }),
  'Soft shadows': softShadows(),
  'Contact shade': ssao({ radius: 0.5 }),
  'Temporal AA': taa(),
  'Auto exposure': autoExposure({ maxGain: 40 }),
  Bloom: bloom(),
};
const camera = new PerspectiveCamera({ fov: 0.95 });
const view = new View({
  scene,
  camera,
  antialias: false,
  exposure: 1.05,
  shadowQuality: 1.5,
  effects: [bounces, ...Object.values(effects)],
});
const controls = new OrbitControls(camera, canvas);
const settings = { hour: 15.7, plays: false, shutters: 1, place: 'Room' as keyof typeof PLACES };

/** The sun of an equinox: it rises at 6 in the east, which is +X, and is in the south, +Z, at noon. */
function setHour(hour: number): void {
  const angle = ((hour - 12) * Math.PI) / 12;
  const height = Math.cos(angle) * Math.cos(LATITUDE);
  sun.direction = [Math.sin(angle), -height, -Math.cos(angle) * Math.sin(LATITUDE)];
  furniture.dim(ramp(0.08, 0, height));
}

function goTo(place: keyof typeof PLACES): void {
  const [position, target] = PLACES[place];
  camera.setPosition(position).lookAt(target);
  controls.target = target;
  // There is no dust in space.
  effects['Light shafts'].density = place === 'Orbit' ? 0 : 0.012;
}

setHour(settings.hour);
building.openShutters(settings.shutters);
goTo(settings.place);
compare('Bounced light', (isOn) => (bounces.enabled = isOn));
gui.add(settings, 'hour', 0, 24, 0.01).name('Hour').listen().onChange(setHour);
gui.add(settings, 'plays').name('Time passes');
gui
  .add(settings, 'shutters', 0, 1)
  .name('Shutters')
  .onChange((share: number) => building.openShutters(share));
gui.add(settings, 'place', Object.keys(PLACES)).name('Seen from').onChange(goTo);
gui.add(sky, 'haze', 0, 30).name('Haze');
for (const [name, effect] of Object.entries(effects)) gui.add(effect, 'enabled').name(name);

await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  if (settings.plays) setHour((settings.hour = (settings.hour + HOURS_A_SECOND * delta) % 24));
  controls.update(delta);
  engine.render(view);
});

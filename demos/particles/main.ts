import { bloom, Engine, Framebuffer, OrbitControls, PerspectiveCamera, View } from 'scengine-ts';
import { showError, showUncaughtErrors } from '../common/errors.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { createPanels } from '../common/panels.js';
import { Random } from '../common/random.js';
import { createDusk } from './dusk.js';
import { Rocket } from './rocket.js';
import { Squadron } from './squadron.js';

const SPEED = 26;
const VALLEY_LENGTH = 2200;
const SECONDS_PER_ROCKET = 0.8;
/** The page opens this many seconds into the raid. */
const HEAD_START = 4;
const HEAD_START_FRAMES = 43;

// Particles and trails follow the engine's clock, so a clock of the game's own slows or pauses them all.
const settings = { pace: motion };
let gameTime = 0;
let realTime = performance.now();
function clock(): number {
  const now = performance.now();
  gameTime += (settings.pace * (now - realTime)) / 1000;
  realTime = now;
  return gameTime;
}

showUncaughtErrors();
const canvas = document.querySelector('canvas')!;
const engine = new Engine(canvas, { clock }).on('error', showError);
const gui = createPanels(engine);

const scene = createDusk();
const squadron = scene.add(await Squadron.load());
const rockets = Array.from({ length: 6 }, () => scene.add(new Rocket()));
const camera = squadron.add(new PerspectiveCamera({ fov: 0.8, position: [9, 4.5, 14] }));
const glow = bloom({ intensity: 0.35 });
const view = new View({ scene, camera, effects: [glow] });
const controls = new OrbitControls(camera, canvas, {
  target: [1, 2.2, -3],
  distanceLimits: [8, 200],
  elevationLimits: [-0.02, 1.5],
});

gui.add(settings, 'pace', 0, 1.5, 0.01).name('Time');
gui.add(glow, 'enabled').name('Bloom');

const random = new Random(4);
let raidTime = 0;
let fired = 0;
let lap = 0;

function fly(delta: number): void {
  raidTime += delta;
  const distance = (SPEED * raidTime) % VALLEY_LENGTH;
  const lapNow = Math.floor((SPEED * raidTime) / VALLEY_LENGTH);
  if (lapNow !== lap) for (const trail of squadron.trails) trail.reset();
  lap = lapNow;
  squadron.setPosition([0, 5, -distance]).weave(raidTime);

  for (const rocket of rockets) rocket.update(delta);
  const due = Math.ceil(raidTime / SECONDS_PER_ROCKET);
  if (due === fired) return;
  fired = due;
  const from = Array.from(squadron.racers[fired % 3].getWorldPosition());
  const aside = fired % 2 ? -random.between(28, 48) : random.between(-14, -2);
  const rocket = rockets[fired % rockets.length];
  rocket.fire(from, [aside, 3, -distance - random.between(80, 95)]);
  rocket.update(0);
}

/** Plays the start of the raid through a view that shows nothing. */
function skipAhead(): void {
  const blind = new View({ scene, camera, layers: 0, framebuffer: new Framebuffer({ width: 1, height: 1 }) });
  const step = HEAD_START / HEAD_START_FRAMES;
  settings.pace = 0;
  for (let frame = 0; frame < HEAD_START_FRAMES; frame++) {
    gameTime += step;
    fly(step);
    engine.render(blind);
  }
  settings.pace = motion;
}

await engine.prepare(view);
skipAhead();
adaptResolution(engine, view);
engine.run(({ delta }) => {
  fly(delta);
  // The camera turns even while time stands still.
  controls.update(delta || 1 / 60);
  engine.render(view);
});

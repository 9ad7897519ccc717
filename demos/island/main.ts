// A small third-person game, written only against the public API.
import {
  Atmosphere,
  autoExposure,
  colorGrade,
  DirectionalLight,
  indirectLight,
  loadAll,
  Mesh,
  plane,
  Scene,
  softShadows,
  StandardMaterial,
  taa,
  View,
  vignette,
  volumetricFog,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { adaptResolution } from '../common/pacing.js';
import { createBuildings } from './buildings.js';
import { Game } from './game.js';
import { Hero } from './hero.js';
import { Input } from './input.js';
import { MAP, WORLD } from './layers.js';
import { Minimap } from './minimap.js';
import { Physics } from './physics.js';
import { createPlants } from './plants.js';
import sea from './sea.glsl';
import { createTerrain } from './terrain.js';

/** A longer frame is played in slow motion, so that nothing passes through a wall. */
const LONGEST_STEP = 0.1;

const { engine, canvas, gui } = openDemo();
const bar = document.querySelector('progress')!;
const [{ robot, grounds, lut }, physics] = await Promise.all([
  loadAll(
    {
      robot: '../art/robot.glb',
      grounds: { url: '../art/island-ground.png', depth: 4 },
      lut: '../art/island.cube',
    },
    // The rest of the bar is for building and preparing the island.
    { onProgress: ({ fraction }) => (bar.value = 0.7 * fraction) },
  ),
  Physics.create(),
]);

const sun = new DirectionalLight({
  direction: [0.75, -0.62, -0.5],
  intensity: 4.6,
  shadows: true,
  layers: WORLD | MAP,
});
const sky = new Atmosphere({ sun, haze: 0.6, groundColor: '#24506a' });
const scene = new Scene({
  background: sky,
  environment: sky,
  environmentIntensity: 1.2,
  backgroundIntensity: 1.5,
});
scene.add(sun);
for (const tile of createTerrain(grounds)) physics.addSurface(scene.add(tile));
scene.add(
  new Mesh(
    plane({ size: 9000 }),
    new StandardMaterial({ name: 'sea', surface: sea, blend: 'alpha', roughness: 0.12 }),
    { renderOrder: -1 },
  ),
);
scene.add(createPlants(physics));
scene.add(createBuildings(physics));
scene.add(physics.outlines);

const hero = scene.add(new Hero(robot, physics));
const minimap = new Minimap(scene, hero);
const game = new Game(scene, hero, minimap);
const input = new Input(canvas);
let lastHearts = game.hearts;
let pain = 0;
const costly = [indirectLight(), volumetricFog({ density: 0.0015, range: 50 }), softShadows()];
const effects = [
  ...costly,
  taa(),
  autoExposure({ maxGain: 4 }),
  colorGrade({ lut, saturation: () => 1.08 - pain }),
  vignette({ strength: () => 0.2 + 0.7 * pain }),
];
const view = new View({
  scene,
  camera: game.camera,
  layers: WORLD,
  exposure: 1.45,
  antialias: false,
  effects,
});
gui.add(physics.outlines, 'visible').name('Show colliders');
gui
  .add({ isOn: true }, 'isOn')
  .name('Fine light')
  .onChange((isOn: boolean) => costly.forEach((effect) => (effect.enabled = isOn)));
gui.close();

const goal = document.querySelector<HTMLElement>('#goal')!;
const result = document.querySelector<HTMLFormElement>('#result')!;
result.addEventListener('submit', (event) => {
  event.preventDefault();
  game.restart();
});

function showState(): void {
  const { hearts, crabs, outcome, seconds } = game;
  const task = crabs.length > 0 ? `${crabs.length} ${crabs.length > 1 ? 'crabs' : 'crab'} left` : 'Go home';
  const text = `${'♥'.repeat(Math.max(hearts, 0))} ${task}`;
  if (goal.textContent !== text) goal.textContent = text;
  if (result.hidden !== !!outcome) return;
  result.hidden = !outcome;
  result.querySelector('h2')!.textContent =
    outcome === 'won' ? `Home in ${seconds.toFixed(1)} s` : 'Pinched!';
}

function step(delta: number): void {
  game.update(input.read(delta), delta);
  pain = game.hearts < lastHearts ? 1 : Math.max(pain - 2 * delta, 0);
  lastHearts = game.hearts;
  minimap.update(canvas, hero.position, game.goal);
  if (physics.outlines.visible) physics.outline(25);
  showState();
}

step(0);
bar.value = 0.85;
await engine.prepare(view, minimap.view);
bar.remove();
goal.hidden = false;
adaptResolution(engine, view);
engine.run(({ delta }) => {
  step(Math.min(delta, LONGEST_STEP));
  engine.render(view, minimap.view);
});

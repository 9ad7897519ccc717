// Plays the island with no picture. gallery.test.js opens its page.
import { expect, test } from 'vitest';
import { Decal, loadAll, Scene } from 'scengine-ts';
import { createBuildings } from '../../demos/island/buildings.ts';
import { Game } from '../../demos/island/game.ts';
import { Hero } from '../../demos/island/hero.ts';
import { Minimap } from '../../demos/island/minimap.ts';
import { Physics } from '../../demos/island/physics.ts';
import { createPlants } from '../../demos/island/plants.ts';
import { createTerrain } from '../../demos/island/terrain.ts';

const { robot, grounds } = await loadAll({
  robot: '/demos/art/robot.glb',
  grounds: '/demos/art/island-ground.png',
});
const physics = await Physics.create();
const scene = new Scene();
for (const tile of createTerrain(grounds)) physics.addSurface(scene.add(tile));
const plants = scene.add(createPlants(physics));
scene.add(createBuildings(physics));
const hero = scene.add(new Hero(robot, physics));
const game = new Game(scene, hero, new Minimap(scene, hero));

/** Runs towards each place in turn, for at most 15 seconds each. */
function runAlong(places, fires) {
  for (const [x, z] of places) {
    for (
      let frame = 0;
      frame < 15 * 30 && Math.hypot(x - hero.position[0], z - hero.position[2]) > 0.6;
      frame++
    ) {
      game.camera.heading = Math.atan2(hero.position[0] - x, hero.position[2] - z);
      game.update({ move: [0, 1], look: [0, 0], jumps: false, fires }, 1 / 30);
    }
  }
}

test('there are thousands of trees', () => {
  expect(
    plants.children.filter(({ castShadows, material }) => castShadows && material.vertex).length,
  ).toBeGreaterThan(2000);
});

test('following the path and firing wins, and leaves marks', () => {
  game.restart();
  const out = [
    [6.5, 95],
    [2, 84],
    [6, 72],
    [20, 60],
    [33, 58],
    [20, 60],
    [14, 40],
    [-6, 22],
    [-30, 16],
    [-58, 30],
    [-66, 37],
  ];
  runAlong([...out, ...out.slice(2).reverse()], true);
  expect([game.crabs.length, game.outcome]).toEqual([0, null]);
  runAlong(
    [
      [-9, 74],
      [-9, 66],
    ],
    false,
  );
  expect(game.outcome).toBe('won');
  expect(scene.children.filter((node) => node instanceof Decal).length).toBeGreaterThan(12);
});

test('standing beside a crab loses, and a wall stops the hero', () => {
  game.restart();
  runAlong(
    [
      [6.5, 95],
      [-2, 83],
    ],
    false,
  );
  for (let frame = 0; frame < 300; frame++)
    game.update({ move: [0, 0], look: [0, 0], jumps: false, fires: false }, 1 / 30);
  expect(game.outcome).toBe('lost');
  game.restart();
  hero.startAt([-10.4, 3.4, 72], 0);
  runAlong([[-10.4, 64]], true);
  expect(hero.position[2]).toBeGreaterThan(69.3);
});

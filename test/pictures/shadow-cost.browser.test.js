import { expect, test } from 'vitest';
import { CubeFramebuffer, cubeViews, Mesh, SpotLight, StandardMaterial } from 'scengine-ts';
import { block, cube, darkScene, ground, look, sunAlong } from '../support/shadow-scenes.js';
import { sharedStage } from '../support/stage.js';

const stage = sharedStage({ width: 160 });

test('views that are made anew each frame, and the faces of a cube, share their maps', async () => {
  const scene = darkScene([ground(), block([0, 1, 0], 1), sunAlong([1, -1, 0])]);
  const made = stage.countCalls('texStorage3D');
  for (let frame = 0; frame < 12; frame++) await stage.draw(look(scene, [0, 2, 5], [0, 0, 0]));
  expect(made.count).toBeLessThanOrEqual(2);

  const probe = cubeViews({ scene, framebuffer: new CubeFramebuffer({ size: 8 }), position: [0, 2, 5] });
  const { gpuBytes } = stage.engine.stats;
  stage.engine.render(...probe);
  expect(stage.engine.stats.gpuBytes - gpuBytes).toBeLessThan(8 * 4 * 512 ** 2);

  const view = look(scene, [0, 2, 5], [0, 0, 0], { shadowQuality: 0.75 });
  await stage.engine.prepare(view);
  made.count = 0;
  stage.engine.render(view);
  expect(made.count).toBe(0);
});

test('maps are batched, and drawn again only when something in them has changed', async () => {
  const blocks = Array.from({ length: 400 }, (_, i) => {
    const material = new StandardMaterial({ color: [i / 400, 1, 1], doubleSided: i % 2 === 0 });
    return new Mesh(cube, material, { position: [(i % 20) - 10, 0.2, Math.floor(i / 20) - 10], scale: 0.4 });
  });
  const faraway = block([9000, 0, 0], 1);
  const spot = new SpotLight({ position: [0, 3, 0], direction: [0, -1, 0], shadows: true, range: 5 });
  const view = look(
    darkScene([ground(40), ...blocks, faraway, sunAlong([1, -1, 0]), spot]),
    [0, 4, 4],
    [0, 0, 0],
  );
  const clears = stage.countCalls('clearBufferfv');
  const mapsDrawn = () => {
    clears.count = 0;
    stage.engine.render(view);
    return clears.count - 1;
  };
  blocks[210].tint = '#0f0';
  const maps = mapsDrawn();
  expect(maps).toBeGreaterThan(2);
  expect(stage.engine.stats.drawCalls).toBeLessThanOrEqual(maps + 3);

  expect(mapsDrawn()).toBe(0);
  view.camera.lookAt([4, 0, 4]).translate([0.01, 0, 0]);
  faraway.translate([1, 0, 0]);
  blocks[210].material.color = '#f00';
  blocks[210].tint = '#00f';
  spot.intensity = 5;
  expect(mapsDrawn()).toBe(0);
  blocks[0].translate([0, 0.1, 0]);
  expect(mapsDrawn()).toBeLessThan(maps);
  blocks[210].translate([0, 0.1, 0]);
  expect(mapsDrawn()).toBe(maps);
  expect(mapsDrawn()).toBe(0);
  expect(stage.engine.sceneManager.depth).toBe(0);
});

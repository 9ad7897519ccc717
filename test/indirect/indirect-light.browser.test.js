import { expect, test, vi } from 'vitest';
import { box, indirectLight, Mesh, Node, sphere, StandardMaterial, Texture } from 'scengine-ts';
import { expectSameAnywhere, moved } from '../support/anywhere.js';
import {
  createStage,
  decode,
  drawFor,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

vi.setConfig({ testTimeout: 180_000 });
const stage = sharedStage({ width: 32 });
const CUBE = box();
const matte = (albedo, glow = 0) =>
  new StandardMaterial({ color: [albedo, albedo, albedo], emissive: [glow, glow, glow], specular: 0 });

/** Six walls 10 cm thick around a cube of 2 m. The last is at +Z. */
function room(material, position = [0, 0, 0]) {
  const walls = new Node({ position });
  for (let side = 0; side < 6; side++) {
    const along = (value, other) => [0, 1, 2].map((axis) => (axis === side >> 1 ? value : other));
    walls.add(
      new Mesh(CUBE, material, { position: along(side % 2 ? 1.05 : -1.05, 0), scale: along(0.1, 2.2) }),
    );
  }
  return walls;
}

const inside = (scene, offset = [0, 0, 0]) =>
  viewFrom(scene, moved([0.1, 0.1, 0.8], offset), moved([0, 0, -1], offset), {
    effects: [indirectLight()],
    antialias: false,
  });

test('walls that glow reach the sum of all their bounces, and a chrome ball shows them and not the sky', async () => {
  const chrome = new Mesh(
    sphere({ radius: 0.15, segments: 12 }),
    new StandardMaterial({ metallic: 1, roughness: 0.1 }),
  );
  const view = inside(sceneOf([room(matte(0.5, 0.2)), chrome], { ambient: [0, 0, 5] }));
  await stage.engine.prepare(view);
  const picture = await stage.draw(view);
  expectLight(picture.at(0.2, 0.2), 0.2 / (1 - 0.5), 5);
  expectLight(picture.at(), 0.2 / (1 - 0.5), 6);
});

test('a door that opens and shuts is followed within a second, and a still scene then costs no draws', async () => {
  const walls = room(matte(0.5));
  const view = inside(sceneOf([walls], { ambient: [1, 1, 1] }));
  const afterASecond = async () => {
    for (let frame = 1; frame < 60; frame++) stage.engine.render(view);
    return decode((await stage.draw(view)).at()[0]);
  };
  await stage.engine.prepare(view);
  expectLight((await stage.draw(view)).at(), 0);
  const stillDraws = stage.engine.stats.drawCalls;

  walls.children[5].translate([2.2, 0, 0]);
  // The opening fills 0.24 of what the far wall sees, and the other walls add less than as much again.
  const open = await afterASecond();
  expect(open).toBeGreaterThan(0.5 * 0.24);
  expect(open).toBeLessThan(0.5 * 0.48);

  walls.children[5].translate([-2.2, 0, 0]);
  expect(await afterASecond()).toBeLessThan(0.003);
  expect(stage.engine.stats.drawCalls).toBe(stillDraws);
  view.effects[0].enabled = false;
  expectLight((await stage.draw(view)).at(), 0.5);
  expect(stage.engine.stats.drawCalls).toBe(stillDraws);
});

test('the light on a wall does not change as the camera moves', async () => {
  const walls = room(matte(0.5));
  walls.children[0].material = matte(0, 2);
  const view = inside(sceneOf([walls], { ambient: [0, 0, 0] }));
  await stage.engine.prepare(view);
  const seen = [];
  for (let x = -0.8; x < 0.8; x += 0.1) {
    view.camera.setPosition([x, 0.1, 0.8]).lookAt([0, 0, -1]);
    const picture = await stage.draw(view);
    seen.push(picture.rgba(15, 15)[0] + picture.rgba(16, 16)[0]);
  }
  expect(Math.min(...seen)).toBeGreaterThan(200);
  expect(Math.max(...seen) - Math.min(...seen)).toBeLessThanOrEqual(4);
});

test('a dark room stays dark after a cut to another view, and after a menu, and is freed with the effect', async () => {
  const scene = sceneOf([room(matte(0.5))], { ambient: [1, 1, 1] });
  const [first, second] = [inside(scene), inside(scene)];
  // Only the newest volume outlasts a menu, and those of earlier tests must not tie with it.
  stage.time += 1;
  await stage.engine.prepare(first, second);
  stage.engine.render(first);
  for (let frame = 0; frame < 14; frame++) expectLight((await stage.draw(second)).at(), 0);
  drawFor(stage, 5, frontView(sceneOf([])));
  expectLight((await stage.draw(second)).at(), 0);
  const { gpuBytes } = stage.engine.stats;
  second.effects = [];
  drawFor(stage, 1, second);
  expect(stage.engine.stats.gpuBytes).toBeLessThan(gpuBytes - 20e6);
});

test('a small room that comes later gets probes of its size, and a new `custom` then costs nothing', async () => {
  const view = viewFrom(sceneOf([]), [0, 0, 0.05], [0, 0, -1], {
    effects: [indirectLight()],
    antialias: false,
  });
  view.camera.near = 0.01;
  await stage.engine.prepare(view);
  const stillDraws = (await stage.draw(view), stage.engine.stats.drawCalls) + 1;
  const walls = view.scene.add(room(matte(0.5, 0.2)).setScale(0.08));
  for (let frame = 0; frame < 140; frame++) stage.engine.render(view);
  expectLight((await stage.draw(view)).at(), 0.4, 5);
  walls.children[0].custom = [1, 0, 0, 0];
  await stage.draw(view);
  expect(stage.engine.stats.drawCalls).toBe(stillDraws);
});

test('an orthographic view gets the same light from any distance', async () => {
  const walls = room(matte(0.5));
  walls.remove(walls.children[5]);
  const seen = [];
  for (const distance of [3, 300]) {
    const view = frontView(
      sceneOf([walls, new Mesh(CUBE, matte(0), { position: [0, -9, 0], scale: [900, 1, 900] })], {
        ambient: [1, 1, 1],
      }),
      { effects: [indirectLight()] },
    );
    view.camera.setPosition([0, 0, distance]);
    await stage.engine.prepare(view);
    seen.push((await stage.draw(view)).at());
  }
  expectColor(seen[1], seen[0], 2);
  expect(decode(seen[0][0])).toBeLessThan(0.15);
});

test('it is the same anywhere', () =>
  expectSameAnywhere(stage, (offset) => inside(sceneOf([room(matte(0.4, 0.2), offset)]), offset), {
    tolerance: 5,
  }));

test('switching it on after prepare links no program, also for a scene with maps', async () => {
  const { engine, gl } = createStage({ width: 8 });
  const bounces = indirectLight({ enabled: false });
  const map = new Texture(pixelsOf(1, [255, 0, 0, 255]));
  const view = frontView(sceneOf([panel(new StandardMaterial({ map }))]), { effects: [bounces] });
  await engine.prepare(view);
  const link = vi.spyOn(gl, 'linkProgram');
  bounces.enabled = true;
  for (let frame = 0; frame < 8; frame++) {
    engine.render(view);
    await engine.readPixels();
  }
  expect(link).not.toHaveBeenCalled();
});

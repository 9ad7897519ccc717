import { describe, expect, test } from 'vitest';
import {
  box,
  DirectionalLight,
  LOD,
  Mesh,
  Node,
  plane,
  sphere,
  Sprite,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import {
  expectLight,
  frontView,
  lightAt,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 64 });

describe('Sprite', () => {
  const map = new Texture(pixelsOf(2, [255, 0, 0, 255], [0, 0, 255, 255]), { filter: 'nearest' });

  test('faces every camera, upright and at its scale, however its parent is turned', async () => {
    const parent = new Node().rotate([1, 2, 3], 2);
    const sprite = parent.add(new Sprite({ map, scale: [1, 0.5, 1] }));
    const view = frontView(sceneOf([parent]));
    for (const from of [
      [0, 0, 5],
      [-4, 3, -1],
      [0, 5, 0],
    ]) {
      view.camera.setPosition(from).lookAt([0, 0, 0]);
      const picture = await stage.draw(view);
      expect(picture.count(([red, , blue]) => red + blue > 0)).toBe(32 * 16);
      expectLight(picture.at(0.4), [1, 0, 0]);
      expect(view.pick(0.5, 0.5).mesh).toBe(sprite);
    }
    sprite.roll = Math.PI / 2;
    expectLight((await stage.draw(view)).at(0.5, 0.3), [0, 0, 1]);
    sprite.setScale([-1, 0.5, 1]);
    expectLight((await stage.draw(view)).at(0.5, 0.3), [1, 0, 0]);
    sprite.roll = 0;
    await stage.draw(view);
    sprite.setScale([1, -0.5, 1]);
    expectLight((await stage.draw(view)).at(0.4), [1, 0, 0]);
  });

  test('a clone fades by itself, unless it was given a material to share', () => {
    const [own, shared] = [new Sprite({ map }), new Sprite({ material: new UnlitMaterial() })];
    for (const sprite of [own, shared]) sprite.clone().opacity = 0.2;
    expect([own.opacity, shared.opacity, own.clone().map]).toEqual([1, 0.2, map]);
  });

  test('a thousand, each with its own colour, take one draw in depth order', async () => {
    const sprites = Array.from(
      { length: 1000 },
      (_, i) =>
        new Sprite({ map, color: [i / 999, 0, 0], opacity: 0.9, position: [0, 0, -((i * 7) % 1000) / 100] }),
    );
    const [top, next] = [0, 143].map((i) => i / 999);
    expectLight(
      (await stage.draw(frontView(sceneOf(sprites)))).at(0.4),
      [0.9 * top + 0.09 * next + 0.009 * (286 / 999), 0, 0],
      1.5,
    );
    expect(stage.engine.stats.drawCalls).toBe(2);
  });
});

describe('LOD', () => {
  const ball = sphere({ segments: 8 });
  const level = (name, minSize) => ({ node: new Mesh(ball, new UnlitMaterial(), { name }), minSize });
  const shown = (view) =>
    stage.engine.sceneManager
      .update(view)
      .meshes()
      .map(({ name }) => name)
      .sort();
  /** Where a ball of radius 1 spans this share of a 60° view. */
  const spanning = (view, size) => view.camera.setPosition([0, 0, Math.sqrt(3) / size]) && shown(view);

  test('a clone leaves a level where it was moved to', () => {
    const lod = new LOD({ levels: [level('low', 0.01), level('high', 0.2)] });
    const scene = sceneOf([lod, lod.find('high')]).clone();
    expect(scene.find('high').parent).toBe(scene);
    expect(shown(viewFrom(scene, [0, 0, 2], [0, 0, 0]))).toEqual(
      shown(viewFrom(lod.parent, [0, 0, 2], [0, 0, 0])),
    );
  });

  test('each view chooses by size on screen, with hysteresis, and a clone for itself', () => {
    const lod = new LOD({ levels: [level('low', 0.01), level('high', 0.2)] });
    lod.add(new Mesh(ball, new UnlitMaterial(), { name: 'always' }));
    const scene = sceneOf([lod.clone()]);
    const [first, second] = [0, 1].map(() => viewFrom(scene, [0, 0, 1], [0, 0, 0]));
    const levels = [0.21, 0.19, 0.17, 0.21, 0.23, 0.008].map((size) => spanning(first, size).slice(1).join());
    expect(levels).toEqual(['high', 'high', 'low', 'low', 'high', '']);
    expect(spanning(second, 0.19)).toEqual(['always', 'low']);
    second.camera.fov = 0.5;
    expect(shown(second)).toEqual(['always', 'high']);
    expect(
      scene
        .querySphere([0, 0, 0], 2)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['always', 'high']);
  });

  test("shadows use the viewer's choice, for a caster out of sight too", async () => {
    const slab = (z, minSize) => ({
      node: new Mesh(box({ size: [2, 0.1, 1] }), new UnlitMaterial(), { position: [0, 0, z] }),
      minSize,
    });
    const lod = new LOD({ position: [-9, 9, 0], levels: [slab(1, 0.2), slab(-1, 0)] });
    const ground = new Mesh(plane({ size: 9 }), new StandardMaterial());
    const view = viewFrom(
      sceneOf([lod, ground, new DirectionalLight({ direction: [1, -1, 0], shadows: true })], {
        ambient: [0, 0, 0],
      }),
      [0, 6, 0.1],
      [0, 0, 0],
    );
    for (const [fov, isFine] of [
      [0.7, true],
      [1.4, false],
      [0.7, true],
    ]) {
      view.camera.fov = fov;
      const picture = await stage.draw(view);
      expect([1, -1].map((z) => lightAt(view, picture, [0, 0, z]) < 0.1)).toEqual([isFine, !isFine]);
    }
  });
});

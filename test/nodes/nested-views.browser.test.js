import { describe, expect, test } from 'vitest';
import {
  box,
  DirectionalLight,
  Filter,
  Mesh,
  Mirror,
  Node,
  OrthographicCamera,
  plane,
  PointLight,
  ssao,
  StandardMaterial,
  UnlitMaterial,
  ViewTexture,
} from 'scengine-ts';
import { CLIPS_LIGHT } from '../support/device.js';
import {
  decode,
  expectLight,
  frontView,
  panel,
  project,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 64, maxSaves: 0 });
const straightOn = () => new OrthographicCamera({ position: [0, 0, 10] });

/** How many views a render draws. */
function viewsDrawn(...views) {
  const clears = stage.countCalls('clearBufferfv');
  stage.engine.render(...views);
  return clears.count;
}

describe('ViewTexture', () => {
  test('shows another camera upright and in HDR, once a frame, and not while unseen', async () => {
    const far = sceneOf([panel({ color: [8, 0, 0] }, { position: [-1, 1, 0] })], { background: [0, 0, 4] });
    const map = new ViewTexture({ scene: far, camera: straightOn(), width: 16, height: 16 });
    const monitor = panel({ map, color: [0.1, 0.1, 0.1] });
    const view = frontView(sceneOf([monitor]));
    await stage.engine.prepare(view);
    const links = stage.countCalls('linkProgram');
    const picture = await stage.draw(view);
    expectLight(picture.at(0.25, 0.25), [CLIPS_LIGHT ? 0.1 : 0.8, 0, 0]);
    expectLight(picture.at(0.25, 0.75), [0, 0, CLIPS_LIGHT ? 0.1 : 0.4]);
    expect([viewsDrawn(view, frontView(view.scene)), links.count]).toEqual([3, 0]);
    monitor.setPosition([9, 0, 0]);
    expect(viewsDrawn(view)).toBe(1);
  });

  test('shows in a filter and as a background', async () => {
    const green = () =>
      new ViewTexture({
        scene: sceneOf([], { background: [0, 1, 0] }),
        camera: straightOn(),
        width: 8,
        height: 4,
      });
    const source = 'uniform sampler2D other; vec4 pixel(vec2 uv) { return texture(other, uv); }';
    const effects = [new Filter({ source, uniforms: { other: green() } })];
    expectLight((await stage.draw(frontView(sceneOf([]), { effects }))).at(), [0, 1, 0]);
    expectLight((await stage.draw(frontView(sceneOf([], { background: green() })))).at(), [0, 1, 0]);
  });

  test.each([0, 2])('that sees itself goes %i deeper', async (recursion) => {
    const scene = sceneOf([]);
    const map = new ViewTexture({ scene, camera: straightOn(), width: 8, height: 8, recursion });
    scene.add(panel({ map, surface: 'void surface(inout Surface s) { s.color += 0.2; }' }));
    expect(viewsDrawn(frontView(scene))).toBe(2 + recursion);
    expectLight((await stage.read()).at(), 0.2 * (2 + recursion));
  });

  test('six that all see each other are each drawn a bounded number of times', () => {
    const scene = sceneOf([]);
    for (let i = 0; i < 6; i++)
      scene.add(
        panel({ map: new ViewTexture({ scene, camera: straightOn(), width: 4, height: 4, recursion: 1 }) }),
      );
    expect(viewsDrawn(frontView(scene))).toBeLessThanOrEqual(1 + 6 * 2);
  });
});

describe('Mirror', () => {
  const marker = (color, position) =>
    new Mesh(box({ size: 0.5 }), new UnlitMaterial({ color }), { position });

  test.each([false, true])(
    'shows each viewer the mirror image, in HDR, and nothing from behind it (orthographic %s)',
    async (isFlat) => {
      const mirror = new Mirror({ size: 6, color: [0.1, 0.1, 0.1] });
      const wall = panel({ color: [0, 9, 0], doubleSided: true }, { scale: 9, position: [0, 0, -0.01] });
      const scene = sceneOf([mirror, wall, marker([8, 0, 0], [1, 0.5, 2]), marker([0, 9, 0], [0, 0, -1])], {
        background: [0, 0, 2],
      });
      for (const from of [
        [-2, 1, 4],
        [4, -2, 5],
      ]) {
        const view = viewFrom(scene, from, [0, 0, 0]);
        if (isFlat) view.camera = new OrthographicCamera({ position: from, height: 7 }).lookAt([0, 0, 0]);
        const picture = await stage.draw(view);
        expectLight(picture.at(...project(view, picture, [1, 0.5, -2])), [CLIPS_LIGHT ? 0.1 : 0.8, 0, 0]);
        expectLight(picture.at(...project(view, picture, [-1, -1, 0])), [0, 0, CLIPS_LIGHT ? 0.1 : 0.2]);
      }
      expect(viewsDrawn(viewFrom(scene, [0, 0, -4], [0, 0, 0]))).toBe(1);
      expect(viewsDrawn(viewFrom(scene, [0, 0, 9], [0, 0, 20]))).toBe(1);
    },
  );

  test('equals a mirrored copy of the scene, with its light, shadows, occlusion and fog', async () => {
    stage.resize(96);
    const matte = new StandardMaterial();
    const room = new Node();
    room.add(new Mesh(plane({ size: 20 }), matte, { position: [0, 0, 10] }));
    room.add(new Mesh(box(), matte, { position: [0.5, 0.5, 2] }).rotate([0, 1, 0], 0.5));
    const sun = room.add(new DirectionalLight({ direction: [-1, -2, 0.3], intensity: 1, shadows: true }));
    room.add(new PointLight({ position: [-1, 1, 1.5], color: '#f80' }));
    const options = { fog: { color: '#345', density: 0.03 }, background: '#345' };
    const draw = (nodes) =>
      stage.draw(
        viewFrom(sceneOf(nodes, options), [-1, 3, 0.3], [0, 0, -3], { effects: [ssao()], antialias: false }),
      );
    const mirrored = await draw([room.clone(), new Mirror({ size: 40, castShadows: false })]);
    const copied = await draw([room.clone().setScale([1, 1, -1])]);
    expect(copied.count(([red]) => red < 170)).toBeGreaterThan(200);
    const allowed = 0.015 * 96 * 96;
    expect(mirrored.differences(copied, 12)).toBeLessThan(allowed);
    // The lamp lights the sun's shadow, so few pixels are very dark. The shadow changes 221, too many to go unseen.
    sun.shadows = false;
    const unshadowed = await draw([room.clone().setScale([1, 1, -1])]);
    expect(unshadowed.differences(copied, 12)).toBeGreaterThan(allowed);
  });

  test('that is half clear makes a floor glossy under a sun, and does not shade it', async () => {
    const floor = new Mesh(plane({ size: 20 }), new StandardMaterial());
    const sun = new DirectionalLight({ direction: [0, -1, 0], intensity: 1, shadows: true });
    const view = viewFrom(sceneOf([floor, sun], { background: [0, 0, 0.4] }), [0, 2, 4], [0, 0, 0]);
    const bare = (await stage.draw(view)).at().slice(0, 3).map(decode);
    view.scene.add(new Mirror({ geometry: plane({ size: 9 }), position: [0, 0.2, 0] })).material.opacity =
      0.5;
    expectLight((await stage.draw(view)).at(), [bare[0] / 2, bare[1] / 2, bare[2] / 2 + 0.2], 2);
  });

  test('can be resized, and refuses a shape that is not flat', () => {
    expect(Object.assign(new Mirror(), { size: [2, 3] }).size).toEqual([2, 3]);
    expect(() => new Mirror({ geometry: box({ size: [4, 3, 0.05] }) })).toThrow(/must be flat/);
  });

  test('two that face each other repeat a thing as deep as their recursion', async () => {
    const mirrors = [0, 4].map((z) =>
      new Mirror({ size: 30, position: [0, 0, z], recursion: 2 }).lookAt([0, 0, 2 * z - 2]),
    );
    const view = viewFrom(sceneOf([...mirrors, marker([1, 0, 0], [1.5, 0, 1])]), [0, 0, 3], [0, 0, 0]);
    stage.resize(128);
    const picture = await stage.draw(view);
    const reds = [-1, -7, -9, -15].map((z) => picture.at(...project(view, picture, [1.5, 0, z]))[0]);
    expect(reds.map((red) => red > 200)).toEqual([true, true, true, false]);
  });

  test('a ring of eight draws a bounded number of views, and keeps HDR through them', async () => {
    const ring = Array.from({ length: 8 }, (_, i) => {
      const position = [4 * Math.sin((i * Math.PI) / 4), 0, 4 * Math.cos((i * Math.PI) / 4)];
      return new Mirror({ size: [3.3, 9], position, color: [0.5, 0.5, 0.5] }).lookAt(
        position.map((value) => 2 * value),
      );
    });
    const view = viewFrom(sceneOf([...ring, marker([3.2, 0, 0], [0, 0, 3.5])]), [0, 0, 3], [0, 0, 0]);
    view.camera.fov = 2;
    const count = viewsDrawn(view);
    expect([count > 8, count <= 1 + 8 * 5]).toEqual([true, true]);
    view.camera.fov = 0.5;
    view.exposure = 0.25;
    expectLight((await stage.draw(view)).at(), [0.4, 0, 0]);
  });
});

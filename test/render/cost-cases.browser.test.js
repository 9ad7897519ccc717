// Plain code that once cost far more than it had to. Each test pins the cost by a count.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  BillboardLight,
  box,
  DirectionalLight,
  exhaust,
  Framebuffer,
  Geometry,
  LOD,
  Mesh,
  Mirror,
  Node,
  plane,
  PointLight,
  Skin,
  sphere,
  Sprite,
  StandardMaterial,
  Texture,
  torus,
  Trail,
  UnlitMaterial,
} from 'scengine-ts';
import { Probes } from '../../engine/features/billboards/probes.js';
import { seededRandom } from '../support/random.js';
import { block, darkScene, ground, look, sunAlong } from '../support/shadow-scenes.js';
import {
  createStage,
  decode,
  drawFor,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 128 });
const { engine } = stage;
const random = seededRandom(1);
const inCube = (half) => [0, 1, 2].map(() => 2 * half * (random() - 0.5));
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const clears = stage.countCalls('clearBufferfv');
const triangles = stage.countTriangles();

/** Renders a frame, and returns how many shadow maps it cleared, and the triangles that it drew into any. */
function shadowWork(view) {
  stage.time += 1 / 60;
  clears.count = triangles.count = 0;
  engine.render(view);
  return { maps: clears.count - 1, triangles: triangles.count - engine.stats.triangles - 1 };
}

describe('transparent things', () => {
  test.each([
    ['spheres', sphere({ radius: 0.3, segments: 56 })],
    ['tori', torus({ radius: 0.3, tube: 0.1 })],
  ])('glass %s that are a few pixels wide share a draw, and are not sorted', (_, geometry) => {
    const glass = new UnlitMaterial({ opacity: 0.5, doubleSided: true });
    const view = viewFrom(
      sceneOf(many(100, () => new Mesh(geometry, glass, { position: inCube(5) }))),
      [0, 0, 20],
      [0, 0, 0],
    );
    engine.render(view);
    view.camera.setPosition([9, 3, 18]).lookAt([0, 0, 0]);
    engine.render(view);
    expect(engine.stats.drawCalls).toBe(2);
    expect(engine.stats.uploadedBytes).toBeLessThan(2000);
  });

  test('additive sprites take a draw for each map, whatever their order', () => {
    const maps = [1, 2].map(
      (width) => new Texture(pixelsOf(width, ...many(width, () => [255, 255, 255, 255]))),
    );
    const materials = maps.map((map) => new UnlitMaterial({ map, blend: 'additive' }));
    const view = viewFrom(
      sceneOf(many(2000, (i) => new Sprite({ material: materials[i % 2], position: inCube(5), scale: 0.1 }))),
      [0, 0, 20],
      [0, 0, 0],
    );
    for (let frame = 0; frame < 2; frame++) engine.render(view);
    expect(engine.stats.drawCalls).toBe(3);
  });

  test('300 exhausts and 300 trails take a draw for each kind', () => {
    const ships = many(300, () => new Node({ position: inCube(20) }));
    for (const ship of ships) [exhaust(), new Trail()].forEach((node) => ship.add(node));
    const view = viewFrom(sceneOf(ships), [0, 0, 80], [0, 0, 0]);
    for (let frame = 0; frame < 4; frame++) {
      stage.time += 1 / 60;
      for (const ship of ships) ship.translate([0.1, 0, 0]);
      engine.render(view);
    }
    expect(engine.stats.triangles).toBeGreaterThan(300 * 192);
    expect(engine.stats.drawCalls).toBe(3);
  });
});

describe('shadow maps', () => {
  const lampAt = (x) => new PointLight({ position: [x, 2, 0], range: 4, shadows: true });
  const lampScene = (...nodes) =>
    look(
      darkScene([ground(), block([1, 0.5, 0], 0.5), lampAt(0), lampAt(2), ...nodes]),
      [0, 5, 6],
      [0, 0, 0],
    );

  test('are kept while water ripples or changes colour, and drawn again if its alpha does', () => {
    const surface =
      'uniform float swell; void surface(inout Surface s) { s.normal.x += swell * sin(frame.time); }';
    const material = new StandardMaterial({ opacity: 0.8, surface, uniforms: { swell: () => stage.time } });
    const view = lampScene(new Mesh(plane({ size: 3 }), material, { position: [0, 0.2, 0] }));
    shadowWork(view);
    material.color = '#08f';
    expect(shadowWork(view).maps).toBe(0);
    material.opacity = 0.5;
    expect(shadowWork(view).maps).toBeGreaterThan(0);
    material.surface = 'void surface(inout Surface s) { s.alpha *= fract(frame.time); }';
    shadowWork(view);
    expect(shadowWork(view).maps).toBeGreaterThan(0);
  });

  test('are neither drawn nor selected for a mover or an LOD out of range, or for an empty node', () => {
    const [mover, empty] = [block([20, 0, 0], 1), new Node()];
    const lod = new LOD({
      position: [-12, 0, 0],
      levels: [{ node: block([0, 0, 0], 1), minSize: 0.2 }, { node: block([0, 0, 0], 1) }],
    });
    const view = lampScene(mover, empty, lod);
    shadowWork(view);
    let updates = 0;
    const { update } = engine.sceneManager;
    engine.sceneManager.update = (selected) => (updates++, update.call(engine.sceneManager, selected));
    mover.translate([1, 0, 0]);
    empty.translate([1, 0, 0]);
    view.camera.setPosition([-12, 1, 3]).lookAt([0, 0, 0]);
    expect([shadowWork(view).maps, updates]).toEqual([0, 1]);
    delete engine.sceneManager.update;
  });

  test('are checked for changes of level without a look at their other casters', () => {
    const pebbles = Array.from({ length: 1000 }, (_, i) => block([i / 1000, 0, 0], 0.01));
    const view = lampScene(
      ...pebbles,
      new LOD({ position: [500, 0, 0], levels: [{ node: block([0, 0, 0], 1) }] }),
    );
    const store = view.scene._store;
    const { flags } = store;
    shadowWork(view);
    let reads = 0;
    store.flags = new Proxy(flags, { get: (_, slot) => (reads++, flags[slot]) });
    expect(shadowWork(view).maps).toBe(0);
    store.flags = flags;
    expect(reads).toBeLessThan(pebbles.length);
  });

  test('of other lamps are kept while a muzzle flash comes and goes', () => {
    const view = lampScene();
    const flash = lampAt(-2);
    const maps = [];
    for (let shot = 0; shot < 3; shot++) {
      view.scene.add(flash);
      maps.push(shadowWork(view).maps);
      view.scene.remove(flash);
      flash.translate([0.1, 0, 0]);
      maps.push(shadowWork(view).maps);
    }
    expect(maps.slice(1)).toEqual([0, 6, 0, 6, 0]);
  });

  test('of 16 views that each have a render call are kept', async () => {
    const scene = darkScene([ground(), block([0, 1, 0], 1), sunAlong([1, -1, 0])]);
    const views = many(16, (i) => look(scene, [i, 3, 6], [0, 0, 0], { viewport: [i / 16, 0, 1 / 16, 0.1] }));
    const frame = () => views.reduce((sum, view) => sum + shadowWork(view).maps, 0);
    for (let i = 0; i < 3; i++) await frame();
    expect(frame()).toBe(0);
  });

  test.each([
    ['sun', () => sunAlong([1, -1.5, 0.3])],
    ['lamp', () => new PointLight({ position: [0, 4, 0], intensity: 40, range: 12, shadows: true })],
  ])('of a %s cost a mover its own triangles, and show what new maps would', async (_, light) => {
    const pebble = box({ size: 0.12 });
    const material = new StandardMaterial();
    const still = many(
      3000,
      () => new Mesh(pebble, material, { position: [8 * random() - 4, 0.3, 8 * random() - 4] }),
    );
    const mover = block([-2, 1, 0], 0.6);
    const scene = darkScene([ground(), light(), ...still, mover]);
    const view = look(scene, [0, 7, 4], [0, 0, 0]);
    const steps = [
      () => mover.translate([0.7, 0, 0.2]),
      () => mover.translate([0.7, 0.2, 0]),
      () => still[5].setPosition([2, 1, 1]).setScale(6),
      () => mover.translate([0, 0, -1]),
      () => scene.remove(still[6]),
      () => scene.add(block([-1, 1, 1], 0.5)),
      () => mover.setPosition([-30, 45, -9]).setScale(2),
      () => (mover.visible = false),
      () => scene.remove(still[5]),
    ];
    shadowWork(view);
    const work = [];
    for (const step of steps) {
      step();
      work.push(shadowWork(view).triangles);
      const kept = await stage.read();
      engine.render(view, look(scene, [0, 7, 4], [0, 0, 0], { layers: 2 * work.length + 1 }));
      const expected = await stage.read();
      expect(kept.differences(expected, 4), `${step}`).toBeLessThan(3);
    }
    for (const step of [1, 3, 5, 7, 8]) expect(work[step], `${steps[step]}`).toBeLessThan(200);
    expect(work[0]).toBeGreaterThan(10000);
  });
});

test.each([false, true])(
  'a cascade that follows the viewer draws only its new strip, with a mover: %s',
  async (hasMover) => {
    const pebble = box({ size: 0.15 });
    const material = new StandardMaterial();
    const place = () => [30 * random() - 15, 0.4, 30 * random() - 15];
    const mover = block([0, 1, 0], 0.5);
    const scene = darkScene([
      ground(60),
      sunAlong([1, -1.5, 0.3]),
      mover,
      ...many(20000, () => new Mesh(pebble, material, { position: place() })),
    ]);
    const view = look(scene, [0, 5, 0.1], [0, 0, 0]);
    const first = shadowWork(view).triangles;
    const work = [];
    for (let step = 1; step <= 32; step++) {
      if (hasMover) mover.translate([0.1, 0, 0.05]);
      view.camera.translate([0.08, 0.05, 0]);
      work.push(shadowWork(view).triangles);
      if (step % 8 > 0) continue;
      const kept = await stage.read();
      engine.render(
        view,
        look(scene, view.camera.position, [0, 0, 0], { layers: 2 * step + 1, camera: view.camera }),
      );
      expect(kept.differences(await stage.read(), 4), `step ${step}`).toBeLessThan(10);
    }
    expect(work.slice(1).filter((count) => count > 1000).length).toBeGreaterThan(2);
    expect(Math.max(...work.slice(1))).toBeLessThan(first / 8);
  },
);

/** Boxes that each follow a joint of their own. */
function crowd(count, positionOf) {
  const { positions, indices, vertexCount } = box({ size: 1 });
  const weights = many(vertexCount, () => [1, 0, 0, 0]).flat();
  const geometry = new Geometry({ positions, indices, joints: weights.map(() => 0), weights });
  const joints = many(count, (i) => new Node({ position: positionOf(i) }));
  const material = new UnlitMaterial();
  const meshes = joints.map((joint) => new Mesh(geometry, material, { skin: new Skin({ joints: [joint] }) }));
  return { joints, meshes };
}

describe('rays', () => {
  test('one after each move in a crowd reads the skin that moved, and no other', () => {
    const { joints, meshes } = crowd(200, (i) => [2 * i, 0, 0]);
    const scene = sceneOf([...joints, ...meshes]);
    scene.raycast([0, 5, 0], [0, -1, 0]);
    const reads = vi.spyOn(Mesh.prototype, 'skin', 'get');
    onTestFinished(() => reads.mockRestore());
    for (const [i, joint] of joints.entries()) {
      joint.translate([0, 1, 0]);
      expect(scene.raycast([2 * i, 5, 0], [0, -1, 0]).distance).toBeCloseTo(3.5);
    }
    expect(reads.mock.calls.length).toBeLessThan(20 * joints.length);
  });

  test('a billboard light casts none until something moves under it', () => {
    const road = new Mesh(plane({ size: 100 }), new StandardMaterial({ roughness: 0.1 }));
    const car = new Mesh(box(), new StandardMaterial(), { position: [20, 0.5, 0] });
    const view = viewFrom(
      sceneOf([road, car, new BillboardLight({ position: [0, 3, 0] })]),
      [0, 2, 10],
      [0, 0, 0],
    );
    engine.render(view);
    const casts = vi.spyOn(Probes.prototype, 'cast');
    onTestFinished(() => casts.mockRestore());
    for (let frame = 0; frame < 5; frame++) {
      car.translate([1, 0, 0]);
      engine.render(view);
    }
    expect(casts).not.toHaveBeenCalled();
    car.setPosition([0, 0.5, 0]);
    engine.render(view);
    expect(casts).toHaveBeenCalled();
  });
});

describe('uploads', () => {
  test('poses that no view sees are not uploaded, and are right once one does', async () => {
    const { joints, meshes } = crowd(200, () => [0, 0, 30]);
    const view = viewFrom(sceneOf([...joints, ...meshes], { background: '#000' }), [0, 0, 5], [0, 0, 0]);
    engine.render(view);
    for (const joint of joints) joint.translate([1, 0, 0]);
    engine.render(view);
    expect(engine.stats.uploadedBytes).toBe(0);
    view.camera.setPosition([1, 0, 35]);
    expect((await stage.draw(view)).at()).toEqual([255, 255, 255]);
  });

  test('an edit uploads what it touched', () => {
    const material = new UnlitMaterial();
    const small = many(1000, () => box({ size: 0.1 }));
    const { positions, indices } = plane({ size: 4, segments: 255 });
    const terrain = new Geometry({ positions, indices });
    const view = viewFrom(
      sceneOf([...small, terrain].map((geometry) => new Mesh(geometry, material))),
      [0, 5, 5],
      [0, 0, 0],
      { lodError: 0 },
    );
    engine.render(view);
    for (const geometry of [small[3], small[990]]) geometry.update('positions', [0.05, 0.05, 0.04]);
    engine.render(view);
    expect(engine.stats.uploadedBytes).toBeLessThan(8000);

    for (const vertex of [3000, 60000])
      terrain.update('positions', [positions[3 * vertex], 0.1, positions[3 * vertex + 2]], vertex);
    engine.render(view);
    expect(engine.stats.uploadedBytes).toBeLessThan(32000);
    expect(terrain.normals).toEqual(new Geometry({ positions: terrain.positions, indices }).normals);
  });

  test('a level that the program holds stays through a menu, up to the budget', async () => {
    const own = createStage();
    const levelOf = (side) => {
      const map = new Texture({ width: side, height: side, data: new Uint8Array(4 * side * side) });
      return new Mesh(sphere(), new UnlitMaterial({ map }));
    };
    const view = viewFrom(sceneOf([levelOf(256)]), [0, 0, 5], [0, 0, 0]);
    const menu = viewFrom(sceneOf([]), [0, 0, 5], [0, 0, 0]);
    await own.engine.prepare(view);
    own.engine.render(view);
    drawFor(own, 20, menu);
    own.engine.render(view);
    expect(own.engine.stats.uploadedBytes).toBeLessThan(200);

    // These are never seen, so they count against the budget without being uploaded.
    for (let i = 0; i < 13; i++) view.scene.add(levelOf(2048)).visible = false;
    drawFor(own, 8, menu);
    expect(own.engine.stats.memory.textures).toBe(0);
  });
});

test('a small mirror takes memory in proportion, and shows what a large one does', async () => {
  const own = createStage({ width: 512 });
  const mirror = new Mirror({ size: 1, position: [1.5, 0.8, 0] });
  const ball = new Mesh(sphere({ radius: 0.5 }), new UnlitMaterial({ color: '#f00' }), {
    position: [3, 1.6, 7],
  });
  const view = viewFrom(
    sceneOf([ball, new DirectionalLight()], { background: '#00f' }),
    [0, 0, 7],
    [0, 0, 0],
  );
  own.engine.render(view);
  const without = own.engine.stats.memory.targets;
  view.scene.add(mirror);
  const small = await own.draw(view);
  expect(own.engine.stats.memory.targets - without).toBeLessThan(0.1 * without);
  mirror.size = 9;
  const large = await own.draw(view);
  expect(large.count(([red]) => red > 128)).toBeGreaterThan(500);
  // The light in each quarter of the ball tells its size and place.
  const quarters = (picture) =>
    [0, 1, 2, 3].map((quarter) => {
      const [left, top] = [351 - 30 * (quarter & 1), 205 - 30 * (quarter >> 1)];
      return many(900, (i) => decode(picture.rgba(left + (i % 30), top + Math.floor(i / 30))[0])).reduce(
        (a, b) => a + b,
      );
    });
  quarters(small).forEach((light, quarter) =>
    expect(Math.abs(light - quarters(large)[quarter])).toBeLessThan(4),
  );
  expect(Math.min(...quarters(small))).toBeGreaterThan(150);
});

test('after prepare, the loop does not wait for a program that is still compiling', async () => {
  const own = createStage();
  if (!own.gl.getExtension('KHR_parallel_shader_compile')) return;
  const cube = block([0, 1, 0], 1);
  cube.material = new StandardMaterial();
  const view = look(darkScene([ground(), cube, sunAlong([1, -1, 0])]), [0, 3, 4], [0, 0, 0]);
  await own.engine.prepare(view);
  const inLoop = () =>
    new Promise((resolve) =>
      own.engine.run(() => (own.engine.render(view), own.engine.stop(), resolve(own.read()))),
    );
  const before = await inLoop();

  const ask = own.gl.getProgramParameter.bind(own.gl);
  let waits = 0;
  own.gl.getProgramParameter = (program, name) =>
    name === 0x91b1 ? false : ((waits += name === own.gl.LINK_STATUS), ask(program, name));
  view.scene.add(new PointLight({ position: [0, 50, 0], range: 1 }));
  expect((await inLoop()).differences(before)).toBe(0);
  cube.material.opacity = 0.9;
  await inLoop();
  view.scene.add(new Mesh(box(), new UnlitMaterial({ color: '#f00' }), { position: [0, 2, 2] }));
  const isRed = ([red, green]) => red > 250 && green < 5;
  expect((await inLoop()).count(isRed)).toBe(0);
  expect(waits).toBe(0);

  // A framebuffer may be drawn only once, so it does wait.
  const framebuffer = new Framebuffer({ width: 4, height: 4 });
  const thumbnail = frontView(
    sceneOf([panel({ surface: 'void surface(inout Surface s) { s.color.r = 0.0; }' })]),
    { framebuffer },
  );
  await new Promise((resolve) =>
    own.engine.run(() => resolve(own.engine.render(thumbnail), own.engine.stop())),
  );
  expect((await own.read(framebuffer)).at()).toEqual([0, 255, 255]);

  delete own.gl.getProgramParameter;
  await expect.poll(async () => (await inLoop()).count(isRed), { timeout: 60_000 }).toBeGreaterThan(0);
});

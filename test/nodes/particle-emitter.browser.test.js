import { describe, expect, test } from 'vitest';
import { exhaust, explosion, Mirror, Node, ParticleEmitter, smoke, sparks, Texture } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import {
  createStage,
  decode,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  project,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const SIDE = 64;
const stage = sharedStage({ width: SIDE });
const FAR = 1e7 + 0.3;
const WHITE = new Texture(pixelsOf(1, [255, 255, 255, 255]));

const dots = (options) =>
  new ParticleEmitter({ rate: 0, speed: 0, spread: 0, lifetime: 10, opacity: 1, size: 0.3, ...options });
const square = (options) => dots({ map: WHITE, size: 1, ...options }).burst(1);
const viewOf = (nodes, options) =>
  frontView(sceneOf(nodes, { background: [0, 0, 0], ...options }), { antialias: false });
const isLit = ([red]) => red > 0;

/** Draws a first frame, then `frames` more over `seconds`, calling `move` with the time before each. */
function play(view, seconds, frames = 1, move = () => {}) {
  const start = stage.time;
  for (let frame = 0; frame <= frames; frame++) {
    stage.time = start + (seconds * frame) / frames;
    move((seconds * frame) / frames);
    stage.engine.render(view);
  }
  return stage.read();
}

/** The sum of a front view's light, and its centre in metres. */
function glow({ data }) {
  let [x, y, sum] = [0, 0, 0];
  for (let i = 0; i < SIDE * SIDE; i++) {
    const light = decode(data[4 * i]);
    x += light * ((2 * ((i % SIDE) + 0.5)) / SIDE - 1);
    y += light * (1 - (2 * (Math.floor(i / SIDE) + 0.5)) / SIDE);
    sum += light;
  }
  return { x: x / sum, y: y / sum, sum };
}

function expectAt(picture, x, y) {
  const found = glow(picture);
  expect(Math.hypot(found.x - x, found.y - y), `${found.x}, ${found.y}`).toBeLessThan(0.004);
}

const thrown = (options) =>
  dots({ speed: 1, direction: [3, 4, 0], gravity: [0, -2, 0], ...options }).burst(1);

describe('motion', () => {
  test.each([1, 20])('follows a parabola, over %i frames', async (frames) => {
    expectAt(await play(viewOf([thrown()]), 1, frames), 0.6, 0.8 - 1);
  });

  test.each([1, 20])('slows by drag, over %i frames', async (frames) => {
    const coasting = (1 - Math.exp(-2)) / 2;
    expectAt(
      await play(viewOf([thrown({ drag: 2 })]), 1, frames),
      0.6 * coasting,
      0.8 * coasting - (1 - coasting),
    );
  });

  test('feels a change of gravity from then on, and stays in its bounds', async () => {
    const emitter = dots({ gravity: [40, 0, 0], lifetime: 1.1 }).burst(1);
    const view = viewOf([emitter]);
    view.camera.setPosition([15, 0, 10]);
    await play(view, 0.5);
    emitter.gravity = [0, 0, 0];
    expectAt(await play(view, 0.5), 0, 0);
  });

  test.each(['world', 'local'])('is as precise 10,000 km out, in %s space', async (space) => {
    const view = viewOf([thrown({ position: [FAR, FAR, FAR], space })]);
    view.camera.setPosition([FAR, FAR, FAR + 10]);
    expectAt(await play(view, 1, 5), 0.6, -0.2);
  });

  test('is left behind in world space and carried in local space', async () => {
    for (const [space, x] of [
      ['world', 0],
      ['local', 0.5],
    ]) {
      const emitter = dots({ space }).burst(1);
      expectAt(await play(viewOf([emitter]), 1, 2, (time) => emitter.setPosition([0.5 * time, 0, 0])), x, 0);
    }
  });

  test('turns and scales with its node', async () => {
    const emitter = dots({ speed: 0.25, scale: 2 })
      .rotate([0, 0, 1], Math.PI / 2)
      .burst(1);
    expectAt(await play(viewOf([emitter]), 1), -0.5, 0);
  });

  test('inherits a share of its velocity', async () => {
    const emitter = dots({ inheritVelocity: 0.5 });
    const view = viewOf([emitter]);
    await play(view, 1, 1, (time) => emitter.setPosition([time - 1, 0, 0]).burst(time));
    expectAt(await play(view, 1), 0.5, 0);
  });

  test.each([1, 7, 30])(
    'is evenly spaced behind an emitter that goes 10,000 km, over %i frames',
    async (frames) => {
      // The last eight are born 0.25 m apart, the youngest 0.125 m back.
      const emitter = dots({ rate: 8, lifetime: 1, size: 0.2 });
      const view = viewOf([emitter]);
      await play(view, 1, 1, (time) => emitter.setPosition([time * (FAR - 3.125), 0, 0]));
      view.camera.setPosition([FAR, 0, 10]);
      const picture = await play(view, 2 + 1 / 16, frames, (time) =>
        emitter.setPosition([FAR - 3.125 + 2 * time, 0, 0]),
      );
      const peak = (1 - 2 / SIDE ** 2 / 0.1 ** 2) ** 2;
      for (let column = 4; column < SIDE; column += 8) {
        expectLight(picture.rgba(column, 32).slice(0, 3), peak, 2);
        expect(picture.rgba(column - 4, 32)[0]).toBe(0);
      }
    },
  );

  test('leaves no gap where it moved in a frame that took no time', async () => {
    const emitter = dots({ rate: 2 });
    const view = viewOf([emitter]);
    await play(view, 0);
    emitter.setPosition([0.8, 0, 0]);
    expectAt(await play(view, 1), 0.6, 0);
  });

  test('fills its shape and its cone, and no more', async () => {
    const extent = async (options) => {
      const picture = await play(viewOf([dots({ size: 0.05, ...options }).burst(3000)]), 1);
      return picture.count(isLit) * (2 / SIDE) ** 2;
    };
    const rim = 0.03;
    expect(await extent({ shape: 'box', shapeSize: [1.5, 0.5, 1] })).toBeCloseTo(
      (1.5 + 2 * rim) * (0.5 + 2 * rim),
      1,
    );
    expect(await extent({ shape: 'disc', shapeSize: 1, direction: [0, 0, 1] })).toBeCloseTo(
      Math.PI * (0.5 + rim) ** 2,
      1,
    );
    expect(await extent({ shapeSize: 1 })).toBeCloseTo(Math.PI * (0.5 + rim / 2) ** 2, 1);
    expect(await extent({ speed: 1, spread: Math.PI / 6, direction: [0, 0, 1] })).toBeCloseTo(
      Math.PI * (0.5 + rim) ** 2,
      1,
    );
  });
});

describe('look', () => {
  test('takes its colour, opacity and size from its age, and dies', async () => {
    const emitter = square({
      lifetime: 4,
      color: [
        [2, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ],
      opacity: [1, 0],
      size: [0.5, 2.5],
    });
    const view = viewOf([emitter]);
    const picture = await play(view, 1);
    expectLight(picture.at(), [0.75, 0.375, 0]);
    expect(picture.count(isLit)).toBe((SIDE / 2) ** 2);
    expect(emitter.finished).toBe(false);
    expect((await play(view, 3.01)).count(([r, g, b]) => r + g + b > 0)).toBe(0);
    expect(emitter.finished).toBe(true);
  });

  test('shows its map upright, and stretches along its velocity', async () => {
    const map = new Texture(pixelsOf(1, [255, 0, 0, 255], [0, 255, 0, 255]), { filter: 'nearest' });
    expectLight((await play(viewOf([square({ map })]), 0)).at(0.5, 0.4), [1, 0, 0]);
    const streak = await play(
      viewOf([square({ map, size: 0.25, speed: 2, direction: [1, 0, 0], stretch: 0.5 })]),
      0,
    );
    expect(streak.count(([red, green]) => red + green > 0)).toBe(40 * 8);
    expectLight(streak.at(0.75, 0.5), [1, 0, 0]);
  });

  test('fades near a surface, with a depth pass only then', async () => {
    const emitter = square({ position: [0, 0, 0.125] });
    const view = viewOf([emitter, panel({ color: [0, 0, 0] })]);
    expectLight((await play(view, 0)).at(), 1);
    expect(stage.engine.stats.passes).not.toHaveProperty('depth');
    emitter.softness = 0.5;
    expectLight((await play(view, 0)).at(), 0.25);
    expect(stage.engine.stats.passes).toHaveProperty('depth');
    expectLight((await play(viewOf([square({ softness: 0.5 })]), 0)).at(), 1);
  });

  test('is hidden by what is opaque, and blends in order with glass', async () => {
    const glass = (z, color) => panel({ color, opacity: 0.5 }, { position: [0, 0, z] });
    const puff = square({ blend: 'alpha', opacity: 0.5, color: [0, 1, 0] });
    const view = viewOf([glass(1, [1, 0, 0]), puff, glass(-1, [0, 0, 1])]);
    expectLight((await play(view, 0)).at(), [0.5, 0.25, 0.125]);
    expectLight(
      (await play(viewOf([square(), panel({ color: [0, 0, 0] }, { position: [0, 0, 1] })]), 0)).at(),
      0,
    );
  });

  test.each(['alpha', 'additive'])('is fogged as a mesh is, with %s blending', async (blend) => {
    const look = { blend, opacity: 0.5, color: [1, 0.5, 0] };
    const fog = { color: [0, 0.2, 0.8], density: 0.07 };
    const mesh = await play(viewOf([panel(look)], { fog }), 0);
    expect((await play(viewOf([square({ ...look, size: 2 })], { fog }), 0)).differences(mesh)).toBe(0);
  });

  test('shows in a mirror, with soft edges', async () => {
    const wall = panel({ color: [0, 0, 0], doubleSided: true }, { position: [1, 0, 4.125], scale: 5 });
    const nodes = [new Mirror({ size: 8 }), square({ position: [1, 0, 4], softness: 0.5 }), wall];
    const view = viewFrom(sceneOf(nodes), [0, 0, 2], [0, 0, 0]);
    const picture = await play(view, 0);
    expectLight(picture.at(...project(view, picture, [1, 0, -4])), 0.25, 2);
    expectLight(picture.at(...project(view, picture, [-1, 0, -4])), 0);
  });
});

describe('life', () => {
  test('moves once a frame, however many views draw it', async () => {
    const view = viewOf([thrown()]);
    await play(view, 0.5);
    stage.time += 0.5;
    stage.engine.render(view, frontView(view.scene, { antialias: false }));
    expectAt(await stage.read(), 0.6, -0.2);
  });

  test('costs no draw off screen, frees its memory, and comes back right', async () => {
    const view = viewOf([
      thrown({ speed: 0.1, gravity: [0, 0, 0], rate: 0 }),
      dots({ rate: 1000, opacity: 0 }),
    ]);
    await play(view, 0);
    const { gpuBytes } = stage.engine.stats;
    view.camera.setPosition([100, 0, 10]);
    await play(view, 5, 10);
    expect(stage.engine.stats).toMatchObject({ drawCalls: 1, uploadedBytes: 0 });
    view.camera.setPosition([0, 0, 10]);
    const idleBytes = stage.engine.stats.gpuBytes;
    expect(idleBytes).toBeLessThan(gpuBytes);
    expectAt(await play(view, 0), 0.3, 0.4);
    expect(stage.engine.stats.gpuBytes).toBeGreaterThan(idleBytes);
  });

  test('holds a steady stream after a long pause, and a burst on top', async () => {
    const emitter = dots({ rate: 10, lifetime: 1, map: WHITE, opacity: 1 / 32 });
    const view = viewOf([emitter]);
    expectLight((await play(view, 3600.05)).at(), 10 / 32, 2);
    emitter.burst(10);
    expectLight((await play(view, 0)).at(), 20 / 32, 3);
  });

  test('a pooled one draws no streak from where it was hidden, and keeps a burst that has not gone off', async () => {
    const stream = dots({ rate: 50, position: [-0.5, 0, 0] });
    const view = viewOf([stream]);
    await play(view, 0.1);
    stream.visible = false;
    await play(view, 0.1);
    stream.setPosition([0.5, 0, 0]).visible = true;
    expectAt(await play(view, 0.1), 0.5, 0);

    const bang = view.scene.clear().add(dots().burst(1));
    view.scene.remove(bang.burst(1));
    view.scene.add(bang).setPosition([0, 0.5, 0]);
    expectAt(await play(view, 0), 0, 0.5);
  });

  test('bursts at each place where it was asked to, and clears', async () => {
    const emitter = dots();
    const view = viewOf([emitter]);
    emitter.setPosition([-0.5, 0, 0]).burst(1).setPosition([0.5, 0.5, 0]).burst(1);
    expectAt(await play(view, 0), 0, 0.25);
    emitter.reset().burst(1);
    expectAt(await play(view, 0), 0.5, 0.5);
  });

  test('is the same in two engines, and after a lost context', async () => {
    const other = createStage({ width: SIDE });
    const view = viewOf([thrown()]);
    await play(view, 0.5, 4, (time) => {
      other.time = 100 + time;
      other.engine.render(view);
    });
    await other.loseContext();
    other.engine.render(view);
    await other.restoreContext();
    other.time += 0.5;
    stage.time += 0.5;
    expectAt(await other.draw(view), 0.6, -0.2);
    expectAt(await stage.draw(view), 0.6, -0.2);
  });

  test('is compiled by prepare, which spends none of its life', async () => {
    const other = createStage({ width: SIDE });
    const view = viewOf([
      exhaust(),
      explosion(),
      smoke(),
      sparks(),
      panel({ color: [0, 0, 0] }, { position: [0, 0, -3] }),
    ]);
    await other.engine.prepare(view);
    const links = other.countCalls('linkProgram');
    other.time = 50;
    expect((await other.draw(view)).at()[0]).toBe(255);
    expect(links.count).toBe(0);
  });
});

describe('options', () => {
  test('are cloned', () => {
    const original = explosion({ rate: 3, space: 'local', shape: 'box', inheritVelocity: 0.5 });
    const [copy] = new Node().add(original).parent.clone().children;
    for (const name of [
      'rate',
      'space',
      'shape',
      'inheritVelocity',
      'color',
      'opacity',
      'size',
      'map',
      'blend',
      'lifetime',
    ])
      expect(copy[name], name).toEqual(original[name]);
    expect(explosion().clone().finished).toBe(false);
  });

  test.each([
    ['rate', -1],
    ['lifetime', 0],
    ['speed', [3, 1]],
    ['direction', [0, 0, 0]],
    ['spread', 45],
    ['size', []],
    ['opacity', [1, 2]],
    ['color', [0xff0000, 0x00ff00, 0x0000ff]],
    ['blend', 'multiply'],
    ['map', 'smoke.png'],
    ['shapeSize', -1],
  ])('refuse a bad %s', (name, value) => {
    expectError(() => new ParticleEmitter({ name: 'jet', [name]: value }), 'INVALID_ARGUMENT', '"jet"', name);
    expectError(() => (new ParticleEmitter()[name] = value), 'INVALID_ARGUMENT', name);
  });

  test('refuse a typo, and too many particles', () => {
    expectError(() => new ParticleEmitter({ life: 2 }), 'UNKNOWN_OPTION', 'life');
    expectError(() => new ParticleEmitter({ rate: 1e6, lifetime: 2 }), 'LIMIT_EXCEEDED', 'rate');
    expectError(() => new ParticleEmitter().burst(2e6), 'LIMIT_EXCEEDED');
  });
});

// Shadows hold whatever the number of lamps, the size of a building or its ground, and its place in the world.
import { describe, expect, test } from 'vitest';
import { Mesh, PointLight, quad, UnlitMaterial } from 'scengine-ts';
import { block, darkScene, ground, look, sunAlong } from '../support/shadow-scenes.js';
import { lightAt, project, sharedStage, viewFrom } from '../support/stage.js';

const stage = sharedStage({ width: 160 });

/** Six walls around an inner space. With no thickness they are single faces. */
function room([x, y, z], size, thickness) {
  if (thickness === 0) return [block([x, y, z], size)];
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((side) =>
      block(
        [x, y, z].map((middle, i) => middle + (i === axis ? (side * (size[i] + thickness)) / 2 : 0)),
        size.map((inner, i) => (i === axis ? thickness : inner + 2 * thickness)),
      ),
    ),
  );
}
const litPixels = (picture) => picture.count(([red]) => red > 0);

describe('many lamps', () => {
  const around = (reach) =>
    Array.from({ length: (2 * reach + 1) ** 2 }, (_, i) => [
      4.2 * ((i % (2 * reach + 1)) - reach),
      1.5,
      4.2 * (Math.floor(i / (2 * reach + 1)) - reach),
    ]);

  test.each([
    [24, 2],
    [80, 4],
  ])('a sealed room stays black among %i lit ones', async (_, reach) => {
    const nodes = around(reach).flatMap((center) => [
      ...room(center, [4, 3, 4], 0.1),
      ...(center[0] || center[2] ? [new PointLight({ position: center, intensity: 30, shadows: true })] : []),
    ]);
    const scene = darkScene(nodes);
    for (const corner of [
      [2, 0, 2],
      [-2, 3, 2],
      [-2, 0, -2],
      [2, 3, -2],
    ]) {
      stage.time += 0.1;
      expect(litPixels(await stage.draw(viewFrom(scene, [0, 1.5, 0], corner))), `towards ${corner}`).toBe(0);
    }
  });

  function lampsOverLids(count) {
    const places = Array.from({ length: count }, (_, i) => [3 * (i % 7) - 9, 3 * Math.floor(i / 7) - 9]);
    const lamps = places.map(
      ([x, z]) => new PointLight({ position: [x, 1, z], range: 1.5, intensity: 2, shadows: true }),
    );
    const lids = places.map(([x, z]) => block([x, 0.5, z], [0.5, 0.05, 0.5]));
    const view = look(darkScene([ground(), ...lamps, ...lids]), [0, 16, 14], [0, 0, 0]);
    stage.resize(400);
    /** The light under each lid, and beside it. */
    const measure = async () => {
      const picture = await stage.draw(view);
      return places.map(([x, z]) => [0.25, 0.7].map((offset) => lightAt(view, picture, [x, 0, z + offset])));
    };
    return { lamps, measure };
  }

  test('forty lamps all shine and all cast, as they trade large maps for small ones', async () => {
    const { lamps, measure } = lampsOverLids(40);
    for (const favourite of [0, 20, 0]) {
      lamps.forEach((lamp, i) => (lamp.intensity = i === favourite ? 40 : 2));
      (await measure()).forEach(([under, beside], i) =>
        expect(under / beside, `lamp ${i}`).toBeLessThan(0.05),
      );
    }
  });

  test('a lamp that is left without maps fades out, and casts for as long as it shines', async () => {
    const { lamps, measure } = lampsOverLids(49);
    lamps[24].intensity = 0.2;
    expect((await measure()).map(([, beside]) => beside > 0)).toEqual(lamps.map((_, i) => i !== 24));
    [lamps[24].intensity, lamps[25].intensity] = [2, 0.2];
    const history = [];
    for (let frame = 0; frame < 10; frame++) {
      stage.time += 0.1;
      history.push((await measure()).slice(24, 26));
    }
    const [gaining, losing] = [0, 1].map((i) => history.map((pair) => pair[i][1]));
    for (const [under, beside] of history.flat()) expect(under).toBeLessThanOrEqual(0.05 * beside);
    expect([gaining[0], gaining.at(-1) > 0.1, losing[0] > 0, losing.at(-1)]).toEqual([0, true, true, 0]);
    gaining.slice(1).forEach((light, i) => expect(light - gaining[i]).toBeLessThan(0.3 * gaining.at(-1)));
  });
});

describe.each([
  ['a hall of 100 m with walls of 30 cm', [16, 8, 100], 0.3],
  ['a room of 20 m with single faces', [20, 5, 20], 0],
])('%s', (_, size, thickness) => {
  test.each([
    [-1, -2, -1],
    [0.6, -0.5, 0.7],
    [1, -0.2, 0.4],
    [0.3, -1, 0.2],
  ])('is black under a sun along %d, %d, %d', async (...direction) => {
    stage.resize(320, 180);
    const scene = darkScene([
      ...room([0, size[1] / 2, 0], size, thickness),
      block([0, -0.5, 0], [900, 0.2, 900]),
      block([400, 1, 400], 2),
      sunAlong(direction),
    ]);
    const pictures = [];
    for (const side of [1, -1])
      pictures.push(await stage.draw(look(scene, [side, 1.7, side * (size[2] / 2 - 1)], [0, 2, 0])));
    expect(pictures.map(litPixels)).toEqual([0, 0]);
  });
});

test.each([0, 300, 20_000])(
  "a box's shadow only grows under a sinking sun, %i m from the origin",
  async (x) => {
    const sun = sunAlong([1, -1, 0.3]);
    const view = look(
      darkScene([ground(4000).setPosition([x, 0, 0]), block([x, 0.5, 0], 1), block([x - 900, 1, 0], 1), sun]),
      [x + 1, 5, 6],
      [x + 1, 0, 0],
    );
    view.camera.fov = 0.5;
    let last = null;
    let mostBrightening = 0;
    for (let frame = 0; frame < 30; frame++) {
      const height = 0.6 - (0.01 * frame) / 10;
      sun.direction = [Math.cos(height), -Math.sin(height), 0.3 * Math.cos(height)];
      const picture = await stage.draw(view);
      for (let along = 0.8; last && along < 2.4; along += 0.02) {
        for (const across of [-0.5, 0, 0.5]) {
          const [column, row] = project(view, picture, [x + along, 0, 0.3 * along + across]).map((share) =>
            Math.floor(160 * share),
          );
          mostBrightening = Math.max(
            mostBrightening,
            picture.rgba(column, row)[0] - last.rgba(column, row)[0],
          );
        }
      }
      last = picture;
    }
    expect(mostBrightening).toBeLessThanOrEqual(3);
  },
);

test.each([
  ['a plane', (size) => ground(size)],
  ['a slab', (size) => block([0, -0.05, 0], [size, 0.1, size])],
])('thin pegs cast the same shadow on %s of any size', async (_, groundOf) => {
  const shadeOn = async (size) => {
    const pegs = Array.from({ length: 8 }, (_, i) => block([0.1 * i - 0.35, 0.15, 0], [0.008, 0.3, 0.008]));
    const view = look(darkScene([groundOf(size), ...pegs, sunAlong([0.1, -1, 1])]), [0, 3, 3], [0, 0, 0.15]);
    view.camera.fov = 0.45;
    const picture = await stage.draw(view);
    const lit = lightAt(view, picture, [0, 0, 0.6]);
    const shades = Array.from(
      { length: 400 },
      (_, i) => 1 - lightAt(view, picture, [i / 400 - 0.5, 0, 0.15]) / lit,
    );
    return [shades.reduce((sum, shade) => sum + shade) / 400, Math.max(...shades)];
  };
  stage.resize(400);
  const [small, large] = [await shadeOn(2), await shadeOn(1000)];
  expect(small[0]).toBeGreaterThan(0.05);
  small.forEach((value, i) => expect(large[i] / value).toBeCloseTo(1, 1));
});

test.each([0.02, 0.1])('a lamp %d m under a ceiling leaves no dark crease', async (gap) => {
  stage.resize(320, 200);
  const lamp = new PointLight({ position: [0, 3 - gap, 0], intensity: 20 });
  const view = viewFrom(darkScene([...room([0, 1.5, 0], [8, 3, 6], 0.2), lamp]), [2, 1.5, 2], [-4, 2.5, -3]);
  const plain = await stage.draw(view);
  lamp.shadows = true;
  const shadowed = await stage.draw(view);
  expect(shadowed.differences(plain, 6)).toBeLessThan(10);
});

test.each([0.25, 0.5, 0.8])(
  'a pane of opacity %d that touches the ground casts an even shadow from its foot',
  async (opacity) => {
    stage.resize(400);
    const pane = new Mesh(quad({ size: [4, 2] }), new UnlitMaterial({ opacity }), {
      position: [0, 1, 0],
    }).rotate([0, 1, 0], Math.PI);
    const view = look(
      darkScene([ground(), block([400, 1, 400], 2), pane, sunAlong([0.2, -1, 1])]),
      [0, 6, 9],
      [0, 0, 0],
    );
    view.camera.fov = 0.45;
    const picture = await stage.draw(view);
    const lit = lightAt(view, picture, [0, 0, -1]);
    for (const z of [0.1, 0.15, 0.2, 0.3]) {
      const shares = Array.from(
        { length: 100 },
        (_, i) => lightAt(view, picture, [i / 100 - 0.5, 0, z]) / lit,
      );
      expect(Math.max(...shares) - Math.min(...shares), `at ${z} m`).toBeLessThan(0.09);
      if (z > 0.15) expect(Math.abs(shares[0] - (1 - opacity))).toBeLessThan(0.07);
    }
  },
);

test('the soft edge of a shadow that is seen from within it stays soft', async () => {
  stage.resize(400);
  const lamp = new PointLight({ position: [0, 4, -14], intensity: 600, shadows: true });
  const view = look(darkScene([ground(), block([0, 0.8, -1], [1, 0.5, 4]), lamp]), [0, 2.2, 6], [0, 0, 0]);
  const picture = await stage.draw(view);
  const lit = lightAt(view, picture, [1.2, 0, 1.5]);
  const shares = Array.from({ length: 60 }, (_, i) => lightAt(view, picture, [i / 50, 0, 1.5]) / lit);
  expect(shares[0]).toBe(0);
  shares.slice(1).forEach((share, i) => expect(Math.abs(share - shares[i])).toBeLessThan(0.3));
});

test.each([
  [[-1, -2, -0.7], 0.5],
  [[-0.3, -0.4, 1], 1.1],
])(
  'a turned room of single faces is black on a ground that goes on outside, under %j',
  async (direction, angle) => {
    stage.resize(400, 260);
    const hall = block([0, 2, 0], [30, 5, 30]).rotate([0, 1, 0], angle);
    const view = viewFrom(darkScene([ground(1000), hall, sunAlong(direction)]), [-6, 1.7, 8], [5, 1, -10]);
    expect((await stage.draw(view)).count(([red]) => red > 8)).toBeLessThan(3);
  },
);

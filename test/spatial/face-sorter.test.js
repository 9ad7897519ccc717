import { describe, expect, test, vi } from 'vitest';
import { RadixSorter } from '../../engine/core/radix-sort.js';
import * as shapes from '../../engine/resources/shapes/index.js';
import { FaceSorter, isConvex } from '../../engine/spatial/face-sorter.js';
import { add, cross, dot, rayDistance, scale, subtract, trianglesOf, unit } from './oracle.js';
import { seeded } from './random.js';

const { box, capsule, cone, cylinder, disc, icosphere, plane, quad, sphere, torus } = shapes;

const positionsOf = (triangles) => new Float32Array(triangles.flat(2));
const mapped = (triangles, move) => triangles.map((triangle) => triangle.map(move));
const moved = (geometry, offset) => mapped(trianglesOf(geometry), (point) => add(point, offset));
const centroidOf = ([a, b, c]) => scale(add(add(a, b), c), 1 / 3);

/** Turned askew and moved, so that float32 rounds every coordinate. */
function tilted(triangles) {
  const x = unit([1, 2, 3]);
  const y = unit(cross(x, [0.3, -1, 0.2]));
  const z = cross(x, y);
  return mapped(triangles, (point) => [dot(x, point) + 5, dot(y, point) - 3, dot(z, point)].map(Math.fround));
}

function sorted(sorter, count, eye, depthAxis, isRough) {
  const out = new Uint32Array(count).fill(count);
  sorter.sort(eye, depthAxis, out, isRough);
  expect([...out.toSorted()]).toEqual([...out.keys()]);
  return [...out];
}

/** Casts rays from views all around and inside, and counts the layers that are drawn out of turn. */
function misordered(triangles, { views = 12, rays = 40, isRough = false } = {}) {
  const random = seeded(7);
  const sorter = new FaceSorter(positionsOf(triangles), undefined);
  let pairs = 0;
  let wrong = 0;
  for (let view = 0; view < views; view++) {
    const back = random.direction();
    const orthographic = view % 3 === 0;
    const eye = add(random.pick(triangles)[0], scale(back, random.pick([0.3, 3, 20])));
    const order = sorted(
      sorter,
      triangles.length,
      orthographic ? [...back, 0] : [...eye, 1],
      scale(back, -1),
      isRough,
    );
    for (let ray = 0; ray < rays; ray++) {
      const target = random.point(0.2, centroidOf(random.pick(triangles)));
      const origin = orthographic ? add(target, scale(back, 50)) : eye;
      const direction = unit(subtract(target, origin));
      const layers = order
        .map((index) => rayDistance(origin, direction, triangles[index]))
        .filter(Number.isFinite);
      pairs += Math.max(0, layers.length - 1);
      wrong += layers.filter((distance, i) => distance > layers[i - 1] + 1e-4).length;
    }
  }
  expect(pairs).toBeGreaterThan((views * rays) / 2);
  return wrong / pairs;
}

const nestedBoxes = [1, 0.9, 0.8].flatMap((size) => trianglesOf(box({ size: [3 * size, size, 2 * size] })));
const dividable = {
  'nested boxes': nestedBoxes,
  'tilted nested boxes': tilted(nestedBoxes),
  'nested spheres': [1, 0.9, 0.8].flatMap((radius) => tilted(trianglesOf(sphere({ radius, segments: 16 })))),
  'close panes of several sizes': [1, 5, 2, 9, 3].flatMap((size, i) =>
    moved(quad({ size }), [i / 3, 0, i / 100]),
  ),
  'boxes on a floor': [
    ...moved(plane({ size: 9 }), [0, -0.5, 0]),
    ...moved(box(), [2, 0, 1]),
    ...moved(box(), [-1, 0, 0]),
  ],
};

describe('FaceSorter', () => {
  test.each(Object.keys(dividable))('every ray meets %s in the order drawn', (name) => {
    expect(misordered(seeded(1).shuffle(dividable[name]))).toBe(0);
  });

  test('centroids order nearly all of a dense mesh that no plane divides', () => {
    expect(misordered(trianglesOf(torus()), { views: 6, rays: 30 })).toBeLessThan(0.02);
  });

  test('a rounded axis leaves planes exact, and centroids as good', () => {
    expect(misordered(dividable['nested spheres'], { isRough: true })).toBe(0);
    expect(misordered(trianglesOf(torus()), { views: 6, rays: 30, isRough: true })).toBeLessThan(0.02);
  });

  test('nearby rounded axes share one sort, and an order does not depend on those before it', () => {
    const triangles = trianglesOf(torus());
    const [sorter, fresh] = [0, 1].map(() => new FaceSorter(positionsOf(triangles)));
    const out = new Uint32Array(triangles.length);
    const sorts = vi.spyOn(RadixSorter.prototype, 'sort');
    for (const x of [-0.05, 0, 0.05]) sorter.sort([0, 0, 9, 1], [x, 0, -1], out, true);
    expect(sorts).toHaveBeenCalledTimes(1);
    sorts.mockRestore();

    const random = seeded(3);
    // More directions than are kept.
    for (let i = 0; i < 60; i++) sorter.sort([0, 0, 9, 1], random.direction(), out, true);
    const orderOf = (one) => sorted(one, triangles.length, [0, 0, 9, 1], [0, 0, -1], true);
    expect(orderOf(sorter)).toEqual(orderOf(fresh));
  });

  test('the big faces of a case around a dense mesh are in the right place', () => {
    const inner = moved(torus({ radius: 0.3 }), [2, 0, 0]);
    const triangles = [...trianglesOf(box({ size: [6, 1, 1] })), ...inner];
    const order = sorted(new FaceSorter(positionsOf(triangles)), triangles.length, [9, 2, 3, 1], [-1, 0, 0]);
    const facingEye = order.slice(order.findLastIndex((index) => index >= 12) + 1);
    expect(facingEye.toSorted((a, b) => a - b)).toEqual([0, 1, 4, 5, 8, 9]);
  });

  test.each([
    ['boxes', nestedBoxes],
    ['a small torus', trianglesOf(torus({ segments: 12 }))],
    ['a big torus', trianglesOf(torus())],
  ])('the order of %s does not depend on the order of the indices', (_, triangles) => {
    const random = seeded(2);
    const positions = positionsOf(triangles);
    // Each triangle stands for its plane, since those of one plane keep the order of the indices.
    const planeOf = ([a, b, c]) => unit(cross(subtract(b, a), subtract(c, a)));
    const drawn = (numbers) => {
      const indices = Uint32Array.from(
        numbers.flatMap((n) => [0, 1, 2].map((k) => 3 * n + ((k + numbers[0]) % 3))),
      );
      const order = sorted(new FaceSorter(positions, indices), numbers.length, [0, 0, 5, 1], [0, 0, -1]);
      return order
        .map((index) => triangles[numbers[index]])
        .map((t) => [...planeOf(t), dot(planeOf(t), t[0])]);
    };
    const first = drawn([...triangles.keys()]).flat();
    const second = drawn(random.shuffle([...triangles.keys()])).flat();
    expect(Math.max(...first.map((value, i) => Math.abs(value - second[i])))).toBeLessThan(1e-5);
  });

  test('coplanar triangles keep their order from both sides', () => {
    const decals = tilted([0.5, 3, 1, 2].flatMap((size) => moved(quad({ size }), [size / 4, 0, 0])));
    const sorter = new FaceSorter(positionsOf(decals));
    for (const side of [1, -1]) {
      expect(sorted(sorter, 8, [side, 0, 0, 0], [-side, 0, 0])).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    }
  });

  test('degenerate triangles and empty meshes do no harm', () => {
    const needle = [
      [-9, -9, -9],
      [0, 0, 0],
      [9, 9, 9],
    ];
    expect(misordered([needle, ...nestedBoxes, [needle[1], needle[1], needle[1]]])).toBe(0);
    expect(sorted(new FaceSorter(new Float32Array(0)), 0, [0, 0, 1, 0], [0, 0, -1])).toEqual([]);
    expect(sorted(new FaceSorter(new Float32Array(18)), 2, [0, 0, 1, 0], [0, 0, -1])).toEqual([0, 1]);
  });
});

describe('isConvex', () => {
  test.each([box, sphere, plane, quad, cylinder, cone, capsule, disc, icosphere])(
    'accepts %o, tilted too',
    (shape) => {
      const geometry = shape();
      expect(isConvex(geometry.positions, geometry.indices)).toBe(true);
      expect(isConvex(positionsOf(tilted(trianglesOf(geometry))), undefined)).toBe(true);
    },
  );

  test('accepts a fine flat sheet, and ignores unused vertices', () => {
    expect(isConvex(positionsOf(tilted(trianglesOf(plane({ segments: 20 })))))).toBe(true);
    const { positions, indices } = box();
    expect(isConvex(new Float32Array([...positions, 9, 9, 9]), indices)).toBe(true);
  });

  test('refuses a torus, shells, close panes, a room and a slight dent', () => {
    const dented = sphere({ segments: 16 });
    const scaled = dented.positions.subarray(210, 213).map((value) => 0.9 * value);
    const meshes = [
      trianglesOf(torus({ segments: 12 })),
      nestedBoxes,
      [...trianglesOf(quad()), ...moved(quad(), [0, 0, 1e-4])],
      trianglesOf(box()).map((triangle) => triangle.toReversed()),
      trianglesOf(dented.update('positions', scaled, 70)),
    ];
    expect(meshes.map((triangles) => isConvex(positionsOf(triangles)))).toEqual(meshes.map(() => false));
  });

  test('gives up on a mesh that is too big to check', () => {
    const { positions, indices } = sphere({ segments: 128 });
    expect(isConvex(positions, indices)).toBe(false);
  });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UintList } from '../../engine/core/growable.js';
import { Frustum } from '../../engine/math/frustum.js';
import { Octree } from '../../engine/spatial/octree.js';
import { add, distance, dot, length, scale, subtract } from './oracle.js';
import { seeded } from './random.js';

const ascending = (ids) => [...ids].sort((a, b) => a - b);

/** An octree beside a plain map of what it should hold. */
class World {
  tree = new Octree();
  spheres = new Map();

  /** Writes all the spheres before it places any, as a caller may. */
  put(entries) {
    for (const [id, sphere] of entries) {
      if (4 * id >= this.tree.spheres.length) this.tree.reserve(2 * id + 1);
      this.tree.spheres.set(sphere, 4 * id);
      if (sphere.every(Number.isFinite)) this.spheres.set(id, sphere);
      else this.spheres.delete(id);
    }
    for (const [id] of entries) this.tree.place(id);
    return this;
  }

  fill(count, sphereOf) {
    return this.put(Array.from({ length: count }, (_, id) => [id, sphereOf(id)]));
  }

  remove(id) {
    this.tree.remove(id);
    this.spheres.delete(id);
  }

  scan(passes) {
    return ascending([...this.spheres].filter(([, sphere]) => passes(sphere)).map(([id]) => id));
  }

  cull(frustum, eye = [0, 0, 0]) {
    const out = new UintList();
    this.tree.cull(frustum, eye, out);
    return [...out.items.subarray(0, out.length)];
  }

  query(center, radius) {
    const out = new UintList();
    this.tree.querySphere(...center, radius, out);
    return ascending(out.items.subarray(0, out.length));
  }

  cast(origin, direction, radius, maxDistance) {
    const ids = [];
    this.tree.cast(origin, direction, radius, maxDistance, (id) => {
      ids.push(id);
      return maxDistance;
    });
    return ids;
  }

  cells() {
    const cells = [];
    this.tree.forEachCell((x, y, z, half, depth, count) =>
      cells.push({ center: [x, y, z], half, depth, count }),
    );
    return cells;
  }
}

function frustumOf(planes) {
  const frustum = new Frustum();
  for (const plane of planes) frustum.add(plane);
  return frustum;
}

function checkAgainstScan(world, random, middle) {
  const eye = random.point(60, middle);
  const planes = Array.from({ length: random.pick([0, 1, 5, 6, 12]) }, () => {
    const normal = random.pick([random.direction(), random.direction(), [0, 1, 0], [-1, 0, 0]]);
    return [...normal, random(0, 80) - dot(normal, eye)];
  });
  const frustum = frustumOf(planes);
  expect(ascending(world.cull(frustum, eye))).toEqual(
    world.scan((sphere) => frustum.touchesSphere(...sphere)),
  );

  const radius = random.pick([0, 3, 30]);
  expect(world.query(eye, radius)).toEqual(
    world.scan((sphere) => distance(sphere, eye) <= sphere[3] + radius),
  );

  const direction = random.pick([random.direction(), [0, -1, 0], [1, -0, 0]]);
  const maxDistance = random.pick([0, 40, Infinity]);
  const isMet = (sphere) => {
    const offset = subtract(sphere, eye);
    const along = Math.min(maxDistance, Math.max(0, dot(offset, direction)));
    return length(subtract(offset, scale(direction, along))) <= sphere[3] + radius;
  };
  expect(ascending(world.cast(eye, direction, radius, maxDistance))).toEqual(world.scan(isMet));

  const cells = world.cells();
  expect(cells.reduce((sum, cell) => sum + cell.count, 0)).toBe(world.spheres.size);
  const isEmptyLeaf = (cell, i) => cell.count === 0 && !(cells[i + 1]?.depth > cell.depth);
  expect(cells.filter(isEmptyLeaf)).toEqual([]);
}

test('queries equal a flat scan under random adds, moves and removals', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(0, 1e7), fc.boolean(), (seed, offset, wild) => {
    const random = seeded(seed);
    const middle = [offset, 0, -offset];
    const world = new World();
    const usual = () => [...random.point(100, middle), random(0, 1.3) ** 8];
    const odd = [
      () => [...middle, 0],
      () => [...random.point(1e-3, middle), 0],
      () => [...random.point(1e12), 1],
      () => [...random.point(1e100), 1],
      () => [...random.point(100, middle), random.pick([50, 1e9, 1e100, 1e300])],
      () => usual().with(random.pick([0, 1, 2, 3]), random.pick([NaN, Infinity, -Infinity])),
    ];
    for (let round = 0; round < 12; round++) {
      const ids = Array.from({ length: random.pick([5, 600, 5000]) }, () => Math.floor(random(0, 3000)));
      const step = random.pick([0.5, 20]);
      const moved = (id) => {
        const sphere = world.spheres.get(id) ?? usual();
        return [...random.point(step, sphere.slice(0, 3)), sphere[3] * random(0, 2)];
      };
      const next = random.pick([usual, moved, moved, wild ? random.pick(odd) : usual, null]);
      if (next) world.put(ids.map((id) => [id, wild && random() < 0.02 ? random.pick(odd)() : next(id)]));
      else for (const id of ids) world.remove(id);
      checkAgainstScan(world, random, middle);
    }
    for (let id = 0; id < 3100; id++) world.remove(id);
    expect(world.cells()).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('spheres that exactly touch a plane are kept', () => {
  const world = new World().fill(4000, (id) => [
    0.1 * (id % 40),
    0.1 * Math.floor(id / 40),
    0,
    0.1 * (id % 3),
  ]);
  for (let step = 0; step < 40; step++) {
    const frustum = frustumOf([
      [1, 0, 0, -0.1 * step],
      [0, -1, 0, 0.1 * step],
    ]);
    expect(ascending(world.cull(frustum))).toEqual(world.scan((sphere) => frustum.touchesSphere(...sphere)));
  }
});

describe('the shape of the tree', () => {
  const cloud = (random) => () => [...random.point(100), 0.5];

  test('the root grows for a far item and shrinks when it goes', () => {
    const world = new World().fill(2000, cloud(seeded(1)));
    const before = world.cells();
    world.put([[2000, [1e12, -1e12, 0, 1]]]);
    expect(world.cells()[0].half).toBeGreaterThan(5e11);
    world.remove(2000);
    expect(world.cells()).toEqual(before);
  });

  test('cells merge as items go', () => {
    const world = new World().fill(9000, cloud(seeded(2)));
    expect(world.cells().length).toBeGreaterThan(50);
    for (let id = 20; id < 9000; id++) world.remove(id);
    expect(world.cells()).toHaveLength(1);
  });

  test('coincident items share one cell, and are divided once they spread', () => {
    const world = new World().fill(20_000, () => [3, 4, 5, 0]);
    expect(world.cells()).toHaveLength(1);
    const random = seeded(3);
    world.fill(20_000, () => [...random.point(0.1, [3, 4, 5]), 0]);
    expect(Math.max(...world.cells().map((cell) => cell.count))).toBeLessThanOrEqual(256);
  });

  test('items that shrink move down', () => {
    const world = new World().fill(5000, cloud(seeded(4)));
    const resize = (radius) => world.fill(5000, (id) => world.spheres.get(id).with(3, radius));
    resize(1000);
    resize(0.5);
    expect(Math.max(...world.cells().map((cell) => cell.count))).toBeLessThanOrEqual(256);
  });

  test('small moves leave every item in its cell', () => {
    const random = seeded(5);
    const world = new World().fill(5000, cloud(random));
    const before = world.cells();
    world.fill(5000, (id) => [...random.point(1, world.spheres.get(id).slice(0, 3)), 0.5]);
    expect(world.cells()).toEqual(before);
  });
});

describe('in a city of 100,000', () => {
  const random = seeded(6);
  const world = new World().fill(100_000, () => [random(-500, 500), random(0, 4), random(-500, 500), 1]);

  test('a cull tests only the spheres along the edges, and goes near to far', () => {
    const seen = world.cull(
      frustumOf([
        [1, 0, -1, 0],
        [-1, 0, -1, 0],
        [0, 0, 1, 320],
      ]),
    );
    expect(seen.length).toBeGreaterThan(10_000);
    expect(world.tree.tested).toBeLessThan(8000);
    const meanDistance = (ids) =>
      ids.reduce((sum, id) => sum + length(world.spheres.get(id)), 0) / ids.length;
    expect(meanDistance(seen.slice(0, 1000))).toBeLessThan(meanDistance(seen.slice(-1000)) / 2);
  });

  test('a cull tests nothing if all is in view, or nothing is', () => {
    expect(world.cull(frustumOf([[0, 1, 0, 1]]))).toHaveLength(100_000);
    expect(world.tree.tested).toBe(0);
    expect(world.cull(frustumOf([[0, 1, 0, -6]]))).toHaveLength(0);
    expect(world.tree.tested).toBe(0);
  });

  const origin = [-600, 2, -450];
  const direction = [0.8, 0, 0.6];
  const entryOf = (id) => {
    const offset = subtract(world.spheres.get(id), origin);
    return dot(offset, direction) - Math.sqrt(1 - dot(offset, offset) + dot(offset, direction) ** 2);
  };

  test('a cast goes in order and stops at the distance that the visitor returns', () => {
    const all = world.cast(origin, direction, 0, Infinity);
    expect(all.length).toBeGreaterThan(50);
    expect(all).toEqual(all.toSorted((a, b) => entryOf(a) - entryOf(b)));
    const visited = [];
    world.tree.cast(origin, direction, 0, Infinity, (id) => {
      visited.push(id);
      return (entryOf(all[4]) + entryOf(all[5])) / 2;
    });
    expect(visited).toEqual(all.slice(0, 5));
  });

  test('a visitor may cast, and may throw', () => {
    const fail = () => {
      throw new Error('from the visitor');
    };
    const visited = [];
    world.tree.cast(origin, direction, 0, Infinity, (id) => {
      visited.push(id);
      const above = add(world.spheres.get(id), [0, 9, 0]);
      expect(world.cast(above, [0, -1, 0], 0, Infinity)).toContain(id);
      expect(() => world.tree.cast(above, [0, -1, 0], 0, Infinity, fail)).toThrow('from the visitor');
      return Infinity;
    });
    expect(visited).toEqual(world.cast(origin, direction, 0, Infinity));
  });
});

import fc from 'fast-check';
import { Geometry, Mesh, Node, Scene, UnlitMaterial } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { box, cone, icosphere, plane, quad, sphere, torus } from '../../engine/resources/shapes/index.js';
import * as oracle from '../spatial/oracle.js';
import { seeded } from '../spatial/random.js';

const { add, distance, dot, normalOf, scale, subtract, trianglesOf, unit } = oracle;
const oneSided = new UnlitMaterial();
const twoSided = new UnlitMaterial({ doubleSided: true });
const DOWN = [0, -1, 0];

function sceneOf(geometry, options, material = oneSided) {
  const scene = new Scene();
  return [scene, scene.add(new Mesh(geometry, material, options))];
}

const soupOf = (triangles) => new Geometry({ positions: triangles.flat(2) });
const expectNear = (actual, expected, tolerance = 1e-9) =>
  expect(distance(actual, expected)).toBeLessThan(tolerance);

/** A scene that changes at random, and the truth about it, worked out near `middle` to keep its digits. */
class Playground {
  scene = new Scene();
  meshes = [];

  constructor(random, middle) {
    this.random = random;
    this.middle = middle;
    this.sheet = plane({ size: 3, segments: 7 });
    this.solids = [
      box(),
      cone({ segments: 5 }),
      torus({ segments: 10 }),
      icosphere({ detail: 1, flat: true }),
    ];
    // A turned child of a stretched parent is sheared.
    this.parents = [1, [2, 0.6, 1], [1, -1.5, 0.5]].map((size) =>
      this.scene.add(new Node({ position: middle, scale: size })),
    );
  }

  change() {
    const { random, meshes } = this;
    const action =
      meshes.length < 6 ? 'add' : random.pick(['add', 'move', 'move', 'remove', 'hide', 'deform']);
    if (action === 'add') {
      const geometry = random.pick([...this.solids, this.sheet]);
      meshes.push(new Mesh(geometry, random.pick([oneSided, twoSided]), { layers: random.pick([1, 2, 3]) }));
    }
    const mesh = action === 'add' ? meshes.at(-1) : random.pick(meshes);
    if (action === 'add' || action === 'move') {
      mesh.setPosition(random.point(4)).rotate(random.direction(), random(0, 6));
      mesh.setScale([random(0.3, 2) * random.pick([1, -1]), random.pick([0, 0.01, 1, 1, 2]), random(0.3, 2)]);
      random.pick(this.parents).add(mesh);
    } else if (action === 'remove') {
      mesh.parent.remove(mesh);
      meshes.splice(meshes.indexOf(mesh), 1);
    } else if (action === 'hide') {
      mesh.visible = !mesh.visible;
    } else {
      const amount = random.pick([0.05, 1]);
      this.sheet.update(
        'positions',
        this.sheet.positions.map((value) => value + random(-amount, amount)),
      );
    }
  }

  /** Each mesh that counts, with its triangles wound as they are drawn. */
  truth({ layers = ~0, includeHidden = false }) {
    const counts = (mesh) => (mesh.visible || includeHidden) && mesh.layers & layers;
    return this.meshes.filter(counts).map((mesh) => {
      const m = mesh.getWorldMatrix(new Float64Array(16));
      const [x, y, z, position] = [0, 4, 8, 12].map((at) => [...m.subarray(at, at + 3)]);
      const place = (p) =>
        add(add(scale(x, p[0]), scale(y, p[1])), add(scale(z, p[2]), subtract(position, this.middle)));
      // By the scales, since a flattened mesh's determinant is only rounding.
      let mirrored = false;
      for (let node = mesh; node; node = node.parent)
        mirrored = mirrored !== node.scale.reduce((a, b) => a * b) < 0;
      const triangles = trianglesOf(mesh.geometry).map((t) => (mirrored ? t.toReversed() : t).map(place));
      return { mesh, triangles };
    });
  }
}

/** Runs `check` on many states of many scenes, and makes sure that it saw both hits and misses. */
function forRandomScenes(numRuns, check) {
  const outcomes = [];
  const property = fc.property(fc.nat(), fc.constantFrom(0, 1e7), (seed, offset) => {
    const random = seeded(seed);
    const middle = [offset, -offset, offset];
    const playground = new Playground(random, middle);
    for (let round = 0; round < 6; round++) {
      for (let i = 0; i < 6; i++) playground.change();
      const options = { layers: random.pick([undefined, 1, 2]), includeHidden: random() < 0.5 };
      const truth = playground.truth(options);
      for (let i = 0; i < 5; i++) {
        const near = random.pick(playground.truth({ includeHidden: true })).triangles[0][0];
        const origin = add(random.point(random.pick([0.7, 6]), near), middle);
        const start = subtract(origin, middle);
        const direction = unit(subtract(random.point(1, near), start));
        outcomes.push(
          check({ scene: playground.scene, truth, options, random, middle, origin, start, direction }),
        );
      }
    }
  });
  fc.assert(property, { seed: 2, numRuns });
  expect(outcomes.filter(Boolean).length).toBeGreaterThan(outcomes.length / 8);
  expect(outcomes.filter(Boolean).length).toBeLessThan((7 * outcomes.length) / 8);
}

describe('against brute force, under random adds, moves and removals', () => {
  test('raycast', () => {
    forRandomScenes(25, ({ scene, truth, options, random, middle, origin, start, direction }) => {
      const backFaces = random.pick([undefined, undefined, true, false]);
      const maxDistance = random.pick([Infinity, 4]);
      const distances = truth.flatMap(({ mesh, triangles }) =>
        triangles
          .filter((t) => (backFaces ?? mesh.material.doubleSided) || dot(normalOf(t), direction) < 0)
          .filter((t) => oracle.length(normalOf(t)) > 1e-12)
          .map((t) => oracle.rayDistance(start, direction, t)),
      );
      const nearest = Math.min(...distances.filter((value) => value <= maxDistance));
      const hit = scene.raycast(origin, scale(direction, 3), { ...options, backFaces, maxDistance });
      expect(hit?.distance ?? Infinity).toBeCloseTo(nearest, 6);
      if (!hit) return false;
      const triangle = truth.find(({ mesh }) => mesh === hit.mesh).triangles[hit.triangle];
      expect(oracle.rayDistance(start, direction, triangle)).toBeCloseTo(nearest, 6);
      expectNear(subtract(hit.point, middle), add(start, scale(direction, nearest)), 1e-6);
      const normal = unit(normalOf(triangle));
      expectNear(hit.normal, scale(normal, -Math.sign(dot(normal, direction))), 1e-6);
      return true;
    });
  });

  test('sweepSphere', () => {
    forRandomScenes(12, ({ scene, truth, options, random, middle, origin, start, direction }) => {
      const radius = random.pick([0.02, 0.3, 1]);
      const maxDistance = random.pick([Infinity, 2]);
      const all = truth.flatMap(({ triangles }) => triangles);
      const distances = all.map((t) => oracle.sweepDistance(start, direction, radius, t));
      const nearest = Math.min(...distances.filter((value) => value <= maxDistance));
      const hit = scene.sweepSphere(origin, scale(direction, 0.1), radius, { ...options, maxDistance });
      expect(hit?.distance ?? Infinity).toBeCloseTo(nearest, 5);
      if (!hit) return false;
      const center = add(start, scale(direction, hit.distance));
      const point = subtract(hit.point, middle);
      const triangle = truth.find(({ mesh }) => mesh === hit.mesh).triangles[hit.triangle];
      expect(oracle.pointDistance(point, triangle)).toBeLessThan(1e-6);
      expect(distance(center, point)).toBeCloseTo(
        Math.min(...all.map((t) => oracle.pointDistance(center, t))),
        6,
      );
      expectNear(hit.normal, unit(subtract(center, point)), 1e-4);
      return true;
    });
  });

  test('querySphere', () => {
    forRandomScenes(20, ({ scene, truth, options, random, origin, start }) => {
      const radius = random.pick([0, 0.05, 0.5, 3]);
      const counts = ({ mesh, triangles }) =>
        triangles.some((t) => oracle.pointDistance(start, t) <= radius) ||
        (mesh.geometry.name !== 'plane' && oracle.windingNumber(start, triangles) !== 0);
      const found = scene.querySphere(origin, radius, options);
      const numbers = found.map((one) => truth.findIndex(({ mesh }) => mesh === one)).sort((a, b) => a - b);
      expect(numbers).toEqual([...truth.keys()].filter((i) => counts(truth[i])));
      return found.length > 0;
    });
  });
});

describe('raycast', () => {
  test('gives plain numbers for a plain case, up to and including maxDistance', () => {
    const [scene, mesh] = sceneOf(box({ size: 2 }));
    const hit = scene.raycast([0.25, 5, 0.5], [0, -2, 0], { maxDistance: 4 });
    expect(hit).toMatchObject({ distance: 4, point: [0.25, 1, 0.5], normal: [0, 1, 0] });
    expect(hit.mesh).toBe(mesh);
    expect(scene.raycast([0, 5, 0], DOWN, { maxDistance: 3.999 })).toBeNull();
    expect(scene.raycast([0, 1, 0], DOWN).distance).toBe(0);
  });

  test('hits the outside of a mirrored box, and the inside only on request', () => {
    const [scene] = sceneOf(box(), { scale: [-2, 2, 2] });
    expect(scene.raycast([0, 5, 0], DOWN).distance).toBe(4);
    expect(scene.raycast([0, 0, 0], DOWN)).toBeNull();
    expect(scene.raycast([0, 0, 0], DOWN, { backFaces: true })).toMatchObject({
      distance: 1,
      normal: [0, 1, 0],
    });
  });

  test.each([0, 1e7])('does not slip through corners or edges, %d m from the origin', (offset) => {
    const random = seeded(3);
    const middle = [offset, offset, -offset];
    const geometry = icosphere({ detail: 2 });
    const [scene] = sceneOf(geometry, { position: middle, scale: [1, 3, 0.5] }, twoSided);
    for (const [a, b] of trianglesOf(geometry)) {
      for (const [x, y, z] of [a, scale(add(a, b), 0.5)]) {
        const origin = add(middle, random.point(0.2));
        const direction = subtract([x, 3 * y, z / 2], subtract(origin, middle));
        expect(scene.raycast(origin, direction)?.distance).toBeCloseTo(oracle.length(direction), 6);
      }
    }
  });

  test.each([0, 1e7])('does not slip between turned tiles, %d m from the origin', (offset) => {
    const random = seeded(4);
    const scene = new Scene();
    const tile = plane();
    for (let i = 0; i < 400; i++) {
      const position = [offset + (i % 20) + 0.5, 0, Math.floor(i / 20) + 0.5];
      scene
        .add(new Mesh(tile, oneSided, { position }))
        .rotate([0, 1, 0], (random.pick([1, 2, 3]) * Math.PI) / 2);
    }
    for (let i = 0; i < 441; i++) {
      const corner = [offset + (i % 21), 0, Math.floor(i / 21)];
      expect(scene.raycast(add(corner, [0, 3, 0]), DOWN)?.distance).toBeCloseTo(3, 9);
      expect(scene.raycast(add(corner, [1, 2, 2]), [-1, -2, -2])?.distance).toBeCloseTo(3, 6);
    }
  });

  test('misses a sheet along which it runs', () => {
    const [scene] = sceneOf(plane(), {}, twoSided);
    expect(scene.raycast([-3, 0, -2], [3, 0, 2])).toBeNull();
  });

  test('follows a big mesh whose indices change', () => {
    const geometry = plane({ size: 2, segments: 20 });
    const [scene] = sceneOf(geometry);
    const { triangle } = scene.raycast([0.52, 1, 0.33], DOWN);
    const corners = geometry.indices.slice(3 * triangle, 3 * triangle + 3);
    geometry.update('indices', [0, 0, 0], 3 * triangle);
    expect(scene.raycast([0.52, 1, 0.33], DOWN)).toBeNull();
    geometry.update('indices', corners, 0);
    expect(scene.raycast([0.52, 1, 0.33], DOWN).triangle).toBe(0);
  });

  test('copes with thousands of identical triangles', () => {
    const [scene] = sceneOf(soupOf(Array(5000).fill(trianglesOf(plane())[0])));
    expect(scene.raycast([-0.2, 1, 0.2], DOWN).distance).toBe(1);
  });
});

describe('sweepSphere', () => {
  test.each([
    ['face', [0.25, 5, 0], 2.75, [0.25, 1, 0], [0, 1, 0]],
    ['edge', [1.75, 5, 0], 3, [1, 1, 0], [0.6, 0.8, 0]],
    ['corner', [1.6, 5, 1.45], 3, [1, 1, 1], [0.48, 0.8, 0.36]],
    ['start in contact', [0.25, 1.5, 0], 0, [0.25, 1, 0], [0, 1, 0]],
    ['start on the surface', [0.25, 1, 0], 0, [0.25, 1, 0], [0, 1, 0]],
  ])('%s', (_, origin, travelled, point, normal) => {
    const hit = sceneOf(box({ size: 2 }))[0].sweepSphere(origin, DOWN, 1.25);
    expect(hit.distance).toBeCloseTo(travelled, 9);
    expectNear(hit.point, point);
    expectNear(hit.normal, normal);
  });

  test('hits backs, and the rim of a sheet from within its plane', () => {
    const [scene] = sceneOf(plane({ size: 2 }));
    expect(scene.sweepSphere([0, -3, 0], [0, 1, 0], 0.5)).toMatchObject({ distance: 2.5, normal: DOWN });
    expect(scene.sweepSphere([0, -3, 0], [0, 1, 0], 0)).toMatchObject({ distance: 3, normal: DOWN });
    expect(scene.sweepSphere([-4, 0, 0], [1, 0, 0], 0.5)).toMatchObject({
      distance: 2.5,
      normal: [-1, 0, 0],
    });
  });

  test('glides a hair above a floor', () => {
    const [scene] = sceneOf(plane({ size: 20, segments: 20 }));
    expect(scene.sweepSphere([-15, 0.500001, -7], [3, 0, 1], 0.5)).toBeNull();
  });
});

describe('querySphere', () => {
  const isFound = (geometry, center, radius = 0.01) =>
    sceneOf(geometry)[0].querySphere(center, radius).length === 1;
  const cube = trianglesOf(box());

  test('finds what it just touches, and not what only its bounds touch', () => {
    expect(isFound(box(), [1.5, 0, 0], 1)).toBe(true);
    expect(isFound(box(), [1.5, 0, 0], 0.999)).toBe(false);
    expect(isFound(box(), [0.5, 0.5, 0.5], 0)).toBe(true);
    expect(isFound(torus(), [0, 0, 0], 0.5)).toBe(false);
  });

  test('finds closed meshes around it, however they are wound or seamed', () => {
    const shifted = cube.map((t) => t.map((point) => add(point, [0.1, 0.1, 0.1])));
    const seamed = trianglesOf(sphere()).map((t, i) => t.map((point) => add(point, [i * 1e-19, 0, 0])));
    const closed = [
      cube,
      cube.map((t) => t.toReversed()),
      cube.with(3, cube[3].toReversed()),
      [...cube, ...shifted],
      seamed,
    ];
    expect(closed.map((triangles) => isFound(soupOf(triangles), [0, 0, 0]))).toEqual(closed.map(() => true));
  });

  test('does not find an open mesh around it, or a hollow one from its cavity', () => {
    for (const hole of cube.keys()) expect(isFound(soupOf(cube.toSpliced(hole, 1)), [0, 0, 0])).toBe(false);
    const hollow = soupOf([...trianglesOf(box({ size: 2 })), ...cube.map((t) => t.toReversed())]);
    expect(isFound(hollow, [0, 0, 0])).toBe(false);
    expect(isFound(hollow, [0.75, 0, 0])).toBe(true);
  });

  test.each([2, 400])(
    'finds lines and points of %d vertices, which rays and sweeps pass through',
    (count) => {
      const positions = Array.from({ length: count }, (_, i) => [2 * i, 0, 0]).flat();
      const [lines, points] = ['lines', 'points'].map((mode) => new Geometry({ positions, mode }));
      expect([isFound(lines, [1, 0.4, 0], 0.5), isFound(lines, [3, 0, 0], 0.5)]).toEqual([true, false]);
      expect([isFound(points, [2, 0.4, 0], 0.5), isFound(points, [1, 0, 0], 0.5)]).toEqual([true, false]);
      for (const [scene] of [sceneOf(lines), sceneOf(points)]) {
        expect([scene.raycast([0, 1, 0], DOWN), scene.sweepSphere([0, 1, 0], DOWN, 0.5)]).toEqual([
          null,
          null,
        ]);
      }
    },
  );
});

describe('all queries', () => {
  test('take a mesh of scale 0 as a point, and an empty one as nothing', () => {
    const [scene] = sceneOf(sphere(), { scale: 0 });
    expect(scene.raycast([0, 2, 0], DOWN)).toBeNull();
    expect(scene.sweepSphere([0, 2, 0], DOWN, 0.5)).toMatchObject({ distance: 1.5, normal: [0, 1, 0] });
    expect(scene.sweepSphere([0, 0, 0], DOWN, 0.5)).toMatchObject({ distance: 0, normal: [0, 1, 0] });
    expect(scene.querySphere([0, 0.1, 0], 0.5)).toHaveLength(1);
    const [empty] = sceneOf(new Geometry({ positions: [] }));
    expect([empty.sweepSphere([0, 2, 0], DOWN, 1), empty.querySphere([0, 0, 0], 1)]).toEqual([null, []]);
  });

  function row() {
    const scene = new Scene();
    const geometry = quad({ segments: 8 });
    for (let i = 0; i < 300; i++)
      scene.add(new Mesh(geometry, oneSided, { name: `${i}`, position: [0, 0, -i] }));
    return scene;
  }

  test('ask the filter only about meshes up to the hit, and let it query', () => {
    const scene = row();
    const asked = [];
    const filter = (mesh) => {
      asked.push(mesh.name);
      const behind = scene.raycast(add(mesh.getPosition(), [0.1, 0, -0.5]), [0, 0.01, -1]);
      return behind.mesh.name === '3' && scene.querySphere(mesh.getPosition(), 0.1)[0] === mesh;
    };
    expect(scene.raycast([0, 0, 1], [0, 0, -1], { filter })).toMatchObject({
      distance: 3,
      point: [0, 0, -2],
    });
    expect(asked).toEqual(['0', '1', '2']);
    expect(scene.sweepSphere([0, 0, 1], [0, 0, -1], 0.25, { filter }).distance).toBe(2.75);
    expect(scene.querySphere([0, 0, 0], 5, { filter }).map((mesh) => mesh.name)).toEqual(['2']);
  });

  test('never give a mesh that the filter removed', () => {
    const scene = row();
    const filter = (mesh) => {
      if (Number(mesh.name) < 280) scene.remove(mesh);
      return true;
    };
    expect(scene.raycast([0, 0, 1], [0, 0, -1], { filter })?.mesh.name).toBe('280');
  });

  test.each([
    [(scene) => scene.raycast([0, 0], DOWN), /raycast: origin/],
    [(scene) => scene.raycast({ x: 0, y: 0, z: 0 }, DOWN), /raycast: origin/],
    [(scene) => scene.raycast([0, 0, 0], [0, 0, 0]), /raycast: direction/],
    [(scene) => scene.raycast([0, 0, 0], DOWN, 10), /raycast: options/],
    [(scene) => scene.raycast([0, 0, 0], DOWN, { maxDistance: NaN }), /maxDistance/],
    [(scene) => scene.raycast([0, 0, 0], DOWN, { far: 1 }), /no option "far"/],
    [(scene) => scene.sweepSphere([0, 0, 0], [NaN, 0, 1], 1), /sweepSphere: direction/],
    [(scene) => scene.sweepSphere([0, 0, 0], DOWN, { maxDistance: 1 }), /sweepSphere: radius/],
    [(scene) => scene.querySphere([0, 0, 0], -1), /querySphere: radius/],
    [(scene) => scene.querySphere([0, 0, 0], 1, { layers: 0.5 }), /layers/],
    [(scene) => scene.querySphere([0, 0, 0], 1, { filter: true }), /filter/],
  ])('refuse bad argument %#', (query, message) => {
    const error = expect.objectContaining({ name: 'EngineError', message: expect.stringMatching(message) });
    expect(() => query(new Scene())).toThrow(error);
  });
});

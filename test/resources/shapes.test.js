import { describe, expect, test } from 'vitest';
import * as shapes from '../../engine/resources/shapes/index.js';
import {
  add,
  cross,
  dot,
  length,
  normalOf,
  rayDistance,
  scale,
  subtract,
  trianglesOf,
  unit,
} from '../spatial/oracle.js';

const { PI } = Math;

// The name, the options, half the size on each axis, and the volume of a closed shape or the area of a flat one.
const CASES = [
  ['box', undefined, [0.5, 0.5, 0.5], { volume: 1 }],
  ['box', { size: new Float32Array([1, 2, 3]) }, [0.5, 1, 1.5], { volume: 6 }],
  ['plane', undefined, [0.5, 0, 0.5], { area: 1 }],
  ['plane', { size: [2, 6], segments: [3, 5] }, [1, 0, 3], { area: 12 }],
  ['plane', { size: [2, 0, 6], segments: 2 }, [1, 0, 3], { area: 12 }],
  ['quad', { size: [4, 2] }, [2, 1, 0], { area: 8 }],
  ['disc', { radius: 2 }, [2, 0, 2], { area: 4 * PI }],
  ['sphere', undefined, [1, 1, 1], { volume: (4 * PI) / 3 }],
  ['sphere', { radius: 2, segments: 4 }, [2, 2, 2], { volume: 32 / 3 }],
  ['sphere', { segments: 45 }, [1, 1, 1], { volume: (4 * PI) / 3 }],
  ['icosphere', { radius: 2, detail: 6 }, [2, 2, 2], { volume: (32 * PI) / 3 }],
  ['icosphere', { detail: 5, flat: true }, [1, 1, 1], { volume: (4 * PI) / 3 }],
  ['icosphere', { detail: 0 }, [0.85, 1, 0.894], { volume: 2.536 }],
  ['cylinder', { radius: 2, height: 3 }, [2, 1.5, 2], { volume: 12 * PI }],
  ['cylinder', { radiusTop: 2 }, [2, 0.5, 2], { volume: (7 * PI) / 3 }],
  ['cylinder', { openEnded: true }, [1, 0.5, 1], { area: 2 * PI }],
  ['cone', { height: 3 }, [1, 1.5, 1], { volume: PI }],
  ['capsule', undefined, [0.5, 1, 0.5], { volume: PI / 4 + PI / 6 }],
  ['capsule', { radius: 1, height: 2 }, [1, 1, 1], { volume: (4 * PI) / 3 }],
  ['torus', { radius: 2, tube: 0.5 }, [2.5, 0.5, 2.5], { volume: PI * PI }],
];

describe.each(CASES)('%s(%j)', (name, options, halfSizes, { volume, area }) => {
  const geometry = shapes[name](options);
  const triangles = trianglesOf(geometry);

  test('has its name, size and centre', () => {
    expect(geometry.name).toBe(name);
    for (const [axis, half] of halfSizes.entries()) {
      const values = geometry.positions.filter((_, i) => i % 3 === axis);
      expect(Math.abs(Math.max(...values) - half)).toBeLessThanOrEqual(0.02 * half);
      expect(Math.abs(Math.min(...values) + half)).toBeLessThanOrEqual(0.02 * half);
    }
    const measure = (t) => (volume ? dot(t[0], normalOf(t)) / 6 : length(normalOf(t)) / 2);
    expect(Math.abs(triangles.reduce((sum, t) => sum + measure(t), 0) / (volume ?? area) - 1)).toBeLessThan(
      0.025,
    );
    expect(new Set(geometry.indices).size).toBe(geometry.vertexCount);
  });

  test('has real triangles, with unit normals on their fronts and an unmirrored image', () => {
    const normals = trianglesOf(geometry, geometry.normals);
    const uvs = trianglesOf(geometry, geometry.uvs, 2);
    const isSound = (triangle, i) =>
      length(normalOf(triangle)) > 1e-4 &&
      normals[i].every((n) => Math.abs(length(n) - 1) < 1e-6 && dot(n, unit(normalOf(triangle))) > 0.55) &&
      // With v running down, a counter-clockwise triangle is clockwise in (u, v).
      normalOf(uvs[i].map((uv) => [...uv, 0]))[2] < 0;
    expect(triangles.filter((triangle, i) => !isSound(triangle, i))).toEqual([]);
    const overhang = name === 'icosphere' ? 0.11 : 0;
    expect(geometry.uvs.filter((value) => value < -overhang || value > 1 + overhang)).toHaveLength(0);
  });

  if (!volume) return;
  test('is closed, bit for bit', () => {
    const edges = triangles.flatMap((t) => t.map((from, i) => [from, t[(i + 1) % 3]]));
    expect(edges.map(([a, b]) => `${a} ${b}`).sort()).toEqual(edges.map(([a, b]) => `${b} ${a}`).sort());
  });
});

/** The uv that a ray along `direction` through `point` first meets. */
function uvAt(geometry, point, direction) {
  const origin = add(point, scale(direction, -10));
  const triangles = trianglesOf(geometry);
  const distances = triangles.map((triangle) => rayDistance(origin, direction, triangle));
  const index = distances.indexOf(Math.min(...distances));
  const corners = triangles[index].map((corner) =>
    subtract(corner, add(origin, scale(direction, distances[index]))),
  );
  const weights = [0, 1, 2].map((i) => length(cross(corners[(i + 1) % 3], corners[(i + 2) % 3])));
  const uvs = trianglesOf(geometry, geometry.uvs, 2)[index];
  return [0, 1].map(
    (k) =>
      dot(
        weights,
        uvs.map((uv) => uv[k]),
      ) / dot(weights, [1, 1, 1]),
  );
}

const FRONT = [
  [0, 0, -1],
  [0, 1, 0],
];
const ABOVE = [
  [0, -1, 0],
  [0, 0, -1],
];
test.each([
  ...['box', 'quad', 'sphere', 'icosphere', 'cylinder', 'cone', 'capsule', 'torus'].map((name) => [
    name,
    ...FRONT,
  ]),
  ...['box', 'plane', 'disc', 'cylinder'].map((name) => [name, ...ABOVE]),
  ...[
    [1, 0, 0],
    [-1, 0, 0],
    [0, 0, 1],
  ].map((direction) => ['box', direction, [0, 1, 0]]),
])('%s, looked at along %j, shows the middle of its image upright', (name, direction, up) => {
  const geometry = shapes[name]();
  const seen = (x, y) => uvAt(geometry, add(scale(cross(direction, up), x), scale(up, y)), direction);
  const [u, v] = seen(0.001, 0.002);
  expect(u).toBeCloseTo(0.5, 1);
  expect(v).toBeCloseTo(0.5, 1);
  expect(seen(0.2, 0.002)[0]).toBeGreaterThan(u + 0.02);
  expect(seen(0.001, 0.2)[1]).toBeLessThan(v - 0.02);
});

test.each([
  ['box', 2, /box: the argument must be one object of options/],
  ['box', [1, 2, 3], /box: the argument/],
  ['box', { size: [1, 2] }, /box: size must be/],
  ['box', { size: '123' }, /box: size must be/],
  ['box', { size: 0 }, /box: size must be/],
  ['plane', { size: [1, NaN] }, /plane: size must be/],
  ['plane', { segments: 1e6 }, /plane: segments must be a whole number from 1 to 1024/],
  ['quad', { segments: [1, 2, 3] }, /quad: segments/],
  ['sphere', { radius: -1 }, /sphere: radius/],
  ['sphere', { segments: 2 }, /sphere: segments/],
  ['cone', { height: 0 }, /cone: height/],
  ['cylinder', { radiusTop: -1 }, /cylinder: radiusTop/],
  ['capsule', { radius: 1, height: 1 }, /capsule: height must be at least 2/],
  ['torus', { tube: 1 }, /torus: tube must be less than the radius/],
  ['disc', { segments: 4.5 }, /disc: segments/],
  ['icosphere', { flat: 1 }, /icosphere: flat/],
])('%s(%j) is refused', (name, options, message) => {
  const error = expect.objectContaining({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(message),
  });
  expect(() => shapes[name](options)).toThrow(error);
});

test.each(Object.keys(shapes))('%s refuses an unknown option', (name) => {
  expect(() => shapes[name]({ width: 2 })).toThrow(expect.objectContaining({ code: 'UNKNOWN_OPTION' }));
});

import { expect, test } from 'vitest';
import { Frustum } from '../../engine/math/frustum.js';

test('planes are normalised, and a sphere that just touches one passes', () => {
  const frustum = new Frustum();
  frustum.add([0, 4, 0, -4e7]);
  expect([...frustum.planes.subarray(0, 4)]).toEqual([0, 1, 0, -1e7]);
  expect(frustum.touchesSphere(5, 1e7 - 0.25, 5, 0.25)).toBe(true);
  expect(frustum.touchesSphere(5, 1e7 - 0.251, 5, 0.25)).toBe(false);
  expect(frustum.touchesSphere(NaN, 2e7, 0, 1)).toBe(false);
  frustum.clear();
  expect(frustum.touchesSphere(0, 0, 0, 0)).toBe(true);
});

test('an infinite far plane is left out, and a plane too many is refused', () => {
  const frustum = new Frustum();
  frustum.add([0, 0, 0, 0.1]);
  frustum.add([0, 0, 1, Infinity]);
  expect(frustum.count).toBe(0);
  for (let i = 0; i < 25; i++) frustum.add([1, 0, 0, -i]);
  expect(frustum.touchesSphere(23.5, 0, 0, 0)).toBe(false);
  expect(() => frustum.add([1, 0, 0, 0])).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED' }));
});

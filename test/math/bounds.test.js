import { expect, test } from 'vitest';
import { boundsOf } from '../../engine/math/bounds.js';

const plain = ({ min, max, center, radius }) => [[...min], [...max], [...center], radius];
const positions = new Float32Array([1, 2, 3, 7, 10, 3, 4, 6, 3, 100, 6, 3]);

test('bounds cover the vertices in use', () => {
  expect(plain(boundsOf(positions, new Uint16Array([0, 1, 2])))).toEqual([
    [1, 2, 3],
    [7, 10, 3],
    [4, 6, 3],
    5,
  ]);
  expect([...boundsOf(positions).max]).toEqual([100, 10, 3]);
});

test('bounds of nothing are zeros', () => {
  const zeros = [[0, 0, 0], [0, 0, 0], [0, 0, 0], 0];
  expect(plain(boundsOf(new Float32Array(0)))).toEqual(zeros);
  expect(plain(boundsOf(positions, new Uint16Array(0)))).toEqual(zeros);
});

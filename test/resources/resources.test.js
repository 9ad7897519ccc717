import { describe, expect, test } from 'vitest';
import { Geometry, linearColor, StandardMaterial, Texture, UnlitMaterial } from 'scengine-ts';
import { expectError } from '../support/errors.js';

const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];

describe('Geometry', () => {
  test('makes missing normals, which follow updates', () => {
    const geometry = new Geometry({ positions });
    expect([...geometry.normals.subarray(0, 3)]).toEqual([0, 0, 1]);
    geometry.update('positions', [0, 0, -1], 2);
    expect([...geometry.normals.subarray(0, 3)]).toEqual([0, 1, 0]);
  });

  test('counts only triangles, and widens indices before 65535 can be one', () => {
    expect(new Geometry({ positions, mode: 'points' }).triangleCount).toBe(0);
    const big = new Geometry({ positions: new Float32Array(3 * 65536), indices: [0, 1, 65535] });
    expect(big.indices).toBeInstanceOf(Uint32Array);
    expect(big.triangleCount).toBe(1);
  });

  test.each([
    [{ positions: [0, 0] }, 'positions'],
    [
      {
        positions: [
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
        ],
      },
      'flat array',
    ],
    [{ positions: [0, 0, NaN, 1, 0, 0, 0, 1, 0] }, 'positions[2]'],
    [{ positions, uvs: [0, 0] }, 'uvs has 2 numbers'],
    [{ positions, indices: [0, 1, 3] }, 'indices[2]'],
    [{ positions, mode: 'lines' }, 'whole lines'],
  ])('refuses %j', (options, words) => {
    expectError(() => new Geometry({ name: 'fin', ...options }), 'INVALID_GEOMETRY', '"fin"', words);
  });

  test('a refused update changes nothing', () => {
    const geometry = new Geometry({ positions });
    expectError(() => geometry.update('positions', [5, 5, 5, 5, 5, 5], 2), 'INVALID_GEOMETRY', 'room');
    expectError(() => geometry.update('positions', [5, 5, Infinity]), 'INVALID_GEOMETRY');
    expectError(() => geometry.update('colors', [1, 1, 1]), 'INVALID_GEOMETRY', 'no colors');
    expect([...geometry.positions]).toEqual(positions);
  });
});

describe('materials and textures', () => {
  test('a string or number is sRGB, and an array is linear', () => {
    const linear = [0.0331, 0.1329, 0.6038].map((value) => expect.closeTo(value, 3));
    for (const color of ['#3366cc', '#36C', 0x3366cc])
      expect(new UnlitMaterial({ color }).color).toEqual(linear);
    expect(new UnlitMaterial({ color: new Float32Array([2, 0.5, 0]) }).color).toEqual([2, 0.5, 0]);
  });

  test('wrong options name the material and the remedy', () => {
    expectError(
      () => new StandardMaterial({ name: 'hull', metalness: 1 }),
      'UNKNOWN_OPTION',
      '"hull"',
      'metallic',
    );
    expectError(() => new UnlitMaterial({ color: 'blurple' }), 'INVALID_ARGUMENT', '#3366cc');
    expectError(() => new UnlitMaterial({ blend: 'add' }), 'INVALID_ARGUMENT', '"additive"');
    expectError(() => new UnlitMaterial({ map: 'wood.png' }), 'INVALID_ARGUMENT', 'Texture');
    expectError(() => new StandardMaterial({ roughness: 2 }), 'INVALID_ARGUMENT', 'from 0 to 1');
  });

  test('a texture refuses what is no image', () => {
    expectError(() => new Texture('wood.png'), 'INVALID_TEXTURE', 'loadTexture');
    expectError(
      () => new Texture({ width: 2, height: 2, data: new Uint8Array(12) }),
      'INVALID_TEXTURE',
      '16',
    );
  });
});

test('linearColor gives the numbers of any colour, and names a wrong one', () => {
  expect(linearColor('#ff8000')[1]).toBeCloseTo(0.2159, 4);
  expect(linearColor([2, 0, 1])).toEqual([2, 0, 1]);
  expect(() => linearColor('orange')).toThrow(/linearColor.*"orange"/);
});

import fc from 'fast-check';
import { Model, UnlitMaterial } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import {
  cornersOf,
  expectNear,
  expectUnitNormals,
  loadText,
  meshesOf,
  sum,
  TRIANGLE,
  trianglesOf,
} from './support.js';

const SEEDED = { seed: 10, numRuns: 200 };
const lines = (keyword, rows) => rows.map((row) => `${keyword} ${row.join(' ')}\n`).join('');
const geometryOf = async (text) => meshesOf(await loadText(text))[0].geometry;

const CUBE = lines(
  'v',
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1, (i >> 1) & 1, i >> 2].map((bit) => bit * 2 - 1)),
);
const CUBE_FACES = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map(
  (face) => `f ${face}\n`,
);

/** A closed prism about Z, whose sides all have UVs of their own. */
function prism(sides) {
  const ring = Array.from({ length: sides }, (_, i) => i);
  const at = (i, z) => [Math.cos((2 * Math.PI * i) / sides), Math.sin((2 * Math.PI * i) / sides), z];
  const side = (i, next) => [i + 1, next + 1, sides + next + 1, sides + i + 1].map((v) => `${v}/${i + 1}`);
  return (
    lines('v', [...ring.map((i) => at(i, 0)), ...ring.map((i) => at(i, 1))]) +
    lines(
      'vt',
      ring.map((i) => [i / sides, 0]),
    ) +
    lines(
      'f',
      ring.map((i) => side(i, (i + 1) % sides)),
    ) +
    lines('f', [ring.map((i) => sides - i), ring.map((i) => sides + i + 1)])
  );
}

function expectFlat({ corners, cross, area }) {
  for (const { normal } of corners)
    expectNear(
      normal,
      cross.map((value) => value / (2 * area)),
    );
}

describe('normals', () => {
  test.each([
    ['a cube with no s', CUBE + CUBE_FACES.join('')],
    ['a hexagonal prism with no s', prism(6)],
    ['a round prism after s off', `s off\n${prism(24)}`],
    ['a round prism before the first s', `${prism(24)}s 1`],
    ['a cube with a group for each face', CUBE + CUBE_FACES.map((face, i) => `s ${i + 1}\n${face}`).join('')],
    ['two sides of a sheet in one group', `${CUBE}s 1\nf 1 2 4\nf 1 4 3\nf 4 2 1\nf 3 4 1`],
  ])('%s is flat', async (_, text) => trianglesOf(await loadText(text)).forEach(expectFlat));

  test('a cylinder with no s is smooth across its UV seams, and has hard rims', async () => {
    for (const triangle of trianglesOf(await loadText(prism(12)))) {
      if (Math.abs(triangle.cross[2]) > 1e-6) expectFlat(triangle);
      else
        for (const { position, normal } of triangle.corners)
          expectNear(normal, [position[0], position[1], 0]);
    }
  });

  test('one group is smooth at any angle, across materials, however its faces are cut', async () => {
    const faces = ['f 1 3 4\nf 1 4 2\n', 'usemtl other\n', ...CUBE_FACES.slice(1)].join('');
    for (const { position, normal } of meshesOf(await loadText(`${CUBE}s 7\n${faces}`)).flatMap(cornersOf)) {
      expectNear(
        normal,
        position.map((value) => value / Math.sqrt(3)),
        1e-3,
      );
    }
  });

  test("the file's normals are kept and scaled, and zero or NaN ones are replaced", async () => {
    const text =
      'v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nvn 0 0 0\nvn -1.#IND00 nan -nan(ind)\nf 1//1 2//2 3//3';
    expectNear((await geometryOf(text)).normals, [0, 0.6, 0.8, 0, 0, 1, 0, 0, 1]);
  });

  test('faces with no area still get directions', async () => {
    expectUnitNormals(await loadText(`${CUBE}f 1 1 1\nf 1 2 2 1 1\nf 5 6 8`));
  });
});

describe('polygons', () => {
  // Any radii at rising angles make a simple polygon. Halving an edge adds a corner that is in line.
  const spokes = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.boolean()), {
    minLength: 3,
    maxLength: 12,
  });

  test('n corners give n - 2 triangles that cover the face and wind as it does', async () => {
    const property = fc.asyncProperty(spokes, fc.nat(2), fc.boolean(), async (radii, axis, isReversed) => {
      const tips = radii.map(([radius], i) =>
        [Math.cos, Math.sin].map(
          (wave) => 2 * Math.round(50 * radius * wave((2 * Math.PI * i) / radii.length)),
        ),
      );
      const next = (i) => tips[(i + 1) % tips.length];
      const area = sum(tips.map(([x, y], i) => x * next(i)[1] - y * next(i)[0])) / 2;
      const outline = tips.flatMap((tip, i) =>
        radii[i][1] ? [tip, tip.map((x, k) => (x + next(i)[k]) / 2)] : [tip],
      );
      if (isReversed) outline.reverse();
      const positions = outline.map((point) => [0, 1, 2].map((k) => [7, ...point][(k - axis + 3) % 3]));

      const triangles = trianglesOf(
        await loadText(lines('v', positions) + lines('f', [outline.map((_, i) => i + 1)])),
      );
      expect(triangles).toHaveLength(outline.length - 2);
      expect(sum(triangles.map((triangle) => triangle.area))).toBe(area);
      expect(sum(triangles.map(({ cross }) => cross[axis] / 2))).toBe(isReversed ? -area : area);
      const used = new Set(triangles.flatMap(({ corners }) => corners.map(({ position }) => `${position}`)));
      expect(used.size).toBe(outline.length);
    });
    await fc.assert(property, SEEDED);
  });

  test('a tangled face still gives n - 2 triangles', async () => {
    const faces = fc.array(fc.integer({ min: 1, max: 8 }), { minLength: 3, maxLength: 12 });
    const property = fc.asyncProperty(faces, async (face) => {
      expect((await geometryOf(CUBE + lines('f', [face]))).triangleCount).toBe(face.length - 2);
    });
    await fc.assert(property, SEEDED);
  });
});

describe('vertices', () => {
  test('numbers read as JavaScript reads them', async () => {
    const spellings = fc
      .tuple(fc.double({ min: -3e4, max: 3e4, noNaN: true }), fc.nat(25), fc.nat(9))
      .chain(([value, digits, shift]) => {
        const x = value / 10 ** shift;
        return fc.constantFrom(
          `${x}`,
          x.toFixed(digits),
          x.toExponential(digits),
          x.toExponential().toUpperCase(),
        );
      });
    const property = fc.asyncProperty(spellings, async (text) => {
      const [x] = (await geometryOf(`v ${text} 0 0`)).positions;
      expectNear([x], [Number(text)], Math.abs(x) * 2 ** -23 + 1e-44);
    });
    await fc.assert(property, SEEDED);
  });

  test('corners that are alike share a vertex', async () => {
    expect((await geometryOf(CUBE + CUBE_FACES.join(''))).vertexCount).toBe(24);
    expect((await geometryOf(`${CUBE}s 1\n${CUBE_FACES.join('')}`)).vertexCount).toBe(8);
  });

  test('v is counted from the top, and a NaN in a UV does no harm', async () => {
    expect([...(await geometryOf(TRIANGLE.replace('vt 1 0', 'vt 1 0.25'))).uvs]).toEqual([
      0, 1, 1, 0.75, 0, 0,
    ]);
    expect([...(await geometryOf(TRIANGLE.replace('vt 1 0', 'vt nan nan'))).uvs]).toEqual([0, 1, 0, 0, 0, 0]);
  });

  test.each([
    ['up to 1', 'v 0 0 0 1 0 0.2\nv 1 0 0 0 0 0\nv 0 1 0\n'],
    ['up to 255', 'v 0 0 0 255 0 51\nv 1 0 0 0 0 0 255\nv 0 1 0\n'],
    ['as ZBrush writes them', 'v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff0033ff000000\n#MRGB ffffffff\n'],
  ])('sRGB colours %s become linear', async (_, text) => {
    expectNear((await geometryOf(`${text}f 1 2 3`)).colors, [1, 0, 0.033105, 0, 0, 0, 1, 1, 1]);
  });

  test('a face may come before its vertices', async () => {
    expect([...(await geometryOf('f 3 2 1\nv 1 0 0\nv 2 0 0\nv 3 1 0')).positions]).toEqual([
      3, 1, 0, 2, 0, 0, 1, 0, 0,
    ]);
  });

  test('map coordinates keep their millimetres', async () => {
    const survey = [
      [512345.001, 5412345.002, 301],
      [512345.004, 5412346.003, 302],
      [512346.007, 5412345.009, 303],
    ];
    const [mesh] = meshesOf(await loadText(`${lines('v', survey)}f 1 2 3`));
    expectNear(
      cornersOf(mesh).flatMap(({ position }) => position),
      survey.flat(),
    );
  });
});

describe('nodes', () => {
  const outline = (node) => (node.children.length ? { [node.name]: node.children.map(outline) } : node.name);
  const FACE = 'f 1 2 3\n';

  test('objects hold groups, and a group that comes back is one node', async () => {
    const text = [
      '',
      'o Car\ng body',
      'g front wheel',
      'usemtl hub',
      'g body\nusemtl',
      'o Tree\ng Tree',
      'o Café\ng top',
    ];
    const model = await loadText(CUBE + text.map((names) => `${names}\n${FACE}`).join(''));
    expect(outline(model)).toEqual({
      'model.obj': ['', { Car: ['body', { 'front wheel': ['', ''] }] }, 'Tree', { Café: ['top'] }],
    });
    expect(model.find('body').geometry.triangleCount).toBe(2);
  });

  test('lines and points are unlit meshes of their own', async () => {
    const [face, line, points] = meshesOf(await loadText(`${CUBE}${FACE}l 1 2 4\nl 5 6\np 7 8`));
    expect([face, line, points].map(({ geometry }) => geometry.mode)).toEqual([
      'triangles',
      'lines',
      'points',
    ]);
    expect([...line.geometry.indices]).toEqual([0, 1, 1, 2, 3, 4]);
    expect([...points.geometry.positions]).toEqual([-1, 1, 1, 1, 1, 1]);
    expect(line.material).toBeInstanceOf(UnlitMaterial);
  });

  test('vertices alone are a point cloud', async () => {
    expect(await geometryOf(CUBE)).toMatchObject({ mode: 'points', vertexCount: 8 });
    expect((await loadText(CUBE)).warnings).toEqual([expect.stringContaining('no faces')]);
  });

  test('a clone is a Model with the same warnings and resources', async () => {
    const model = await loadText(`mtllib gone.mtl\n${TRIANGLE}`);
    const clone = model.clone();
    expect(clone).toBeInstanceOf(Model);
    expect(clone.warnings).toEqual([expect.stringContaining('gone.mtl')]);
    expect(clone.animations).toEqual([]);
    expect(meshesOf(clone)[0].geometry).toBe(meshesOf(model)[0].geometry);
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadOBJ } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { fetchFromDisk } from './disk.js';
import { boundsOf, cornersOf, expectNear, expectUnitNormals, meshesOf, trianglesOf } from './support.js';

const folder = process.env.SCENGINE_ASSETS;
const load = (path) => loadOBJ(pathToFileURL(join(folder, path)), { fetch: fetchFromDisk });

if (!folder) {
  console.warn('The public OBJ files are skipped: SCENGINE_ASSETS names no folder.');
  test.skip('public OBJ files (set SCENGINE_ASSETS to their folder)', () => {});
} else {
  describe('public OBJ files', () => {
    const answers = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
    const paths = readdirSync(join(folder, 'obj'), { recursive: true })
      .filter((path) => path.endsWith('.obj'))
      .map((path) => `obj/${path.replaceAll('\\', '/')}`);

    test.each(paths)('%s', async (path) => {
      const model = await load(path);
      const { triangles, min, max } = answers[path] ?? {};
      expectUnitNormals(model);
      if (triangles === undefined) expect(trianglesOf(model).length).toBeGreaterThan(0);
      else expect(trianglesOf(model)).toHaveLength(triangles);
      if (!min) return;
      const bounds = boundsOf(meshesOf(model).flatMap(cornersOf));
      const diagonal = Math.hypot(...max.map((value, axis) => value - min[axis]));
      // Far from the origin, float32 is coarser than that share of the diagonal.
      const tolerance = Math.max(1e-5 * diagonal, 2 ** -24 * Math.max(...max.map(Math.abs)));
      expectNear([...bounds.min, ...bounds.max], [...min, ...max], tolerance);
    });

    test('spot is smooth across the seams of its UVs, and wherever it has no sharp fold', async () => {
      const model = await load('obj/spot/spot.obj');
      const places = new Map();
      for (const { corners, cross, area } of trianglesOf(model)) {
        for (const { position, normal } of corners) {
          if (!places.has(`${position}`)) places.set(`${position}`, { normals: new Set(), faces: [] });
          places.get(`${position}`).normals.add(`${normal}`);
          places.get(`${position}`).faces.push(cross.map((value) => value / (2 * area)));
        }
      }
      expect(meshesOf(model)[0].geometry.vertexCount).toBeGreaterThan(places.size + 200);
      const split = [...places.values()].filter(({ normals }) => normals.size > 1);
      expect(split.length).toBeLessThan(places.size / 100);
      for (const { faces } of split) {
        const cosines = faces.flatMap((a) => faces.map((b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]));
        expect(Math.min(...cosines)).toBeLessThan(Math.cos((58 * Math.PI) / 180));
      }
    });

    test('no triangle of the concave ring faces backwards', async () => {
      for (const { cross, corners } of trianglesOf(await load('obj/assimp/concave_polygon.obj'))) {
        expect(cross[0] * corners[0].normal[0]).toBeGreaterThanOrEqual(0);
      }
    });
  });
}

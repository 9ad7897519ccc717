import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AnimationPlayer, getWorldBounds, loadGLTF } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { fetchFromDisk } from './disk.js';
import { expectNear, meshesOf, sum } from './support.js';

const folder = process.env.SCENGINE_ASSETS;
const load = (path, fetch = fetchFromDisk) => loadGLTF(pathToFileURL(join(folder, path)), { fetch });

if (!folder) {
  console.warn('The public glTF files are skipped: SCENGINE_ASSETS names no folder.');
  test.skip('public glTF files (set SCENGINE_ASSETS to their folder)', () => {});
} else {
  describe('public glTF files', () => {
    const answers = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));

    test.each(Object.keys(answers).filter((path) => path.startsWith('gltf/')))('%s', async (path) => {
      const { triangles, min, max, loadable } = answers[path];
      if (loadable === false) {
        const message = expect.stringMatching(/needs glTF 2\.1|requires FAKE_materials_quantumRendering/);
        await expect(load(path)).rejects.toMatchObject({ name: 'LoadError', message });
        return;
      }
      const model = await load(path);
      const count = sum(meshesOf(model).map(({ geometry }) => geometry.triangleCount));
      if (loadable) expect(count).toBeGreaterThan(0);
      else expect(count).toBe(triangles);
      if (min) {
        const bounds = getWorldBounds(model);
        const diagonal = Math.hypot(...max.map((value, axis) => value - min[axis]));
        expectNear([...bounds.min, ...bounds.max], [...min, ...max], 1e-5 * diagonal);
      }
      const player = new AnimationPlayer(model.clone());
      for (const clip of model.animations) player.play(clip, { fade: 0.2 }).update(0.1);
    });

    test('the tangents made for NormalTangentMirrorTest are those that it ships', async () => {
      const path = 'gltf/khronos/NormalTangentMirrorTest/NormalTangentMirrorTest.gltf';
      const withoutTangents = async (url) => {
        const response = await fetchFromDisk(url);
        return url.endsWith('.gltf')
          ? new Response((await response.text()).replace('"TANGENT"', '"_T"'))
          : response;
      };
      const cornerTangents = (model) => {
        const [{ geometry }] = meshesOf(model);
        return [...geometry.indices].flatMap((vertex) => [
          ...geometry.tangents.subarray(4 * vertex, 4 * vertex + 4),
        ]);
      };
      expectNear(cornerTangents(await load(path, withoutTangents)), cornerTangents(await load(path)), 1e-3);
    });
  });
}

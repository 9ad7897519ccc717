import { expect, test } from 'vitest';
import { loadAll, Model, Texture } from 'scengine-ts';
import { seededRandom } from '../support/random.js';
import { serve, TRIANGLE } from './support.js';

const FILES = {
  'a.OBJ': `mtllib a.mtl\nusemtl paint\n${TRIANGLE}`,
  'a.mtl': `newmtl paint\n${'# padding\n'.repeat(50_000)}`,
  unnamed: JSON.stringify({ asset: { version: '2.0' }, nodes: [{ name: 'only' }] }),
  'look.cube': 'LUT_1D_SIZE 2\n0 0 0\n1 1 1',
};
const URLS = { crate: 'a.OBJ?v=2', empty: 'unnamed', look: { url: 'look.cube', filter: 'nearest' } };

/** Serves each file in pieces, at its own pace, and some with no stated length. */
function trickle(random) {
  return (url) => {
    let rest = new TextEncoder().encode(FILES[url.split('?')[0]]);
    const headers = random() < 0.5 ? { 'Content-Length': rest.length } : {};
    const pull = async (controller) => {
      await new Promise((resolve) => setTimeout(resolve, 2 * random()));
      if (rest.length === 0) return controller.close();
      const length = Math.ceil(rest.length * random()) + 20;
      controller.enqueue(rest.slice(0, length));
      rest = rest.subarray(length);
    };
    return new Response(new ReadableStream({ pull }), { headers });
  };
}

test.each([1, 2, 3, 4])(
  'gives each key its kind, with progress that rises to 1 and only then (seed %s)',
  async (seed) => {
    const fractions = [];
    const loaded = await loadAll(URLS, {
      fetch: trickle(seededRandom(seed)),
      onProgress: ({ fraction }) => fractions.push(fraction),
    });
    expect(loaded).toEqual({ crate: expect.any(Model), empty: expect.any(Model), look: expect.any(Texture) });
    expect(loaded.look.filter).toBe('nearest');
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect([fractions[0] < 0.3, fractions.indexOf(1)]).toEqual([true, fractions.length - 1]);
  },
);

test('a failure names its file and cancels the rest, and so does the signal', async () => {
  let signal;
  const fetch = (url, init) =>
    url === 'slow.glb' ? new Promise(() => (signal = init.signal)) : serve(FILES)(url);
  await expect(loadAll({ slow: 'slow.glb', gone: 'gone.png' }, { fetch })).rejects.toMatchObject({
    code: 'LOAD_FAILED',
    url: 'gone.png',
  });
  expect(signal.aborted).toBe(true);
  const controller = new AbortController();
  const loading = loadAll({ slow: 'slow.glb' }, { fetch, signal: controller.signal });
  controller.abort('left');
  await expect(loading).rejects.toBe('left');
  await expect(loadAll({ ship: undefined })).rejects.toThrow('ship');
  expect(await loadAll({})).toEqual({});
});

test('many requests at once are started over several tasks', async () => {
  const starts = [];
  let tasks = 0;
  const countTasks = () => (tasks++, starts.length < 8 && setImmediate(countTasks));
  const fetch = () => {
    starts.push(tasks);
    for (const until = performance.now() + 5; performance.now() < until;);
    return new Response(FILES.unnamed);
  };
  countTasks();
  await loadAll(Object.fromEntries(Array.from({ length: 8 }, (_, i) => [i, `${i}.gltf`])), { fetch });
  expect(starts.at(-1)).toBeGreaterThan(starts[0]);
});

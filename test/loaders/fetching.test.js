import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { fetchFromFiles, loadOBJ } from 'scengine-ts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { meshesOf, serve, TRIANGLE } from './support.js';

const MTL = 'newmtl paint\nd 0.5';
const obj = (library) => `mtllib ${library}\nusemtl paint\n${TRIANGLE}`;

function expectPainted(model) {
  expect(model.warnings).toEqual([]);
  expect(meshesOf(model)[0].material.opacity).toBe(0.5);
}

describe('paths', () => {
  test.each([
    ['../art/ship.obj?v=2/3', 'a.mtl', '../art/a.mtl'],
    ['/art/ship.obj#hull', '..\\shared\\a.mtl', '/shared/a.mtl'],
    ['art/é #1 100%.obj', 'ü #2 50% what?.mtl', 'art/ü #2 50% what?.mtl'],
    ['art/my%20ship.obj', 'my%20ship.mtl', 'art/my ship.mtl'],
    ['art/ship.obj', '"a b.mtl" # the paint', 'art/a b.mtl'],
    ['art/ship.obj', 'a\\ b.mtl', 'art/a b.mtl'],
    ['art/ship.obj', 'C:\\Users\\me\\a.mtl', 'art/a.mtl'],
    ['art/ship.obj', '\\\\studio\\work\\paint\\a.mtl', 'art/paint/a.mtl'],
    ['art/ship.obj', '/home/me/a.mtl', 'art/a.mtl'],
    ['art/ship.obj', 'old/folder/a.mtl', 'art/a.mtl'],
  ])('%s finds %s', async (url, written, path) => {
    const own = url.replace(/(\.obj).*/, '$1').replace('%20', ' ');
    expectPainted(await loadOBJ(url, { fetch: serve({ [own]: obj(written), [path]: MTL }) }));
  });

  test('data and blob URLs load, and say why their MTL files cannot', async () => {
    const blob = URL.createObjectURL(new Blob([obj('a.mtl')]));
    for (const url of [blob, `data:text/plain,${encodeURIComponent(obj('a.mtl'))}`]) {
      expect((await loadOBJ(url)).warnings).toEqual([expect.stringMatching(/a\.mtl.*no folder/)]);
      expectPainted(await loadOBJ(url, { fetch: fetchFromFiles([new File([MTL], 'a.mtl')]) }));
    }
    URL.revokeObjectURL(blob);
  });
});

describe('fetchFromFiles', () => {
  test.each(['Ship.OBJ', 'part #1.obj', '100%.obj', 'a%20b.obj', 'why?.obj', 'v1.obj#2.obj', '船.obj'])(
    'loads %s, whatever the folders, case and accent form of its MTL file',
    async (name) => {
      const files = [new File([obj('D:\\art\\CAF\u00c9.MTL')], name), new File([MTL], 'cafe\u0301.mtl')];
      expectPainted(await loadOBJ(name, { fetch: fetchFromFiles(files) }));
    },
  );

  test('takes the file whose folders match best', async () => {
    const paths = ['kit/red/paint.png', 'kit/paint.png', 'kit/blue/paint.png'];
    const fetch = fetchFromFiles(new Map(paths.map((path) => [path, new Blob([path])])));
    expect(await (await fetch('old/Blue/paint.png')).text()).toBe('kit/blue/paint.png');
    expect(await (await fetch('paint.png')).text()).toBe('kit/paint.png');
    expect((await fetch('rust.png')).status).toBe(404);
  });
});

describe('over HTTP', () => {
  const padded = obj('a.mtl') + '# padding\n'.repeat(20_000);
  const server = createServer(({ url }, response) => {
    if (url === '/moved.obj') response.writeHead(302, { Location: '/new/ship.obj' }).end();
    else if (url === '/new/ship.obj') response.end(padded);
    else if (url === '/new/zipped.obj') response.setHeader('Content-Encoding', 'gzip').end(gzipSync(padded));
    else if (url === '/new/a.mtl') response.end(MTL);
    else if (url === '/stalls.obj') response.write(TRIANGLE);
    else if (url === '/breaks.obj') response.write(TRIANGLE, () => response.destroy());
    else response.writeHead(404).end();
  });
  const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;
  beforeAll(() => new Promise((resolve) => server.listen(0, '127.0.0.1', resolve)));
  afterAll(() => server.close().closeAllConnections());

  test('paths start from where a redirect ended', async () => expectPainted(await loadOBJ(at('/moved.obj'))));

  test.each(['/new/ship.obj', '/new/zipped.obj'])(
    'progress of %s rises to the sum of the files',
    async (path) => {
      const events = [];
      await loadOBJ(at(path), { onProgress: (event) => events.push(event) });
      const size = padded.length + MTL.length;
      expect(events.at(-1)).toEqual({ loaded: size, total: size, url: at('/new/a.mtl') });
      expect(
        events.every(({ loaded, total }, i) => loaded <= total && loaded > (events[i - 1]?.loaded ?? 0)),
      ).toBe(true);
    },
  );

  test.each(['/gone.obj', '/breaks.obj'])('%s is a LoadError', async (path) => {
    await expect(loadOBJ(at(path))).rejects.toMatchObject({ code: 'LOAD_FAILED', url: at(path) });
  });

  test('a signal cancels a download', async () => {
    const controller = new AbortController();
    const loading = loadOBJ(at('/stalls.obj'), {
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('options', () => {
  test('cancelling during the MTL file rejects, even if fetch ignores the signal', async () => {
    const controller = new AbortController();
    const fetch = (url) => {
      if (url === 'a.obj') return new Response(obj('a.mtl'));
      setImmediate(() => controller.abort('level left'));
      return new Promise(() => {});
    };
    await expect(loadOBJ('a.obj', { fetch, signal: controller.signal })).rejects.toBe('level left');
  });

  test('nothing is fetched once cancelled', async () => {
    const fetch = serve({});
    await expect(loadOBJ('a.obj', { fetch, signal: AbortSignal.abort('no') })).rejects.toBe('no');
    expect(fetch.requests).toEqual([]);
  });

  test.each([
    [new File([], 'a.obj'), {}, 'INVALID_ARGUMENT'],
    ['a.obj', { onprogress() {} }, 'UNKNOWN_OPTION'],
    ['a.obj', () => {}, 'INVALID_ARGUMENT'],
    ['a.obj', { signal: new AbortController() }, 'INVALID_ARGUMENT'],
    ['a.obj', { fetch: () => TRIANGLE }, 'INVALID_ARGUMENT'],
  ])('misuse %# is named', (url, options, code) =>
    expect(loadOBJ(url, options)).rejects.toMatchObject({ code }),
  );
});

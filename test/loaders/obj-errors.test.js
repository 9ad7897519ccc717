import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { LoadError, loadOBJ } from 'scengine-ts';
import { expect, test } from 'vitest';
import { LIMITS } from '../../engine/loaders/limits.js';
import { parseOBJ } from '../../engine/loaders/obj/parse-obj.js';
import { expectUnitNormals, loadText, serve, TRIANGLE, trianglesOf } from './support.js';

const VERTICES = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';

test.each([
  ['an empty file', '', 1, /no vertices/],
  ['plain text', '\nNot Found', 2, /no vertices/],
  ['JSON', '{"error": 404}', 1, /not an OBJ statement/],
  ['UTF-16', Buffer.from(`\ufeff${TRIANGLE}`, 'utf16le'), 1, /UTF-8/],
  ['a cut-off vertex', `${VERTICES}v 1 2`, 4, /needs 3 numbers/],
  ['a cut-off face', `${VERTICES}f 1 2`, 4, /needs 3 corners/],
  ['a cut-off continuation', `${VERTICES}f 1 2 \\\n`, 4, /not an index/],
  ['decimal commas', 'v 0,5 1,5 2,5', 1, /"0,5".*point/],
  ['a non-breaking space', 'v 0\u00a00 0', 1, /non-breaking/],
  ['two points in a number', 'v 1.2.3 0 0', 1, /"1.2.3" is not a number/],
  ['a NaN position', `${VERTICES}v 1.#QNAN 0 0`, 4, /NaN/],
  ['a position past float32', 'v 1e39 0 0', 1, /too large/],
  ['index 0', `${VERTICES}f 0 1 2`, 4, /from 1/],
  ['a fraction for an index', `${VERTICES}f 1 2 2.5`, 4, /"2.5" is not an index/],
  ['an index past 32 bits', `${VERTICES}f 1 2 4294967299`, 4, /not an index/],
  ['a negative index too far back', `${VERTICES}f -1 -2 -4\nv 0 0 0`, 4, /no vertex -4/],
  ['a missing normal', `${VERTICES}f 1 2 3\r\n\rf 1//1 2//1 3//1`, 6, /no normal 1/],
  ['a fault on a continued line', `${VERTICES}f 1 \\\n2 \\\r\nx`, 6, /"x"/],
])('%s is refused with its line', async (_, text, line, message) => {
  const error = await loadText(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(LoadError);
  expect(error).toMatchObject({ code: 'LOAD_MALFORMED', url: 'model.obj', line });
  expect(error.message).toMatch(message);
});

test('statements that are skipped give one warning each', async () => {
  const model = await loadText(`${TRIANGLE}cstype bezier\ncurv 0 1 1 2\nvw 1\nvw 2\nlod 3`);
  expect(trianglesOf(model)).toHaveLength(1);
  expect(model.warnings).toEqual([
    expect.stringMatching(/line 8.*curves/),
    expect.stringMatching(/line 10.*"vw"/),
  ]);
});

test.each([
  ['vertices', 2, 3],
  ['corners', 6, 9],
  ['faceCorners', 3, 9],
  ['meshes', 1, 9],
  ['materialLibraries', 1, 10],
])('the limit on %s stops the reading where it is passed', (name, limit, line) => {
  const bytes = Buffer.from(`${TRIANGLE}g next\nf 1 2 3 1\nmtllib a.mtl b.mtl\n<never read>`);
  expect(() => parseOBJ(bytes, 'big.obj', { ...LIMITS, [name]: limit })).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED', url: 'big.obj', line }),
  );
});

test('a file that states too many bytes is refused unread', async () => {
  let isCancelled = false;
  const body = new ReadableStream({ cancel: () => void (isCancelled = true) });
  const fetch = () => new Response(body, { headers: { 'Content-Length': LIMITS.modelBytes + 1 } });
  await expect(loadOBJ('big.obj', { fetch })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(isCancelled).toBe(true);
});

test('mutated files give a model or a LoadError', async () => {
  const folder = new URL('obj-cases/', import.meta.url);
  const names = readdirSync(folder).filter((name) => /\.(obj|mtl|png)$/.test(name));
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(new URL(name, folder))]));
  const pieces = [
    ...'\\/#%-+.e09 \n\r\0"\xff',
    ...[
      'nan',
      '1e38',
      '1e-320',
      '-1',
      '999999999',
      '__proto__',
      'constructor',
      '//',
      'C:',
      'http://[',
      '%E0',
      '..',
    ],
    ...[
      'f 1 2 3 1 2',
      'l 1 2',
      'p',
      's 1',
      'usemtl',
      'newmtl',
      'mtllib',
      'map_Kd -s 1e38 -o',
      'bump -bm',
      'Pr 9',
    ].map((statement) => `\n${statement} `),
  ];
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(6), fc.constantFrom(...pieces)), {
    maxLength: 4,
  });
  const mutate = (bytes, changes) => {
    let text = bytes.toString('latin1');
    for (const [place, removed, added] of changes) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + added + text.slice(at + removed);
    }
    return Buffer.from(text, 'latin1');
  };

  const models = fc.constantFrom(...names.filter((name) => name.endsWith('.obj')));
  let loaded = 0;
  const property = fc.asyncProperty(models, edits, edits, async (name, objEdits, mtlEdits) => {
    const mtl = name.replace('.obj', '.mtl');
    const mutated = {
      [name]: mutate(files[name], objEdits),
      [mtl]: files[mtl] && mutate(files[mtl], mtlEdits),
    };
    const result = await loadOBJ(name, { fetch: serve({ ...files, ...mutated }) }).catch((error) => error);
    if (result instanceof LoadError) return result.line > 0;
    if (result instanceof Error) throw result;
    expectUnitNormals(result);
    loaded++;
  });
  await fc.assert(property, { seed: 8, numRuns: 1500 });
  expect(loaded).toBeGreaterThan(300);
});

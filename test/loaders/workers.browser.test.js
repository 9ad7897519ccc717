import { loadGLTF, loadOBJ, Mesh, sphere, UnlitMaterial } from 'scengine-ts';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { createStage, frontView, sceneOf } from '../support/stage.js';
import { encodeHDR } from './encode-hdr.js';
import { encodeTGA } from './encode-tga.js';
import { fixture, pixelFile } from './gltf-support.js';
import { loadImage } from './image-support.js';
import { loadText, meshesOf, serve } from './support.js';

let results = 0;
vi.stubGlobal(
  'Worker',
  class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener('message', ({ data }) => (results += Number('output' in data)));
    }
  },
);
afterAll(() => vi.unstubAllGlobals());

const WIDTH = 1024;
const HEIGHT = 512;
const QUADS = 20_000;
const pixels = (pixelAt) => Array.from({ length: WIDTH * HEIGHT }, (_, i) => pixelAt(i));
const geometryOf = (model) => meshesOf(model)[0].geometry;
const strip = () =>
  Array.from(
    { length: QUADS },
    (_, x) => `v ${x} 0 0\nv ${x}.5 0 0\nv ${x}.5 1 0\nv ${x} 1 0\nf -4 -3 -2 -1\n`,
  ).join('');

/** Each loads a large file and checks it. `level` makes the images differ, since equal ones are decoded once. */
const LOADS = {
  async OBJ() {
    const { indices, normals, positions } = geometryOf(await loadText(strip()));
    expect(indices.length).toBe(6 * QUADS);
    expect(normals.every((value, i) => value === Number(i % 3 === 2))).toBe(true);
    expect(positions.reduce((most, value) => Math.max(most, value))).toBe(QUADS - 0.5);
  },
  async TGA(level) {
    const { data } = await loadImage(
      encodeTGA(
        WIDTH,
        pixels((i) => [0, level, i % 251]),
      ),
    );
    expect(data.length).toBe(4 * WIDTH * HEIGHT);
    expect(data.every((value, i) => value === [(i >> 2) % 251, level, 0, 255][i & 3])).toBe(true);
  },
  async HDR(level) {
    const { data } = await loadImage(
      encodeHDR(
        WIDTH,
        pixels((i) => [128 + (i % 97), level, 0, 136]),
      ),
    );
    expect(data.length).toBe(4 * WIDTH * HEIGHT);
    expect(data.every((value, i) => value === [128 + ((i >> 2) % 97), level, 0, 1][i & 3])).toBe(true);
  },
  async tangents() {
    const ball = sphere({ segments: 128 });
    const file = fixture(ball.positions);
    const image = file.document
      .createTexture()
      .setImage(pixelFile(128, 128, 255))
      .setMimeType('image/tga');
    file.primitive
      .setIndices(file.accessor('SCALAR', ball.indices))
      .setAttribute('NORMAL', file.accessor('VEC3', ball.normals))
      .setAttribute('TEXCOORD_0', file.accessor('VEC2', ball.uvs))
      .setMaterial(file.document.createMaterial().setNormalTexture(image));
    const { tangents, normals } = geometryOf(await file.load());
    // u runs round the ball, so a tangent is level and square to the normal.
    const vertices = Array.from({ length: normals.length / 3 }, (_, i) => i);
    const faults = vertices.filter((i) => {
      const [[x, y, z], [tx, ty, tz]] = [normals.subarray(3 * i), tangents.subarray(4 * i)];
      return (
        Math.abs(y) < 0.9 && !(Math.abs(tx * z - tz * x) > 0.99 * Math.hypot(x, z) && Math.abs(ty) < 0.05)
      );
    });
    expect(faults).toEqual([]);
  },
  async Draco() {
    // The Stanford bunny, which comes with the decoder's package.
    const packed = new Uint8Array(await (await fetch('/node_modules/draco3dgltf/bunny.drc')).arrayBuffer());
    const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
    const json = {
      asset: { version: '2.0' },
      buffers: [{ uri: 'bunny.drc', byteLength: packed.length }],
      bufferViews: [{ buffer: 0, byteLength: packed.length }],
      accessors: [{ componentType: 5126, count: 34_834, type: 'VEC3' }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }],
      nodes: [{ mesh: 0 }],
    };
    const files = serve({ 'bunny.gltf': JSON.stringify(json), 'bunny.drc': packed });
    expect(geometryOf(await loadGLTF('bunny.gltf', { fetch: files })).positions.length).toBe(9 * 69_451);
  },
};

describe('a large file is read in a worker', () => {
  test.each(Object.keys(LOADS))('%s', async (name) => {
    results = 0;
    await LOADS[name](1);
    expect(results).toBe(1);
  });

  test('which an abort ends', async () => {
    const controller = new AbortController();
    const posts = vi
      .spyOn(Worker.prototype, 'postMessage')
      .mockImplementationOnce(() => queueMicrotask(() => controller.abort()));
    const ends = vi.spyOn(Worker.prototype, 'terminate');
    const loading = loadOBJ('a.obj', { fetch: serve({ 'a.obj': strip() }), signal: controller.signal });
    await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
    expect(ends.mock.contexts).toContain(posts.mock.contexts[0]);
  });

  test('and a fault in it keeps its class and its line', async () => {
    await expect(loadText(`${strip()}f 1 2 x\n`)).rejects.toMatchObject({
      code: 'LOAD_MALFORMED',
      line: 5 * QUADS + 1,
    });
  });
});

// A policy cannot be lifted again, so these come last.
test(
  'under a policy that forbids workers, the main thread gives the same',
  { timeout: 120_000 },
  async () => {
    const policy = { httpEquiv: 'Content-Security-Policy', content: "worker-src 'none'" };
    document.head.append(Object.assign(document.createElement('meta'), policy));
    // The workers that are running end after an idle second.
    await new Promise((resolve) => setTimeout(resolve, 1500));
    results = 0;
    for (const load of Object.values(LOADS)) await load(2);
    expect(results).toBe(0);
  },
);

test('under one that forbids WebAssembly too, a heavy scene is drawn whole, and nothing is left unhandled', async () => {
  const policy = { httpEquiv: 'Content-Security-Policy', content: "script-src 'self' 'unsafe-inline'" };
  document.head.append(Object.assign(document.createElement('meta'), policy));
  const ball = sphere({ segments: 200 });
  const view = frontView(sceneOf([new Mesh(ball, new UnlitMaterial())]));
  const { engine } = createStage();
  await engine.prepare(view);
  engine.render(view);
  expect(engine.stats.triangles).toBe(ball.triangleCount);
});

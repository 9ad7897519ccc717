// Whether readers take time and memory in proportion to their input: `node test/bench/loader-scaling.mjs`.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Document, NodeIO } from '@gltf-transform/core';
import { build } from 'esbuild';
import { sourceOptions } from '../../.config/bundling.mjs';
import { root } from '../../.config/paths.mjs';
import { median } from './report.mjs';

const bundle = join(root, 'out', 'bench', 'readers.mjs');
const contents = `export * from './engine/index.js'; export { readUserCode } from './engine/shader/user-code.js';`;
await build({ ...sourceOptions, stdin: { contents, resolveDir: root }, outfile: bundle });
const { loadGLTF, loadOBJ, loadTexture, readUserCode } = await import(pathToFileURL(bundle));

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

// One reading is enough for memory. Time needs the median of several.
const RUNS = process.argv.includes('--once') ? 1 : 3;

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const serve = (files) => ({ fetch: (url) => new Response(files[url]) });
const strip = (count) => lines(count + 2, (i) => `v ${i >> 1} ${i & 1} ${Math.sin(i)}`);

/** For each reader: a usual size, and what makes an input of a size and gives the call that reads it. */
const READERS = {
  'OBJ triangles': [
    100_000,
    (count) => {
      const text = `${strip(count)}\n${lines(count, (i) => `f ${i + 1} ${i + 2} ${i + 3}`)}`;
      return () => loadOBJ('a.obj', serve({ 'a.obj': text }));
    },
  ],
  'MTL materials': [
    1000,
    (count) => {
      const files = {
        'a.obj': `mtllib a.mtl\n${strip(1)}\n${lines(count, (i) => `usemtl m${i}\nf 1 2 3`)}`,
        'a.mtl': lines(count, (i) => `newmtl m${i}\nKd 1 0 0`),
      };
      return () => loadOBJ('a.obj', serve(files));
    },
  ],
  'glTF meshes of 100 triangles': [
    1000,
    async (count) => {
      const document = new Document();
      const [scene, buffer] = [document.createScene(), document.createBuffer()];
      for (let i = 0; i < count; i++) {
        const array = Float32Array.from({ length: 900 }, (_, k) => Math.sin(i + k * k));
        const positions = document.createAccessor().setType('VEC3').setArray(array).setBuffer(buffer);
        const mesh = document
          .createMesh()
          .addPrimitive(document.createPrimitive().setAttribute('POSITION', positions));
        scene.addChild(document.createNode(`n${i}`).setMesh(mesh));
      }
      const bytes = await new NodeIO().writeBinary(document);
      return () => loadGLTF('a.glb', serve({ 'a.glb': bytes }));
    },
  ],
  'TGA rows of 2,048': [
    1000,
    (rows) => {
      const bytes = new Uint8Array(18 + 3 * 2048 * rows).fill(99);
      bytes.set([0, 0, 2, ...Array(9).fill(0), 0, 8, rows & 255, rows >> 8, 24, 0]);
      return () => loadTexture('a.tga', serve({ 'a.tga': bytes }));
    },
  ],
  'HDR rows of 2,048': [
    1000,
    (rows) => {
      const file = new Blob([
        `#?RADIANCE\n\n-Y ${rows} +X 2048\n`,
        new Uint8Array(4 * 2048 * rows).fill(129),
      ]);
      return () => loadTexture('a.hdr', serve({ 'a.hdr': file }));
    },
  ],
  'GLSL lines': [
    3000,
    (count) => {
      const source = `${lines(count, (i) => `float f${i}(float x) { return x; } // ${i}`)}\nvec4 pixel(vec2 uv);`;
      return () => readUserCode('source', source, () => undefined);
    },
  ],
};

/** Milliseconds, and the bytes that the result holds. */
async function measure(read) {
  const used = async () => {
    // Buffers are freed in the background, which the next collection waits for.
    for (let round = 0; round < 3; round++) await new Promise((resolve) => setImmediate(resolve, gc()));
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  const [times, results] = [[], []];
  await read();
  const before = await used();
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    results[0] = await read();
    times.push(performance.now() - start);
  }
  return { ms: median(times), bytes: (await used()) - before, results: results.length };
}

for (const [name, [size, prepare]] of Object.entries(READERS)) {
  const usual = await measure(await prepare(size));
  const large = await measure(await prepare(10 * size));
  const ratio = (key) => (large[key] / usual[key]).toFixed(1);
  console.log(
    `${name}, ${size} against ten times that: ${ratio('ms')} times the time, ${ratio('bytes')} the memory`,
  );
}

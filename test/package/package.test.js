// Builds the package into the node_modules of an empty project, and uses it from there.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import * as source from 'scengine-ts';
import { build as buildWithVite } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildDeclarations, buildModules } from '../../.config/package-build.mjs';
import { root } from '../../.config/paths.mjs';
import { scratchFolder } from '../tooling/scratch.js';

const manifest = readFileSync(join(root, 'package.json'), 'utf8');
const consumer = scratchFolder({
  'package.json': '{ "type": "module" }',
  'node_modules/scengine-ts/package.json': manifest,
});
const dist = join(consumer.path, 'node_modules', 'scengine-ts', 'dist');

beforeAll(async () => {
  for (const name of Object.keys(JSON.parse(manifest).dependencies)) {
    symlinkSync(join(root, 'node_modules', name), join(consumer.path, 'node_modules', name), 'junction');
  }
  await buildModules(dist);
});
afterAll(consumer.remove);

function runNode(...args) {
  return spawnSync(process.execPath, args, { cwd: consumer.path, encoding: 'utf8' });
}

/** The chunks that a page fetches at once for these exports, and the files that put code into them. */
async function firstChunksFor(names, options) {
  const { metafile, outputFiles } = await build({
    stdin: { contents: `export { ${names} } from 'scengine-ts';`, resolveDir: consumer.path },
    absWorkingDir: consumer.path,
    outdir: consumer.path,
    bundle: true,
    splitting: true,
    format: 'esm',
    write: false,
    metafile: true,
    ...options,
  });
  const chunks = new Set(['stdin.js']);
  for (const chunk of chunks) {
    for (const { path, kind } of metafile.outputs[chunk].imports)
      if (kind === 'import-statement') chunks.add(path);
  }
  return [...chunks].map((chunk) => ({
    text: outputFiles.find(({ path }) => path.endsWith(chunk)).text,
    files: Object.entries(metafile.outputs[chunk].inputs).flatMap(([file, { bytesInOutput }]) =>
      bytesInOutput > 0 ? file : [],
    ),
  }));
}

async function filesBundledFor(names) {
  return (await firstChunksFor(names)).flatMap(({ files }) => files);
}

test('imports in Node with every export and no warning', () => {
  const script = consumer.write(
    'main.js',
    `import * as engine from 'scengine-ts';
    const parent = new engine.Scene().add(new engine.Node({ position: [1, 0, 0], scale: 2 }));
    const child = parent.add(new engine.Node({ position: [0, 1, 0] }));
    console.log(JSON.stringify({ names: Object.keys(engine), position: [...child.getWorldPosition()] }));`,
  );
  const { stdout, stderr } = runNode(script);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({ names: Object.keys(source).sort(), position: [1, 2, 0] });
});

test('a bundle holds GLSL and OBJ code only when it uses them', async () => {
  const GLSL = /\.glsl\.js$/;
  const OBJ = /\/loaders\/|webgl-obj-loader|earcut/;
  const matching = (files, pattern) => files.filter((file) => pattern.test(file));
  const [node, engine, loader] = await Promise.all(['Node', 'Engine', 'loadOBJ'].map(filesBundledFor));

  expect(matching(node, GLSL)).toEqual([]);
  expect(matching(node, OBJ)).toEqual([]);
  expect(matching(engine, GLSL)).not.toEqual([]);
  expect(matching(engine, OBJ)).toEqual([]);
  expect(matching(loader, OBJ)).not.toEqual([]);
  expect(matching(loader, /transcode/)).toEqual([]);
});

const UNLIT_CUBE = 'box, Engine, Mesh, PerspectiveCamera, Scene, UnlitMaterial, View';
const SHADOWED_CUBE = 'box, DirectionalLight, Engine, Mesh, PerspectiveCamera, Scene, StandardMaterial, View';
/** Those that a program can use with no import. */
const ENGINE_FEATURES = ['heavy-scenes', 'post', 'prepass', 'transparency'];

test.each([
  ['an unlit cube', UNLIT_CUBE, []],
  ['a shadowed cube', SHADOWED_CUBE, ['glass', 'lighting', 'shadows', 'suns']],
  ['a lamp', 'Engine, PointLight', ['glass', 'lamps', 'lighting', 'shadows']],
  ['a texture', 'Engine, Texture', ['environment', 'textures']],
  ['a framebuffer', 'Engine, Framebuffer', ['environment', 'textures']],
  ['a loaded texture', 'Engine, loadTexture', ['environment', 'textures']],
  ['a geometry', 'Engine, Geometry', ['skinning']],
  ['smoke', 'Engine, smoke', ['environment', 'particles', 'textures']],
  ['text', 'Engine, Text', ['text']],
  ['a line', 'Engine, Line', ['lines']],
  ['a decal', 'Engine, Decal', ['decals']],
  ['indirect light', 'Engine, indirectLight', ['indirect', 'lighting']],
  ['fog', 'Engine, volumetricFog', ['air']],
  ['taa', 'Engine, taa', ['taa']],
  ['a mirror', 'Engine, Mirror', ['environment', 'mirrors', 'textures']],
  ['an OBJ file', 'Engine, loadOBJ', ['environment', 'glass', 'lighting', 'textures']],
  [
    'a glTF file',
    'Engine, loadGLTF',
    ['environment', 'glass', 'lamps', 'lighting', 'shadows', 'skinning', 'suns', 'textures'],
  ],
])('%s brings the features that it needs, and no others', async (_, names, features) => {
  const folders = (await filesBundledFor(names)).flatMap(
    (file) => /features\/([\w-]+)\//.exec(file)?.[1] ?? [],
  );
  expect([...new Set(folders)].sort()).toEqual([...ENGINE_FEATURES, ...features].sort());
});

test.each([
  ['Texture', 'scEnvironmentRadiance'],
  ['Geometry', 'scApplyPose'],
  ['PointLight', 'scLightOfLamps'],
])("Vite's bundler brings a feature with %s, and not without", async (name, glsl) => {
  const holdsFeature = async (names) => {
    const entry = consumer.write('entry.js', `export { ${names} } from 'scengine-ts';`);
    const options = { write: false, minify: false, lib: { entry, formats: ['es'] } };
    const [{ output }] = await buildWithVite({
      root: consumer.path,
      configFile: false,
      logLevel: 'error',
      build: options,
    });
    return output.some(({ code }) => code?.includes(glsl));
  };
  expect([await holdsFeature(`Engine, ${name}`), await holdsFeature('Engine')]).toEqual([true, false]);
});

test.each([
  [/shadowed cube bundles to (\d+) kB/, SHADOWED_CUBE],
  [/unlit one to (\d+) kB/, UNLIT_CUBE],
])('the manual is right that a %s', async (sentence, names) => {
  const chunks = await firstChunksFor(names, { minify: true });
  const bytes = chunks.reduce((sum, { text }) => sum + gzipSync(text, { level: 9 }).length, 0);
  const [, stated] = sentence.exec(readFileSync(join(root, 'docs', 'performance.md'), 'utf8'));
  expect(bytes / 1000).toBeLessThan(Number(stated) + 0.5);
});

test('a bundle for ES2020 has no private member to turn into a WeakMap, and no field to define', async () => {
  const chunks = await firstChunksFor(Object.keys(source).join(), { target: 'es2020' });
  expect(chunks.map(({ text }) => text).join()).not.toContain('__privateGet');
  // The MTL reader, which is not ours, has fields.
  const core = await firstChunksFor('Engine, Mesh, Scene, StandardMaterial', { target: 'es2020' });
  expect(core.map(({ text }) => text).join()).not.toContain('__publicField');
});

test("uses the bundled MTL reader, with its licence, and never the library's entry that calls eval", async () => {
  const readers = (await filesBundledFor('loadOBJ')).filter((file) => file.includes('webgl-obj-loader'));
  expect(readers).toEqual([expect.stringMatching(/dist\/vendor\/webgl-obj-loader\.js$/)]);
  expect(existsSync(join(dist, 'vendor', 'webgl-obj-loader.LICENSE.md'))).toBe(true);
});

test('its declarations type-check in a strict project', () => {
  buildDeclarations(dist);
  consumer.write(
    'main.ts',
    `import { Mesh, Model, Node, Scene, Sprite, StandardMaterial, UnlitMaterial } from 'scengine-ts';
    export const node: Node = new Scene().add(new Node({ name: 'ship' })).setPosition([0, 1, 0]);
    // @ts-expect-error: this would pass if the types had decayed to any.
    node.setPosition('up');
    if (node instanceof Mesh) {
      node.material.opacity = 0.5;
      node.material = new UnlitMaterial();
      // @ts-expect-error: so would this.
      node.material.roughnes = 1;
    }
    if (node instanceof Sprite) node.roll = 1;
    declare const lit: Mesh<StandardMaterial>;
    export const meshes: Mesh[] = [lit];
    lit.material.roughness = new Model().findMaterial('paint').roughness;
    // @ts-expect-error: an unlit material has none.
    new Model().findMaterial('dial', UnlitMaterial).roughness = 1;`,
  );
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    module: 'NodeNext',
    target: 'ES2022',
    types: [],
    skipDefaultLibCheck: true,
    noEmit: true,
  };
  consumer.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['main.ts'] }));
  const { status, stdout } = runNode(join(root, 'node_modules', 'typescript', 'bin', 'tsc'));
  expect(stdout).toBe('');
  expect(status).toBe(0);
});

test('errors name every class rightly in a minified bundle', async () => {
  const { outputFiles } = await build({
    stdin: { contents: "export * from 'scengine-ts';", resolveDir: consumer.path },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    external: ['node:*'],
  });
  const library = await import(pathToFileURL(consumer.write('minified.mjs', outputFiles[0].text)));
  const { Mesh, Node, Material, Texture, View, UnlitMaterial } = library;
  const named = Object.entries(library).filter(([, value]) =>
    [Node, Material, Texture, View].some((base) => value === base || value.prototype instanceof base),
  );
  expect(named.length).toBeGreaterThan(20);
  for (const [name, type] of named) expect(String(Object.create(type.prototype))).toBe(name);
  expect(() => new UnlitMaterial({ x: 1 })).toThrow('UnlitMaterial: there is no option "x"');
  expect(() => new Mesh(new Node())).toThrow(
    'Mesh: geometry must be a Geometry, not an object of class Node',
  );
  expect(() => new View(7)).toThrow('View: its argument');
});

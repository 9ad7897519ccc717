import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import * as exported from 'scengine-ts';
import { listFiles } from '../../.config/files.mjs';
import { root } from '../../.config/paths.mjs';
import { blocksOf, examplesOf, PAGES, read } from './samples.js';

/** What a fragment may take for granted, by type. A whole program imports the engine, and gets none of it. */
const CONTEXT = {
  'E.Engine': 'engine',
  'E.Scene': 'scene',
  'E.View': 'view mainView monitorView',
  'E.PerspectiveCamera': 'camera first second security securityCamera',
  'E.Node & { hover: number; boost: number }': 'ship',
  'E.Node': 'car pole enemy station knight sword detailed plain sprite shoulder elbow crate',
  'E.Model': 'fox model',
  'E.Mesh': 'road monitor arm',
  'E.StandardMaterial': 'material',
  'E.Texture': 'flare puddles ripples',
  'E.AnimationPlayer & { damage: number }': 'player',
  HTMLCanvasElement: 'canvas',
  File: 'file',
  HTMLProgressElement: 'bar',
  HTMLInputElement: 'input',
  'E.Hit': 'hit',
  number: 'delta speed turn x y firstVertex SELECTED',
  boolean: 'isHurrying',
  'number[]': 'positions uvs indices newPositions inverseBindMatrices',
  'number[][]': 'places',
  object: 'weather',
  '(bytes: Uint8Array) => E.PixelData': 'transcodeToRGBA',
};

const PRELUDE = [
  "import type * as E from 'scengine-ts';",
  'declare global {',
  ...Object.entries(CONTEXT).flatMap(([type, names]) =>
    names.split(' ').map((name) => `const ${name}: ${type};`),
  ),
  '}',
].join('\n');
const IMPORTS = `import { ${Object.keys(exported).join(', ')}, type Effect } from 'scengine-ts';`;

/** Type-checks sources as modules of their own, and gives the errors. */
function check(sources, globals, folder = 'out') {
  const { options } = ts.parseJsonConfigFileContent(JSON.parse(read('tsconfig.json')), ts.sys, root);
  const nameOf = (place) => join(root, folder, `${place.replace(/\W/g, '_')}.ts`).replaceAll('\\', '/');
  const files = new Map(
    [...sources, ['globals', globals]].map(([place, text]) => [nameOf(place), `${text}\nexport {};`]),
  );
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => files.get(name) ?? ts.sys.readFile(name);
  const names = [...files.keys()];
  const program = ts.createProgram(
    names,
    { ...options, noUnusedLocals: false, noUnusedParameters: false },
    host,
  );
  const errors = names.map(program.getSourceFile).flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  return errors.map((error) => ts.formatDiagnostic(error, host));
}

test('every sample of the manual and of the API reference type-checks', () => {
  const numbered = (file, texts) => texts.map((text, i) => [`${file} ${i + 1}`, text]);
  const samples = [
    ...PAGES.flatMap((page) => numbered(page, blocksOf(page, 'ts'))),
    ...listFiles(join(root, 'engine')).flatMap((name) => numbered(name, examplesOf(`engine/${name}`))),
  ];
  const isWhole = ([, text]) => text.includes("from 'scengine-ts'");
  const isFeature = ([, text]) => text.includes('registerFeature');
  const fragments = samples
    .filter((sample) => !isWhole(sample) && !isFeature(sample))
    .map(([place, text]) => [place, `${IMPORTS} ${text}`]);
  expect(fragments.length).toBeGreaterThan(60);
  expect([...check(samples.filter(isWhole), ''), ...check(fragments, PRELUDE)]).toEqual([]);
  expect(check(samples.filter(isFeature), '', 'engine/features/sample')).toEqual([]);
  expect(PAGES.flatMap((page) => blocksOf(page, 'js'))).toEqual([]);
});

test("the manual's links lead somewhere, and the README lists every page", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  for (const page of PAGES) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(join(root, target)), `${page}: ${link}`).toBe(true);
      if (!anchor) continue;
      const anchors = [...read(target).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
      expect(anchors, `${page}: ${link}`).toContain(anchor);
    }
  }
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

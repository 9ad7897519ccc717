import { join } from 'node:path';
import { ESLint } from 'eslint';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { forbiddenCycles } from '../../.config/import-cycles.mjs';
import { root } from '../../.config/paths.mjs';
import { scratchFolder } from './scratch.js';

const project = scratchFolder();
afterAll(project.remove);

const eslint = new ESLint({ cwd: project.path, overrideConfigFile: join(root, 'eslint.config.js') });

async function lint(filePath, source) {
  const [{ messages }] = await eslint.lintText(source, { filePath });
  return messages;
}

async function brokenRules(filePath, source) {
  return (await lint(filePath, source)).map(({ ruleId }) => ruleId);
}

describe('layers', () => {
  test.each([
    ['engine/math/a.ts', '../core/errors.js'],
    ['engine/math/a.ts', './b.js'],
    ['engine/math/a.ts', 'gl-matrix/esm/mat4.js'],
    ['engine/loaders/obj/a.ts', '../../scene/node.js'],
    ['engine/gpu/a.ts', '../../shaders/sky.glsl'],
    ['engine/engine.ts', './tools/orbit-controls.js'],
  ])('%s may import %s', async (file, path) => {
    expect(await brokenRules(file, `import '${path}';`)).toEqual([]);
  });

  test.each([
    ['engine/core/a.ts', '../math/bounds.js'],
    ['engine/render/view/a.ts', '../../features/suns/suns.js'],
    ['engine/render/draw/a.ts', '../view/view.js'],
    ['engine/render/a.ts', '../core/errors.js'],
    ['engine/tools/a.ts', '../engine.js'],
    ['engine/tools/a.ts', 'scengine-ts'],
    ['engine/engine.ts', '../demos/main.js'],
    ['engine/unlisted/a.ts', '../core/errors.js'],
  ])('%s may not import %s', async (file, path) => {
    expect(await brokenRules(file, `import '${path}';`)).toEqual(['imports/layers']);
  });

  test.each([
    "import type { View } from '../render/view/view.js'; export type Alias = View;",
    "export type { View } from '../render/view/view.js';",
    "export * from '../render/view/view.js';",
    "export type Alias = import('../render/view/view.js').View;",
    "await import('../render/view/view.js');",
  ])('hold for %s', async (source) => {
    expect(await brokenRules('engine/scene/x.ts', source)).toEqual(['imports/layers']);
  });
});

describe('import cycles', () => {
  /** The faults of files that each import the next, and of which the last imports the first, by its types if `typed`. */
  function faultsOfRing(names, typed) {
    const sourceOf = (index) => {
      const next = `${'../'.repeat(names[index].split('/').length)}engine/${names[(index + 1) % names.length]}.js`;
      return typed && index === names.length - 1 ? `import type { A } from '${next}';` : `import '${next}';`;
    };
    const ring = scratchFolder(
      Object.fromEntries(names.map((name, index) => [`engine/${name}.ts`, sourceOf(index)])),
    );
    onTestFinished(ring.remove);
    return forbiddenCycles(ring.path, ['engine']);
  }
  const inOneFolder = (count) => Array.from({ length: count }, (_, index) => `scene/f${index}`);

  test('at run time are named with their chain', async () => {
    const chain = [0, 1, 2, 0].map((index) => `engine/scene/f${index}.ts`).join(' -> ');
    expect(await faultsOfRing(inOneFolder(3), false)).toEqual([`a cycle at run time: ${chain}`]);
  });

  test('through a type may hold nine files of one folder, and no more', async () => {
    expect(await faultsOfRing(inOneFolder(9), true)).toEqual([]);
    expect(await faultsOfRing(inOneFolder(10), true)).toEqual([
      expect.stringContaining('a cycle of 10 files'),
    ]);
  });

  test.each([
    ['scene/a', 'gpu/b'],
    ['loaders/a', 'loaders/obj/b'],
  ])('through a type may not join %s and %s', async (...names) => {
    expect(await faultsOfRing(names, true)).toEqual([expect.stringContaining('crosses a folder')]);
  });
});

describe('a demo', () => {
  test.each(['scengine-ts', 'lil-gui', '../common/page.js', './glow.glsl'])('may import %s', async (path) => {
    expect(await brokenRules('demos/cube/main.ts', `import '${path}';`)).toEqual([]);
  });

  test.each(['../../engine/index.js', '../../shaders/sky.glsl', 'scengine-ts/dist/engine/gpu/device.js'])(
    'may not import %s',
    async (path) => {
      expect(await brokenRules('demos/cube/main.ts', `import '${path}';`)).toEqual(['imports/public-api']);
    },
  );
});

test.each([
  'export type Context = WebGL2RenderingContext;',
  'export type Format = GLenum;',
  "new OffscreenCanvas(1, 1).getContext('webgl2');",
])('only engine/gpu/ may write %s', async (source) => {
  expect(await brokenRules('engine/gpu/a.ts', source)).toEqual([]);
  expect(await brokenRules('engine/render/view/a.ts', source)).toEqual(['no-restricted-syntax']);
});

test('source functions declare their return types', async () => {
  expect(await brokenRules('engine/core/a.ts', 'export function one() { return 1; }')).toEqual([
    '@typescript-eslint/explicit-function-return-type',
  ]);
});

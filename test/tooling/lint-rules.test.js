import { join } from 'node:path';
import { ESLint } from 'eslint';
import { afterAll, describe, expect, test } from 'vitest';
import { root } from '../../.config/paths.mjs';
import { scratchFolder } from './scratch.js';

const project = scratchFolder({
  'engine/scene/b.ts': "export * from './c.js';",
  'engine/scene/c.ts': "import './a.js';",
  'engine/scene/typed.ts': "import type { A } from './a.js';",
});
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
    ['engine/passes/a.ts', '../../shaders/sky.glsl'],
    ['engine/engine.ts', './tools/orbit-controls.js'],
  ])('%s may import %s', async (file, path) => {
    expect(await brokenRules(file, `import '${path}';`)).toEqual([]);
  });

  test.each([
    ['engine/core/a.ts', '../math/bounds.js'],
    ['engine/render/queues/a.ts', '../../passes/opaque.js'],
    ['engine/tools/a.ts', '../engine.js'],
    ['engine/tools/a.ts', 'scengine-ts'],
    ['engine/engine.ts', '../demos/main.js'],
    ['engine/unlisted/a.ts', '../core/errors.js'],
  ])('%s may not import %s', async (file, path) => {
    expect(await brokenRules(file, `import '${path}';`)).toEqual(['imports/layers']);
  });

  test.each([
    "import type { View } from '../render/view.js'; export type Alias = View;",
    "export type { View } from '../render/view.js';",
    "export * from '../render/view.js';",
    "export type Alias = import('../render/view.js').View;",
    "await import('../render/view.js');",
  ])('hold for %s', async (source) => {
    expect(await brokenRules('engine/scene/x.ts', source)).toEqual(['imports/layers']);
  });
});

describe('import cycles', () => {
  test('are named with their chain', async () => {
    const [{ message }] = await lint('engine/scene/a.ts', "import './b.js';");
    expect(message).toContain(['a', 'b', 'c', 'a'].map((name) => `engine/scene/${name}.ts`).join(' -> '));
  });

  test('are broken by a type import at either end', async () => {
    expect(await brokenRules('engine/scene/a.ts', "import './typed.js';")).toEqual([]);
    expect(await brokenRules('engine/scene/a.ts', "export type { B } from './b.js';")).toEqual([]);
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
  expect(await brokenRules('engine/render/a.ts', source)).toEqual(['no-restricted-syntax']);
});

test('source functions declare their return types', async () => {
  expect(await brokenRules('engine/core/a.ts', 'export function one() { return 1; }')).toEqual([
    '@typescript-eslint/explicit-function-return-type',
  ]);
});

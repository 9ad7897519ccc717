// ESLint rules for the architecture: one-way layers, and demos on the public API.
import { dirname, relative, resolve, sep } from 'node:path';

/** The folders of engine/, lowest first. Each imports only from itself and those before it. */
const LAYERS = [
  'core',
  'math',
  'spatial',
  'resources',
  'scene',
  'animation',
  'gpu',
  'shader',
  'graph',
  'render/frames',
  'render/gpu-scene',
  'render/visibility',
  'render/draw',
  'render/view',
  'features',
  'loaders',
  'tools',
];

/** @typedef {import('eslint').Rule.RuleModule} Rule */
/** @typedef {import('eslint').Rule.RuleContext} Context */

/** @type {Rule} */
const layers = {
  meta: {
    type: 'problem',
    messages: {
      unknown: 'engine/{{folder}}/ is not a layer. Add it to LAYERS in .config/eslint-imports.mjs.',
      upward: 'engine/{{folder}}/ may import only from the layers below it, and "{{path}}" is not in one.',
      outside: 'The engine may import only its own files, shaders/ and other packages, not "{{path}}".',
    },
  },
  create(context) {
    const own = partsOf(context, context.filename);
    const folder = folderOf(own);
    if (rankOf(own) < 0) {
      return { Program: (node) => context.report({ node, messageId: 'unknown', data: { folder } }) };
    }
    return onImports((node, path) => {
      if (!path.startsWith('.') && !isOwnPackage(path)) return;
      const target = partsOf(context, resolve(dirname(context.filename), path));
      if (target[0] === 'shaders') return;
      if (isOwnPackage(path) || target[0] !== 'engine') {
        context.report({ node, messageId: 'outside', data: { path } });
      } else if (rankOf(target) > rankOf(own)) {
        context.report({ node, messageId: 'upward', data: { folder, path } });
      }
    });
  },
};

/** @type {Rule} */
const publicApi = {
  meta: {
    type: 'problem',
    messages: { internal: 'A demo imports the engine as "scengine-ts", as a user would, not "{{path}}".' },
  },
  create(context) {
    return onImports((node, path) => {
      const leavesDemos =
        path.startsWith('.') && partsOf(context, resolve(dirname(context.filename), path))[0] !== 'demos';
      if (leavesDemos || path.startsWith('scengine-ts/')) {
        context.report({ node, messageId: 'internal', data: { path } });
      }
    });
  },
};

/** @type {import('eslint').ESLint.Plugin} */
export const importRules = { rules: { layers, 'public-api': publicApi } };

/**
 * Visits every way of naming a module: imports and re-exports of values or types, and `import()`.
 * @param {(node: import('eslint').Rule.Node, path: string) => void} visit
 * @returns {import('eslint').Rule.RuleListener}
 */
function onImports(visit) {
  const importers =
    'ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression, TSImportType';
  return {
    /** @param {import('eslint').Rule.Node & { value: unknown }} node */
    [`:matches(${importers}) > Literal.source`]: (node) => visit(node, String(node.value)),
  };
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isOwnPackage(path) {
  return path.split('/')[0] === 'scengine-ts';
}

/**
 * @param {Context} context
 * @param {string} file
 * @returns {string[]} The file's path from the top of the project, split into its names.
 */
function partsOf(context, file) {
  return relative(context.cwd, file).split(sep);
}

/**
 * @param {string[]} parts The path of a file under engine/.
 * @returns {number} Its layer, or -1. Files directly in engine/ wire the layers together, and come last.
 */
function rankOf(parts) {
  return parts.length === 2 ? LAYERS.length : LAYERS.indexOf(folderOf(parts));
}

/**
 * @param {string[]} parts The path of a file under engine/.
 * @returns {string} Its folder, as LAYERS would name it.
 */
function folderOf(parts) {
  return parts.slice(1, parts[1] === 'render' ? 3 : 2).join('/');
}

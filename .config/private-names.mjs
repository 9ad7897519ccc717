// A bundler that targets ES2020 turns each `#private` member into a WeakMap, which makes a move three times as slow. So the published
// modules have plain properties with short names in their place. It also turns each class field into a call of `defineProperty`,
// which is why tsconfig.json has `useDefineForClassFields` off.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

/**
 * @param {string[]} files Every source file, since a subclass's names must differ from those of its base classes.
 * @returns {import('esbuild').Plugin}
 */
export function plainPrivateNames(files) {
  const texts = new Map(files.map((file) => [file, readFileSync(file, 'utf8')]));
  const declarations = [...texts.values()].flatMap((text) => [
    ...text.matchAll(/\bclass (\w+)(?:<.*?>)?\s+extends (\w+)/g),
  ]);
  const bases = new Map(declarations.map(([, name, base]) => [name, base]));
  /** @type {(name: string) => number} */
  const depthOf = (name) => (bases.has(name) ? 1 + depthOf(bases.get(name) ?? '') : 0);

  return {
    name: 'plain-private-names',
    setup(plugin) {
      plugin.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const text = texts.get(path);
        return text === undefined ? null : { contents: rename(text, depthOf), loader: 'ts' };
      });
    },
  };
}

/**
 * @param {string} text
 * @param {(className: string) => number} depthOf
 * @returns {string} The text with the same lines, and as far as possible the same columns.
 */
function rename(text, depthOf) {
  let result = '';
  let copiedTo = 0;
  /** @type {(node: ts.Node, owner: { depth: number, names: string[] }) => void} */
  const visit = (node, owner) => {
    if (ts.isClassLike(node)) owner = { depth: depthOf(node.name?.text ?? ''), names: [] };
    if (ts.isPrivateIdentifier(node)) {
      if (!owner.names.includes(node.text)) owner.names.push(node.text);
      const name = `$${owner.depth}${owner.names.indexOf(node.text).toString(36)}`;
      result += text.slice(copiedTo, node.getStart()) + name.padEnd(node.text.length);
      copiedTo = node.end;
    }
    ts.forEachChild(node, (child) => visit(child, owner));
  };
  visit(ts.createSourceFile('a.ts', text, ts.ScriptTarget.Latest, true), { depth: 0, names: [] });
  return result + text.slice(copiedTo);
}

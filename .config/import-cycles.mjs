import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';

/** @type {Map<string, { modified: number, imports: string[] }>} */
const importsByFile = new Map();

/**
 * Finds the shortest chain of run-time imports that leads from a TypeScript file back to itself.
 * @param {string} start
 * @param {string} source Its text, which an editor may not have saved yet.
 * @returns {string[] | undefined} The files on the chain, with `start` at both ends.
 */
export function findCycle(start, source) {
  const chains = new Map([[start, [start]]]);
  // A Map's iterator also visits what is added on the way, which makes this breadth-first.
  for (const [file, chain] of chains) {
    for (const next of file === start ? runTimeImports(file, source) : savedImports(file)) {
      if (next === start) return [...chain, start];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

/**
 * @param {string} file
 * @returns {string[]}
 */
function savedImports(file) {
  const modified = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (modified === undefined) return [];
  let entry = importsByFile.get(file);
  if (entry?.modified !== modified) {
    entry = { modified, imports: runTimeImports(file, readFileSync(file, 'utf8')) };
    importsByFile.set(file, entry);
  }
  return entry.imports;
}

/**
 * Only `import type` and `export type` are erased: `import { type A }` still loads its file.
 * @param {string} file
 * @param {string} source
 * @returns {string[]} The TypeScript files that load before this one.
 */
function runTimeImports(file, source) {
  return ts.createSourceFile(file, source, ts.ScriptTarget.Latest).statements.flatMap((statement) => {
    const imports = ts.isImportDeclaration(statement) && !statement.importClause?.isTypeOnly;
    const exports = ts.isExportDeclaration(statement) && !statement.isTypeOnly;
    const specifier = imports || exports ? statement.moduleSpecifier : undefined;
    if (!specifier || !ts.isStringLiteral(specifier) || !/^\..*\.js$/.test(specifier.text)) return [];
    return [resolve(dirname(file), specifier.text.replace(/\.js$/, '.ts'))];
  });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../../.config/files.mjs';
import { root } from '../../.config/paths.mjs';

export const PAGES = ['README.md', ...listFiles(join(root, 'docs')).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith('.md'),
);

export const read = (name) => readFileSync(join(root, name), 'utf8').replaceAll('\r\n', '\n');

/** The fenced blocks of a page in one language. */
export function blocksOf(page, language) {
  return [...read(page).matchAll(/^```(\w*)\n([^]*?)^```/gm)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);
}

/** The `@example`s of a source file. */
export function examplesOf(file) {
  const examples = read(file).matchAll(/@example\n([^]*?)^ *\*(?: @|\/)/gm);
  return [...examples].map(([, text]) => text.replace(/^ *\* ?/gm, ''));
}

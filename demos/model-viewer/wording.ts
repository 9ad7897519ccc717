// The loaders write for the programmer who calls them. A visitor has only files, so these say what to do with those.
import { readable } from './model-files.js';

const MOST_NAMES = 8;
const LIST = new Intl.ListFormat('en-GB');
const NOT_FOUND = /The request failed with 404/;
const REWORDINGS: [pattern: RegExp, plain: string][] = [
  [
    /The KTX2 image could not be decoded: only glTF.*decoders\.basis\./,
    'An OBJ model cannot use a KTX2 image. Save it as a PNG, name that in the .mtl file, and add both.',
  ],
  [
    /The request failed \(.*CORS headers\./,
    'It could not be read, and may have changed or moved. Add it again.',
  ],
  [/Check the URL: .*with a page\./, 'Download the file itself, not the page that shows it.'],
  [/Deploy every chunk.*policy\./, 'Check your connection, and reload this page.'],
];

export const NO_MODEL =
  'There is no .glb, .gltf or .obj file among these. Add one, and they will be used with it.';

/** What to tell of a load: first the files to add, then the loader's other messages. */
export function explain(model: string, messages: readonly string[], missing: ReadonlySet<string>): string[] {
  const others = messages
    .filter((message) => !NOT_FOUND.test(message))
    .map((message) =>
      REWORDINGS.reduce((text, [pattern, plain]) => text.replace(pattern, plain), readable(message)),
    );
  if (missing.size === 0) return others;
  const them = missing.size > 1 ? 'them' : 'it';
  return [`${model} also needs ${listOf(missing)}. Drop or choose ${them} now.`, ...others];
}

export function explainUnused(model: string, names: string[]): string[] {
  if (names.length === 0) return [];
  return [`${model} does not use ${listOf(names)}. To see another model, add its .glb, .gltf or .obj file.`];
}

function listOf(names: Iterable<string>): string {
  const sorted = [...names].sort();
  const rest = sorted.splice(MOST_NAMES);
  return LIST.format(rest.length > 0 ? [...sorted, `${rest.length} more`] : sorted);
}

import { isInline, unescaped } from './urls.js';

interface Entry {
  /** Folders, then the name. */
  segments: string[];
  blob: Blob;
}

/**
 * Makes a `fetch` option that serves dropped or picked files, and never goes to the network.
 *
 * A file is found by its name, whatever the letter case and whatever folders the model puts before it. Among
 * files of one name, the one whose folders match best is taken.
 *
 * @param files A `FileList` or other list of files, or pairs of path and blob, such as a `Map`.
 * @example
 * const files = [...input.files!];
 * const obj = files.find((file) => /\.obj$/i.test(file.name))!;
 * scene.add(await loadOBJ(obj.name, { fetch: fetchFromFiles(files) }));
 * @category Loading
 */
export function fetchFromFiles(
  files: Iterable<File | readonly [path: string, blob: Blob]>,
): (url: string, init?: { signal?: AbortSignal }) => Promise<Response> {
  const byName = new Map<string, Entry[]>();
  for (const file of files) {
    const [path, blob] = 'name' in file ? [file.webkitRelativePath || file.name, file] : file;
    const segments = segmentsOf(path);
    const name = folded(segments.at(-1));
    byName.set(name, [...(byName.get(name) ?? []), { segments, blob }]);
  }

  const find = (path: string): Entry | undefined => {
    const wanted = segmentsOf(path);
    const entries = byName.get(folded(wanted.at(-1))) ?? [];
    return entries.sort((a, b) => likeness(b.segments, wanted) - likeness(a.segments, wanted))[0];
  };

  return async (url, init) => {
    if (isInline(url)) return fetch(url, init);
    // The second try is for a name that was passed unescaped, and contains what only looks like an escape.
    const entry = find(unescaped(url)) ?? find(url.replaceAll('%23', '#'));
    if (!entry) return new Response(null, { status: 404, statusText: '(it is not among the files given)' });
    return new Response(entry.blob, { headers: { 'Content-Length': String(entry.blob.size) } });
  };
}

/** macOS stores file names with decomposed accents, so they are normalised. */
function segmentsOf(path: string): string[] {
  return path.normalize().split(/[\\/]/);
}

function folded(segment = ''): string {
  return segment.toLowerCase();
}

/** Higher for each matching segment from the end. Ties go to the exact case, then to the shorter path. */
function likeness(segments: string[], wanted: string[]): number {
  let matches = 0;
  const most = Math.min(segments.length, wanted.length);
  while (matches < most && folded(segments.at(-1 - matches)) === folded(wanted.at(-1 - matches))) matches++;
  return matches + (segments.at(-1) === wanted.at(-1) ? 0.5 : 0) + 0.25 / segments.length;
}

import { readFile } from 'node:fs/promises';

/** A `fetch` option for `file:` URLs. */
export async function fetchFromDisk(url) {
  return new Response(await readFile(new URL(url)));
}

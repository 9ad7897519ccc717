import { LoadError } from '../../core/errors.js';
import type { Download } from '../load-session.js';
import { fromFirstPlace, placesOf } from '../references.js';
import { unescaped } from '../urls.js';
import type { GLTFFile } from './gltf-file.js';

/**
 * Gives `read` the file that a buffer or an image names, from the first of its likely places that has it.
 * @param where Names the data of a data URI in errors.
 */
export async function readURI<T>(
  file: GLTFFile,
  { uri, where, limit }: { uri: string; where: string; limit: number },
  read: (download: Download) => T | Promise<T>,
): Promise<T> {
  if (/^data:/i.test(uri)) return read({ bytes: dataOf(uri, where), url: where, base: where });
  const { session, place } = file;
  const isAbsolute = /^(https?|blob):/i.test(uri);
  const [, path, query] = isAbsolute ? [uri, uri, ''] : /^([^?]*)(.*)$/s.exec(uri)!;
  // glTF wants paths escaped, but many exporters write them plain.
  const spellings = isAbsolute ? [uri] : [unescaped(path), path];
  const places = spellings.flatMap((spelling) => placesOf(wellFormed(spelling), place, session));
  const urls = [...new Set(places.map(({ url }) => url + query))];
  return fromFirstPlace(uri, urls, async (url) => read(await session.download(url, limit)));
}

/** JSON can hold a lone surrogate, which no URL can. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\ufffd');
}

/** Not `fetch`, which a content security policy may forbid, and which the caller may have replaced. */
function dataOf(uri: string, url: string): Download['bytes'] {
  let text: string;
  try {
    text = atob(unescaped(uri.slice(uri.indexOf(',') + 1)));
  } catch (cause) {
    throw new LoadError('LOAD_MALFORMED', 'Its data URI is not base64. Export it again.', { url }, { cause });
  }
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

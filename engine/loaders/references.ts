import { LoadError } from '../core/errors.js';
import type { LoadSession } from './load-session.js';
import { isInline, joinPath, resolvePath, unescaped } from './urls.js';

/** Where a file is. */
export interface Place {
  url: string;
  /** As people read it, from the model's folder. */
  path: string;
}

/**
 * Loads a file that another names, from the first of its likely places that has it.
 * If none does, the first failure becomes a warning that ends with `outcome`.
 */
export async function loadReferenced<T>(
  session: LoadSession,
  reference: { written: string; from: Place; outcome: string },
  load: (place: Place) => Promise<T>,
): Promise<T | undefined> {
  const { written, from, outcome } = reference;
  try {
    return await fromFirstPlace(written, placesOf(written, from, session), load);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    session.warnings.add(`${error.message} ${outcome}`);
    return undefined;
  }
}

/** Tries each place in turn. If all fail, it throws the first failure. */
export async function fromFirstPlace<P, T>(
  written: string,
  places: P[],
  load: (place: P) => Promise<T>,
): Promise<T> {
  let failure: LoadError | undefined;
  for (const place of places) {
    try {
      return await load(place);
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      failure ??= error;
    }
  }
  const noFolder = 'A blob or data URL has no folder to find it in. Pass a fetch option.';
  throw failure ?? new LoadError('LOAD_FAILED', noFolder, { url: written });
}

export function placesOf(written: string, from: Place, session: LoadSession): Place[] {
  if (isInline(written)) return [{ url: written, path: '' }];
  if (/^https?:\/\//i.test(written)) return [{ url: written, path: written }];
  if (!session.canFetchBeside(from.url)) return [];
  return likelyPaths(written).map((path) => ({
    url: resolvePath(path, from.url),
    path: joinPath(path, from.path),
  }));
}

/** Exporters write the paths of the artist's own disk, and people then ship the files in one folder. */
function likelyPaths(written: string): string[] {
  const path = written.replaceAll('\\ ', ' ').replaceAll('\\', '/');
  const segments = path.split('/').filter((segment) => segment !== '');
  const name = segments.at(-1)?.replace(/^[a-z]:/i, '') ?? '';
  const isOnDisk = /^([a-z]:|file:|\/\/)/i.test(path);

  const paths = isOnDisk ? [] : [path];
  if ((isOnDisk || path.startsWith('/')) && segments.length > 1 && !segments.at(-2)!.endsWith(':')) {
    paths.push(`${segments.at(-2)}/${name}`);
  }
  paths.push(name);
  return [...new Set([...paths, ...paths.map((each) => unescaped(each).replace(/^\/+/, '/'))])];
}

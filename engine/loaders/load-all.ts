import { invalid } from '../core/checks.js';
import { optionsOf } from '../core/options.js';
import type { Texture, TextureOptions } from '../resources/texture.js';
import { modelFromGLTF } from './gltf/load-gltf.js';
import { LIMITS } from './limits.js';
import type { LoadOptions } from './load-options.js';
import { LoadSession } from './load-session.js';
import { textureFrom } from './load-texture.js';
import type { Model } from './model.js';
import { modelFromOBJ } from './obj/load-obj.js';
import { fileName, requestURL } from './urls.js';

/** @category Loading */
export interface LoadAllOptions extends Omit<LoadOptions, 'onProgress'> {
  /** `fraction` never falls, and is 1 only when all is ready. `url` is the file that has just advanced. */
  onProgress?: (progress: { fraction: number; url: string }) => void;
}

/**
 * A texture's file, with its options.
 * @category Loading
 */
export interface TextureRequest extends TextureOptions {
  url: string | URL;
}

/**
 * What {@link loadAll} gives for a URL, as far as its type shows the file's extension.
 * @category Loading
 */
export type Loaded<Url> = Url extends TextureRequest
  ? Texture
  : Url extends `${string}.${'glb' | 'gltf' | 'obj'}`
    ? Model
    : Url extends `${string}.${'png' | 'jpg' | 'jpeg' | 'webp' | 'avif' | 'ktx2' | 'tga' | 'hdr' | 'cube'}`
      ? Texture
      : Model | Texture;

/** Until it is ready, a load is taken to have this much work left beside its known bytes: decoding, and files that it has yet to name. */
const UNKNOWN_BYTES = 2 ** 17;
const UNKNOWN_SHARE = 0.25;

/**
 * Loads models and textures side by side, and gives them under the same keys. If one fails, the others are cancelled.
 *
 * @example
 * const { ship, sky } = await loadAll({ ship: 'ship.glb', sky: 'sky.hdr' }, { onProgress: ({ fraction }) => (bar.value = fraction) });
 * @throws The {@link LoadError} of the first file that fails.
 * @category Loading
 */
export async function loadAll<const Urls extends Readonly<Record<string, string | URL | TextureRequest>>>(
  urls: Urls,
  options: LoadAllOptions = {},
): Promise<{ -readonly [Key in keyof Urls]: Loaded<Urls[Key]> }> {
  if (typeof urls !== 'object' || urls === null || Array.isArray(urls))
    throw invalid('loadAll', 'its first argument', "an object of URLs, such as { ship: 'ship.glb' }", urls);
  const { onProgress, signal } = optionsOf('loadAll', options);
  const entries = Object.entries(urls).map(([key, request]) => {
    const { url, ...look } = (request as TextureRequest)?.url
      ? (request as TextureRequest)
      : { url: request as string };
    return [key, url, look] as const;
  });
  // This checks the options, and each URL, before any file is asked for.
  for (const [key, url] of entries) new LoadSession(`loadAll, ${key}`, url, options as LoadOptions);
  const failure = new AbortController();
  const cancel = (): void => failure.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', cancel);
  const progress = new Progress(entries.length);
  const report = (url: string): void => {
    if (!failure.signal.aborted) onProgress?.({ fraction: progress.fraction, url });
  };
  const loads = entries.map(async ([key, url, look], index) => {
    const session = new LoadSession('loadAll', url, {
      ...options,
      signal: failure.signal,
      onProgress({ loaded, total, url: file }): void {
        progress.advance(index, loaded, (1 + UNKNOWN_SHARE) * total + UNKNOWN_BYTES);
        report(file);
      },
    });
    const result = await loadAny(requestURL(url), session, look);
    progress.finish(index);
    report(String(url));
    return [key, result];
  });
  if (entries.length === 0) report('');
  try {
    return Object.fromEntries(await Promise.all(loads));
  } catch (error) {
    cancel();
    throw error;
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

/** An OBJ file has no signature, so it is known by its name. */
async function loadAny(url: string, session: LoadSession, look: TextureOptions): Promise<Model | Texture> {
  const extension = /\.(obj|glb|gltf)$/i.exec(fileName(url))?.[1].toLowerCase();
  const file = await session.download(url, LIMITS.modelBytes);
  if (extension === 'obj') return modelFromOBJ(file, session);
  const isGLTF = extension || /^(glTF|\s*\{)/.test(new TextDecoder().decode(file.bytes.slice(0, 256)));
  return isGLTF ? modelFromGLTF(file, session) : textureFrom(file, session, look);
}

/** Each step covers its share of what is then known to be left, so that finding more work slows the fraction and never lowers it. */
class Progress {
  fraction: number;
  readonly #loads: { done: number; total: number; isKnown: boolean }[];

  constructor(count: number) {
    this.fraction = count === 0 ? 1 : 0;
    this.#loads = Array.from({ length: count }, () => ({ done: 0, total: 0, isKnown: false }));
  }

  advance(index: number, done: number, total: number): void {
    const step = done - this.#loads[index].done;
    this.#loads[index] = { done, total, isKnown: true };
    const known = this.#loads.filter(({ isKnown }) => isKnown);
    const meanTotal = known.reduce((sum, load) => sum + load.total, 0) / known.length;
    const left = this.#loads.reduce(
      (sum, load) => sum + (load.isKnown ? load.total - load.done : meanTotal),
      0,
    );
    this.fraction = left > 0 ? this.fraction + ((1 - this.fraction) * step) / (step + left) : 1;
  }

  finish(index: number): void {
    const total = this.#loads[index].total || UNKNOWN_BYTES;
    this.advance(index, total, total);
  }
}

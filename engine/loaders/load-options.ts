import type { PixelData } from '../resources/texture.js';

/**
 * How much of a load has arrived, in bytes, over all its files.
 * @category Loading
 */
export interface LoadProgress {
  loaded: number;
  /** Never less than `loaded`. It grows as a model names more files, and while a file of unstated size arrives. */
  total: number;
  /** The file that has just advanced. */
  url: string;
}

/**
 * Decoders to use in place of the engine's own. No file needs one.
 * @category Loading
 */
export interface Decoders {
  /** Transcodes a whole KTX2 file of Basis Universal data (KHR_texture_basisu) to its largest level, in RGBA. */
  basis?: (bytes: Uint8Array) => PixelData | Promise<PixelData>;
}

/**
 * The options of every loader.
 * @category Loading
 */
export interface LoadOptions {
  /** Cancels the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called as each piece of a file arrives. */
  onProgress?: (progress: LoadProgress) => void;
  /** Fetches every file in place of the global `fetch`: to add headers, or with {@link fetchFromFiles}. */
  fetch?: (url: string, init: { signal?: AbortSignal }) => Response | Promise<Response>;
  /** A transcoder of your own for KTX2 images. They are then held uncompressed. */
  decoders?: Decoders;
}

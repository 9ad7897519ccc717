import { Texture } from '../features/textures/public-classes.js';
import type { TextureOptions } from '../resources/texture.js';
import { isCubeLut, readCubeLut } from './images/cube-lut.js';
import { decodeImage } from './images/decode-image.js';
import { transcoderTo } from './images/transcode-ktx2.js';
import { LIMITS } from './limits.js';
import type { LoadOptions } from './load-options.js';
import { LoadSession, refuseWebPage, type Download } from './load-session.js';
import { isInline, requestURL, unescaped } from './urls.js';

/** @category Loading */
export interface LoadTextureOptions extends LoadOptions, TextureOptions {}

/**
 * Loads a PNG, JPEG, WebP, AVIF, KTX2, TGA or Radiance HDR image, known by its content. The texture's `name` defaults to
 * the file's path. For the last two, its source is `{ width, height, data }`: RGBA8, or linear RGBA in a
 * `Float32Array`. A `.cube` file gives a texture with `depth`, for `colorGrade`.
 *
 * @example
 * const crate = new StandardMaterial({ map: await loadTexture('crate.png') });
 * @throws A {@link LoadError}: `LOAD_FAILED` if the file cannot be fetched, `LOAD_MALFORMED` if it cannot be
 * decoded (as PNG, JPEG, WebP and AVIF cannot in Node), `LIMIT_EXCEEDED` past 256 MiB or as many pixels as
 * 16,384 × 16,384 (8,192 × 8,192 for HDR).
 * @category Loading
 */
export async function loadTexture(url: string | URL, options: LoadTextureOptions = {}): Promise<Texture> {
  const { name, filter, mipmaps, wrap, depth, ...rest } = options;
  const session = new LoadSession('loadTexture', url, rest);
  const file = await session.download(requestURL(url), LIMITS.imageBytes);
  return textureFrom(file, session, { name, filter, mipmaps, wrap, depth });
}

export async function textureFrom(
  file: Download,
  session: LoadSession,
  options: TextureOptions = {},
): Promise<Texture> {
  const name = options.name ?? (isInline(file.url) ? '' : unescaped(file.url.split('?')[0]));
  if (isCubeLut(file)) {
    refuseWebPage(file, 'a .cube table');
    const { mipmaps = false, wrap = 'clamp' } = options;
    return new Texture(readCubeLut(file), { ...options, name, mipmaps, wrap });
  }
  const image = await decodeImage(file, session.decoders, transcoderTo);
  session.throwIfAborted();
  return new Texture(image, { ...options, name });
}

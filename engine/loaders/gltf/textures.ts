import { LoadError } from '../../core/errors.js';
import { Texture } from '../../features/textures/public-classes.js';
import type { BlockFormat } from '../../resources/compressed-image.js';
import type { ImageSource, TextureWrap } from '../../resources/texture.js';
import { decodeImage } from '../images/decode-image.js';
import { transcoderTo } from '../images/transcode-ktx2.js';
import { LIMITS } from '../limits.js';
import type { Download } from '../load-session.js';
import { isInline, joinPath, unescaped } from '../urls.js';
import { readView } from './buffers.js';
import type { GLTFFile } from './gltf-file.js';
import type { MapJSON } from './schema.js';
import { readURI } from './uris.js';

const NEAREST = 9728;
const LINEAR = 9729;
const WRAPS: Partial<Record<number, TextureWrap>> = { 33071: 'clamp', 33648: 'mirror' };

export function uvSetOf({ texCoord = 0, extensions }: MapJSON): number {
  return extensions?.KHR_texture_transform?.texCoord ?? texCoord;
}

/** A texture from the first of its images that can be loaded. With none, it gives `null` and a warning. */
export async function loadMap(
  file: GLTFFile,
  index: number,
  { mustBeReadable = false } = {},
): Promise<Texture | null> {
  const { sampler, source, extensions } = file.json.textures![index];
  const { KHR_texture_basisu: basis, EXT_texture_avif: avif, EXT_texture_webp: webp } = extensions ?? {};
  const sources = [basis?.source, avif?.source, webp?.source, source];

  let failure: LoadError | undefined;
  for (const image of sources.filter((each) => each !== undefined)) {
    try {
      const texture = await textureOf(file, image, sampler, mustBeReadable);
      if (failure) file.warn(`${failure.message} Its fallback is used.`);
      return texture;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      failure ??= error;
    }
  }
  file.warn(
    `${failure?.message ?? `textures[${index}] has no image that can be read.`} The texture is left out.`,
  );
  return null;
}

/** An image is decoded once, however often the file lists it, and has a texture for each way of sampling it. */
async function textureOf(
  file: GLTFFile,
  index: number,
  sampler: number | undefined,
  mustBeReadable: boolean,
): Promise<Texture> {
  const { name, uri, bufferView } = file.json.images![index];
  const path = uri === undefined || isInline(uri) ? undefined : unescaped(uri);
  const key = `image ${bufferView ?? (path ? `at ${joinPath(path, '')}` : uri)} ${mustBeReadable}`;
  const { image, textures } = await file.once(key, async () => ({
    image: await loadImage(file, index, mustBeReadable ? [] : undefined),
    textures: new Map<string, Texture>(),
  }));

  const {
    magFilter,
    minFilter,
    wrapS = 0,
    wrapT = 0,
  } = sampler === undefined ? {} : file.json.samplers![sampler];
  const filter = magFilter === NEAREST ? 'nearest' : 'linear';
  const mipmaps = minFilter !== NEAREST && minFilter !== LINEAR;
  const [u, v] = [wrapS, wrapT].map((mode) => WRAPS[mode] ?? 'repeat');
  const way = [filter, mipmaps, u, v].join();
  if (!textures.has(way)) {
    textures.set(
      way,
      new Texture(image, { name: path ?? name, filter, mipmaps, wrap: u === v ? u : [u, v] }),
    );
  }
  return textures.get(way)!;
}

async function loadImage(file: GLTFFile, index: number, formats?: BlockFormat[]): Promise<ImageSource> {
  const { name, uri, bufferView } = file.json.images![index];
  const where = `images[${index}]${name ? ` "${name}"` : ''}`;
  const decode = (download: Download): Promise<ImageSource> =>
    decodeImage(download, file.session.decoders, () => transcoderTo(formats));
  if (bufferView !== undefined)
    return decode({ bytes: await readView(file, bufferView), url: where, base: where });
  if (uri) return readURI(file, { uri, where, limit: LIMITS.imageBytes }, decode);
  throw new LoadError('LOAD_MALFORMED', 'It has neither a uri nor a bufferView.', { url: where });
}

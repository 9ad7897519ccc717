import { checkChoice, checkInteger, label, shown } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { rejectUnknownOptions } from '../core/options.js';
import { nextVersion } from '../core/version.js';
import type { CompressedImage } from './compressed-image.js';
import { lastEdit } from './last-edit.js';
import { RenderedImage } from './rendered-image.js';

/**
 * RGBA pixels, top row first, alpha not premultiplied: bytes, or linear light as floats.
 * @category Resources
 */
export interface PixelData {
  readonly width: number;
  readonly height: number;
  /** How many slices of that size follow each other in `data`, for a `sampler2DArray` or `sampler3D`. */
  readonly depth?: number;
  readonly data: Uint8Array | Uint8ClampedArray | Float32Array | readonly number[];
}

/**
 * An image, bitmap, canvas, video, pixels, or what a KTX2 file gives.
 * @category Resources
 */
export type ImageSource =
  | HTMLImageElement
  | ImageBitmap
  | HTMLCanvasElement
  | OffscreenCanvas
  | HTMLVideoElement
  | PixelData
  | CompressedImage;

/**
 * One image, or six square ones for a cube: +X, -X, +Y, -Y, +Z, -Z, laid out as OpenGL has them.
 * A framebuffer's own texture has the framebuffer as its source.
 * @category Resources
 */
export type TextureSource = ImageSource | readonly ImageSource[] | RenderedImage;

/** @category Resources */
export type TextureFilter = 'linear' | 'nearest';

/** @category Resources */
export type TextureWrap = 'repeat' | 'clamp' | 'mirror';

/** @category Resources */
export interface TextureOptions {
  name?: string;
  /** Default `'linear'`, which is anisotropic too. */
  filter?: TextureFilter;
  /** Whether it is averaged where it is seen small. By default it is if `filter` is `'linear'`. */
  mipmaps?: boolean;
  /** What lies outside 0 to 1: one for both, or `[u, v]`. Default `'repeat'`. */
  wrap?: TextureWrap | readonly [TextureWrap, TextureWrap];
  /** Cuts a tall image into so many slices, from the top, for a `sampler2DArray` or `sampler3D`. */
  depth?: number;
}

/** As many as WebGL2 guarantees. */
const MOST_SLICES = 256;

/** @internal Decoded pixels that textures of several loads may have in common. Nothing writes to them. */
export const sharedPixels = /* @__PURE__ */ new WeakSet<object>();

/**
 * An image for a material's slot or a sampler uniform. Its colour space follows from the slot.
 * An image that is still loading is drawn when it arrives, and a video follows its frames.
 *
 * @example
 * const map = new Texture({ width: 2, height: 1, data: new Uint8Array([255, 0, 0, 255, 0, 0, 255, 255]) });
 * @see {@link TextureOptions} for the meaning and default of each option.
 * @category Resources
 */
export class Texture {
  /** @internal */
  static readonly _kind: string = 'Texture';
  name: string;
  /** @internal */
  readonly _isTexture = true;
  /** @internal Rises when the pixels change. */
  _version = 0;
  /** @internal Rises when `filter`, `mipmaps` or `wrap` is set. */
  _samplingVersion = 0;
  #source!: TextureSource;
  #filter!: TextureFilter;
  #mipmaps: boolean | undefined;
  #depth: number | undefined;
  #wrap!: TextureWrap | readonly [TextureWrap, TextureWrap];

  /** @throws `INVALID_TEXTURE` if `source` is no image, or its data does not match its size. */
  constructor(source: TextureSource, options: TextureOptions = {}) {
    const { name = '', filter = 'linear', mipmaps, wrap = 'repeat', depth, ...rest } = options;
    this.name = name;
    rejectUnknownOptions(this, rest);
    this.source = source;
    this.filter = filter;
    this.mipmaps = mipmaps;
    this.wrap = wrap;
    this.depth = depth;
  }

  get source(): TextureSource {
    const source = this.#source;
    // Whoever asks for the pixels may write to them, which must not change other textures.
    if (sharedPixels.has(source)) this.#source = structuredClone(source);
    return this.#source;
  }
  set source(source: TextureSource) {
    const fault = faultOf(source);
    if (fault) throw new EngineError('INVALID_TEXTURE', `${this}: ${fault}`);
    this.#source = isFaceList(source) ? Object.freeze([...source]) : source;
    lastEdit.texture = this._version = nextVersion();
  }

  /** @internal The source, for reading only. */
  get _source(): TextureSource {
    return this.#source;
  }

  get filter(): TextureFilter {
    return this.#filter;
  }
  set filter(filter: TextureFilter) {
    this.#filter = checkChoice(this, 'filter', filter, ['linear', 'nearest']);
    lastEdit.texture = this._samplingVersion = nextVersion();
  }

  get mipmaps(): boolean {
    return this.#mipmaps ?? this.#filter === 'linear';
  }
  set mipmaps(mipmaps: boolean | undefined) {
    this.#mipmaps = mipmaps === undefined ? undefined : checkChoice(this, 'mipmaps', mipmaps, [true, false]);
    lastEdit.texture = this._samplingVersion = nextVersion();
  }

  get wrap(): TextureWrap | readonly [TextureWrap, TextureWrap] {
    return this.#wrap;
  }
  set wrap(wrap: TextureWrap | readonly [TextureWrap, TextureWrap]) {
    const check = (one: TextureWrap): TextureWrap =>
      checkChoice(this, 'wrap', one, ['repeat', 'clamp', 'mirror']);
    this.#wrap = Array.isArray(wrap)
      ? Object.freeze([check(wrap[0]), check(wrap[1])] as const)
      : check(wrap as TextureWrap);
    lastEdit.texture = this._samplingVersion = nextVersion();
  }

  /** How many slices it has, or `undefined` if it is flat. */
  get depth(): number | undefined {
    return (this.#source as Partial<PixelData>).depth ?? this.#depth;
  }
  set depth(depth: number | undefined) {
    this.#depth = depth === undefined ? depth : checkInteger(this, 'depth', depth, 1, MOST_SLICES);
    lastEdit.texture = this._version = nextVersion();
  }

  /** @internal */
  get _isCube(): boolean {
    return this.#source instanceof RenderedImage ? this.#source._isCube : isFaceList(this.#source);
  }

  /** @internal */
  get _isCompressed(): boolean {
    return '_levels' in this.#source;
  }

  /** Call it after drawing into a source canvas or writing to `data`, since the engine cannot detect either. */
  update(): this {
    lastEdit.texture = this._version = nextVersion();
    return this;
  }

  /** How error messages name it. */
  toString(): string {
    return label(this, this.name);
  }
}

export function isFaceList(source: TextureSource): source is readonly ImageSource[] {
  return Array.isArray(source);
}

function faultOf(source: TextureSource): string | null {
  if (source instanceof RenderedImage) return null;
  if (!isFaceList(source)) return faultOfImage(source);
  if (source.length !== 6) return `a cube needs 6 images, not ${source.length}.`;
  return source.map(faultOfImage).find((fault) => fault) ?? null;
}

function faultOfImage(source: ImageSource): string | null {
  const isObject = typeof source === 'object' && source !== null;
  if (!isObject || !('data' in source)) {
    if (isObject && typeof source.width === 'number' && Symbol.toStringTag in source) return null;
    return (
      'its source must be an image, bitmap, canvas, video or { width, height, data }, ' +
      `not ${shown(source)}. For a URL, use loadTexture.`
    );
  }
  const { width, height, depth = 1, data } = source;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    return `width and height must be whole numbers above 0, not ${shown(width)} and ${shown(height)}.`;
  }
  if (!(Number.isInteger(depth) && depth > 0 && depth <= MOST_SLICES))
    return `depth must be a whole number from 1 to ${MOST_SLICES}, not ${shown(depth)}.`;
  if (data?.length === 4 * width * height * depth) return null;
  return `${width} x ${height}${depth > 1 ? ` x ${depth}` : ''} RGBA pixels need ${4 * width * height * depth} numbers, but data has ${data?.length}.`;
}

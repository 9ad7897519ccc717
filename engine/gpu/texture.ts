import type { Rectangle } from '../math/rectangle.js';
import { GpuObject, type Device, type MemoryKind } from './device.js';
import { FORMATS, type Format } from './formats.js';

export interface ImageDescriptor {
  readonly width: number;
  readonly height: number;
  readonly format: Format;
  /** Above 1, the image can only be drawn into and resolved. Default 1. */
  readonly samples?: number;
}

/** A compressed format. */
export interface BlockStorage {
  readonly internal: number;
  readonly texelBytes: number;
}

interface TextureDescriptor extends ImageDescriptor {
  /** Stores it in blocks, which cannot be drawn into. `format` is then what they decode to. */
  readonly blocks?: BlockStorage;
  readonly cube?: boolean;
  /** Makes it an array of so many images. */
  readonly layers?: number;
  /** Makes the layers the slices of a 3D texture. */
  readonly isVolume?: boolean;
  /** Default 1. */
  readonly levels?: number;
  /** Leaves its storage to {@link GpuTexture.writeVideo}. */
  readonly isForVideo?: boolean;
}

/** `'compare'` is the filtered depth test of a shadow sampler. */
type Filtering = 'nearest' | 'linear' | 'compare';
type Wrapping = 'clamp' | 'repeat' | 'mirror';

const TEXTURE_MAX_ANISOTROPY = 0x84fe;
const WANTED_ANISOTROPY = 8;

export function fullMipCount(width: number, height: number): number {
  return 32 - Math.clz32(Math.max(width, height));
}

/** Something that a pass can draw into. Row 0 is the top of the image throughout the engine. */
export abstract class GpuImage extends GpuObject implements ImageDescriptor {
  readonly width: number;
  readonly height: number;
  readonly format: Format;
  readonly samples: number;
  /** The encoder's framebuffer objects that have it as an attachment. They are deleted with it. */
  readonly framebuffers = new Set<GpuObject>();

  /** `copies` is its memory in multiples of one image of that size, counting layers, faces and mipmaps. */
  constructor(device: Device, { width, height, format, samples = 1 }: ImageDescriptor, copies = 1) {
    super(device, Math.round(width * height * FORMATS[format].texelBytes * samples * copies));
    this.width = width;
    this.height = height;
    this.format = format;
    this.samples = samples;
  }

  get resource(): this {
    return this;
  }

  override destroy(): void {
    for (const framebuffer of this.framebuffers) framebuffer.destroy();
    super.destroy();
  }

  /** Attaches one level, of one layer or cube face, to the framebuffer that is bound for drawing. */
  abstract attach(point: number, layer: number, level: number): void;
}

class MultisampledImage extends GpuImage {
  readonly #handle: WebGLRenderbuffer;

  constructor(device: Device, descriptor: ImageDescriptor) {
    super(device, descriptor);
    const { gl } = device;
    const { samples, format, width, height } = this;
    this.#handle = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.#handle);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl[FORMATS[format].internal], width, height);
  }

  attach(point: number): void {
    const { gl } = this.device;
    gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, point, gl.RENDERBUFFER, this.#handle);
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteRenderbuffer(this.#handle);
  }
}

/** A 2D, cube, array or 3D texture, with immutable storage. It starts as zeros. */
export class GpuTexture extends GpuImage {
  readonly handle: WebGLTexture;
  readonly target: number;
  readonly levels: number;
  readonly cube: boolean;
  /** 0 unless it is an array. */
  readonly layers: number;
  readonly blocks: BlockStorage | undefined;
  #mipmaps = false;
  #filtering: Filtering | null = null;
  #wrapping: Wrapping | readonly Wrapping[] | null = null;

  constructor(device: Device, descriptor: TextureDescriptor) {
    const { width, height, format, cube = false, layers, levels = 1, blocks } = descriptor;
    const share = blocks ? blocks.texelBytes / FORMATS[format].texelBytes : 1;
    super(device, descriptor, share * (cube ? 6 : (layers ?? 1)) * (levels > 1 ? 4 / 3 : 1));
    const { gl } = device;
    this.blocks = blocks;
    const internal = blocks?.internal ?? gl[FORMATS[format].internal];
    this.handle = gl.createTexture();
    if (layers) this.target = descriptor.isVolume ? gl.TEXTURE_3D : gl.TEXTURE_2D_ARRAY;
    else this.target = cube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
    this.levels = levels;
    this.cube = cube;
    this.layers = layers ?? 0;
    device.state.bindForEditing(this);
    if (layers) gl.texStorage3D(this.target, levels, internal, width, height, layers);
    else if (!descriptor.isForVideo) gl.texStorage2D(this.target, levels, internal, width, height);
    const filterable = !format.includes('32');
    this.setSampling(filterable ? 'linear' : 'nearest', 'clamp');
  }

  attach(point: number, layer: number, level: number): void {
    const { gl } = this.device;
    const face = this.cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : this.target;
    if (this.layers) gl.framebufferTextureLayer(gl.DRAW_FRAMEBUFFER, point, this.handle, level, layer);
    else gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, point, face, this.handle, level);
  }

  override get memoryKind(): MemoryKind {
    if (this.format === 'rgba32i') return 'tables';
    if (this.format === 'depth32f' && this.layers) return 'shadows';
    return this.levels > 1 || this.blocks ? 'textures' : 'targets';
  }

  setSampling(
    filtering: Filtering,
    wrapping: Wrapping | readonly Wrapping[],
    mipmaps = filtering === 'linear',
  ): void {
    if (filtering === this.#filtering && wrapping === this.#wrapping && mipmaps === this.#mipmaps) return;
    this.#mipmaps = mipmaps;
    this.#filtering = filtering;
    this.#wrapping = wrapping;
    const { gl, state, capabilities } = this.device;
    const filter = filtering === 'nearest' ? gl.NEAREST : gl.LINEAR;
    const mipmapped = mipmaps && this.levels > 1;
    const betweenLevels = filtering === 'nearest' ? gl.NEAREST_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_LINEAR;
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    const [acrossWrap, downWrap] = typeof wrapping === 'string' ? [wrapping, wrapping] : wrapping;
    state.bindForEditing(this);
    gl.texParameteri(this.target, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(this.target, gl.TEXTURE_MIN_FILTER, mipmapped ? betweenLevels : filter);
    gl.texParameteri(this.target, gl.TEXTURE_WRAP_S, wraps[acrossWrap]);
    gl.texParameteri(this.target, gl.TEXTURE_WRAP_T, wraps[downWrap]);
    const isVolume = this.target === gl.TEXTURE_3D;
    if (isVolume) gl.texParameteri(this.target, gl.TEXTURE_WRAP_R, wraps[acrossWrap]);
    if (filtering === 'compare') {
      gl.texParameteri(this.target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      gl.texParameteri(this.target, gl.TEXTURE_COMPARE_FUNC, gl.GEQUAL);
    }
    if (capabilities.maxAnisotropy > 1 && this.levels > 1 && !this.cube && !isVolume) {
      // On Direct3D, anisotropy would make a nearest texture linear.
      const anisotropy =
        mipmapped && filtering === 'linear' ? Math.min(capabilities.maxAnisotropy, WANTED_ANISOTROPY) : 1;
      gl.texParameterf(this.target, TEXTURE_MAX_ANISOTROPY, anisotropy);
    }
  }

  /** Uploads a rectangle from `data`, starting at its element `from`. */
  write(x: number, y: number, width: number, height: number, data: ArrayBufferView, from = 0): void {
    const { gl, state, counts } = this.device;
    const { layout, type, texelBytes } = FORMATS[this.format];
    state.bindForEditing(this);
    gl.texSubImage2D(this.target, 0, x, y, width, height, gl[layout], gl[type], data, from);
    counts.uploadedBytes += width * height * texelBytes;
  }

  /** Uploads all of the texture, or of one layer or face of a cube. */
  writeImage(image: TexImageSource | ArrayBufferView, layer = 0): void {
    const { gl, state, counts } = this.device;
    const { width, height } = this;
    if (this.layers) return this.writeLayers(image, { x: 0, y: 0, width, height }, layer);
    const { layout, type, texelBytes } = FORMATS[this.format];
    const target = this.cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : this.target;
    state.bindForEditing(this);
    gl.texSubImage2D(target, 0, 0, 0, width, height, gl[layout], gl[type], image as TexImageSource);
    counts.uploadedBytes += width * height * texelBytes;
  }

  /** Uploads an area of `count` layers, which lie one below the other in the image. */
  writeLayers(
    image: TexImageSource | ArrayBufferView,
    { x, y, width, height }: Rectangle,
    first: number,
    count = 1,
  ): void {
    const { gl, state, counts } = this.device;
    const { layout, type, texelBytes } = FORMATS[this.format];
    state.bindForEditing(this);
    gl.texSubImage3D(
      this.target,
      0,
      x,
      y,
      first,
      width,
      height,
      count,
      gl[layout],
      gl[type],
      image as TexImageSource,
    );
    counts.uploadedBytes += width * height * count * texelBytes;
  }

  /**
   * Takes a video's picture, at its stored size. Only `texImage2D` into RGBA8 is both quick and right everywhere: into
   * sRGB storage, WebKit decodes it twice, and Chrome on Windows copies it through the CPU.
   */
  writeVideo(video: HTMLVideoElement): void {
    const { gl, state, counts } = this.device;
    state.bindForEditing(this);
    gl.texImage2D(this.target, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, video);
    counts.uploadedBytes += this.bytes;
  }

  /** Fills the texture from the part of a larger image that starts at `x` and `y`. */
  writePart(image: TexImageSource | ArrayBufferView, x: number, y: number, imageWidth: number): void {
    const { gl } = this.device;
    const select = (column: number, row: number, rowLength: number): void => {
      gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, column);
      gl.pixelStorei(gl.UNPACK_SKIP_ROWS, row);
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, rowLength);
    };
    select(x, y, ArrayBuffer.isView(image) ? imageWidth : 0);
    try {
      this.writeImage(image);
    } finally {
      select(0, 0, 0);
    }
  }

  generateMipmaps(): void {
    if (this.levels === 1 || this.blocks) return;
    this.device.state.bindForEditing(this);
    this.device.gl.generateMipmap(this.target);
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteTexture(this.handle);
  }
}

export function createImage(device: Device, descriptor: ImageDescriptor): GpuImage {
  return new ((descriptor.samples ?? 1) > 1 ? MultisampledImage : GpuTexture)(device, descriptor);
}

/** A texture of one texel, from its four bytes. With one layer, it is an array. */
export function solidTexture(device: Device, rgba: readonly number[], layers?: 1): GpuTexture {
  const texture = new GpuTexture(device, { width: 1, height: 1, format: 'rgba8', layers });
  texture.writeImage(new Uint8Array(rgba));
  return texture;
}

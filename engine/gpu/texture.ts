import type { Device } from './device.js';
import { FORMATS, type Format } from './formats.js';
import { GpuObject } from './gpu-object.js';

interface TextureDescriptor {
  readonly width: number;
  readonly height: number;
  readonly format: Format;
  readonly cube?: boolean;
  /** Makes it an array of so many images. */
  readonly layers?: number;
  /** Default 1. */
  readonly levels?: number;
}

/** `'compare'` is the filtered depth test of a shadow sampler. */
type Filtering = 'nearest' | 'linear' | 'compare';
type Wrapping = 'clamp' | 'repeat' | 'mirror';

const TEXTURE_MAX_ANISOTROPY = 0x84fe;
const WANTED_ANISOTROPY = 8;

export function fullMipCount(width: number, height: number): number {
  return 32 - Math.clz32(Math.max(width, height));
}

/** Immutable storage. Row 0 is the top of the image throughout the engine. */
export class GpuTexture extends GpuObject {
  readonly handle: WebGLTexture;
  readonly target: number;
  readonly width: number;
  readonly height: number;
  readonly format: Format;
  readonly levels: number;
  readonly cube: boolean;
  /** 0 unless it is an array. */
  readonly layers: number;
  /** Rises, above that of every other texture, whenever its sampling is set or, after a change, its mipmaps are made. */
  version = 0;
  #filtering: Filtering | null = null;
  #wrapping: Wrapping | readonly Wrapping[] | null = null;

  constructor(
    device: Device,
    { width, height, format, cube = false, layers, levels = 1 }: TextureDescriptor,
  ) {
    const imageBytes = width * height * FORMATS[format].texelBytes;
    super(device, Math.round(imageBytes * (cube ? 6 : (layers ?? 1)) * (levels > 1 ? 4 / 3 : 1)));
    const { gl } = device;
    const internal = gl[FORMATS[format].internal];
    this.handle = gl.createTexture();
    if (layers) this.target = gl.TEXTURE_2D_ARRAY;
    else this.target = cube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
    this.width = width;
    this.height = height;
    this.format = format;
    this.levels = levels;
    this.cube = cube;
    this.layers = layers ?? 0;
    device.state.bindForEditing(this);
    if (layers) gl.texStorage3D(this.target, levels, internal, width, height, layers);
    else gl.texStorage2D(this.target, levels, internal, width, height);
    const filterable = !format.includes('32');
    this.setSampling(filterable ? 'linear' : 'nearest', 'clamp');
  }

  setSampling(filtering: Filtering, wrapping: Wrapping | readonly Wrapping[]): void {
    if (filtering === this.#filtering && wrapping === this.#wrapping) return;
    this.#filtering = filtering;
    this.#wrapping = wrapping;
    this.version = ++this.device.textureVersions;
    const { gl, state, capabilities } = this.device;
    const filter = filtering === 'nearest' ? gl.NEAREST : gl.LINEAR;
    const mipmapped = filtering === 'linear' && this.levels > 1;
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    const [acrossWrap, downWrap] = typeof wrapping === 'string' ? [wrapping, wrapping] : wrapping;
    state.bindForEditing(this);
    gl.texParameteri(this.target, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(this.target, gl.TEXTURE_MIN_FILTER, mipmapped ? gl.LINEAR_MIPMAP_LINEAR : filter);
    gl.texParameteri(this.target, gl.TEXTURE_WRAP_S, wraps[acrossWrap]);
    gl.texParameteri(this.target, gl.TEXTURE_WRAP_T, wraps[downWrap]);
    if (filtering === 'compare') {
      gl.texParameteri(this.target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      gl.texParameteri(this.target, gl.TEXTURE_COMPARE_FUNC, gl.GEQUAL);
    }
    if (capabilities.maxAnisotropy > 1 && this.levels > 1 && !this.cube) {
      const anisotropy = mipmapped ? Math.min(capabilities.maxAnisotropy, WANTED_ANISOTROPY) : 1;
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

  /** Uploads all of the texture, or of one face of a cube. */
  writeImage(image: TexImageSource | ArrayBufferView, face = 0): void {
    const { gl, state, counts } = this.device;
    const { width, height } = this;
    const { layout, type, texelBytes } = FORMATS[this.format];
    const target = this.cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : this.target;
    state.bindForEditing(this);
    gl.texSubImage2D(target, 0, 0, 0, width, height, gl[layout], gl[type], image as TexImageSource);
    counts.uploadedBytes += width * height * texelBytes;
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
    this.version = ++this.device.textureVersions;
    if (this.levels === 1) return;
    this.device.state.bindForEditing(this);
    this.device.gl.generateMipmap(this.target);
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteTexture(this.handle);
  }
}

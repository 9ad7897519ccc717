import { checkInteger, label } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { RenderedImage } from './rendered-image.js';
import { Texture } from './texture.js';

const LARGEST_SIDE = 32768;

/** @category Resources */
export interface FramebufferOptions {
  name?: string;
  /** In pixels. */
  width: number;
  /** In pixels. */
  height: number;
  /** Holds linear light, and skips tone mapping and screen filters. Default `false`. */
  hdr?: boolean;
}

/**
 * An off-screen image for views to draw into. Its contents last until the context is lost, or until its size
 * or `hdr` changes.
 *
 * @example
 * const framebuffer = new Framebuffer({ width: 256, height: 256 });
 * engine.render(new View({ scene, camera, framebuffer }));
 * monitor.material.map = framebuffer.texture;
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Resources
 */
export class Framebuffer extends RenderedImage {
  /** @internal */
  static readonly _kind: string = 'Framebuffer';
  name: string;
  /** The image, for any texture slot. */
  readonly texture: Texture;
  /** @internal */
  readonly _isCube = false;
  /** @internal The cube of which this is a face. */
  _cube: CubeFramebuffer | null = null;
  #width!: number;
  #height!: number;
  #hdr!: boolean;

  constructor(options: FramebufferOptions) {
    const { name = '', width, height, hdr = false, ...rest } = optionsOf(new.target._kind, options);
    super();
    this.name = name;
    rejectUnknownOptions(this, rest);
    this.width = width;
    this.height = height;
    this.hdr = hdr;
    this.texture = new Texture(this, { name, wrap: 'clamp' });
  }

  get width(): number {
    return this._cube?.size ?? this.#width;
  }
  set width(width: number) {
    this.#refuseOnFace('width');
    this.#width = checkInteger(this, 'width', width, 1, LARGEST_SIDE);
  }

  get height(): number {
    return this._cube?.size ?? this.#height;
  }
  set height(height: number) {
    this.#refuseOnFace('height');
    this.#height = checkInteger(this, 'height', height, 1, LARGEST_SIDE);
  }

  get hdr(): boolean {
    return this.#hdr;
  }
  set hdr(hdr: boolean) {
    this.#refuseOnFace('hdr');
    this.#hdr = hdr;
  }

  /** How error messages name it. */
  override toString(): string {
    return label(this, this.name);
  }

  #refuseOnFace(property: string): void {
    if (!this._cube) return;
    const message = `${this}: a cube's face cannot change its ${property}. Set the cube's size instead.`;
    throw new EngineError('READ_ONLY', message);
  }
}

/** @category Resources */
export interface CubeFramebufferOptions {
  name?: string;
  /** The side of each face, in pixels. */
  size: number;
}

/**
 * Six square framebuffers of linear light that form a cube texture. {@link cubeViews} aims a view at each.
 *
 * @example
 * const probe = new CubeFramebuffer({ size: 128 });
 * engine.render(...cubeViews({ scene, framebuffer: probe, position: [0, 2, 0] }));
 * @category Resources
 */
export class CubeFramebuffer extends RenderedImage {
  /** @internal */
  static readonly _kind: string = 'CubeFramebuffer';
  name: string;
  /** +X, -X, +Y, -Y, +Z, -Z. */
  readonly faces: readonly Framebuffer[];
  /** The cube, to be sampled by world direction. */
  readonly texture: Texture;
  readonly hdr = true;
  /** @internal */
  readonly _isCube = true;
  #size!: number;

  constructor(options: CubeFramebufferOptions) {
    const { name = '', size, ...rest } = optionsOf(new.target._kind, options);
    super();
    this.name = name;
    rejectUnknownOptions(this, rest);
    this.size = size;
    const faces = Array.from({ length: 6 }, () => new Framebuffer({ name, width: 1, height: 1, hdr: true }));
    for (const face of faces) face._cube = this;
    this.faces = Object.freeze(faces);
    this.texture = new Texture(this, { name, wrap: 'clamp' });
  }

  get size(): number {
    return this.#size;
  }
  set size(size: number) {
    this.#size = checkInteger(this, 'size', size, 1, LARGEST_SIDE);
  }

  get width(): number {
    return this.#size;
  }

  get height(): number {
    return this.#size;
  }

  /** How error messages name it. */
  override toString(): string {
    return label(this, this.name);
  }
}

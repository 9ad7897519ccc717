import { misuse } from '../core/errors.js';
import type { Rectangle } from '../math/rectangle.js';
import { GpuObject } from './device.js';
import type { GpuImage } from './texture.js';

/** The images that a pass draws into. */
export interface Attachments {
  /** One for each output of the fragment shader. `[null]` is the canvas, whose row 0 is its bottom. */
  readonly color?: readonly (GpuImage | null)[];
  readonly depth?: GpuImage | null;
  /** The layer of an array or the face of a cube, in all of them. Default 0. */
  readonly layer?: number;
  /** The mipmap level. Default 0. */
  readonly level?: number;
}

/** A WebGL framebuffer object. It is made when a pass first needs it, and deleted with any of its images. */
export class FramebufferObject extends GpuObject {
  readonly handle: WebGLFramebuffer;
  readonly area: Rectangle;
  /** The attachments' formats and sample count, as a key. Framebuffers with equal keys can share a pipeline. */
  readonly formats: string;
  readonly colorPoints: readonly number[];
  /** The colour attachments, then the depth attachment. */
  readonly #images: readonly GpuImage[];
  readonly #layer: number;
  readonly #level: number;

  /** `null` for the canvas. */
  static of({ color = [], depth, layer = 0, level = 0 }: Attachments): FramebufferObject | null {
    if (color[0] === null) return null;
    const images = (depth ? [...color, depth] : color) as GpuImage[];
    for (const known of images[0].framebuffers as Set<FramebufferObject>) {
      const isSameSlice = known.#layer === layer && known.#level === level;
      const hasAsMany = known.#images.length === images.length;
      if (isSameSlice && hasAsMany && images.every((image, i) => image === known.#images[i])) return known;
    }
    return new FramebufferObject(images, color.length, layer, level);
  }

  private constructor(images: readonly GpuImage[], colorCount: number, layer: number, level: number) {
    const [{ device, width, height, samples }] = images;
    if (
      images.some((image) => image.width !== width || image.height !== height || image.samples !== samples)
    ) {
      throw misuse('the attachments of a pass differ in size or samples');
    }
    super(device, 0);
    const { gl } = device;
    this.handle = gl.createFramebuffer();
    this.area = { x: 0, y: 0, width: Math.max(width >> level, 1), height: Math.max(height >> level, 1) };
    this.formats = [samples, ...images.map(({ format }) => format)].join();
    this.colorPoints = Array.from({ length: colorCount }, (_, i) => gl.COLOR_ATTACHMENT0 + i);
    this.#images = [...images];
    this.#layer = layer;
    this.#level = level;
    device.state.bindFramebuffer(this.handle);
    images.forEach((image, i) => {
      image.attach(this.colorPoints[i] ?? gl.DEPTH_ATTACHMENT, layer, level);
      image.framebuffers.add(this);
    });
    if (colorCount !== 1) gl.drawBuffers(colorCount ? this.colorPoints : [gl.NONE]);
  }

  protected delete(gl: WebGL2RenderingContext): void {
    for (const image of this.#images) image.framebuffers.delete(this);
    // Deleting the bound framebuffer would bind the canvas without the state cache knowing.
    this.device.state.bindFramebuffer(null);
    gl.deleteFramebuffer(this.handle);
  }
}

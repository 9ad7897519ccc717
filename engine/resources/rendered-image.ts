/**
 * An image that exists only on the GPU, where views draw it: what {@link Framebuffer} and
 * {@link CubeFramebuffer} have in common.
 * @category Resources
 */
export abstract class RenderedImage {
  /** In pixels. */
  abstract readonly width: number;
  /** In pixels. */
  abstract readonly height: number;
  /** Whether it holds linear light rather than displayed values. */
  abstract readonly hdr: boolean;
  /** A type brand: only the engine's own classes can extend this one. */
  declare private readonly madeByTheEngine: never;
  /** @internal */
  abstract readonly _isCube: boolean;
}

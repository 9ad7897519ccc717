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
  /** Only the engine can make one, since it has no pixels but those that an engine draws. */
  declare private readonly madeByTheEngine: never;
  /** @internal */
  abstract readonly _isCube: boolean;
}

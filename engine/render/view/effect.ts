import type { Size } from '../../math/rectangle.js';
import type { Material } from '../../resources/material.js';
import type { CameraState } from '../visibility/camera-state.js';

/**
 * When in a view's frame an effect runs.
 *
 * - `'lighting'`: before the scene is drawn. `color` is half-size and starts white, and its red then multiplies
 *   the ambient and environment light of opaque surfaces.
 * - `'hdr'`: on linear light, before tone mapping.
 * - `'screen'`: on the displayed values after it.
 * @category Effects
 */
export type EffectStage = 'lighting' | 'hdr' | 'screen';

/**
 * A picture on the GPU. It can feed a `sampler2D` uniform, and lasts until the effect's `render` returns.
 * @category Effects
 */
export interface EffectImage {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
}

/**
 * An image that an effect keeps from one frame of a view to the next.
 * @category Effects
 */
export interface EffectHistory {
  /** What the effect left in `current` when the view was last drawn, or else zeros. */
  readonly previous: EffectImage;
  /** To draw into, for the next frame. Its contents are undefined until then. */
  readonly current: EffectImage;
  /** `false` where `previous` is zeros: in the first frame, and after a new size, a lost context or a frame that left it out. */
  readonly isValid: boolean;
}

/**
 * A view's camera as 4 x 4 matrices, column by column, by the conventions of OpenGL and gl-matrix.
 * @category Effects
 */
export interface ViewMatrices {
  /** From the world to the camera's space, where x is right, y is up and the camera looks along -z. */
  readonly view: Float64Array;
  /** From the camera's space to the world. */
  readonly inverseView: Float64Array;
  /** From the camera's space to clip space, where x, y and z run from -w to w. */
  readonly projection: Float64Array;
}

/** @category Effects */
export interface DrawMeshesOptions {
  /** A 32-bit mask. Default all. */
  layers?: number;
  /** Overrides the meshes' own materials. */
  material?: Material | null;
  target?: EffectImage;
}

/**
 * What an effect draws with.
 * @category Effects
 */
export interface EffectContext {
  /** The view's picture so far. */
  readonly color: EffectImage;
  /** In red, metres along the view's axis to the nearest opaque surface. Reading it costs a pass over the meshes. */
  readonly depth: EffectImage;
  /**
   * That surface's unit world normal, or zero where there is none, and in alpha its roughness. Reading it
   * costs a pass too.
   */
  readonly normal: EffectImage;
  /** A spare HDR image, `scale` times the view's width and height, with undefined contents. */
  target(scale?: number): EffectImage;
  /**
   * A pair of HDR images, `scale` times the view's size, that last into the view's next frame. Each call in
   * one `render` gives another pair.
   */
  history(scale?: number): EffectHistory;
  /** The view's camera in this frame. */
  readonly matrices: ViewMatrices;
  /** The view's camera when it was last drawn. In its first frame these equal `matrices`. */
  readonly previousMatrices: ViewMatrices;
  /**
   * Runs `vec4 pixel(vec2 uv)` of `source` for each pixel of `target`. Its `screen(uv)` reads `color`.
   * With no `target`, the result becomes the new `color`.
   */
  fullscreen(source: string, uniforms?: object | null, target?: EffectImage): void;
  /**
   * Draws meshes that the view has selected, in linear light, depth-tested only against each other. A
   * `target` is cleared to zeros first. With none, they are drawn over `color`.
   */
  drawMeshes(options?: DrawMeshesOptions): void;
}

/**
 * An entry of `view.effects`.
 * @category Effects
 */
export interface Effect {
  readonly stage: EffectStage;
  /** `false` skips the effect, though `prepare` still compiles it. */
  readonly enabled?: boolean;
  /** Called for each view that has the effect, in every frame, while the frame is planned. What it asks for is drawn afterwards. */
  render(context: EffectContext): void;
  /** @internal Whether a feature does its work, in place of `render`. */
  readonly _isOfFeature?: boolean;
  /** @internal The camera that a view's frame is drawn from, a part of a pixel off its own. */
  _jitter?(camera: CameraState, size: Size, frame: number): CameraState;
  /** @internal Whether `render` is one draw into `color`, and no more. */
  readonly _isOneDraw?: boolean;
  /** @internal Whether it addresses its images by pixel and never by `uv`, and so can work in a part of them. */
  readonly _worksByPixel?: boolean;
}

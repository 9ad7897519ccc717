import type { Material } from '../../resources/material.js';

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

/** @category Effects */
export interface DrawMeshesOptions {
  /** A 32-bit mask. Default all. */
  layers?: number;
  /** In place of the meshes' own. */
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
  /** That surface's unit world normal, or zero where there is none, and in alpha its roughness. It costs one too. */
  readonly normal: EffectImage;
  /** A spare HDR image, `scale` times the view's width and height, with undefined contents. */
  target(scale?: number): EffectImage;
  /**
   * Runs `vec4 pixel(vec2 uv)` of `source` for each pixel of `target`. Its `screen(uv)` reads `color`.
   * With no `target`, the result becomes the new `color`.
   */
  fullscreen(source: string, uniforms?: object | null, target?: EffectImage): void;
  /**
   * Draws meshes that the view has selected, in linear light, hidden only by each other. A `target` is cleared to
   * zeros first. With none, they are drawn over `color`.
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
  /** Called for each view that has the effect, in every frame. */
  render(context: EffectContext): void;
  /** @internal Whether `render` is one draw into `color`, and no more. */
  readonly _isOneDraw?: boolean;
}

import unlitOutput from '../../../shaders/transparency/unlit-output.glsl';
import { checkNumber } from '../../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../../core/color.js';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import { BLEND_OVER } from '../../gpu/state-cache.js';
import { Node, type NodeOptions } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { addChunks } from '../../shader/chunks.js';
import type { NodeDraw } from './blending-node.js';
import type { QuadRun } from './quad-list.js';
import type { QuadPass, QuadProgram } from './quad-program.js';

addChunks({ 'transparency/unlit-output.glsl': unlitOutput });

const ANY_ALPHA = { scAlphaRange: [0.002, 2] };

/** @category Text, lines and decals */
export interface UnlitNodeOptions extends NodeOptions {
  /** Unlit, and brighter than white if it exceeds 1. Default white. */
  color?: ColorInput;
  /** From 0 to 1. Default 1. */
  opacity?: number;
  /** `false` shows it through what is in front. Default `true`. */
  depthTest?: boolean;
  /** `false` leaves it out of the fog. Default `true`. */
  fog?: boolean;
  /** Among things that blend, a lower one is drawn first, and equal ones go by depth. Default 0. */
  renderOrder?: number;
}

/**
 * What {@link Text} and {@link Line} share. They take no light, cast no shadow, and queries do not see them.
 * @category Text, lines and decals
 */
export abstract class UnlitNode extends Node {
  /** @internal */
  static override readonly _kind: string = 'UnlitNode';
  /** @internal */
  override readonly _followsLod = true;
  depthTest: boolean;
  fog: boolean;
  #color = WHITE;
  #opacity = 1;
  #renderOrder = 0;

  constructor({
    color = WHITE,
    opacity = 1,
    depthTest = true,
    fog = true,
    renderOrder = 0,
    ...rest
  }: UnlitNodeOptions) {
    super(rest);
    this.color = color;
    this.opacity = opacity;
    this.depthTest = depthTest;
    this.fog = fog;
    this.renderOrder = renderOrder;
  }

  get color(): Color {
    return this.#color;
  }
  set color(color: ColorInput) {
    this.#color = toColor(this, 'color', color);
  }

  get opacity(): number {
    return this.#opacity;
  }
  set opacity(opacity: number) {
    this.#opacity = checkNumber(this, 'opacity', opacity, 0, 1);
  }

  get renderOrder(): number {
    return this.#renderOrder;
  }
  set renderOrder(renderOrder: number) {
    this.#renderOrder = checkNumber(this, 'renderOrder', renderOrder);
    if (this._store) this._store.hasRenderOrders ||= renderOrder !== 0;
  }

  /** @internal */
  get _isSheet(): boolean {
    return this.depthTest;
  }

  /** @internal */
  _options(): UnlitNodeOptions {
    const { color, opacity, depthTest, fog, renderOrder } = this;
    return { color, opacity, depthTest, fog, renderOrder };
  }

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.hasRenderOrders ||= this.#renderOrder !== 0;
  }
}

/** The draw of a run of such nodes, which all have one `depthTest`. */
export function drawOf(
  program: QuadProgram,
  run: QuadRun,
  { depthTest }: UnlitNode,
  bindings: Bindings,
  counters: { triangles: number },
): NodeDraw {
  const drawFor = (purpose: QuadPass, pass: RenderPass, slab?: Bindings): void => {
    pass.setBindings(BindGroup.Draws, { ...bindings, ...slab });
    program.draw(pass, purpose, run, ANY_ALPHA, depthTest ? undefined : BLEND_OVER);
  };
  return {
    draw(pass, slab): void {
      drawFor(slab ? 'SC_SLAB' : 'SC_WHOLE', pass, slab);
      counters.triangles += 2 * run.quads;
    },
    peel: (pass) => drawFor('SC_PEEL', pass),
  };
}

import { checkChoice, checkNumber } from '../../core/checks.js';
import { WHITE, type Color, type ColorInput } from '../../core/color.js';
import { Affine } from '../../math/transform.enums.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import { Node, type NodeOptions } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { NodeClock } from './node-clock.js';
import { colorStops, numberStops, type OverLife } from './over-life.js';

const BLENDS = ['additive', 'alpha'] as const;

/** @category Particles */
export interface FadingNodeOptions extends NodeOptions {
  /** Unlit, and brighter than white if it exceeds 1. A list of numbers is one colour. Default white. */
  color?: OverLife<ColorInput>;
  /** From 0 to 1. Default `[1, 0]`, which fades out. */
  opacity?: OverLife<number>;
  /** `'additive'`, the default, adds light as fire does. `'alpha'` covers as smoke does. */
  blend?: 'additive' | 'alpha';
  /** Among things that blend, a lower one is drawn first, and equal ones go by depth. Default 0. */
  renderOrder?: number;
}

/**
 * What {@link ParticleEmitter} and {@link Trail} share: both leave behind something that fades with age.
 * @category Particles
 */
export abstract class FadingNode extends Node {
  /** @internal */
  static override readonly _kind: string = 'FadingNode';
  /** @internal */
  readonly _clock = new NodeClock();
  readonly #pose = new Float64Array(Affine.Size);
  #color: readonly Color[] = [];
  #opacity: readonly number[] = [];
  #blend: 'additive' | 'alpha' = 'additive';
  #renderOrder = 0;

  constructor({
    color = WHITE,
    opacity = [1, 0],
    blend = 'additive',
    renderOrder = 0,
    ...rest
  }: FadingNodeOptions) {
    super(rest);
    this.color = color;
    this.opacity = opacity;
    this.blend = blend;
    this.renderOrder = renderOrder;
  }

  get color(): readonly Color[] {
    return this.#color;
  }
  set color(color: OverLife<ColorInput>) {
    this.#color = colorStops(this, 'color', color);
  }

  get opacity(): readonly number[] {
    return this.#opacity;
  }
  set opacity(opacity: OverLife<number>) {
    this.#opacity = numberStops(this, 'opacity', opacity, 1);
  }

  get blend(): 'additive' | 'alpha' {
    return this.#blend;
  }
  set blend(blend: 'additive' | 'alpha') {
    this.#blend = checkChoice(this, 'blend', blend, BLENDS);
  }

  get renderOrder(): number {
    return this.#renderOrder;
  }
  set renderOrder(renderOrder: number) {
    this.#renderOrder = checkNumber(this, 'renderOrder', renderOrder);
    if (this._store) this._store.hasRenderOrders ||= renderOrder !== 0;
  }

  /** Clears its particles or trail, and its last position, so that a teleport leaves no streak. */
  reset(): this {
    this._forget();
    return this;
  }

  /** @internal */
  override get _blends(): boolean {
    return true;
  }

  /**
   * @internal Ticks its clock, and returns whether to simulate this frame. A hidden node is reset, since a
   * pooled one reappears elsewhere.
   */
  _tick(frame: FrameInfo): boolean {
    if (!this._clock.tick(frame)) return false;
    const isHidden = (this._store!.flags[this._slot] & Flag.Hidden) !== 0;
    if (isHidden) this._rest();
    return !isHidden;
  }

  /** @internal */
  _rest(): void {
    this._forget();
  }

  /** @internal */
  abstract _forget(): void;

  /** @internal Its world transform now. It must be in a scene. */
  _pose(): Float64Array {
    const store = this._store!;
    store.resolve(this._slot);
    for (let i = 0; i < Affine.Size; i++) this.#pose[i] = store.world[Affine.Size * this._slot + i];
    return this.#pose;
  }

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.hasRenderOrders ||= this.#renderOrder !== 0;
  }

  /** @internal */
  override _leave(store: SceneStore): void {
    this._rest();
    super._leave(store);
  }
}

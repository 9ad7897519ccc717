import { checkPositive } from '../../core/checks.js';
import { optionsOf } from '../../core/options.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import { registerFeature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { FadingNode, type FadingNodeOptions } from './fading-node.js';
import { largest, numberStops, type OverLife } from './over-life.js';
import { scaleOf } from './point-bounds.js';
import { TrailPath } from './trail-path.js';
import { Trails, TRAILS } from './trails.js';

registerFeature(Trails);

/** @category Particles */
export interface TrailOptions extends FadingNodeOptions {
  /** How many seconds of the node's path it shows. Default 1. */
  lifetime?: number;
  /** In metres, from head to tail, times the node's scale. Default 0.2. */
  width?: OverLife<number>;
}

/**
 * A ribbon with soft sides along the path that the node has taken, which always faces the camera. It follows
 * the engine's clock by itself. Every one of the {@link TrailOptions} is also a writable property.
 *
 * @example
 * ship.add(new Trail({ position: [3, 0, 1], color: '#18c8ff', width: [0.3, 0], lifetime: 0.8 }));
 * @category Particles
 */
export class Trail extends FadingNode {
  /** @internal */
  static override readonly _kind: string = 'Trail';
  /** @internal */
  readonly _path = new TrailPath();
  /** @internal */
  readonly _isSheet = true;
  #lifetime = 1;
  #width: readonly number[] = [];

  constructor(options: TrailOptions = {}) {
    const { lifetime = 1, width = 0.2, ...rest } = optionsOf(new.target._kind, options);
    super(rest);
    this.lifetime = lifetime;
    this.width = width;
  }

  get lifetime(): number {
    return this.#lifetime;
  }
  set lifetime(lifetime: number) {
    this.#lifetime = checkPositive(this, 'lifetime', lifetime);
  }

  get width(): readonly number[] {
    return this.#width;
  }
  set width(width: OverLife<number>) {
    this.#width = numberStops(this, 'width', width);
  }

  protected override copy(): Node {
    const { color, opacity, blend, renderOrder, lifetime, width } = this;
    return new Trail({ color, opacity, blend, renderOrder, lifetime, width });
  }

  /** @internal */
  _forget(): void {
    this._path.count = 0;
  }

  /** @internal */
  _advance(frame: FrameInfo): void {
    if (this._tick(frame)) this._path.record(this._pose(), this._clock.now, this.#lifetime);
  }

  /** @internal */
  override _writeSphere(out: Float64Array, at: number): void {
    const pose = this._pose();
    this._path.writeSphere(pose, out, at);
    out[at + 3] += (largest(this.#width) * scaleOf(pose)) / 2;
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return TRAILS;
  }

  /** @internal */
  get _drawKey(): object {
    return TRAILS;
  }

  /** @internal */
  _planDraw(view: ViewPlan, trails: readonly Trail[]): NodeDraw | null {
    return view.services.feature(Trails).planDraw(view, trails);
  }
}

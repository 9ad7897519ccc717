import * as vec3 from 'gl-matrix/esm/vec3.js';
import { checkNumber, checkPositive, frozenVector, invalid } from '../../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../../core/color.js';
import { optionsOf } from '../../core/options.js';
import { Affine } from '../../math/transform.enums.js';
import { ORDER, registerFeature } from '../../render/view/feature.js';
import type { GroupKey } from '../../scene/node-group.js';
import { Node, type NodeOptions } from '../../scene/node.js';
import { visibleRange } from '../lighting/light.js';
import { BILLBOARD_LIGHTS, Billboards } from './billboards.js';
import { Grounds, type GroundQuery } from './grounds.js';

// It needs the air, and draws before what blends.
registerFeature(Billboards, ORDER.normal + 2);

/**
 * A plane in world space.
 * @category Lights
 */
export interface Plane {
  readonly point: ArrayLike<number>;
  readonly normal: ArrayLike<number>;
}

/** @category Lights */
export interface BillboardLightOptions extends NodeOptions {
  /** Default white. */
  color?: ColorInput;
  /** In candela, as for a point light. Default 1. */
  intensity?: number;
  /** The size of the lamp itself, in metres, which softens its reflection. Default 0.1. */
  radius?: number;
  /** As for a point light. */
  range?: number;
  /**
   * The plane that it is reflected in. By default, that of the reflective ground along its -Y, ignoring any
   * narrow support such as a pole.
   */
  plane?: Plane | null;
}

/**
 * A lamp that exists only as its reflection in shiny ground. It looks like the highlight of a point light,
 * and all those in a view take one draw. Every one of the {@link BillboardLightOptions} is also a writable
 * property.
 *
 * @example
 * pole.add(new BillboardLight({ position: [0, 6, 0], color: '#ffb45e', intensity: 120 }));
 * @category Lights
 */
export class BillboardLight extends Node {
  /** @internal */
  static override readonly _kind: string = 'BillboardLight';
  /** @internal */
  readonly _grounds = new Grounds();
  #color = WHITE;
  #intensity = 0;
  #radius = 0;
  #range: number | undefined;
  #plane: Plane | null = null;

  constructor(options: BillboardLightOptions = {}) {
    const {
      color = WHITE,
      intensity = 1,
      radius = 0.1,
      range,
      plane = null,
      ...rest
    } = optionsOf(new.target._kind, options);
    super(rest);
    this.color = color;
    this.intensity = intensity;
    this.radius = radius;
    this.range = range;
    this.plane = plane;
  }

  get color(): Color {
    return this.#color;
  }
  set color(color: ColorInput) {
    this.#color = toColor(this, 'color', color);
  }

  get intensity(): number {
    return this.#intensity;
  }
  set intensity(intensity: number) {
    this.#intensity = checkNumber(this, 'intensity', intensity, 0);
  }

  get radius(): number {
    return this.#radius;
  }
  set radius(radius: number) {
    this.#radius = checkNumber(this, 'radius', radius, 0);
  }

  /** In metres. Assign `undefined` to let it follow the intensity again. */
  get range(): number {
    return this.#rangeAt(1);
  }
  set range(range: number | undefined) {
    this.#range = range === undefined ? range : checkPositive(this, 'range', range);
  }

  /** `null` while the plane is found automatically. */
  get plane(): Plane | null {
    return this.#plane;
  }
  set plane(plane: Plane | null) {
    const normal = plane && frozenVector(this, 'plane.normal', plane.normal, 3);
    if (normal && !normal.some(Boolean)) throw invalid(this, 'plane.normal', 'longer than zero', normal);
    this.#plane = normal
      ? Object.freeze({ point: frozenVector(this, 'plane.point', plane!.point, 3), normal })
      : null;
  }

  protected override copy(): Node {
    const { color, intensity, radius, plane } = this;
    return new BillboardLight({ color, intensity, radius, plane, range: this.#range });
  }

  /** @internal */
  override _writeSphere(out: Float64Array, at: number, exposure: number): void {
    const from = Affine.Size * this._slot + Affine.Translation;
    for (let axis = 0; axis < 3; axis++) out[at + axis] = this._store!.world[from + axis];
    out[at + 3] = this.#rangeAt(exposure);
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return BILLBOARD_LIGHTS;
  }

  /** @internal Fills `query` with the lamp's position, down direction, range and plane. */
  _writeQuery(query: GroundQuery, exposure = 1): void {
    const { world } = this._store!;
    const { position, down } = query;
    const at = Affine.Size * this._slot;
    this.getWorldPosition(position);
    vec3.normalize(down, vec3.set(down, -world[at + 3], -world[at + 4], -world[at + 5]));
    if (vec3.squaredLength(down) === 0) down[1] = -1;
    query.range = this.#rangeAt(exposure);
    query.plane = this.#plane;
  }

  #rangeAt(exposure: number): number {
    return this.#range ?? visibleRange(exposure * this.#intensity * Math.max(...this.color));
  }
}

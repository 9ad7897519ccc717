import * as vec3 from 'gl-matrix/esm/vec3.js';
import { checkNumber, checkPositive, invalid } from '../../core/checks.js';
import { optionsOf } from '../../core/options.js';
import { Affine } from '../../math/transform.enums.js';
import { registerFeature } from '../../render/view/feature.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import { directionOf, Light, setDirection, visibleRange, type LightOptions } from '../lighting/light.js';
import { Lamps, LAMPS } from './lamps.js';

/** @category Lights */
export interface LampOptions extends LightOptions {
  /** Where the light has faded to nothing, in metres. By default, where it no longer shows on white. */
  range?: number;
}

registerFeature(Lamps);

const NO_CONE = [0, 1];

/**
 * What point and spot lights share: intensity in candela, and glTF's falloff with the square of the distance.
 * A scene may have thousands, and their number never changes a program. A shorter `range` makes each cheaper.
 * @category Lights
 */
export abstract class Lamp extends Light {
  /** @internal */
  static override readonly _kind: string = 'Lamp';
  #range: number | undefined;

  constructor(options: LampOptions = {}) {
    const { range, intensity = 1, ...rest } = optionsOf(new.target._kind, options);
    super({ intensity, ...rest });
    this.range = range;
  }

  /** In metres, whatever the node's scale. Assign `undefined` to derive it from the intensity again. */
  get range(): number {
    return this._rangeAt(1);
  }
  set range(range: number | undefined) {
    this.#range = range === undefined || range === Infinity ? undefined : checkPositive(this, 'range', range);
  }

  /** @internal Its range in a view. A derived one ends where the light no longer shows at the view's exposure. */
  _rangeAt(exposure: number): number {
    return this.#range ?? visibleRange(this._peak * exposure);
  }

  /** @internal The scale and offset that turn the cosine from its axis into the root of its share of light. */
  get _coneFalloff(): readonly number[] {
    const cone = this._cone;
    if (!cone) return NO_CONE;
    const rim = Math.cos(cone.angle);
    const scale = 1 / Math.max(Math.cos(cone.innerAngle) - rim, Math.min(1 - rim, 0.001));
    return [scale, -rim * scale];
  }

  /** @internal A large mesh is taken to be about its radius away. */
  _illuminanceAt(spheres: Float64Array, at: number): number {
    const { world } = this._store!;
    const from = Affine.Size * this._slot + Affine.Translation;
    let distance2 = 0;
    for (let axis = 0; axis < 3; axis++) distance2 += (world[from + axis] - spheres[at + axis]) ** 2;
    distance2 = Math.max(distance2, spheres[at + 3] ** 2, 1e-6);
    return distance2 < (this.#range ?? Infinity) ** 2 ? this._peak / distance2 : 0;
  }

  /** @internal Writes a world sphere around all that it lights. Its scene must be refreshed. */
  override _writeSphere(out: Float64Array, at: number, exposure: number): void {
    const from = Affine.Size * this._slot + Affine.Translation;
    for (let axis = 0; axis < 3; axis++) out[at + axis] = this._store!.world[from + axis];
    out[at + 3] = this._rangeAt(exposure);
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return LAMPS;
  }

  /** @internal The cone that it shines in, or `null` if it shines all around. */
  get _cone(): { readonly angle: number; readonly innerAngle: number } | null {
    return null;
  }

  /** @internal */
  _options(): LampOptions {
    return { color: this.color, intensity: this.intensity, shadows: this.shadows, range: this.#range };
  }
}

/**
 * A lamp that shines all around. A white matte surface d metres from one of intensity π d² shows 1.
 *
 * @example
 * scene.add(new PointLight({ position: [0, 3, 0], color: '#ffd9a0', intensity: 30, shadows: true }));
 * @see {@link LampOptions} for the meaning and default of each option.
 * @category Lights
 */
export class PointLight extends Lamp {
  /** @internal */
  static override readonly _kind: string = 'PointLight';
  protected override copy(): Node {
    return new PointLight(this._options());
  }
}

/** @category Lights */
export interface SpotLightOptions extends LampOptions {
  /** The way that the light travels. It sets the node's rotation. Default -Z. */
  direction?: ArrayLike<number>;
  /** From the axis to the cone's rim, in radians, up to π/2. Default π/4. */
  angle?: number;
  /** Within this angle the light is full, and from there it fades to the rim. Default 0. */
  innerAngle?: number;
}

const forward = /* @__PURE__ */ new Float64Array(3);

/**
 * A lamp that shines in a cone along its -Z.
 *
 * @example
 * car.add(new SpotLight({ position: [0, 0.6, -2], intensity: 400, angle: 0.5, shadows: true }));
 * @see {@link SpotLightOptions} for the meaning and default of each option.
 * @category Lights
 */
export class SpotLight extends Lamp {
  /** @internal */
  static override readonly _kind: string = 'SpotLight';
  #angle = 0;
  #innerAngle = 0;

  constructor(options: SpotLightOptions = {}) {
    const { direction, angle = Math.PI / 4, innerAngle = 0, ...rest } = optionsOf(new.target._kind, options);
    super(rest);
    if (direction !== undefined) this.direction = direction;
    this.angle = angle;
    this.innerAngle = innerAngle;
  }

  /** The way that the light travels, within its parent: the node's -Z. */
  get direction(): readonly number[] {
    return directionOf(this);
  }
  set direction(direction: ArrayLike<number>) {
    setDirection(this, direction);
  }

  get angle(): number {
    return this.#angle;
  }
  set angle(angle: number) {
    // Files often hold π/2 rounded up.
    if (!(angle > 0 && angle < Math.PI / 2 + 1e-4))
      throw invalid(this, 'angle', 'in radians, from 0 to π/2', angle);
    this.#angle = angle;
  }

  get innerAngle(): number {
    return this.#innerAngle;
  }
  set innerAngle(innerAngle: number) {
    this.#innerAngle = checkNumber(this, 'innerAngle', innerAngle, 0, Math.PI / 2);
  }

  protected override copy(): Node {
    return new SpotLight({ ...this._options(), angle: this.#angle, innerAngle: this.#innerAngle });
  }

  /** @internal It is 0 for a sphere that lies wholly outside the cone. */
  override _illuminanceAt(spheres: Float64Array, at: number): number {
    const toSphere = vec3.subtract([0, 0, 0], spheres.subarray(at), this.getWorldPosition());
    const sine = spheres[at + 3] / vec3.length(toSphere);
    const isOutside =
      sine < 1 && vec3.angle(toSphere, this._worldForward(forward)) > this.#angle + Math.asin(sine);
    return isOutside ? 0 : super._illuminanceAt(spheres, at);
  }

  /** @internal */
  override get _cone(): this {
    return this;
  }

  /**
   * @internal The smallest sphere around the cone. It passes through the tip of a narrow cone, and is centred
   * on the base of a wide one.
   */
  override _writeSphere(out: Float64Array, at: number, exposure: number): void {
    super._writeSphere(out, at, exposure);
    const cosine = Math.cos(this.#angle);
    const isNarrow = this.#angle < Math.PI / 4;
    const ahead = out[at + 3] * (isNarrow ? 0.5 / cosine : cosine);
    this._worldForward(forward);
    for (let axis = 0; axis < 3; axis++) out[at + axis] += ahead * forward[axis];
    out[at + 3] = isNarrow ? ahead : out[at + 3] * Math.sin(this.#angle);
  }
}

import { checkNumber, frozenVector, invalid } from '../core/checks.js';
import { rejectUnknownOptions } from '../core/options.js';

/** @category Tools */
export interface OrbitControlsOptions {
  /** The point to circle, in the space of the camera's parent, or of the world if it has none. Default the origin. */
  target?: ArrayLike<number>;
  /** The time constant, in seconds: the camera covers 63% of the remaining way in this time. 0 is at once. Default 0.08. */
  damping?: number;
  /** Radians a second about +Y, while no pointer is held down. Default 0. */
  autoRotate?: number;
  /** The least and greatest distance from the target, in metres. Default `[0, Infinity]`. */
  distanceLimits?: ArrayLike<number>;
  /** The least and greatest `height` of an orthographic camera, in metres. Default `[0, Infinity]`. */
  heightLimits?: ArrayLike<number>;
  /** The lowest and highest angle above the target, in radians. Default `[-π/2, π/2]`. */
  elevationLimits?: ArrayLike<number>;
  /** The range of the angle about +Y, in radians from +Z towards +X. Default `[-Infinity, Infinity]`. */
  azimuthLimits?: ArrayLike<number>;
  /** `false` ignores all input. Default `true`. */
  enabled?: boolean;
  /** Default `true`. */
  canRotate?: boolean;
  /** Default `true`. */
  canPan?: boolean;
  /** `false` also leaves the wheel to scroll the page. Default `true`. */
  canZoom?: boolean;
}

const OWNER = 'OrbitControls';
const QUARTER_TURN = Math.PI / 2;

/**
 * The {@link OrbitControlsOptions}, as writable properties of {@link OrbitControls}.
 * @category Tools
 */
export abstract class OrbitSettings {
  enabled: boolean;
  canRotate: boolean;
  canPan: boolean;
  canZoom: boolean;
  /** @internal */
  readonly _target = new Float64Array(3);
  #damping = 0;
  #autoRotate = 0;
  #distanceLimits!: readonly number[];
  #heightLimits!: readonly number[];
  #elevationLimits!: readonly number[];
  #azimuthLimits!: readonly number[];

  constructor({
    target = [0, 0, 0],
    damping = 0.08,
    autoRotate = 0,
    distanceLimits = [0, Infinity],
    heightLimits = [0, Infinity],
    elevationLimits = [-QUARTER_TURN, QUARTER_TURN],
    azimuthLimits = [-Infinity, Infinity],
    enabled = true,
    canRotate = true,
    canPan = true,
    canZoom = true,
    ...rest
  }: OrbitControlsOptions) {
    rejectUnknownOptions(OWNER, rest);
    this.target = target;
    this.damping = damping;
    this.autoRotate = autoRotate;
    this.distanceLimits = distanceLimits;
    this.heightLimits = heightLimits;
    this.elevationLimits = elevationLimits;
    this.azimuthLimits = azimuthLimits;
    this.enabled = enabled;
    this.canRotate = canRotate;
    this.canPan = canPan;
    this.canZoom = canZoom;
  }

  /** A frozen copy. Assigning it turns the camera to the new point, from where it is. */
  get target(): readonly number[] {
    return Object.freeze([...this._target]);
  }
  set target(target: ArrayLike<number>) {
    this._target.set(frozenVector(OWNER, 'target', target, 3));
  }

  get damping(): number {
    return this.#damping;
  }
  set damping(seconds: number) {
    this.#damping = checkNumber(OWNER, 'damping', seconds, 0);
  }

  get autoRotate(): number {
    return this.#autoRotate;
  }
  set autoRotate(radiansPerSecond: number) {
    this.#autoRotate = checkNumber(OWNER, 'autoRotate', radiansPerSecond);
  }

  get distanceLimits(): readonly number[] {
    return this.#distanceLimits;
  }
  set distanceLimits(limits: ArrayLike<number>) {
    this.#distanceLimits = checkLimits('distanceLimits', limits, 0, Infinity, 'from 0 up');
  }

  get heightLimits(): readonly number[] {
    return this.#heightLimits;
  }
  set heightLimits(limits: ArrayLike<number>) {
    this.#heightLimits = checkLimits('heightLimits', limits, 0, Infinity, 'from 0 up');
  }

  get elevationLimits(): readonly number[] {
    return this.#elevationLimits;
  }
  set elevationLimits(limits: ArrayLike<number>) {
    const range = 'in radians from -π/2 to π/2';
    this.#elevationLimits = checkLimits('elevationLimits', limits, -QUARTER_TURN, QUARTER_TURN, range);
  }

  get azimuthLimits(): readonly number[] {
    return this.#azimuthLimits;
  }
  set azimuthLimits(limits: ArrayLike<number>) {
    this.#azimuthLimits = checkLimits('azimuthLimits', limits, -Infinity, Infinity, 'in radians');
  }
}

function checkLimits(
  property: string,
  limits: ArrayLike<number>,
  min: number,
  max: number,
  range: string,
): readonly number[] {
  if (limits?.length === 2 && min <= limits[0] && limits[0] <= limits[1] && limits[1] <= max) {
    return Object.freeze([limits[0], limits[1]]);
  }
  throw invalid(OWNER, property, `[least, greatest], ${range}`, limits);
}

import { checkNumber, checkPositive, invalid } from '../core/checks.js';
import { optionsOf } from '../core/options.js';
import { Node, type NodeOptions } from './node.js';

/**
 * A point of view, looking along its -Z. It need not be in the scene, and its scale has no effect.
 * The view gives the aspect ratio, so one camera can serve many views.
 * @category Cameras
 */
export abstract class Camera extends Node {
  /** @internal */
  static override readonly _kind: string = 'Camera';
  /** The distance to the near clipping plane, in metres. */
  abstract near: number;
  /** The distance to the far clipping plane, in metres. */
  abstract far: number;
}

/** @category Cameras */
export interface PerspectiveCameraOptions extends NodeOptions {
  /** The vertical field of view, in radians. Default π/3. */
  fov?: number;
  /** In metres. Default 0.1. */
  near?: number;
  /** In metres. Default `Infinity`: depth is reversed, so it costs no precision. */
  far?: number;
}

/**
 * A camera in which distant things look smaller. The view supplies its aspect ratio.
 *
 * @example
 * const camera = new PerspectiveCamera({ position: [0, 2, 6] }).lookAt([0, 0, 0]);
 * @see {@link PerspectiveCameraOptions} for the meaning and default of each option.
 * @category Cameras
 */
export class PerspectiveCamera extends Camera {
  /** @internal */
  static override readonly _kind: string = 'PerspectiveCamera';
  #fov!: number;
  #near!: number;
  #far!: number;

  constructor(options: PerspectiveCameraOptions = {}) {
    const { fov = Math.PI / 3, near = 0.1, far = Infinity, ...rest } = optionsOf(new.target._kind, options);
    super(rest);
    this.fov = fov;
    this.near = near;
    this.far = far;
  }

  /** The vertical field of view, in radians. */
  get fov(): number {
    return this.#fov;
  }
  set fov(fov: number) {
    if (!(fov > 0 && fov < Math.PI)) {
      throw invalid(this, 'fov', 'in radians, between 0 and π (multiply degrees by Math.PI / 180)', fov);
    }
    this.#fov = fov;
  }

  get near(): number {
    return this.#near;
  }
  set near(near: number) {
    this.#near = checkPositive(this, 'near', near);
  }

  get far(): number {
    return this.#far;
  }
  set far(far: number) {
    this.#far = far === Infinity ? far : checkPositive(this, 'far', far);
  }

  protected override copy(): Node {
    return new PerspectiveCamera({ fov: this.fov, near: this.near, far: this.far });
  }
}

/** @category Cameras */
export interface OrthographicCameraOptions extends NodeOptions {
  /** How much the view shows from top to bottom, in metres. Default 2. */
  height?: number;
  /** In metres, and may be negative. Default 0. */
  near?: number;
  /** In metres. Default 10,000. */
  far?: number;
}

/**
 * A camera with no perspective.
 *
 * @example
 * const map = new OrthographicCamera({ height: 200, position: [0, 100, 0] }).lookAt([0, 0, 0]);
 * @see {@link OrthographicCameraOptions} for the meaning and default of each option.
 * @category Cameras
 */
export class OrthographicCamera extends Camera {
  /** @internal */
  static override readonly _kind: string = 'OrthographicCamera';
  #height!: number;
  #near!: number;
  #far!: number;

  constructor(options: OrthographicCameraOptions = {}) {
    const { height = 2, near = 0, far = 10_000, ...rest } = optionsOf(new.target._kind, options);
    super(rest);
    this.height = height;
    this.near = near;
    this.far = far;
  }

  /** How much the view shows from top to bottom, in metres. */
  get height(): number {
    return this.#height;
  }
  set height(height: number) {
    this.#height = checkPositive(this, 'height', height);
  }

  get near(): number {
    return this.#near;
  }
  set near(near: number) {
    this.#near = checkNumber(this, 'near', near);
  }

  get far(): number {
    return this.#far;
  }
  set far(far: number) {
    this.#far = checkNumber(this, 'far', far);
  }

  protected override copy(): Node {
    return new OrthographicCamera({ height: this.height, near: this.near, far: this.far });
  }
}

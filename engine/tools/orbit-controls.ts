import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { checkInstance, checkNumber, invalid } from '../core/checks.js';
import { Camera, OrthographicCamera, type PerspectiveCamera } from '../scene/camera.js';
import { Node } from '../scene/node.js';
import { fitCamera, metresPerUnit } from './orbit-fit.js';
import { OrbitInput } from './orbit-input.js';
import { OrbitSettings, type OrbitControlsOptions } from './orbit-settings.js';

const TURN = 2 * Math.PI;
/** A damped move is finished in one step once less than this remains, in radians or shares of the view's height. */
const SETTLED = 1e-5;
/** Zooming stops at these distances and heights, in metres, so that it can always be undone. */
const ZOOM_RANGE = [1e-9, 1e15];

const vector = /* @__PURE__ */ new Float64Array(3);
const rotation = /* @__PURE__ */ new Float64Array(4);

/**
 * Lets the user circle a camera around a target, with +Y up.
 *
 * | | Mouse | Touch | Keys, while the element has the focus |
 * |---|---|---|---|
 * | Rotate | Drag | One finger | Arrows |
 * | Pan | Right, middle or Shift drag | Two fingers | Shift and arrows |
 * | Zoom | Wheel | Pinch | + and - |
 *
 * The game may move the camera too, and the orbit goes on from there. Under a moving parent, such as a ship,
 * the orbit moves along. Every one of the {@link OrbitControlsOptions} is also a writable property.
 *
 * @example
 * const controls = new OrbitControls(camera, canvas).frame(model);
 * engine.run(({ delta }) => {
 *   controls.update(delta);
 *   engine.render(view);
 * });
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Tools
 */
export class OrbitControls extends OrbitSettings {
  readonly camera: Camera;
  readonly element: HTMLElement;
  readonly #input: OrbitInput;
  /** Input that damping has not applied yet. */
  readonly #pending = { azimuth: 0, elevation: 0, zoom: 0, right: 0, up: 0 };
  /** The camera's position and target as last set here, to detect changes made by the game. */
  readonly #placed = { position: new Float64Array(3).fill(NaN), target: new Float64Array(3), azimuth: 0 };
  #azimuth = 0;
  #elevation = 0;
  #distance = 1;

  /** Turns the camera to the target at once. */
  constructor(camera: Camera, element: HTMLElement, options: OrbitControlsOptions = {}) {
    super(options);
    this.camera = checkInstance('OrbitControls', 'camera', camera, Camera);
    if (!element?.ownerDocument) throw invalid('OrbitControls', 'element', 'an HTML element', element);
    this.element = element;
    const pending = this.#pending;
    this.#input = new OrbitInput(element, {
      rotate: (x, y): boolean => {
        if (!this.enabled || !this.canRotate) return false;
        pending.azimuth -= TURN * x;
        pending.elevation += TURN * y;
        return true;
      },
      pan: (x, y): boolean => {
        if (!this.enabled || !this.canPan) return false;
        pending.right -= x;
        pending.up += y;
        return true;
      },
      zoom: (amount): boolean => {
        if (!this.enabled || !this.canZoom) return false;
        pending.zoom += amount;
        return true;
      },
    });
    this.update(0);
  }

  /**
   * Moves the camera. Call it once a frame.
   * @param delta The seconds since the last call.
   * @returns Whether the view changed, for a page that draws only then.
   */
  update(delta: number): boolean {
    checkNumber('OrbitControls', "update's delta, in seconds,", delta, 0);
    const wasMoved = this.#followCamera();
    const pending = this.#pending;
    const { azimuth, elevation, zoom, right, up } = pending;
    const left = Math.abs(azimuth) + Math.abs(elevation) + Math.abs(zoom) + Math.abs(right) + Math.abs(up);
    const kept = this.damping > 0 && left > SETTLED ? Math.exp(-delta / this.damping) : 0;
    const share = 1 - kept;
    this.#scalePending(kept);

    const spin = this.#input.isHeld ? 0 : this.autoRotate * delta;
    this.#azimuth += share * azimuth + spin;
    this.#elevation += share * elevation;
    const hasZoomed = this.#zoom(Math.exp(share * zoom));
    if (right !== 0 || up !== 0) this.#pan(share * right, share * up);
    return this.#place() || hasZoomed || wasMoved;
  }

  /**
   * Aims at a model of any size, from the present direction, and comes as near as the limits allow while all of
   * it stays in view through a whole turn. It sets the camera's `near`, and its `far` and `height` where needed.
   * A node with nothing to draw changes nothing.
   */
  frame(node: Node): this {
    checkInstance('OrbitControls', 'the node to frame', node, Node);
    this.#followCamera();
    const { width, height } = this.element.getBoundingClientRect();
    const elevation = clamp(this.#elevation, this.elevationLimits);
    const fit = fitCamera(this.camera, node, width > 0 && height > 0 ? width / height : 1, elevation);
    if (!fit) return this;
    this._target.set(fit.target);
    this.#distance = fit.distance;
    this.#scalePending(0);
    this.#zoom(1);
    this.#place();
    // This makes the next update return true, for a page that draws on demand.
    this.#placed.position[0] = NaN;
    return this;
  }

  /** Stops listening, and leaves the element as it was found. */
  destroy(): void {
    this.#input.destroy();
    this.#scalePending(0);
  }

  #scalePending(factor: number): void {
    const pending = this.#pending;
    pending.azimuth *= factor;
    pending.elevation *= factor;
    pending.zoom *= factor;
    pending.right *= factor;
    pending.up *= factor;
  }

  /** Reads the orbit anew if the game has moved the camera or the target. */
  #followCamera(): boolean {
    const { position, target } = this.#placed;
    this.camera.getPosition(vector);
    if (vec3.exactEquals(vector, position) && vec3.exactEquals(this._target, target)) return false;
    const [x, y, z] = vec3.subtract(vector, vector, this._target);
    const level = Math.hypot(x, z);
    // If the camera is straight above the target, or on it, the undefined angles keep their old values.
    if (level > 1e-12 * Math.abs(y)) this.#azimuth = nearestTurn(Math.atan2(x, z), this.azimuthLimits);
    if (level > 0 || y !== 0) this.#elevation = Math.atan2(y, level);
    this.#distance = Math.hypot(level, y) || this.#distance;
    return true;
  }

  /** Says whether an orthographic camera's height changed. */
  #zoom(factor: number): boolean {
    const { camera } = this;
    if (!(camera instanceof OrthographicCamera)) {
      this.#distance = clamp(factor * this.#distance, ZOOM_RANGE);
      return false;
    }
    const before = camera.height;
    camera.height = clamp(clamp(factor * before, this.heightLimits), ZOOM_RANGE);
    return camera.height !== before;
  }

  /** Pans in units of the view's height, so that what lies at the target stays under the pointer. */
  #pan(right: number, up: number): void {
    const { camera } = this;
    const viewHeight =
      camera instanceof OrthographicCamera
        ? camera.height / metresPerUnit(camera)
        : 2 * this.#distance * Math.tan((camera as PerspectiveCamera).fov / 2);
    vec3.transformQuat(vector, vec3.set(vector, right, up, 0), this.#rotation());
    vec3.scaleAndAdd(this._target, this._target, vector, viewHeight);
  }

  /** Puts the camera on its orbit, within the limits, and says whether that is a new place. */
  #place(): boolean {
    const { position, target } = this.#placed;
    this.#azimuth = clamp(this.#azimuth, this.azimuthLimits);
    this.#elevation = clamp(this.#elevation, this.elevationLimits);
    this.#distance = clamp(this.#distance, this.distanceLimits);
    vec3.transformQuat(vector, vec3.set(vector, 0, 0, this.#distance), this.#rotation());
    vec3.add(vector, vector, this._target);
    const isNew = !vec3.exactEquals(vector, position) || this.#azimuth !== this.#placed.azimuth;
    this.#placed.azimuth = this.#azimuth;
    position.set(vector);
    target.set(this._target);
    this.camera.setPosition(position).setRotation(rotation);
    return isNew;
  }

  #rotation(): Float64Array {
    quat.rotateY(rotation, quat.identity(rotation), this.#azimuth);
    return quat.rotateX(rotation, rotation, -this.#elevation) as Float64Array;
  }
}

function clamp(value: number, limits: readonly number[]): number {
  return Math.min(Math.max(value, limits[0]), limits[1]);
}

/** The equivalent angle that is nearest to the middle of the limits. */
function nearestTurn(angle: number, limits: readonly number[]): number {
  const middle = (limits[0] + limits[1]) / 2;
  return Number.isFinite(middle) ? angle + TURN * Math.round((middle - angle) / TURN) : angle;
}

import * as vec3 from 'gl-matrix/esm/vec3.js';
import { invalid } from '../../core/checks.js';
import { Frustum } from '../../math/frustum.js';
import type { Size } from '../../math/rectangle.js';
import { Affine } from '../../math/transform.enums.js';
import { aimBasis } from '../../math/transform.js';
import { OrthographicCamera, type Camera, type PerspectiveCamera } from '../../scene/camera.js';

/** The part of a ray that a camera sees: it begins at `origin`, `start` metres from the camera. */
interface VisibleRay {
  origin: Float64Array;
  direction: Float64Array;
  start: number;
  end: number;
}

const affine = /* @__PURE__ */ new Float64Array(Affine.Size);
const forward = /* @__PURE__ */ new Float64Array(3);
const upward = /* @__PURE__ */ new Float64Array(3);
const plane = /* @__PURE__ */ new Float64Array(4);

/** A camera as it was at an update, so that a saved state is drawn from where it was selected. */
export class CameraState {
  readonly position = new Float64Array(3);
  /** The unit right, up and back axes. */
  readonly axes = new Float64Array(9);
  orthographic = false;
  /** Half of what the view spans: in metres if orthographic, otherwise at a depth of 1. */
  halfWidth = 1;
  halfHeight = 1;
  near = 0;
  far = 1;
  /** Multiplies the light that it sees. */
  exposure = 1;
  /** The part of the view that is culled to and drawn: left, right, bottom and top, from -1 to 1. */
  readonly window = Float64Array.of(-1, 1, -1, 1);
  /** With an oblique near plane: the change in clip z for each metre to the right and up. */
  readonly depthTilt = new Float64Array(2);
  /** Shifts an orthographic view by so many metres to the right and up, with no change to its position. */
  readonly shift = new Float64Array(2);
  /** Whether it has an oblique near plane: see {@link clipBehind}. */
  isClipped = false;
  #clippedSlope = 0;
  #clippedOffset = 0;
  readonly #frustum = new Frustum();
  #isFrustumBuilt = true;

  /** Built when first asked for, since most copies are only compared. */
  get frustum(): Frustum {
    if (!this.#isFrustumBuilt) this.#buildFrustum();
    return this.#frustum;
  }

  capture(camera: Camera, size: Size): void {
    if (camera.far <= camera.near)
      throw invalid(camera, 'far', `more than near (${camera.near})`, camera.far);
    camera._worldAffine(affine);
    for (let axis = 0; axis < 3; axis++) {
      this.position[axis] = affine[Affine.Translation + axis];
      upward[axis] = affine[3 + axis];
      forward[axis] = -affine[6 + axis];
    }
    aimBasis(this.axes, forward, upward);
    this.orthographic = camera instanceof OrthographicCamera;
    this.halfHeight =
      camera instanceof OrthographicCamera
        ? camera.height / 2
        : Math.tan((camera as PerspectiveCamera).fov / 2);
    this.halfWidth = this.halfHeight * (size.width > 0 && size.height > 0 ? size.width / size.height : 1);
    this.near = camera.near;
    this.far = camera.far;
    this.#buildFrustum();
  }

  /**
   * Clips everything behind a plane by making it an oblique near plane (Lengyel 2005). The plane is in camera
   * space, and its normal points away from the camera.
   */
  clipBehind(x: number, y: number, z: number, offset: number): void {
    if (!this.#isFrustumBuilt) this.#buildFrustum();
    // Scaled so that no direction in the view reaches the far plane before infinity.
    const steepest = Math.abs(x) * this.halfWidth + Math.abs(y) * this.halfHeight - z;
    const scale = this.orthographic ? 1 / (this.far - this.near) : 0.999 / Math.max(steepest, 1e-6);
    this.isClipped = true;
    this.depthTilt[0] = -scale * x;
    this.depthTilt[1] = -scale * y;
    this.#clippedSlope = -scale * z - (this.orthographic ? 0 : 1);
    this.#clippedOffset = -scale * offset + (this.orthographic ? 1 : 0);
    this.#addPlane(x, y, z, offset);
  }

  /** Copies another's pose, projection and window, but not its clip plane. */
  copy(other: CameraState): void {
    this.isClipped = false;
    this.depthTilt.fill(0);
    this.window.set(other.window);
    this.position.set(other.position);
    this.axes.set(other.axes);
    this.orthographic = other.orthographic;
    this.halfWidth = other.halfWidth;
    this.halfHeight = other.halfHeight;
    this.near = other.near;
    this.far = other.far;
    this.#isFrustumBuilt = false;
  }

  equals(other: CameraState): boolean {
    for (let i = 0; i < 9; i++) {
      if (this.axes[i] !== other.axes[i] || this.position[i % 3] !== other.position[i % 3]) return false;
    }
    for (let i = 0; i < 4; i++) if (this.window[i] !== other.window[i]) return false;
    const sameSpan = this.halfWidth === other.halfWidth && this.halfHeight === other.halfHeight;
    return (
      sameSpan &&
      this.near === other.near &&
      this.far === other.far &&
      this.orthographic === other.orthographic
    );
  }

  /** Writes a world point's coordinates along the right, up and back axes, from the camera. `out` may be `point`. */
  toOwnSpace<T extends Float64Array | number[]>(out: T, point: ArrayLike<number>): T {
    const { axes, position } = this;
    const x = point[0] - position[0];
    const y = point[1] - position[1];
    const z = point[2] - position[2];
    for (let axis = 0; axis < 3; axis++)
      out[axis] = axes[3 * axis] * x + axes[3 * axis + 1] * y + axes[3 * axis + 2] * z;
    return out;
  }

  /** Clip-space z, which runs from 0 to w, is `zSlope` z + `zOffset`, where z is along the camera's back axis. */
  get zSlope(): number {
    if (this.isClipped) return this.#clippedSlope;
    return (this.orthographic ? 1 : this.near) / (this.far - this.near);
  }

  get zOffset(): number {
    if (this.isClipped) return this.#clippedOffset;
    return this.far === Infinity ? this.near : this.far * this.zSlope;
  }

  /** How far a world point lies in front of the camera. */
  depthOf(x: number, y: number, z: number): number {
    const { axes, position } = this;
    return -(axes[6] * (x - position[0]) + axes[7] * (y - position[1]) + axes[8] * (z - position[2]));
  }

  /**
   * Writes the matrix from positions relative to the camera to clip space. Depth is reversed, and Y is flipped
   * so that row 0 of every target is the top. A depth from 0 to 1 comes out as `stretch` times it, plus `shift`.
   */
  writeViewProjection(out: Float32Array, at: number, stretch: number, shift: number): void {
    const { axes, orthographic, zSlope, zOffset, depthTilt } = this;
    const wSlope = orthographic ? 0 : -1;
    const wOffset = orthographic ? 1 : 0;
    for (let column = 0; column < 3; column++) {
      out[at + 4 * column] = axes[column] / this.halfWidth;
      out[at + 4 * column + 1] = -axes[3 + column] / this.halfHeight;
      const z = depthTilt[0] * axes[column] + depthTilt[1] * axes[3 + column] + zSlope * axes[6 + column];
      out[at + 4 * column + 2] = stretch * z + shift * wSlope * axes[6 + column];
      out[at + 4 * column + 3] = wSlope * axes[6 + column];
    }
    out[at + 12] = -this.shift[0] / this.halfWidth;
    out[at + 13] = this.shift[1] / this.halfHeight;
    out[at + 14] = stretch * zOffset + shift * wOffset;
    out[at + 15] = wOffset;
  }

  /** `x` and `y` are fractions of the view, from its top left. */
  rayThrough(x: number, y: number): VisibleRay {
    const right = (2 * x - 1) * this.halfWidth;
    const up = (1 - 2 * y) * this.halfHeight;
    const spread = this.orthographic ? 0 : 1;
    const reach = this.orthographic ? 1 : this.near;
    const direction = vec3.set(new Float64Array(3), spread * right, spread * up, -1) as Float64Array;
    const origin = vec3.set(new Float64Array(3), reach * right, reach * up, -this.near) as Float64Array;
    const lengthPerDepth = vec3.length(direction);
    vec3.transformMat3(direction, direction, this.axes);
    vec3.add(origin, vec3.transformMat3(origin, origin, this.axes), this.position);
    return { origin, direction, start: this.near * lengthPerDepth, end: this.far * lengthPerDepth };
  }

  #buildFrustum(): void {
    const { halfWidth, halfHeight, orthographic, window } = this;
    this.#isFrustumBuilt = true;
    this.#frustum.clear();
    for (let side = 0; side < 4; side++) {
      const inwards = side % 2 === 0 ? 1 : -1;
      const edge = inwards * window[side] * (side < 2 ? halfWidth : halfHeight);
      this.#addPlane(
        side < 2 ? inwards : 0,
        side < 2 ? 0 : inwards,
        orthographic ? 0 : edge,
        orthographic ? -edge : 0,
      );
    }
    this.#addPlane(0, 0, -1, -this.near);
    this.#addPlane(0, 0, 1, this.far);
  }

  /** Takes an inward plane in the camera's own space. */
  #addPlane(x: number, y: number, z: number, offset: number): void {
    vec3.transformMat3(plane, vec3.set(plane, x, y, z), this.axes);
    plane[3] = offset - vec3.dot(plane, this.position);
    this.#frustum.add(plane);
  }
}

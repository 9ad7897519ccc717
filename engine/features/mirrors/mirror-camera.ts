import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Size } from '../../math/rectangle.js';
import { Affine } from '../../math/transform.enums.js';
import { aimBasis } from '../../math/transform.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { Mesh } from '../../scene/mesh.js';
import { Flag } from '../../scene/store.enums.js';

/** The clip plane is moved this share of the way towards the eye, so that a wall flush with the mirror is clipped too. */
const CLEARANCE = 1e-3;

/** A mirror that covers less than this share of the view is small. Its image is finer than the view, since it is resampled. */
const SMALL_SHARE = 1 / 16;
const OVERSAMPLING = 1.4;
const LEAST_SIDE = 32;

const affine = /* @__PURE__ */ new Float64Array(Affine.Size);
const point = /* @__PURE__ */ new Float64Array(3);
const a = /* @__PURE__ */ new Float64Array(3);
const b = /* @__PURE__ */ new Float64Array(3);
const c = /* @__PURE__ */ new Float64Array(3);
const corners = [a, b, c];

/** The viewer's camera, reflected in a mirror's plane. */
export class MirrorCamera {
  /** From a place in the viewer's picture to one in the reflection's image, both as fractions, in homogeneous coordinates. */
  readonly toImage = new Float64Array(9);
  readonly #reflected = new CameraState();
  readonly #normal = new Float64Array(3);
  /** How far the viewer is in front of the mirror. */
  #distance = 0;

  /** Returns false if `viewer` does not see the mirror's front. */
  aim(mirror: Mesh, viewer: CameraState): boolean {
    mirror._worldAffine(affine);
    if (!this.#findPlane(mirror, viewer)) return false;
    const camera = this.#reflected;
    const normal = this.#normal;
    camera.copy(viewer);
    vec3.scaleAndAdd(camera.position, viewer.position, normal, -2 * this.#distance);
    for (let axis = 0; axis < 3; axis++) {
      const along = 2 * dotAxis(viewer, axis, normal);
      // Negating the right axis makes the reflected basis right-handed again.
      const sign = axis === 0 ? -1 : 1;
      for (let i = 0; i < 3; i++)
        camera.axes[3 * axis + i] = sign * (viewer.axes[3 * axis + i] - along * normal[i]);
    }
    return this.#fitWindow(mirror, viewer);
  }

  /**
   * A mirror that is small on screen gets a narrow camera that is turned towards it, so that its images and shadow maps are small too.
   * Returns the size of that image, or `null` if the reflection is drawn pixel for pixel. `height` is the view's, in pixels.
   */
  narrow(height: number): Size | null {
    const camera = this.#reflected;
    const { window, halfWidth, halfHeight } = camera;
    mat3.set(this.toImage, -1, 0, 0, 0, 1, 0, 1, 0, 1);
    if (camera.orthographic || (window[1] - window[0]) * (window[3] - window[2]) > 4 * SMALL_SHARE)
      return null;

    const rayAt = (x: number, y: number): Float64Array => {
      const ray = Float64Array.of(x * halfWidth, y * halfHeight, -1);
      return vec3.transformMat3(ray, ray, camera.axes) as Float64Array;
    };
    const middle = rayAt((window[0] + window[1]) / 2, (window[2] + window[3]) / 2);
    const axes = aimBasis(new Float64Array(9), middle.slice(), camera.axes.slice(3, 6));
    const toTurned = mat3.transpose(new Float64Array(9), axes);
    const corners = [0, 1, 2, 3].map((i) =>
      vec3.transformMat3([0, 0, 0], rayAt(window[i & 1], window[2 + (i >> 1)]), toTurned),
    );
    const halves = [0, 1].map((axis) =>
      Math.max(...corners.map((corner) => Math.abs(corner[axis] / corner[2]))),
    );
    // Away from the view's axis, a pixel spans a smaller angle.
    const density = (OVERSAMPLING * vec3.squaredLength(middle) * height) / (2 * halfHeight);
    const sides = halves.map(
      (half) => 2 ** Math.ceil(Math.log2(Math.max(2 * half * density + 4, LEAST_SIDE))),
    );
    if (!(sides[0] * sides[1] < (0.5 * height ** 2 * halfWidth) / halfHeight)) return null;

    // The viewer's right is the reflected camera's left, and its rows run downwards.
    const [origin, right, below] = [rayAt(1, 1), rayAt(-1, 1), rayAt(1, -1)];
    const toRay = [...vec3.subtract(right, right, origin), ...vec3.subtract(below, below, origin), ...origin];
    const project = [density / sides[0], 0, 0, 0, -density / sides[1], 0, -0.5, -0.5, -1];
    mat3.multiply(this.toImage, project, mat3.multiply(toTurned, toTurned, toRay));
    camera.axes.set(axes);
    camera.halfWidth = sides[0] / (2 * density);
    camera.halfHeight = sides[1] / (2 * density);
    window.set(
      [-1, 1, -1, 1].map((sign, side) => (sign * halves[side >> 1] * 2 * density) / sides[side >> 1]),
    );
    return { width: sides[0], height: sides[1] };
  }

  applyTo(camera: CameraState): void {
    const normal = this.#normal;
    const offset = -this.#distance - CLEARANCE * Math.abs(this.#distance);
    camera.copy(this.#reflected);
    camera.clipBehind(
      dotAxis(camera, 0, normal),
      dotAxis(camera, 1, normal),
      dotAxis(camera, 2, normal),
      offset,
    );
  }

  /** Takes the plane from the first triangle that is not degenerate. Returns whether the viewer is in front of it. */
  #findPlane({ geometry, _store: store, _slot: slot }: Mesh, viewer: CameraState): boolean {
    const { positions, indices, triangleCount } = geometry;
    const normal = this.#normal.fill(0);
    for (let triangle = 0; triangle < triangleCount && vec3.squaredLength(normal) === 0; triangle++) {
      for (let i = 0; i < 3; i++) {
        const at = 3 * (indices ? indices[3 * triangle + i] : 3 * triangle + i);
        for (let axis = 0; axis < 3; axis++) corners[i][axis] = positions[at + axis];
        toWorld(corners[i]);
      }
      vec3.normalize(normal, vec3.cross(normal, vec3.subtract(b, b, a), vec3.subtract(c, c, a)));
    }
    if (store && store.flags[slot] & Flag.Mirrored) vec3.negate(normal, normal);
    this.#distance = vec3.dot(normal, vec3.subtract(point, viewer.position, a));
    return (viewer.orthographic ? dotAxis(viewer, 2, normal) : this.#distance) > 0;
  }

  /** Narrows the view to the rectangle around the mirror, so that nothing else is selected or shaded. */
  #fitWindow({ geometry }: Mesh, viewer: CameraState): boolean {
    const { min, max } = geometry._bounds;
    let left = Infinity;
    let right = -Infinity;
    let bottom = Infinity;
    let top = -Infinity;
    for (let corner = 0; corner < 8; corner++) {
      for (let axis = 0; axis < 3; axis++) point[axis] = (corner & (1 << axis) ? max : min)[axis];
      viewer.toOwnSpace(point, toWorld(point));
      const depth = viewer.orthographic ? 1 : -point[2];
      // If a corner is behind the eye, the mirror's projection is unbounded.
      const spill = depth > 0 ? 0 : Infinity;
      const x = point[0] / (Math.abs(depth) * viewer.halfWidth || 1);
      const y = point[1] / (Math.abs(depth) * viewer.halfHeight || 1);
      left = Math.min(left, x - spill);
      right = Math.max(right, x + spill);
      bottom = Math.min(bottom, y - spill);
      top = Math.max(top, y + spill);
    }
    const { window } = this.#reflected;
    window[0] = -Math.min(right, viewer.window[1]);
    window[1] = -Math.max(left, viewer.window[0]);
    window[2] = Math.max(bottom, viewer.window[2]);
    window[3] = Math.min(top, viewer.window[3]);
    return window[0] < window[1] && window[2] < window[3];
  }
}

/** Transforms a point from the mirror's local space to the world, in place. */
function toWorld(vector: Float64Array): Float64Array {
  vec3.transformMat3(vector, vector, affine);
  for (let axis = 0; axis < 3; axis++) vector[axis] += affine[Affine.Translation + axis];
  return vector;
}

function dotAxis({ axes }: CameraState, axis: number, vector: Float64Array): number {
  return axes[3 * axis] * vector[0] + axes[3 * axis + 1] * vector[1] + axes[3 * axis + 2] * vector[2];
}

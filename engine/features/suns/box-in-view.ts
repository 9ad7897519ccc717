// The part of a view that a mesh's oriented bounding box covers. A sphere is too loose: that of a wide ground
// contains the camera.
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import { ORIENTED_BOX_SIZE, writeOrientedBox } from '../../render/visibility/oriented-box.js';
import type { SceneStore } from '../../scene/scene-store.js';

interface BoxInView {
  /** The range of distances, or of depths in an orthographic view. */
  min: number;
  max: number;
  /** Along the world's Y axis. */
  halfHeight: number;
}

const box = /* @__PURE__ */ new Float64Array(ORIENTED_BOX_SIZE);
const offset = /* @__PURE__ */ new Float64Array(3);
/** In the box's space: the vector from the eye to the box, and the camera's axes. */
const toBox = /* @__PURE__ */ new Float64Array(3);
const right = /* @__PURE__ */ new Float64Array(3);
const up = /* @__PURE__ */ new Float64Array(3);
const back = /* @__PURE__ */ new Float64Array(3);
const depths = { min: 0, max: 0 };
const result: BoxInView = { min: 0, max: 0, halfHeight: 0 };

/** `null` if none of it is in view. The next call reuses the object. */
export function measureBox(store: SceneStore, slot: number, camera: CameraState): BoxInView | null {
  const { orthographic, halfWidth, halfHeight } = camera;
  writeOrientedBox(box, store, slot);
  if (!findDepthsInView(camera)) return null;
  if (!orthographic) raiseToDistanceOfBox();
  result.min = depths.min;
  result.max = depths.max * (orthographic ? 1 : Math.sqrt(1 + halfWidth ** 2 + halfHeight ** 2));
  result.halfHeight = Math.abs(box[4]) * box[6] + Math.abs(box[8]) * box[10] + Math.abs(box[12]) * box[14];
  return result;
}

/** Projects the vector at `from` onto the box's axes. */
function measureAlongBox(out: Float64Array, vectors: Float64Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const at = 3 + 4 * axis;
    out[axis] = box[at] * vectors[from] + box[at + 1] * vectors[from + 1] + box[at + 2] * vectors[from + 2];
  }
}

/** Raises `depths.min` to the distance from the eye to the box. Call it after {@link findDepthsInView}. */
function raiseToDistanceOfBox(): void {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) squared += Math.max(Math.abs(toBox[axis]) - box[6 + 4 * axis], 0) ** 2;
  depths.min = Math.max(depths.min, Math.sqrt(squared));
}

/** Sets `depths` to the range in which the view frustum can meet the box, slab by slab. Returns false if that is empty. */
function findDepthsInView({
  position,
  axes,
  halfWidth,
  halfHeight,
  near,
  far,
  orthographic,
}: CameraState): boolean {
  depths.min = near;
  depths.max = far;
  vec3.subtract(offset, box, position);
  measureAlongBox(toBox, offset, 0);
  measureAlongBox(right, axes, 0);
  measureAlongBox(up, axes, 3);
  measureAlongBox(back, axes, 6);
  for (let axis = 0; axis < 3; axis++) {
    const perDepth = -back[axis];
    const middle = toBox[axis];
    const ofWidth = halfWidth * Math.abs(right[axis]);
    const ofHeight = halfHeight * Math.abs(up[axis]);
    const half = box[6 + 4 * axis] + (orthographic ? ofWidth + ofHeight : 0);
    const spread = orthographic ? 0 : ofWidth + ofHeight;
    keepDepthsWhere(perDepth + spread, middle - half);
    keepDepthsWhere(spread - perDepth, -middle - half);
  }
  return depths.min <= depths.max;
}

/** Narrows `depths` to those whose product with `factor` is at least `bound`. */
function keepDepthsWhere(factor: number, bound: number): void {
  if (factor > 1e-9) depths.min = Math.max(depths.min, bound / factor);
  else if (factor < -1e-9) depths.max = Math.min(depths.max, bound / factor);
}

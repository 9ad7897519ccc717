import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import { ORIENTED_BOX_SIZE, writeOrientedBox } from '../../render/visibility/oriented-box.js';
import { NONE } from '../../scene/mesh-columns.js';
import type { Mesh } from '../../scene/mesh.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { StandardMaterial } from '../lighting/standard-material.js';
import { FaceCache } from '../transparency/faces.js';

/** Anything finer is not worth testing for convexity. Flat meshes need no test. */
const MOST_TRIANGLES = 2000;

const box = /* @__PURE__ */ new Float64Array(ORIENTED_BOX_SIZE);
const offset = /* @__PURE__ */ new Float64Array(3);
const faceCache = /* @__PURE__ */ new FaceCache();

/**
 * The largest of the meshes, if it can shade nothing that the viewer sees, or else -1. That holds for a convex slab with
 * the sun and the eye above it, whose other meshes stand on it or are sunk into it. Left out of a map's fit, a ground of
 * any size then costs no sharpness.
 */
export function findGround(
  store: SceneStore,
  meshes: readonly number[],
  sun: CameraState,
  viewer: CameraState,
): number {
  const { spheres } = store.octree;
  const casters = meshes.filter((slot) => store.flags[slot] & Flag.CastsShadows);
  if (casters.length < 2) return -1;
  const ground = casters.reduce((largest, slot) =>
    spheres[4 * slot + 3] > spheres[4 * largest + 3] ? slot : largest,
  );
  const { geometry, material } = store.nodes[ground] as Mesh;
  if (!(material._isSolid || material._catchesShadows) || material.alphaCutoff > 0 || material.vertex)
    return -1;
  if (store.flags[ground] & (Flag.Posed | Flag.FacesCamera)) return -1;

  writeOrientedBox(box, store, ground);
  const [thin, ...wide] = [0, 1, 2]
    .map((axis) => ({ way: box.subarray(3 + 4 * axis, 6 + 4 * axis), half: box[6 + 4 * axis] }))
    .sort((a, b) => a.half - b.half);
  const up = vec3.scale([0, 0, 0], thin.way, Math.sign(vec3.dot(thin.way, sun.axes.subarray(6))));
  const heightOf = (point: Float64Array): number =>
    vec3.dot(up, vec3.subtract(offset, point, box)) - thin.half;
  const isSeenFromAbove = viewer.orthographic
    ? vec3.dot(up, viewer.axes.subarray(6)) >= 0
    : heightOf(viewer.position) > 0;
  const isClearOfItsShadow = (slot: number): boolean => {
    const radius = spheres[4 * slot + 3];
    const height = heightOf(spheres.subarray(4 * slot));
    const isWithinRim = wide.every(({ way, half }) => Math.abs(vec3.dot(way, offset)) + radius <= half);
    return height >= radius || (isWithinRim && height > -radius);
  };
  const receivers = meshes.filter((slot) => slot !== ground && isReceiver(store, slot));
  if (!isSeenFromAbove || !receivers.every(isClearOfItsShadow)) return -1;
  const faces = faceCache.peek(geometry);
  return faces.flat || (geometry.triangleCount <= MOST_TRIANGLES && faces.convex) ? ground : -1;
}

export function isReceiver({ flags, meshes }: SceneStore, slot: number): boolean {
  if (!(flags[slot] & Flag.ReceivesShadows) || meshes.geometryIds[slot] === NONE) return false;
  return meshes.materials.items[meshes.materialIds[slot]] instanceof StandardMaterial;
}

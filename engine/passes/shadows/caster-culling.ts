import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { UintList } from '../../core/growable.js';
import type { CameraState } from '../../render/camera-state.js';
import type { Selection } from '../../render/selecting/selection.js';
import type { Material } from '../../resources/material.js';
import { StandardMaterial } from '../../resources/standard-material.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** How far the filter and the lift reach beyond a receiver, in texels. */
export const FILTER_MARGIN = 8;
/** In metres. */
const LARGEST_BULB = 2;

const axis = /* @__PURE__ */ new Float64Array(3);
const plane = /* @__PURE__ */ new Float64Array(4);
const toViewer = /* @__PURE__ */ new Float64Array(9);

/** Whom a sun's map is drawn for, and how far from them it is used. */
export interface Audience {
  readonly viewer: CameraState;
  reach: number;
}

/** Narrows a sun's frustum to the casters whose shadows can fall within reach of the viewer, and in its view. */
export function trimToViewer(sun: CameraState, { viewer, reach }: Audience, mapSize: number): void {
  const margin = (FILTER_MARGIN * 2 * sun.halfWidth) / mapSize;
  const { frustum } = sun;
  const { planes, count } = viewer.frustum;
  const { position, halfWidth, halfHeight, far } = viewer;
  mat3.transpose(toViewer, viewer.axes);
  frustum.clear();
  for (let side = 0; side < 5; side++) {
    // Left, right, bottom, top, and the side away from the sun.
    const sign = side % 2 === 0 ? -1 : 1;
    const from = 3 * (side >> 1);
    for (let i = 0; i < 3; i++) plane[i] = -sign * sun.axes[from + i];
    vec3.transformMat3(axis, plane, toViewer);
    // How far against the plane's normal the view's farthest corner lies, for each metre of depth.
    const ofCorner = Math.abs(axis[0]) * halfWidth + Math.abs(axis[1]) * halfHeight + axis[2];
    const farthest = Math.min(Math.max(ofCorner, 0) * Math.min(reach, far), reach);
    plane[3] = farthest + margin - (plane[0] * position[0] + plane[1] * position[1] + plane[2] * position[2]);
    frustum.add(plane);
  }
  for (let at = 0; at < 4 * count; at += 4) {
    // Shadows run away from the sun, so they cannot enter through a plane whose inside faces it.
    const facesSun =
      planes[at] * sun.axes[6] + planes[at + 1] * sun.axes[7] + planes[at + 2] * sun.axes[8] >= 0;
    for (let i = 0; i < 4; i++) plane[i] = planes[at + i];
    plane[3] += margin;
    if (facesSun) frustum.add(plane);
  }
}

/** Puts a sun's near plane just before its nearest caster, however far off screen that is. */
export function fitNearPlane(sun: CameraState, { items, length }: UintList, { octree }: SceneStore): void {
  const { spheres } = octree;
  const x = sun.axes[6];
  const y = sun.axes[7];
  const z = sun.axes[8];
  let highest = -Infinity;
  for (let i = 0; i < length; i++) {
    const at = 4 * items[i];
    const height = x * spheres[at] + y * spheres[at + 1] + z * spheres[at + 2] + spheres[at + 3];
    if (height > highest) highest = height;
  }
  const ofMap = x * sun.position[0] + y * sun.position[1] + z * sun.position[2];
  const near = Math.min(sun.far - sun.halfWidth, ofMap - highest);
  sun.near = near - 0.01 * sun.halfWidth;
}

/** Whether a material gives light, which makes a small mesh around a lamp its bulb. */
export function glows(material: Material): boolean {
  return !(material instanceof StandardMaterial) || material.emissive.some(Boolean);
}

/** A bulb must not put its own lamp out. `suspects` gets the materials on whose glow that depends. */
export function dropBulbs(
  { position }: CameraState,
  selection: Selection,
  { octree, meshes }: SceneStore,
  suspects: Material[],
): void {
  const { spheres } = octree;
  const casters = selection.opaque;
  let kept = 0;
  while (suspects.length > 0) suspects.pop();
  for (let i = 0; i < casters.length; i++) {
    const slot = casters.items[i];
    const radius = spheres[4 * slot + 3];
    vec3.set(axis, spheres[4 * slot], spheres[4 * slot + 1], spheres[4 * slot + 2]);
    if (radius <= LARGEST_BULB && vec3.distance(axis, position) < 0.5 * radius) {
      suspects.push(meshes.materials.items[meshes.materialIds[slot]]!);
      if (glows(suspects.at(-1)!)) continue;
    }
    casters.items[kept++] = slot;
  }
  if (kept < casters.length) selection.forgetTally();
  casters.length = kept;
}

import * as vec3 from 'gl-matrix/esm/vec3.js';
import { checkChoice, checkMask, checkNumber, invalid } from '../core/checks.js';
import { rejectUnknownOptions } from '../core/options.js';
import type { Geometry } from '../resources/geometry.js';
import type { Mesh } from './mesh.js';
import { cachedClosure, Probe } from './query-probe.js';
import type { SceneStore } from './scene-store.js';
import { Flag } from './store.enums.js';

/**
 * Which meshes a query looks at, and how far. A bad value throws `INVALID_ARGUMENT`, and a misspelt name
 * `UNKNOWN_OPTION`.
 * @category Queries
 */
export interface QueryOptions {
  /** For rays and sweeps: how far to go, in metres, whatever the length of the direction. Default `Infinity`. */
  maxDistance?: number;
  /** A 32-bit mask. A mesh counts if its `layers` share a bit with it. Default all. */
  layers?: number;
  /** A mesh counts if this returns `true`. It is asked only about meshes near the query, and may run queries itself. */
  filter?: (mesh: Mesh) => boolean;
  /** Whether meshes that are not `visible` count, such as collision shapes. Default `false`. */
  includeHidden?: boolean;
  /**
   * For rays: whether they hit the backs of triangles. By default they hit the sides that are drawn, so backs only
   * where the material is `doubleSided`. Spheres always touch both sides.
   */
  backFaces?: boolean;
}

const BOOLEANS = [true, false, undefined];

function checkQueryOptions(query: string, options: QueryOptions): void {
  if (typeof options !== 'object' || options === null) {
    throw invalid(query, 'options', 'an object, such as { maxDistance: 10 }', options);
  }
  const { maxDistance, layers, filter, includeHidden, backFaces, ...rest } = options;
  rejectUnknownOptions(query, rest);
  if (maxDistance !== undefined && !(typeof maxDistance === 'number' && maxDistance >= 0)) {
    throw invalid(query, 'maxDistance', 'a number, 0 or more', maxDistance);
  }
  if (layers !== undefined) checkMask(query, 'layers', layers);
  if (filter !== undefined && typeof filter !== 'function') {
    throw invalid(query, 'filter', 'a function that takes a mesh', filter);
  }
  checkChoice(query, 'includeHidden', includeHidden, BOOLEANS);
  checkChoice(query, 'backFaces', backFaces, BOOLEANS);
}

function checkPoint(query: string, name: string, point: ArrayLike<number>): void {
  if (
    point?.length === 3 &&
    Number.isFinite(point[0]) &&
    Number.isFinite(point[1]) &&
    Number.isFinite(point[2])
  ) {
    return;
  }
  throw invalid(query, name, 'an array of 3 finite numbers', point);
}

function checkDirection(query: string, direction: ArrayLike<number>): void {
  checkPoint(query, 'direction', direction);
  if (direction[0] === 0 && direction[1] === 0 && direction[2] === 0) {
    throw invalid(query, 'direction', 'a vector with some length', direction);
  }
}

/** The mesh in `slot`, if the options let it count. */
function admittedMesh(store: SceneStore, slot: number, options: QueryOptions): Mesh | null {
  const mesh = store.nodes[slot] as Mesh | null;
  // An earlier call of the filter may have removed it, and given its slot to another kind of node.
  if (!mesh?.geometry) return null;
  if (store.flags[slot] & Flag.Hidden && !options.includeHidden) return null;
  if (!store.lods.isFinest(store, slot)) return null;
  if (options.layers !== undefined && (store.layers[slot] & options.layers) === 0) return null;
  if (options.filter && !(options.filter(mesh) && store.nodes[slot] === mesh)) return null;
  return mesh;
}

/**
 * Where a ray or a moving sphere met a mesh, in world space. Queries see a geometry's own triangles: they know
 * nothing of cut-out textures or `vertex` functions.
 * @category Queries
 */
export interface Hit {
  mesh: Mesh;
  /** In metres: along the ray, or how far the sphere's centre travelled. */
  distance: number;
  /** The point of contact, on the mesh. */
  point: [number, number, number];
  /** A unit vector. For a ray, the triangle's normal on the side that was hit. For a sphere, from `point` to its centre. */
  normal: [number, number, number];
  /** Which of the geometry's triangles was hit, counted from 0. */
  triangle: number;
  /** The geometry's first UV set at `point`, before any map's transform. It is (0, 0) if there is none. */
  uv: [number, number];
}

/** The ray direction for point-in-mesh tests. It is oblique, so that it hits no edge of any regular shape. */
const ASKEW = [0.5377397, 0.7213475, 0.4364358];

/** A pool of probes. A filter may run queries of its own, so each query needs its own probe. */
const idleProbes: Probe[] = [];

export function raycast(
  store: SceneStore,
  origin: ArrayLike<number>,
  direction: ArrayLike<number>,
  options: QueryOptions = {},
): Hit | null {
  checkPoint('raycast', 'origin', origin);
  checkDirection('raycast', direction);
  checkQueryOptions('raycast', options);
  const probe = takeProbe(store).aim(origin, direction);
  const { triangle } = probe;
  let limit = options.maxDistance ?? Infinity;
  let hit: Hit | null = null;

  store.octree.cast(probe.origin, probe.direction, 0, limit, (slot) => {
    const mesh = admittedMesh(store, slot, options);
    if (mesh?.geometry.mode !== 'triangles') return limit;
    const bothSides = options.backFaces ?? mesh.material.doubleSided;
    const handedness = store.flags[slot] & Flag.Mirrored ? -1 : 1;
    probe.enter(store.worldOf(slot), slot, mesh._shape);
    probe.search(mesh._shape, 0, limit, (index) => {
      if (!bothSides && handedness * triangle.facing() > 0) return limit;
      if (!triangle.meetsRay() || triangle.distance > limit) return limit;
      limit = triangle.distance;
      hit = makeHit(probe, mesh, index, limit, normalAgainstRay(probe));
      return limit;
    });
    return limit;
  });
  idleProbes.push(probe);
  return hit;
}

export function sweepSphere(
  store: SceneStore,
  origin: ArrayLike<number>,
  direction: ArrayLike<number>,
  radius: number,
  options: QueryOptions = {},
): Hit | null {
  checkPoint('sweepSphere', 'origin', origin);
  checkDirection('sweepSphere', direction);
  checkNumber('sweepSphere', 'radius', radius, 0);
  checkQueryOptions('sweepSphere', options);
  const probe = takeProbe(store).aim(origin, direction);
  const { triangle } = probe;
  let limit = options.maxDistance ?? Infinity;
  /** If the sphere starts in contact with several triangles, the deepest wins, since its normal resolves the overlap. */
  let deepest = Infinity;
  let hit: Hit | null = null;

  store.octree.cast(probe.origin, probe.direction, radius, limit, (slot) => {
    const mesh = admittedMesh(store, slot, options);
    if (mesh?.geometry.mode !== 'triangles') return limit;
    probe.enter(store.worldOf(slot), slot, mesh._shape);
    probe.search(mesh._shape, radius, limit, (index) => {
      if (triangle.touchesSphere(radius)) {
        if (triangle.distance >= deepest) return limit;
        deepest = triangle.distance;
        limit = 0;
      } else {
        if (deepest < Infinity || !triangle.meetsSweep(radius) || triangle.distance > limit) return limit;
        limit = triangle.distance;
      }
      hit = makeHit(probe, mesh, index, limit, normalToCenter(probe, limit));
      return limit;
    });
    return limit;
  });
  idleProbes.push(probe);
  return hit;
}

export function querySphere(
  store: SceneStore,
  center: ArrayLike<number>,
  radius: number,
  options: QueryOptions = {},
): Mesh[] {
  checkPoint('querySphere', 'center', center);
  checkNumber('querySphere', 'radius', radius, 0);
  checkQueryOptions('querySphere', options);
  const probe = takeProbe(store).aim(center, ASKEW);
  const { origin, slots } = probe;
  slots.length = 0;
  // A little extra, so that rounding in the bounds cannot hide a mesh that is just touched.
  const reach = radius + 1e-12 * (1 + radius + vec3.length(origin));
  store.octree.querySphere(origin[0], origin[1], origin[2], reach, slots);

  const meshes: Mesh[] = [];
  for (let i = 0; i < slots.length; i++) {
    const mesh = admittedMesh(store, slots.items[i], options);
    if (!mesh) continue;
    probe.enter(store.worldOf(slots.items[i]), slots.items[i], mesh._shape);
    if (touches(probe, mesh._shape, radius) || encloses(probe, mesh._shape)) meshes.push(mesh);
  }
  idleProbes.push(probe);
  return meshes;
}

function takeProbe(store: SceneStore): Probe {
  store.refresh();
  return idleProbes.pop() ?? new Probe();
}

function makeHit(probe: Probe, mesh: Mesh, triangle: number, distance: number, normal: Float64Array): Hit {
  const point = probe.toWorldVector(probe.triangle.point);
  vec3.add(point, point, probe.origin);
  return {
    mesh,
    distance,
    point,
    normal: probe.toWorldVector(normal),
    triangle,
    uv: uvAt(probe, mesh._shape, triangle),
  };
}

/** Each corner counts by the area of the triangle that the point makes with the other two. */
function uvAt(
  { triangle: { corners, point } }: Probe,
  { uvs, indices }: Geometry,
  triangle: number,
): [number, number] {
  if (!uvs) return [0, 0];
  const spokes = [0, 3, 6].map((at) => vec3.subtract([0, 0, 0], corners.subarray(at, at + 3), point));
  let [u, v, total] = [0, 0, 0];
  for (let corner = 0; corner < 3; corner++) {
    const vertex = indices?.[3 * triangle + corner] ?? 3 * triangle + corner;
    // A triangle with no area gives the mean of its corners.
    const area =
      vec3.length(vec3.cross([0, 0, 0], spokes[(corner + 1) % 3], spokes[(corner + 2) % 3])) + 1e-300;
    u += area * uvs[2 * vertex];
    v += area * uvs[2 * vertex + 1];
    total += area;
  }
  return [u / total, v / total];
}

function normalAgainstRay({ triangle }: Probe): Float64Array {
  const normal = triangle.findNormal();
  if (vec3.squaredLength(normal) === 0) normal[2] = -1;
  if (normal[2] > 0) vec3.negate(normal, normal);
  return normal;
}

function normalToCenter(probe: Probe, distance: number): Float64Array {
  const { point, normal, tolerance } = probe.triangle;
  vec3.set(normal, -point[0], -point[1], distance - point[2]);
  // A centre that lies on the triangle gives no direction.
  if (vec3.length(normal) <= 100 * tolerance) return normalAgainstRay(probe);
  vec3.normalize(normal, normal);
  return normal;
}

function touches(probe: Probe, geometry: Geometry, radius: number): boolean {
  let touched = false;
  probe.search(geometry, radius, 0, () => {
    touched ||= probe.triangle.touchesSphere(radius);
    return touched ? -1 : 0;
  });
  return touched;
}

/** Whether the probe's origin, which is on no triangle, is inside the mesh. */
function encloses(probe: Probe, geometry: Geometry): boolean {
  if (geometry.mode !== 'triangles') return false;
  const closure = cachedClosure(geometry);
  if (closure === 'open') return false;
  const { triangle } = probe;
  // Widened edges would count one crossing twice.
  triangle.tolerance = 0;
  let winding = 0;
  probe.search(geometry, 0, Infinity, () => {
    if (triangle.meetsRay()) winding += Math.sign(triangle.facing());
    return Infinity;
  });
  // The winding number is right even where parts of a mesh overlap. With flipped faces, only its parity is.
  return closure === 'wound' ? winding !== 0 : winding % 2 !== 0;
}

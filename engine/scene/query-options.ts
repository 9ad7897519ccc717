import { checkChoice, checkMask, invalid } from '../core/checks.js';
import { rejectUnknownOptions } from '../core/options.js';
import type { Mesh } from './mesh.js';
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

export function checkQueryOptions(query: string, options: QueryOptions): void {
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

export function checkPoint(query: string, name: string, point: ArrayLike<number>): void {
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

export function checkDirection(query: string, direction: ArrayLike<number>): void {
  checkPoint(query, 'direction', direction);
  if (direction[0] === 0 && direction[1] === 0 && direction[2] === 0) {
    throw invalid(query, 'direction', 'a vector with some length', direction);
  }
}

/** The mesh in `slot`, if the options let it count. */
export function admittedMesh(store: SceneStore, slot: number, options: QueryOptions): Mesh | null {
  const mesh = store.nodes[slot] as Mesh | null;
  // An earlier call of the filter may have removed it, and given its slot to another kind of node.
  if (!mesh?.geometry) return null;
  if (store.flags[slot] & Flag.Hidden && !options.includeHidden) return null;
  if (!store.lods.isFinest(store, slot)) return null;
  if (options.layers !== undefined && (store.layers[slot] & options.layers) === 0) return null;
  if (options.filter && !(options.filter(mesh) && store.nodes[slot] === mesh)) return null;
  return mesh;
}

import type { Geometry } from '../resources/geometry.js';
import { type Closure, closureOf } from '../spatial/closure.js';
import { TriangleTree } from '../spatial/triangle-tree.js';

/** A BVH pays even for a box, since most rays that hit its bounding sphere miss the root's box. */
const LARGEST_WITHOUT_TREE = 4;

interface Versioned<T> {
  value: T;
  shapeVersion: number;
}

const trees = /* @__PURE__ */ new WeakMap<Geometry, Versioned<TriangleTree>>();
const closures = /* @__PURE__ */ new WeakMap<Geometry, Versioned<Closure>>();

/** How many vertices make one triangle, line or point. */
export function cornersOf({ mode }: Geometry): number {
  if (mode === 'triangles') return 3;
  return mode === 'lines' ? 2 : 1;
}

export function primitiveCountOf(geometry: Geometry): number {
  return (geometry.indices?.length ?? geometry.vertexCount) / cornersOf(geometry);
}

/** The geometry's BVH, built on first use, or undefined if it is too small to need one. */
export function cachedTree(geometry: Geometry): TriangleTree | undefined {
  if (primitiveCountOf(geometry) <= LARGEST_WITHOUT_TREE) return undefined;
  let entry = trees.get(geometry);
  if (!entry) {
    const value = new TriangleTree(geometry.positions, geometry.indices, cornersOf(geometry));
    trees.set(geometry, (entry = { value, shapeVersion: geometry._shapeVersion }));
  } else if (entry.shapeVersion !== geometry._shapeVersion) {
    entry.value.update();
    entry.shapeVersion = geometry._shapeVersion;
  }
  return entry.value;
}

export function cachedClosure(geometry: Geometry): Closure {
  let entry = closures.get(geometry);
  if (entry?.shapeVersion !== geometry._shapeVersion) {
    const value = closureOf(geometry.positions, geometry.indices, geometry._bounds.radius);
    closures.set(geometry, (entry = { value, shapeVersion: geometry._shapeVersion }));
  }
  return entry.value;
}

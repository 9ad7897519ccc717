import type { Geometry } from '../../resources/geometry.js';

/** Bounds for each joint and morph target, from which a pose's bounds are computed without touching a vertex. */
interface DeformBounds {
  readonly shapeVersion: number;
  /**
   * A sphere around the vertices of each joint, then one around the unweighted vertices. The radius is
   * negative if there are none.
   */
  readonly jointSpheres: Float64Array;
  /** For each morph target: its largest displacement. */
  readonly morphReaches: readonly number[];
}

const cache = /* @__PURE__ */ new WeakMap<Geometry, DeformBounds>();

export function deformBoundsOf(geometry: Geometry): DeformBounds {
  let bounds = cache.get(geometry);
  if (bounds?.shapeVersion !== geometry._shapeVersion) {
    const morphReaches = geometry.morphTargets.map(({ positions }) => longestOf(positions));
    bounds = { shapeVersion: geometry._shapeVersion, jointSpheres: jointSpheresOf(geometry), morphReaches };
    cache.set(geometry, bounds);
  }
  return bounds;
}

function longestOf(steps: Float32Array = new Float32Array(0)): number {
  let longest = 0;
  for (let at = 0; at < steps.length; at += 3) {
    longest = Math.max(longest, steps[at] ** 2 + steps[at + 1] ** 2 + steps[at + 2] ** 2);
  }
  return Math.sqrt(longest);
}

function jointSpheresOf({
  positions,
  joints,
  weights,
  vertexCount,
  _jointCount: count,
}: Geometry): Float64Array {
  const min = new Float64Array(3 * (count + 1)).fill(Infinity);
  const max = new Float64Array(3 * (count + 1)).fill(-Infinity);
  const include = (joint: number, vertex: number): void => {
    for (let axis = 0; axis < 3; axis++) {
      min[3 * joint + axis] = Math.min(min[3 * joint + axis], positions[3 * vertex + axis]);
      max[3 * joint + axis] = Math.max(max[3 * joint + axis], positions[3 * vertex + axis]);
    }
  };
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    let isFree = true;
    for (let at = 4 * vertex; weights && at < 4 * vertex + 4; at++) {
      if (weights[at] === 0) continue;
      include(joints![at], vertex);
      isFree = false;
    }
    if (isFree) include(count, vertex);
  }

  const spheres = new Float64Array(4 * (count + 1));
  for (let joint = 0; joint <= count; joint++) {
    const half = [0, 1, 2].map((axis) => (max[3 * joint + axis] - min[3 * joint + axis]) / 2);
    for (let axis = 0; axis < 3; axis++) spheres[4 * joint + axis] = min[3 * joint + axis] + half[axis];
    spheres[4 * joint + 3] = half[0] >= 0 ? Math.hypot(...half) : -1;
  }
  return spheres;
}

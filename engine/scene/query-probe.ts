import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { UintList } from '../core/growable.js';
import { RayTriangle } from '../math/ray-triangle.js';
import { Affine } from '../math/transform.enums.js';
import type { Geometry } from '../resources/geometry.js';
import { closureOf, type Closure } from '../spatial/closure.js';
import { cornerOffset } from '../spatial/face-plane.js';
import { TriangleBvh, type BvhCast } from '../spatial/triangle-bvh.js';

/** A BVH pays even for a box, since most rays that hit its bounding sphere miss the root's box. */
const LARGEST_WITHOUT_BVH = 4;

interface Versioned<T> {
  value: T;
  shapeVersion: number;
}

const bvhs = /* @__PURE__ */ new WeakMap<Geometry, Versioned<TriangleBvh>>();
const closures = /* @__PURE__ */ new WeakMap<Geometry, Versioned<Closure>>();

/** How many vertices make one triangle, line or point. */
function cornersOf({ mode }: Geometry): number {
  if (mode === 'triangles') return 3;
  return mode === 'lines' ? 2 : 1;
}

function primitiveCountOf(geometry: Geometry): number {
  return (geometry.indices?.length ?? geometry.vertexCount) / cornersOf(geometry);
}

/** The geometry's BVH, built on first use, or undefined if it is too small to need one. */
function cachedBvh(geometry: Geometry): TriangleBvh | undefined {
  if (primitiveCountOf(geometry) <= LARGEST_WITHOUT_BVH) return undefined;
  let entry = bvhs.get(geometry);
  if (!entry) {
    const value = new TriangleBvh(geometry.positions, geometry.indices, cornersOf(geometry));
    bvhs.set(geometry, (entry = { value, shapeVersion: geometry._shapeVersion }));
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

/** The relative error of a few float64 operations. */
const ROUNDING = 4e-15;
/** A transform with a larger condition number is too near singular to invert. */
const WORST_CONDITION = 1e6;

/**
 * The working state of one query: a ray, and the mesh being tested. Triangles are transformed into ray space,
 * not the ray into mesh space, so that spheres stay round under shear and a singular transform is no special
 * case.
 */
export class Probe {
  readonly origin = new Float64Array(3);
  /** A unit vector. */
  readonly direction = new Float64Array(3);
  /** The triangle being visited, in the ray's space. */
  readonly triangle = new RayTriangle();
  readonly slots = new UintList();

  /** Rotations between the ray's space and the world's. */
  readonly #toWorld = new Float64Array(9);
  readonly #fromWorld = new Float64Array(9);
  /** From the mesh's space to the ray's. */
  readonly #linear = new Float64Array(9);
  readonly #offset = new Float64Array(3);
  readonly #inverse = new Float64Array(9);
  /** An upper bound on the distance from the ray's origin to any vertex. */
  #span = 0;
  readonly #cast: BvhCast = {
    origin: new Float64Array(3),
    direction: new Float64Array(3),
    halfSize: new Float64Array(3),
    maxDistance: 0,
  };

  /** `direction` may have any length but 0. */
  aim(origin: ArrayLike<number>, direction: ArrayLike<number>): this {
    const length = Math.hypot(direction[0], direction[1], direction[2]);
    const x = direction[0] / length;
    const y = direction[1] / length;
    const z = direction[2] / length;
    vec3.set(this.origin, origin[0], origin[1], origin[2]);
    vec3.set(this.direction, x, y, z);
    // A right-handed orthonormal basis with no singularity (Duff and others, 2017). It is exact along the axes.
    const sign = z < 0 ? -1 : 1;
    const k = -1 / (sign + z);
    const xy = x * y * k;
    mat3.set(this.#toWorld, 1 + sign * x * x * k, sign * xy, -sign * x, xy, sign + y * y * k, -y, x, y, z);
    mat3.transpose(this.#fromWorld, this.#toWorld);
    return this;
  }

  /** Starts testing the mesh whose transform is at `slot` in `world`. */
  enter(world: Float64Array, slot: number, geometry: Geometry): void {
    const at = Affine.Size * slot;
    const linear = this.#linear;
    const offset = this.#offset;
    for (let i = 0; i < 9; i++) linear[i] = world[at + i];
    for (let axis = 0; axis < 3; axis++)
      offset[axis] = world[at + Affine.Translation + axis] - this.origin[axis];
    mat3.multiply(linear, this.#fromWorld, linear);
    vec3.transformMat3(offset, offset, this.#fromWorld);

    const { center, radius } = geometry._bounds;
    // The Frobenius norm is an upper bound on how much the matrix stretches.
    this.#span = vec3.length(offset) + mat3.frob(linear) * (vec3.length(center) + radius);
    this.triangle.tolerance = ROUNDING * (this.#span + vec3.length(this.origin));
  }

  /**
   * Loads into {@link triangle}, and visits, each primitive that a sphere may touch as it travels along the ray.
   * `visit` returns the new `maxDistance`, and ends the search with one below 0.
   */
  search(geometry: Geometry, radius: number, maxDistance: number, visit: (index: number) => number): void {
    const cast = this.#cast;
    const corners = cornersOf(geometry);
    const visitLoaded = (index: number): void => {
      this.#load(geometry, corners, index);
      cast.maxDistance = visit(index);
    };
    cast.maxDistance = maxDistance;
    const bvh = cachedBvh(geometry);
    if (bvh && this.#castInMeshSpace(radius)) {
      bvh.cast(cast, visitLoaded);
      return;
    }
    const count = primitiveCountOf(geometry);
    for (let index = 0; index < count && cast.maxDistance >= 0; index++) visitLoaded(index);
  }

  /** A new world vector from one in the ray's space. */
  toWorldVector(vector: Float64Array): [number, number, number] {
    const [x, y, z] = vec3.transformMat3([0, 0, 0], vector, this.#toWorld);
    // Adding 0 turns -0 into 0.
    return [x + 0, y + 0, z + 0];
  }

  /** Sets up the cast as a box around the sphere. False if the transform cannot be inverted. */
  #castInMeshSpace(radius: number): boolean {
    const inverse = this.#inverse;
    if (!mat3.invert(inverse, this.#linear)) return false;
    const condition = mat3.frob(this.#linear) * mat3.frob(inverse);
    if (!(condition < WORST_CONDITION)) return false;

    const { origin, direction, halfSize } = this.#cast;
    const reach = radius + 2 * this.triangle.tolerance + ROUNDING * condition * condition * this.#span;
    vec3.negate(origin, vec3.transformMat3(origin, this.#offset, inverse));
    for (let axis = 0; axis < 3; axis++) {
      direction[axis] = inverse[6 + axis];
      halfSize[axis] =
        reach * Math.sqrt(inverse[axis] ** 2 + inverse[3 + axis] ** 2 + inverse[6 + axis] ** 2);
    }
    return true;
  }

  /** A line or a point becomes a triangle with its last corner repeated. */
  #load({ positions, indices }: Geometry, corners: number, index: number): void {
    const linear = this.#linear;
    const offset = this.#offset;
    const out = this.triangle.corners;
    for (let corner = 0; corner < 3; corner++) {
      const at = cornerOffset(indices, corners * index + Math.min(corner, corners - 1));
      const x = positions[at];
      const y = positions[at + 1];
      const z = positions[at + 2];
      out[3 * corner] = linear[0] * x + linear[3] * y + linear[6] * z + offset[0];
      out[3 * corner + 1] = linear[1] * x + linear[4] * y + linear[7] * z + offset[1];
      out[3 * corner + 2] = linear[2] * x + linear[5] * y + linear[8] * z + offset[2];
    }
  }
}

import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Affine } from '../../math/transform.enums.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Geometry } from '../../resources/geometry.js';
import { FaceSorter, isConvex } from '../../spatial/face-sorter.js';

/**
 * Beyond so many of its radii, all rays through a mesh lie within 10° of the one to its centre. An order that is cached for a
 * direction within 5° then serves.
 */
const FAR_RADII = 6;

const axes = /* @__PURE__ */ new Float64Array(9);
const inverse = /* @__PURE__ */ new Float64Array(9);
const eye = /* @__PURE__ */ new Float64Array(4);
const depthAxis = /* @__PURE__ */ new Float64Array(3);

/** How one shape's triangles can hide each other. */
export class Faces {
  readonly shapeVersion: number;
  /** Without it, triangles are sorted by centroid, which takes no costly analysis. */
  readonly exact: boolean;
  /** Any ray meets it once. */
  readonly flat: boolean;
  readonly #geometry: Geometry;
  #convex: boolean | undefined;
  #sorter: FaceSorter | null = null;
  #order: Uint32Array | null = null;

  constructor(geometry: Geometry, exact: boolean) {
    const { min, max } = geometry._bounds;
    this.#geometry = geometry;
    this.exact = exact;
    this.shapeVersion = geometry._shapeVersion;
    this.flat = geometry.triangleCount < 2 || min.some((least, axis) => least === max[axis]);
  }

  /** Any ray meets it at most twice: once from the front, then once from behind. */
  get convex(): boolean {
    const { positions, indices } = this.#geometry;
    return (this.#convex ??= this.flat || (this.exact && isConvex(positions, indices)));
  }

  /** Does ahead of time the work that the first sort would. */
  prepare(): void {
    if (!this.convex) this.#makeSorter();
  }

  /** The triangles far to near, for a mesh whose affine is at `at` in `world`. The next call reuses the array. */
  farToNear(world: Float64Array, at: number, camera: CameraState): Uint32Array {
    const sorter = this.#makeSorter();
    this.#order ??= new Uint32Array(this.#geometry.triangleCount);
    for (let i = 0; i < 9; i++) axes[i] = world[at + i];
    for (let axis = 0; axis < 3; axis++) {
      const back = camera.axes[6 + axis];
      eye[axis] = camera.orthographic ? back : camera.position[axis] - world[at + Affine.Translation + axis];
      depthAxis[axis] = -back;
    }
    eye[3] = camera.orthographic ? 0 : 1;
    // A mesh that is scaled flat has no inverse, and needs no order.
    if (mat3.invert(inverse, axes)) vec3.transformMat3(eye, eye, inverse);
    const { center, radius } = this.#geometry._bounds;
    const isFar = !camera.orthographic && vec3.distance(eye, center) > FAR_RADII * radius;
    // From afar, all the rays through a mesh run nearly as the one to its centre does.
    if (isFar) vec3.subtract(depthAxis, center, eye);
    else vec3.transformMat3(depthAxis, depthAxis, mat3.transpose(axes, axes));
    sorter.sort(eye, depthAxis, this.#order, isFar && this.exact);
    return this.#order;
  }

  #makeSorter(): FaceSorter {
    return (this.#sorter ??= new FaceSorter(this.#geometry.positions, this.#geometry.indices, this.exact));
  }
}

/** A shape that keeps changing is not analysed for an exact order of faces, unless it is this small. */
const QUICKLY_ANALYSED_TRIANGLES = 128;
const USES_TO_SETTLE = 60;

/** The {@link Faces} of each geometry that needs them. */
export class FaceCache {
  readonly #entries = new WeakMap<Geometry, { faces: Faces; steadyUses: number }>();

  /** Each call counts as a use. After enough of them with no edit, the shape gets its exact order again. */
  use(geometry: Geometry): Faces {
    let entry = this.#entries.get(geometry);
    if (!entry)
      this.#entries.set(geometry, (entry = { faces: new Faces(geometry, true), steadyUses: USES_TO_SETTLE }));
    const wasEdited = entry.faces.shapeVersion !== geometry._shapeVersion;
    entry.steadyUses = wasEdited ? 0 : entry.steadyUses + 1;
    const exact = entry.steadyUses >= USES_TO_SETTLE || geometry.triangleCount <= QUICKLY_ANALYSED_TRIANGLES;
    if (wasEdited || exact !== entry.faces.exact) entry.faces = new Faces(geometry, exact);
    return entry.faces;
  }
}

import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Affine } from '../../math/transform.enums.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Geometry } from '../../resources/geometry.js';
import { FaceSorter, isConvex } from '../../spatial/face-sorter.js';
import { crossesItself } from '../../spatial/self-crossing.js';

/**
 * Beyond this many of its radii, all view rays through a mesh lie within 10° of the ray to its centre. An
 * order that was cached for a direction within 5° of that is then good enough.
 */
const FAR_RADII = 6;

const axes = /* @__PURE__ */ new Float64Array(9);
const inverse = /* @__PURE__ */ new Float64Array(9);
const eye = /* @__PURE__ */ new Float64Array(4);
const depthAxis = /* @__PURE__ */ new Float64Array(3);

/** What face sorting needs of one geometry: whether it is flat or convex, and its BSP tree. */
export class Faces {
  readonly shapeVersion: number;
  /** Whether to build a BSP tree. Otherwise triangles are sorted by centroid, which needs no costly preprocessing. */
  readonly exact: boolean;
  /** Whether any ray meets it at most once. */
  readonly flat: boolean;
  readonly #geometry: Geometry;
  #convex: boolean | undefined;
  #isSortable: boolean | undefined;
  #sorter: FaceSorter | null = null;
  #order: Uint32Array | null = null;

  constructor(geometry: Geometry, exact: boolean) {
    const { min, max } = geometry._bounds;
    this.#geometry = geometry;
    this.exact = exact;
    this.shapeVersion = geometry._shapeVersion;
    this.flat = geometry.triangleCount < 2 || min.some((least, axis) => least === max[axis]);
  }

  /** Whether any ray meets it at most twice: a front face, then a back face. */
  get convex(): boolean {
    const { positions, indices } = this.#geometry;
    return (this.#convex ??= this.flat || (this.exact && isConvex(positions, indices)));
  }

  /** Whether sorting its triangles will order them: it has a BSP tree, and no two of them cross. */
  get isSortable(): boolean {
    const { positions, indices } = this.#geometry;
    return (this.#isSortable ??= this.convex || (this.exact && !crossesItself(positions, indices)));
  }

  /** Builds the sorter ahead of the first sort. */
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

/** A geometry that keeps changing gets no BSP tree, unless it has at most this many triangles. */
const QUICKLY_ANALYSED_TRIANGLES = 128;
const USES_TO_SETTLE = 60;

/** The {@link Faces} of each geometry that needs them. */
export class FaceCache {
  readonly #entries = new WeakMap<Geometry, { faces: Faces; steadyUses: number }>();

  /** As {@link use}, for a second look in one frame. */
  peek(geometry: Geometry): Faces {
    const faces = this.#entries.get(geometry)?.faces;
    return faces?.shapeVersion === geometry._shapeVersion ? faces : this.use(geometry);
  }

  /** Each call counts as a use. After enough uses with no edit, the geometry gets a BSP tree again. */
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

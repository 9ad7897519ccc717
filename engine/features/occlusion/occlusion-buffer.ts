import * as mat3 from 'gl-matrix/esm/mat3.js';
import { grown } from '../../core/growable.js';
import type { Bounds } from '../../math/bounds.js';
import type { Size } from '../../math/rectangle.js';
import { Affine } from '../../math/transform.enums.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Occluder } from './find-occluders.job.js';

/** The most cells along the view's longer side. */
const MOST_CELLS = 160;
/** A smaller occluder is not worth drawing. */
const LEAST_CELLS = 6;
/** The four sides of an occluder, and the near plane. */
const EDGES = 5;

/**
 * A coarse depth buffer on the CPU, for a perspective camera. It errs one way only: a cell has a depth only if an occluder covers
 * all of it, and then the occluder's farthest. It holds 1 / depth, so nearer is greater, and 0 is empty.
 */
export class OcclusionBuffer {
  #cells: Float32Array = new Float32Array(0);
  #columns = 0;
  #rows = 0;
  #camera!: CameraState;
  /** From a direction's x and y at a depth of 1 to cells from the middle. */
  #scaleX = 0;
  #scaleY = 0;
  /** How far an occluder must reach beyond a cell's centre, in cells, and before what it hides, as a factor of depth. */
  #reach = 0;
  #clearance = 1;
  /** The cells of the last box that was tested: first and last column, first and last row. */
  readonly #area = new Int32Array(4);
  /** The last box's mesh in the camera's space, as an affine whose z is depth, and the inverse of its axes. */
  readonly #toCamera = new Float64Array(Affine.Size);
  readonly #toMesh = new Float64Array(9);
  readonly #eye = new Float64Array(3);
  /** Linear functions of a cell's column and row, three numbers each: the edges, which must not be negative, then 1 / depth. */
  readonly #planes = new Float64Array(3 * (EDGES + 1));

  /** `slack` is how many pixels an occluder may be smaller or farther as it is drawn. */
  begin(camera: CameraState, { width, height }: Size, slack: number): void {
    const cellPixels = Math.max(Math.max(width, height) / MOST_CELLS, 1);
    this.#camera = camera;
    this.#columns = Math.ceil(width / cellPixels);
    this.#rows = Math.ceil(height / cellPixels);
    this.#scaleX = this.#columns / (2 * camera.halfWidth);
    this.#scaleY = this.#rows / (2 * camera.halfHeight);
    // Rasterisers snap vertices to a fraction of a pixel.
    this.#reach = 0.5 + (slack + 0.125) / cellPixels;
    this.#clearance = 1.001 + (4 * slack * camera.halfHeight) / height;
    this.#cells = grown(this.#cells, this.#columns * this.#rows).fill(0);
  }

  hidesSphere(spheres: Float64Array, at: number): boolean {
    const { axes, position, near } = this.#camera;
    const x = spheres[at] - position[0];
    const y = spheres[at + 1] - position[1];
    const z = spheres[at + 2] - position[2];
    const radius = spheres[at + 3];
    const depth = -(axes[6] * x + axes[7] * y + axes[8] * z);
    if (depth - radius < near) return false;
    const right = axes[0] * x + axes[1] * y + axes[2] * z;
    const up = axes[3] * x + axes[4] * y + axes[5] * z;
    const nearest = 1 / (depth - radius);
    const farthest = 1 / (depth + radius);
    this.#setArea(
      (right - radius) * (right < radius ? nearest : farthest),
      (right + radius) * (right > -radius ? nearest : farthest),
      (up - radius) * (up < radius ? nearest : farthest),
      (up + radius) * (up > -radius ? nearest : farthest),
    );
    return this.#coversArea(nearest);
  }

  /** Tests the box of a mesh whose affine is at `at` in `world`. {@link draw} then draws that mesh's occluders. */
  hidesBox(world: Float64Array, at: number, { min, max }: Bounds): boolean {
    const matrix = this.#placeMesh(world, at);
    let left = Infinity;
    let right = -Infinity;
    let bottom = Infinity;
    let top = -Infinity;
    let nearest = 0;
    for (let corner = 0; corner < 8; corner++) {
      const x = corner & 1 ? max[0] : min[0];
      const y = corner & 2 ? max[1] : min[1];
      const z = corner & 4 ? max[2] : min[2];
      const depth = matrix[2] * x + matrix[5] * y + matrix[8] * z + matrix[11];
      if (!(depth >= this.#camera.near)) {
        this.#setArea(-Infinity, Infinity, -Infinity, Infinity);
        return false;
      }
      const nearness = 1 / depth;
      const across = (matrix[0] * x + matrix[3] * y + matrix[6] * z + matrix[9]) * nearness;
      const up = (matrix[1] * x + matrix[4] * y + matrix[7] * z + matrix[10]) * nearness;
      if (across < left) left = across;
      if (across > right) right = across;
      if (up < bottom) bottom = up;
      if (up > top) top = up;
      if (nearness > nearest) nearest = nearness;
    }
    this.#setArea(left, right, bottom, top);
    return this.#coversArea(nearest);
  }

  /** Whether the last box is large enough on screen to hide anything. */
  get isBoxLarge(): boolean {
    const area = this.#area;
    return Math.min(area[1] - area[0], area[3] - area[2]) > 2 * this.#reach;
  }

  draw(occluders: readonly Occluder[], isDoubleSided: boolean): void {
    const toMesh = this.#toMesh;
    const matrix = this.#toCamera;
    if (!mat3.invert(toMesh, matrix)) return;
    for (let axis = 0; axis < 3; axis++) {
      this.#eye[axis] = -(
        toMesh[axis] * matrix[9] +
        toMesh[3 + axis] * matrix[10] +
        toMesh[6 + axis] * matrix[11]
      );
    }
    for (const occluder of occluders) {
      if ((isDoubleSided || !occluder.isOfBackFaces) && this.#project(occluder)) this.#fill();
    }
  }

  #placeMesh(world: Float64Array, at: number): Float64Array {
    const { axes, position } = this.#camera;
    const matrix = this.#toCamera;
    for (let column = 0; column < Affine.Size; column += 3) {
      const isOrigin = column === Affine.Translation;
      const x = world[at + column] - (isOrigin ? position[0] : 0);
      const y = world[at + column + 1] - (isOrigin ? position[1] : 0);
      const z = world[at + column + 2] - (isOrigin ? position[2] : 0);
      matrix[column] = axes[0] * x + axes[1] * y + axes[2] * z;
      matrix[column + 1] = axes[3] * x + axes[4] * y + axes[5] * z;
      matrix[column + 2] = -(axes[6] * x + axes[7] * y + axes[8] * z);
    }
    return matrix;
  }

  /** Takes a rectangle at a depth of 1. It is widened a little, since rasterisers snap vertices. */
  #setArea(left: number, right: number, bottom: number, top: number): void {
    const columns = this.#columns;
    const rows = this.#rows;
    const area = this.#area;
    area[0] = Math.min(Math.max(left * this.#scaleX + columns / 2 - 0.125, 0), columns);
    area[1] = Math.floor(Math.max(Math.min(right * this.#scaleX + columns / 2 + 0.125, columns - 1), -1));
    area[2] = Math.min(Math.max(bottom * this.#scaleY + rows / 2 - 0.125, 0), rows);
    area[3] = Math.floor(Math.max(Math.min(top * this.#scaleY + rows / 2 + 0.125, rows - 1), -1));
  }

  #coversArea(nearness: number): boolean {
    const cells = this.#cells;
    const area = this.#area;
    const needed = nearness * this.#clearance;
    // From the top down, since that is where things most often show.
    for (let row = area[3]; row >= area[2]; row--) {
      const start = row * this.#columns;
      for (let at = start + area[0], last = start + area[1]; at <= last; at++)
        if (cells[at] <= needed) return false;
    }
    return true;
  }

  /** Writes the planes of the rays that go through both faces of an occluder. Returns false if they are too few. */
  #project({ axis, front, back, minU, maxU, minV, maxV, area }: Occluder): boolean {
    const eye = this.#eye;
    const toBack = back - eye[axis];
    // How far along its way to the back face a ray meets the front face.
    const share = (front - eye[axis]) / toBack;
    if (!(share > 0 && share < 1)) return false;
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const distance2 = toBack ** 2 + ((minU + maxU) / 2 - eye[u]) ** 2 + ((minV + maxV) / 2 - eye[v]) ** 2;
    const solidAngle = (area * Math.abs(toBack)) / (distance2 * Math.sqrt(distance2));
    if (solidAngle * this.#scaleX * this.#scaleY < LEAST_CELLS) return false;

    // A ray that runs along `way` for each metre of depth meets the back face at 1 / depth = way[axis] / toBack.
    this.#writePlane(0, u, 1, axis, -Math.max(minU - eye[u], (minU - eye[u]) / share) / toBack);
    this.#writePlane(1, u, -1, axis, Math.min(maxU - eye[u], (maxU - eye[u]) / share) / toBack);
    this.#writePlane(2, v, 1, axis, -Math.max(minV - eye[v], (minV - eye[v]) / share) / toBack);
    this.#writePlane(3, v, -1, axis, Math.min(maxV - eye[v], (maxV - eye[v]) / share) / toBack);
    this.#writePlane(4, u, 0, axis, -1 / toBack);
    this.#planes[3 * 4 + 2] += share / (this.#camera.near * this.#clearance);
    this.#writePlane(EDGES, u, 0, axis, 1 / toBack);
    return true;
  }

  /** Writes the weighted sum of two components of a ray's way through the mesh's space, at its least over a cell's reach. */
  #writePlane(index: number, first: number, firstWeight: number, second: number, secondWeight: number): void {
    const toMesh = this.#toMesh;
    const perColumn = (firstWeight * toMesh[first] + secondWeight * toMesh[second]) / this.#scaleX;
    const perRow = (firstWeight * toMesh[3 + first] + secondWeight * toMesh[3 + second]) / this.#scaleY;
    const inMiddle = firstWeight * toMesh[6 + first] + secondWeight * toMesh[6 + second];
    const inFirstCell = inMiddle + (perColumn * (1 - this.#columns) + perRow * (1 - this.#rows)) / 2;
    this.#planes[3 * index] = perColumn;
    this.#planes[3 * index + 1] = perRow;
    this.#planes[3 * index + 2] = inFirstCell - this.#reach * (Math.abs(perColumn) + Math.abs(perRow));
  }

  #fill(): void {
    const cells = this.#cells;
    const planes = this.#planes;
    const area = this.#area;
    const perColumn = planes[3 * EDGES];
    for (let row = area[2]; row <= area[3]; row++) {
      let first = area[0];
      let last = area[1];
      for (let at = 0; at < 3 * EDGES && first <= last; at += 3) {
        const slope = planes[at];
        const value = planes[at + 1] * row + planes[at + 2];
        if (slope > 0) first = Math.max(first, -value / slope);
        else if (slope < 0) last = Math.min(last, -value / slope);
        else if (!(value >= 0)) last = -1;
      }
      if (!(first <= last)) continue;
      const start = row * this.#columns;
      const atRowStart = planes[3 * EDGES + 1] * row + planes[3 * EDGES + 2];
      for (let column = Math.ceil(first) | 0, end = last | 0; column <= end; column++) {
        const nearness = atRowStart + perColumn * column;
        if (nearness > cells[start + column]) cells[start + column] = nearness;
      }
    }
  }
}

import { grown, resized } from '../core/growable.js';
import { nextVersion } from '../core/version.js';
import type { Geometry } from '../resources/geometry.js';
import { lastEdit } from '../resources/last-edit.js';
import type { Material } from '../resources/material.js';
import { Registry } from './registry.js';

export const NONE = -1;
const FEW_TRIANGLES = 64;

/** The geometry and material of each slot of a scene, and their local bounding spheres. */
export class MeshColumns {
  readonly geometries = new Registry<Geometry>();
  readonly materials = new Registry<Material>();
  /** By slot; `NONE` for a node that is no mesh. */
  geometryIds: Int32Array = new Int32Array(0);
  materialIds: Int32Array = new Int32Array(0);
  /** Rises whenever either column changes. */
  version = 0;

  /** How many slots hold meshes. */
  count = 0;
  /** The triangles of all its meshes, but for those of so few that they cost next to nothing. */
  triangles = 0;
  /** By geometry id: the bounding sphere's centre and radius, and the shape version that they were read at. */
  spheres: Float64Array = new Float64Array(0);
  #shapeVersions: Float64Array = new Float64Array(0);
  /** By material id: `boundsPadding`. */
  #paddings: Float64Array = new Float64Array(0);
  /** For each geometry whose shape has changed, the slots that use it, cached so that later changes need no scan. */
  readonly #slotsOfGeometry = new Map<number, number[]>();
  #boundsVersion = lastEdit.bounds;

  /** Whether {@link findResized} may find anything. */
  get mayBeResized(): boolean {
    return this.#boundsVersion !== lastEdit.bounds;
  }

  resize(capacity: number): void {
    const known = this.geometryIds.length;
    this.geometryIds = resized(this.geometryIds, capacity).fill(NONE, known);
    this.materialIds = resized(this.materialIds, capacity).fill(NONE, known);
  }

  assign(slot: number, geometry: Geometry, material: Material): void {
    // Acquiring first keeps the id of a resource that the slot already has.
    const geometryId = this.geometries.acquire(geometry);
    const materialId = this.materials.acquire(material);
    if (this.geometries.users(geometryId) === 1) this.#readBounds(geometryId, geometry);
    if (this.materials.users(materialId) === 1) {
      this.#paddings = grown(this.#paddings, materialId + 1);
      this.#paddings[materialId] = material.boundsPadding;
    }
    this.clear(slot);
    this.#slotsOfGeometry.delete(geometryId);
    this.count++;
    this.triangles += weightOf(geometry);
    this.geometryIds[slot] = geometryId;
    this.materialIds[slot] = materialId;
    this.version = nextVersion();
  }

  clear(slot: number): void {
    if (this.geometryIds[slot] === NONE) return;
    this.#slotsOfGeometry.delete(this.geometryIds[slot]);
    this.count--;
    this.triangles -= weightOf(this.geometries.items[this.geometryIds[slot]]!);
    this.geometries.release(this.geometryIds[slot]);
    this.materials.release(this.materialIds[slot]);
    this.geometryIds[slot] = this.materialIds[slot] = NONE;
    this.version = nextVersion();
  }

  /** Writes the bounding sphere of the mesh in `slot`, in its own space. */
  writeSphere(spheres: Float64Array, slot: number): void {
    const local = this.spheres;
    const from = 4 * this.geometryIds[slot];
    spheres[4 * slot] = local[from];
    spheres[4 * slot + 1] = local[from + 1];
    spheres[4 * slot + 2] = local[from + 2];
    spheres[4 * slot + 3] = local[from + 3] + this.#paddings[this.materialIds[slot]];
  }

  /** Tells `listener` of every slot whose geometry or padding has changed its bounds since the last call. */
  findResized(listener: { markChanged(slot: number): void }): void {
    if (!this.mayBeResized) return;
    this.#boundsVersion = lastEdit.bounds;
    for (let id = 0; id < this.geometries.items.length; id++) {
      const geometry = this.geometries.items[id];
      if (!geometry || geometry._shapeVersion === this.#shapeVersions[id]) continue;
      this.#readBounds(id, geometry);
      if (!this.#slotsOfGeometry.has(id)) this.#slotsOfGeometry.set(id, slotsWith(this.geometryIds, id));
      for (const slot of this.#slotsOfGeometry.get(id)!) listener.markChanged(slot);
    }
    for (let id = 0; id < this.materials.items.length; id++) {
      const material = this.materials.items[id];
      if (!material || material.boundsPadding === this.#paddings[id]) continue;
      this.#paddings[id] = material.boundsPadding;
      for (const slot of slotsWith(this.materialIds, id)) listener.markChanged(slot);
    }
  }

  #readBounds(id: number, geometry: Geometry): void {
    const { center, radius } = geometry._bounds;
    this.spheres = grown(this.spheres, 4 * (id + 1));
    this.spheres.set(center, 4 * id);
    this.spheres[4 * id + 3] = radius;
    this.#shapeVersions = grown(this.#shapeVersions, id + 1);
    this.#shapeVersions[id] = geometry._shapeVersion;
  }
}

function weightOf({ triangleCount }: Geometry): number {
  return triangleCount > FEW_TRIANGLES ? triangleCount : 0;
}

function slotsWith(column: Int32Array, id: number): number[] {
  const slots: number[] = [];
  for (let slot = column.indexOf(id); slot >= 0; slot = column.indexOf(id, slot + 1)) slots.push(slot);
  return slots;
}

import type { UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import { AFFINE_SIZE } from '../../math/transform.js';
import { NONE } from '../../scene/mesh-columns.js';
import type { FaceOrder, Mesh } from '../../scene/mesh.js';
import { MIRRORED, OWN_FACE_ORDER, type SceneStore } from '../../scene/scene-store.js';
import type { GpuGeometry } from '../cache/gpu-geometry.js';
import type { CameraState } from '../camera-state.js';
import type { SelfDrawingNode } from '../self-drawing-node.js';
import { MOST_POOLED_TRIANGLES } from '../tables/corner-pool.js';
import type { SceneTables } from '../tables/scene-tables.js';
import { BACK_SIDE, BOTH_SIDES, FRONT_SIDE, type Batches } from './batches.js';
import type { DrawGroup } from './draw-group.js';
import type { SortedIndices } from './sorted-indices.js';

/** What a queue is batched from and into. The tables' bindings and geometries are current for all its slots. */
export interface BatchJob {
  readonly store: SceneStore;
  readonly tables: SceneTables;
  readonly camera: CameraState;
  readonly batches: Batches;
  readonly sortedIndices: SortedIndices;
}

/** Decides how each selected mesh is drawn. */
export class Batcher {
  readonly #sorter = new RadixSorter();

  /**
   * Brings together the meshes that can share a draw, keeping their near-to-far order within each.
   * The key is only for speed: whether neighbours merge is decided from what they really are.
   */
  gather({ items, length }: UintList, { store, tables }: BatchJob): void {
    const { flags } = store;
    const { geometryIds, materialIds } = store.meshes;
    const { bindings, geometries } = tables;
    const firstInstancedShape = MOST_POOLED_TRIANGLES + 1;
    const shapes = firstInstancedShape + 2 * geometries.length;
    const ranks = tables.groups.rank();
    const keys = this.#sorter.keys(length);
    let differences = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const id = geometryIds[slot];
      const { firstCorner, geometry } = geometries[id]!;
      const mirrored = flags[slot] & MIRRORED ? 1 : 0;
      const shape = firstCorner >= 0 ? geometry.triangleCount : firstInstancedShape + 2 * id + mirrored;
      keys[i] = (bindings[materialIds[slot]]!.group?.rank ?? 0) * shapes + shape;
      differences |= keys[i] ^ keys[0];
    }
    if (differences !== 0) this.#sorter.sort(items, length, ranks * shapes);
  }

  /** Appends a queue, in its order, to the job's batches. */
  append({ items, length }: UintList, job: BatchJob): void {
    const { store, batches } = job;
    const { flags } = store;
    const { geometryIds, materialIds } = store.meshes;
    const { bindings, geometries } = job.tables;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      if (geometryIds[slot] === NONE) {
        batches.addNode(store.nodes[slot] as SelfDrawingNode);
        continue;
      }
      const { group, faceOrderMatters } = bindings[materialIds[slot]]!;
      const geometry = geometries[geometryIds[slot]]!;
      if (!group || geometry.cornerCount === 0) continue;
      const order = flags[slot] & OWN_FACE_ORDER ? (store.nodes[slot] as Mesh).faceOrder : 'auto';
      const ordered = order === 'auto' ? faceOrderMatters : order !== 'none';
      if (ordered && geometry.geometry.triangleCount > 1) addOrdered(job, group, slot, geometry, order);
      else addWhole(job, group, slot, geometry, BOTH_SIDES);
    }
  }
}

function addWhole(job: BatchJob, group: DrawGroup, slot: number, geometry: GpuGeometry, side: number): void {
  const slotAndSide = (slot << 2) | side;
  if (geometry.firstCorner >= 0) {
    job.batches.addPooled(group, slotAndSide, geometry, 0, geometry.geometry.triangleCount);
  } else {
    job.batches.addInstance(group, slotAndSide, geometry, (job.store.flags[slot] & MIRRORED) !== 0);
  }
}

function addOrdered(
  job: BatchJob,
  group: DrawGroup,
  slot: number,
  geometry: GpuGeometry,
  order: FaceOrder,
): void {
  const { faces } = geometry;
  const { cullBackFaces, depthWrite, blending } = group.state;
  if (order === 'auto' && faces.convex) {
    if (cullBackFaces || faces.flat) return addWhole(job, group, slot, geometry, BOTH_SIDES);
    // The side that an entry leaves out is drawn as nothing, which takes blending and no depth writes.
    if (blending !== 'none' && !depthWrite) {
      addWhole(job, group, slot, geometry, BACK_SIDE);
      addWhole(job, group, slot, geometry, FRONT_SIDE);
      return;
    }
  }

  const { store, batches } = job;
  const triangles = faces.farToNear(store.world, AFFINE_SIZE * slot, job.camera);
  const reversed = order === 'front-to-back';
  if (geometry.firstCorner >= 0) {
    // One entry a triangle keeps small meshes in a shared draw.
    for (let i = 0; i < triangles.length; i++) {
      batches.addPooled(group, slot << 2, geometry, triangles[reversed ? triangles.length - 1 - i : i], 1);
    }
  } else {
    const firstIndex = job.sortedIndices.add(geometry.geometry, triangles, reversed);
    batches.addSorted(group, slot << 2, geometry, (store.flags[slot] & MIRRORED) !== 0, firstIndex);
  }
}

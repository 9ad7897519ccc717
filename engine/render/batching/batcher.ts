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
import { shapeKeyCount, type SceneTables } from '../tables/scene-tables.js';
import { BACK_SIDE, BOTH_SIDES, FRONT_SIDE, type Batches } from './batches.js';
import type { DrawGroup } from './draw-group.js';
import type { MaterialBinding } from './material-binding.js';
import type { SortedIndices } from './sorted-indices.js';

/** What a queue is batched from and into. The tables' bindings and geometries are current for all its slots. */
export interface BatchJob {
  readonly store: SceneStore;
  readonly tables: SceneTables;
  readonly camera: CameraState;
  /** Whether it is for a shadow map. */
  readonly casters: boolean;
  readonly override: { readonly binding: MaterialBinding } | null;
  readonly batches: Batches;
  readonly sortedIndices: SortedIndices;
}

/** Decides how each selected mesh is drawn. */
export class Batcher {
  readonly #sorter = new RadixSorter();

  /** Appends a queue whose order is free, bringing together what can share a draw, near to far within each. */
  appendUnordered({ items, length }: UintList, job: BatchJob): void {
    const { store, tables } = job;
    const { flags } = store;
    const { geometryIds, materialIds } = store.meshes;
    const { groupRanks, shapeKeys } = tables;
    const shapes = shapeKeyCount(tables.geometries.length);
    const keyCount = shapes * (tables.groups.rank() + 1);
    const keys = this.#sorter.keys(length);
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const shape = shapeKeys[geometryIds[slot]];
      // Pooled shapes are mirrored in the shader. Others need a draw with the other winding.
      const mirrored = shape > MOST_POOLED_TRIANGLES && flags[slot] & MIRRORED ? 1 : 0;
      keys[i] = groupRanks[materialIds[slot]] * shapes + shape + mirrored;
    }
    this.#sorter.sort(items, length, keyCount);
    // Keys that have overflowed still order well enough, but say nothing of equality.
    const keysAreExact = keyCount <= 2 ** 32;

    for (let start = 0, end = 1; start < length; start = end++) {
      while (keysAreExact && end < length && keys[end] === keys[start]) end++;
      const slot = items[start];
      const binding = job.override?.binding ?? tables.bindings[materialIds[slot]]!;
      const group = job.casters ? binding.casterGroup : binding.group;
      const geometry = tables.geometries[geometryIds[slot]]!;
      // Lines and points have no width to cast a shadow with.
      if (!group || (job.casters ? geometry.geometry.triangleCount : geometry.cornerCount) === 0) continue;
      job.batches.reserve(group, geometry, (flags[slot] & MIRRORED) !== 0, end - start);
      job.batches.writeRun(items, start, end, geometryIds, tables.cornerWords);
    }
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
      const { group, faceOrderMatters } = job.override?.binding ?? bindings[materialIds[slot]]!;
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
  job.batches.reserve(group, geometry, (job.store.flags[slot] & MIRRORED) !== 0, 1);
  job.batches.write((slot << 2) | side, geometry.cornerWord);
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
    batches.reservePooled(group, 1, triangles.length);
    for (let i = 0; i < triangles.length; i++) {
      batches.write(slot << 2, geometry.cornerWordOf(triangles[reversed ? triangles.length - 1 - i : i], 1));
    }
  } else {
    batches.split();
    addWhole(job, group, slot, geometry, BOTH_SIDES);
    batches.items[batches.split() - 1].firstSortedIndex = job.sortedIndices.add(
      geometry.geometry,
      triangles,
      reversed,
    );
  }
}

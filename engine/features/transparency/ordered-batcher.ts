import { grown, type UintList } from '../../core/growable.js';
import { Affine } from '../../math/transform.enums.js';
import { Flag, Trait } from '../../scene/store.enums.js';
import type { FaceOrder, Mesh } from '../../scene/mesh.js';
import type { GpuGeometry } from '../../render/gpu-scene/gpu-geometry.js';
import type { SelfDrawingNode } from '../../render/self-drawing-node.js';
import type { BatchJob } from '../../render/batching/batch-job.js';
import { BACK_SIDE, BOTH_SIDES, FRONT_SIDE } from '../../render/draw/batches.js';
import type { DrawGroup } from '../../render/draw/draw-group.js';
import type { KindTally } from '../../render/visibility/key-tally.js';

/** Batches queues whose order matters, so that only neighbours share a draw. */
export class OrderedBatcher {
  /** By kind, where a mesh is just one entry from the pool: its group's rank, or else 0, and the entry's second word. */
  #shortcuts: Int32Array = new Int32Array(0);

  /** Call it before appending the queues that were tallied. */
  plan({ kinds }: KindTally, job: BatchJob): void {
    const { traits, count } = job.store.kinds;
    const shortcuts = (this.#shortcuts = grown(this.#shortcuts, 2 * count));
    for (let i = 0; i < kinds.length; i++) {
      const kind = kinds.items[i];
      if (kind === 0) continue;
      const at = Trait.Size * kind;
      const { group, faceOrderMatters } =
        job.override?.binding ?? job.tables.bindings[traits[at + Trait.Material]]!;
      const geometry = job.tables.geometries[traits[at + Trait.Geometry]]!;
      geometry.countUse();
      const isPlain = group && geometry.firstCorner >= 0 && !(traits[at + Trait.Flags] & Flag.OwnFaceOrder);
      const isWhole = isPlain && !(faceOrderMatters && canHideItself(geometry, group));
      shortcuts[2 * kind] = isWhole ? group.rank : 0;
      shortcuts[2 * kind + 1] = geometry.cornerWord;
    }
  }

  append(queue: UintList, job: BatchJob): void {
    const { bySlot } = job.store.kinds;
    for (let next = 0; next < queue.length;) {
      const slot = queue.items[next++];
      addMesh(job, slot);
      const rank = this.#shortcuts[2 * bySlot[slot]];
      if (rank !== 0) next = job.batches.extendPooled(queue, next, bySlot, this.#shortcuts, rank);
    }
  }
}

function canHideItself(geometry: GpuGeometry, { state }: DrawGroup): boolean {
  return (
    geometry.triangleCount > 1 && !geometry.faces.flat && !(geometry.faces.convex && state.cullBackFaces)
  );
}

function addMesh(job: BatchJob, slot: number): void {
  const { store, tables } = job;
  if (store.kinds.bySlot[slot] === 0) return job.batches.addNode(store.nodes[slot] as SelfDrawingNode);
  const { group, faceOrderMatters } =
    job.override?.binding ?? tables.bindings[store.meshes.materialIds[slot]]!;
  const geometry = tables.geometries[store.meshes.geometryIds[slot]]!;
  if (!group || geometry.cornerCount === 0) return;
  const order = store.flags[slot] & Flag.OwnFaceOrder ? (store.nodes[slot] as Mesh).faceOrder : 'auto';
  const ordered =
    geometry.triangleCount > 1 &&
    (order === 'auto' ? faceOrderMatters && canHideItself(geometry, group) : order !== 'none');
  if (ordered) addOrdered(job, group, slot, geometry, order);
  else addWhole(job, group, slot, geometry, BOTH_SIDES);
}

function addWhole(job: BatchJob, group: DrawGroup, slot: number, geometry: GpuGeometry, side: number): void {
  job.batches.reserve(group, geometry, (job.store.flags[slot] & Flag.Mirrored) !== 0, 1);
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
  const { depthWrite, blending } = group.state;
  // The side that an entry leaves out is drawn as nothing, which takes blending and no depth writes.
  if (order === 'auto' && faces.convex && blending !== 'none' && !depthWrite) {
    addWhole(job, group, slot, geometry, BACK_SIDE);
    addWhole(job, group, slot, geometry, FRONT_SIDE);
    return;
  }

  const { store, batches } = job;
  const triangles = faces.farToNear(store.worldOf(slot), Affine.Size * slot, job.camera);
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
      geometry.placement!,
      triangles,
      reversed,
    );
  }
}

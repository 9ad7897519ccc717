import { grown, UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import type { Device } from '../../gpu/device.js';
import { Affine } from '../../math/transform.enums.js';
import { BACK_SIDE, BOTH_SIDES, FRONT_SIDE } from '../../render/draw/batches.js';
import { levelWithin, takesLevels } from '../../render/draw/detail-levels.js';
import type { DrawGroup } from '../../render/draw/draw-group.js';
import { DrawList } from '../../render/draw/draw-list.js';
import type { GpuGeometry } from '../../render/gpu-scene/gpu-geometry.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { KeyTally } from '../../render/visibility/key-tally.js';
import type { Geometry } from '../../resources/geometry.js';
import type { Material } from '../../resources/material.js';
import type { Mesh } from '../../scene/mesh.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import type { BlendingNode } from './blending-node.js';
import type { FaceCache, Faces } from './faces.js';
import { SortedIndices } from './sorted-indices.js';

/** In a mesh less than this many pixels wide, the order of its own faces does not show. */
const TINY_PIXELS = 16;
/** Faces of different colours show their order down to this share of that. */
const TINY_SHARE_IF_PATTERNED = 0.3;

/** Above that of any mesh. */
const FIRST_NODE_RANK = 2 ** 31;

/** A range of a draw list's batches, and the nodes that are not meshes and are drawn among them. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly nodeRuns: NodeRun[];
}

/** Nodes that share a draw. */
export interface NodeRun {
  readonly nodes: BlendingNode[];
  readonly beforeBatch: number;
}

/**
 * Batches the depth-sorted queues, in which only neighbours can share a draw. It sorts faces too, where their
 * order is visible.
 */
export class OrderedBatcher {
  readonly list: DrawList;
  readonly #sortedIndices: SortedIndices;
  /**
   * The fast path, by batch key: the draw group's rank if each mesh is one vertex-pulled entry, or else 0,
   * and the pull range.
   */
  #shortcuts: Int32Array = new Int32Array(0);
  /** By geometry id, for the current queues. */
  readonly #faces = new Map<number, Faces>();
  /** By batch key: its place in the order of a run that commutes, or 0 if its meshes must keep their places. */
  #commutingRanks: Uint32Array = new Uint32Array(0);
  #mayReorder = false;
  readonly #reordered = new UintList();
  readonly #sorter = new RadixSorter();
  #camera!: CameraState;
  /** A mesh is tiny if its radius is below this, times its depth unless the view is orthographic. */
  #tinyRadius = 0;

  constructor(device: Device) {
    this.list = new DrawList(device);
    this.#sortedIndices = new SortedIndices(device);
  }

  /** Call it after `list.begin`, with the keys of all that will be appended. */
  start(keys: KeyTally, { camera, sceneArea }: ViewPlan, faceCache: FaceCache): void {
    this.#findShortcuts(keys, faceCache);
    this.#camera = camera;
    this.#tinyRadius = (TINY_PIXELS * camera.halfHeight) / sceneArea.height;
    this.list.batches.paddingShare = 0.5;
    this.#sortedIndices.start();
  }

  /** Appends slots to `list`, in their order and in batches of their own. */
  append(sorted: Uint32Array): Span {
    const slots = this.#mayReorder ? this.#groupCommuting(sorted) : sorted;
    const { batches, store } = this.list;
    const { bySlot } = store.batchKeys;
    const shortcuts = this.#shortcuts;
    const nodeRuns: NodeRun[] = [];
    const start = batches.split();
    this.list.scene.meshTable?.sync(store, slots);
    for (let next = 0; next < slots.length;) {
      const slot = slots[next++];
      const key = bySlot[slot];
      if (key === 0) addNode(nodeRuns, store.nodes[slot] as BlendingNode, batches.split());
      else this.#addMesh(slot, key);
      if (shortcuts[2 * key] !== 0)
        next = batches.extendPulled(slots, next, bySlot, shortcuts, shortcuts[2 * key]);
    }
    return { start, end: batches.count, nodeRuns };
  }

  finish(): void {
    this.#sortedIndices.upload();
    this.#faces.clear();
    this.list.finish();
  }

  destroy(): void {
    this.list.destroy();
    this.#sortedIndices.destroy();
  }

  #findShortcuts({ keys }: KeyTally, faceCache: FaceCache): void {
    const { list } = this;
    const { fields, count } = list.store.batchKeys;
    const shortcuts = (this.#shortcuts = grown(this.#shortcuts, 2 * count));
    const ranks = (this.#commutingRanks = grown(this.#commutingRanks, count));
    let lastRank = 0;
    this.#mayReorder = hasBlendingNodes(list.store);
    for (let i = 0; i < keys.length; i++) {
      const key = keys.items[i];
      if (key === 0) continue;
      const at = KeyField.Size * key;
      const { group, material } = list.bindingOf(fields[at + KeyField.Material]);
      const geometryId = fields[at + KeyField.Geometry];
      const geometry = list.scene.tables.geometries[geometryId]!;
      if (!this.#faces.has(geometryId)) this.#faces.set(geometryId, faceCache.use(geometry.geometry));
      const isPlain =
        group && geometry.firstPulled >= 0 && !(fields[at + KeyField.Flags] & Flag.OwnFaceOrder);
      shortcuts[2 * key] =
        isPlain && !needsFaceOrder(material, this.#faces.get(geometryId)!) ? group.rank : 0;
      shortcuts[2 * key + 1] = geometry.pullRange;
      const commutes = group && material._blend === 'additive' && !material.depthWrite;
      ranks[key] = commutes
        ? (group.rank << 16) | (geometry.firstPulled < 0 ? (geometryId + 1) & 0xffff : 0)
        : 0;
      this.#mayReorder ||= ranks[key] !== 0 && lastRank !== 0 && ranks[key] !== lastRank;
      lastRank = ranks[key] || lastRank;
    }
  }

  /** A sum is the same in any order, so within each run of additive things, those that can share a draw are put together. */
  #groupCommuting(sorted: Uint32Array): Uint32Array {
    const { batchKeys, nodes } = this.list.store;
    const drawKeys: object[] = [];
    const rankOf = (slot: number): number => {
      if (batchKeys.bySlot[slot] !== 0) return this.#commutingRanks[batchKeys.bySlot[slot]];
      const { blend, _drawKey: key } = nodes[slot] as BlendingNode;
      if (!drawKeys.includes(key)) drawKeys.push(key);
      return blend === 'additive' ? FIRST_NODE_RANK + drawKeys.indexOf(key) : 0;
    };
    const sortKeys = this.#sorter.keys(sorted.length);
    this.#reordered.length = 0;
    this.#reordered.reserve(sorted.length);
    const slots = this.#reordered.items.subarray(0, sorted.length);
    slots.set(sorted);
    for (let start = 0, end = 0; start < slots.length; start = ++end) {
      for (; end < slots.length && rankOf(slots[end]) !== 0; end++)
        sortKeys[end - start] = rankOf(slots[end]);
      if (end - start > 2) this.#sorter.sort(slots.subarray(start, end), end - start);
    }
    return slots;
  }

  #isTiny(slot: number, { colors }: Geometry, { map, surface, _blend: blend }: Material): boolean {
    if (blend === 'opaque') return false;
    const share = colors || map || surface ? TINY_SHARE_IF_PATTERNED : 1;
    const { spheres } = this.list.store.octree;
    const camera = this.#camera;
    const depth = camera.orthographic
      ? 1
      : camera.depthOf(spheres[4 * slot], spheres[4 * slot + 1], spheres[4 * slot + 2]);
    return spheres[4 * slot + 3] < share * this.#tinyRadius * depth;
  }

  /** All tiny meshes of a geometry take one level, so that they still share a draw. A mesh that may write depth first stays whole, as it is in that pass. */
  #tinyLevel(key: number, geometry: GpuGeometry): number {
    const { store, options } = this.list;
    const share = options.tolerance?.share ?? 0;
    const material =
      store.meshes.materials.items[store.batchKeys.fields[KeyField.Size * key + KeyField.Material]]!;
    if (share === 0 || geometry.levels.length === 0 || mayBeSolid(material) || !takesLevels(store, key))
      return 0;
    return levelWithin(geometry, (2 * share * this.#camera.halfHeight) / this.#tinyRadius);
  }

  #addMesh(slot: number, key: number): void {
    const { list } = this;
    const { batchKeys, flags, nodes } = list.store;
    const binding = list.bindingOf(batchKeys.fields[KeyField.Size * key + KeyField.Material]);
    const { group } = binding;
    const geometryId = batchKeys.fields[KeyField.Size * key + KeyField.Geometry];
    const geometry = list.scene.tables.geometries[geometryId]!;
    if (!group || geometry.elementCount === 0) return;
    const faces = this.#faces.get(geometryId)!;
    const order = flags[slot] & Flag.OwnFaceOrder ? (nodes[slot] as Mesh).faceOrder : 'auto';
    if (
      order === 'auto' &&
      geometry.firstPulled < 0 &&
      this.#isTiny(slot, geometry.geometry, binding.material)
    ) {
      return this.#addWhole(group, slot, geometry, BOTH_SIDES, this.#tinyLevel(key, geometry));
    }
    const isOrdered =
      order === 'auto'
        ? needsFaceOrder(binding.material, faces)
        : order !== 'none' && geometry.triangleCount > 1;
    if (!isOrdered) {
      this.#addWhole(group, slot, geometry, BOTH_SIDES);
    } else if (
      order === 'auto' &&
      faces.convex &&
      group.state.blending !== 'none' &&
      !group.state.depthWrite
    ) {
      // The shader outputs zeros for the side that an entry leaves out, which is invisible only with blending
      // and no depth writes.
      this.#addWhole(group, slot, geometry, BACK_SIDE);
      this.#addWhole(group, slot, geometry, FRONT_SIDE);
    } else {
      const triangles = faces.farToNear(list.store.worldOf(slot), Affine.Size * slot, this.#camera);
      this.#addTriangles(group, slot, geometry, triangles, order === 'front-to-back');
    }
  }

  #addWhole(group: DrawGroup, slot: number, geometry: GpuGeometry, side: number, level = 0): void {
    const { batches, store } = this.list;
    batches.reserve(group, geometry, (store.flags[slot] & Flag.Mirrored) !== 0, 1, level);
    batches.write((slot << 2) | side, geometry.pullRange | geometry.errorBitsAt(level));
  }

  #addTriangles(
    group: DrawGroup,
    slot: number,
    geometry: GpuGeometry,
    triangles: Uint32Array,
    reversed: boolean,
  ): void {
    const { batches } = this.list;
    if (geometry.firstPulled >= 0) {
      // One entry for each triangle keeps small meshes in a shared draw.
      batches.reservePulled(group, 1, triangles.length);
      for (let i = 0; i < triangles.length; i++) {
        batches.write(slot << 2, geometry.pullRangeOf(triangles[reversed ? triangles.length - 1 - i : i], 1));
      }
      return;
    }
    batches.split();
    this.#addWhole(group, slot, geometry, BOTH_SIDES);
    const batch = batches.items[batches.split() - 1];
    batch.indices = this.#sortedIndices;
    batch.firstIndex = this.#sortedIndices.add(geometry.placement!, triangles, reversed);
  }
}

export function hasBlendingNodes({ groups }: SceneStore): boolean {
  return [...groups.values()].some(({ nodes }) => nodes[0] && '_planDraw' in nodes[0]);
}

function addNode(runs: NodeRun[], node: BlendingNode, beforeBatch: number): void {
  const last = runs.at(-1);
  if (last?.beforeBatch === beforeBatch && last.nodes[0]._drawKey === node._drawKey) last.nodes.push(node);
  else runs.push({ nodes: [node], beforeBatch });
}

/** Whether the order of a mesh's own triangles can change the picture. */
export function needsFaceOrder(
  { _blend: blend, depthTest, depthWrite, doubleSided }: Material,
  faces: Faces,
): boolean {
  const usesDepth = depthTest && depthWrite;
  // Sums and products come out the same in any order, unless the depth buffer leaves some terms out.
  const orderMatters = blend === 'opaque' ? !usesDepth : blend === 'alpha' || usesDepth;
  return orderMatters && !faces.flat && (doubleSided || !faces.convex);
}

/** Whether some of a blended material's fragments may have an alpha of 1. */
export function mayBeSolid(material: Material): boolean {
  const { _blend: blend, depthTest, opacity, surface } = material;
  return blend === 'alpha' && depthTest && (opacity === 1 || surface !== null) && !material._isAlwaysClear;
}

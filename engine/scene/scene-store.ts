import { resized, UintList } from '../core/growable.js';
import { nextVersion } from '../core/version.js';
import { Affine, Local } from '../math/transform.enums.js';
import { composeAffine, NO_PARENT } from '../math/transform.js';
import { Octree } from '../spatial/octree.js';
import { BatchKeys } from './batch-keys.js';
import { LodColumns } from './lod-columns.js';
import { MeshColumns, NONE } from './mesh-columns.js';
import { NodeGroup, type GroupKey } from './node-group.js';
import type { Node } from './node.js';
import { refreshPlainMeshes } from './plain-moves.js';
import { Poses } from './poses.js';
import { Block, Flag } from './store.enums.js';

/**
 * A scene's nodes as typed-array columns, one slot each, with the octree over its meshes. After
 * {@link refresh}, `flags`, `batchKeys` and the octree are current. So is `world`, except for moved meshes
 * with `Flag.Plain`: read theirs through {@link worldOf}.
 */
export class SceneStore {
  readonly nodes: (Node | null)[] = [];
  readonly meshes = new MeshColumns();
  readonly batchKeys = new BatchKeys();
  readonly lods = new LodColumns();
  readonly poses = new Poses();
  /** The nodes that features draw or light with, by their `_group`. */
  readonly groups = new Map<object, NodeGroup<Node>>();
  /** Its ids are slots. */
  readonly octree = new Octree();
  /** `Local.Size` numbers a slot. */
  local: Float64Array = new Float64Array(0);
  /** `Affine.Size` numbers a slot. */
  world: Float64Array = new Float64Array(0);
  parents: Int32Array = new Int32Array(0);
  flags: Int32Array = new Int32Array(0);
  layers: Uint32Array = new Uint32Array(0);
  /** The version at which each node was added, or 0 for a free slot. It tells apart successive nodes in one slot. */
  addedAt: Float64Array = new Float64Array(0);
  /** The most error that a mesh's automatic level may have, as a share of its radius, or 0 for any. Slots past its end have no limit. */
  errorLimits: Float32Array = new Float32Array(0);
  /** Rises when a node is removed. */
  removalVersion = 0;
  /** Whether any of its nodes has ever had a `renderOrder`. */
  hasRenderOrders = false;

  /**
   * The version at which a mesh in each block of slots last changed. A reader keeps the
   * version that it has seen, so any number of engines can follow one scene.
   */
  blockVersions: Float64Array = new Float64Array(0);
  /** The same for each slot, by which a shadow map tells whether its own casters have changed. */
  slotVersions: Float64Array = new Float64Array(0);
  /** Rises with every refresh that finds a change, and every removal. */
  version = 0;
  /** The same for `tint` and `custom`, which change far less often than transforms. */
  styleBlockVersions: Float64Array = new Float64Array(0);
  styleVersion = 0;

  readonly #changed = new UintList();
  readonly #strays = new UintList();
  readonly #staleChain = new UintList();
  readonly #changes = { since: 0, until: 0, slots: new UintList() };
  readonly #freeSlots: number[] = [];
  /** Most nodes are children of the scene, in slot 0. While its transform is the identity, they skip a multiplication. */
  #rootIsIdentity = true;
  #additionsSinceRefresh = 0;

  /**
   * Whether most nodes are new, as while a level is built. The columns then grow threefold at a time, and are
   * trimmed at the next refresh.
   */
  get #isInBulk(): boolean {
    return 2 * this.#additionsSinceRefresh > this.nodes.length && this.#freeSlots.length === 0;
  }

  /** Whether {@link refresh} has work to do. */
  get hasChanges(): boolean {
    return this.#changed.length > 0 || this.meshes.mayBeResized || this.poses.haveOutsideJointsMoved(this);
  }

  /** Takes a slot for `node`, which must then write its local transform, flags and layers. */
  allocate(node: Node, parent: number): number {
    const slot = this.#freeSlots.pop() ?? this.nodes.length;
    if (slot === this.flags.length) this.#resize(Math.ceil(slot * (this.#isInBulk ? 3 : 1.3)) + 64);
    this.nodes[slot] = node;
    this.parents[slot] = parent;
    this.addedAt[slot] = nextVersion();
    this.#additionsSinceRefresh++;
    this.markStale(slot);
    return slot;
  }

  free(slot: number): void {
    this.version = this.removalVersion = nextVersion();
    if (this.meshes.geometryIds[slot] !== NONE)
      this.blockVersions[slot >> Block.Shift] = this.slotVersions[slot] = this.version;
    this.meshes.clear(slot);
    this.batchKeys.clear(slot);
    this.lods.markResized(this, slot);
    this.poses.remove(slot);
    this.octree.remove(slot);
    this.nodes[slot] = null;
    this.flags[slot] &= Flag.Listed;
    this.addedAt[slot] = 0;
    this.#freeSlots.push(slot);
  }

  group<T extends Node>(key: GroupKey<T>): NodeGroup<T> {
    let group = this.groups.get(key);
    if (!group) this.groups.set(key, (group = new NodeGroup()));
    return group as NodeGroup<T>;
  }

  setFlag(slot: number, flag: number, on: boolean): void {
    this.flags[slot] = on ? this.flags[slot] | flag : this.flags[slot] & ~flag;
  }

  /** Sets the dirty flags for a change to the slot's bounds, resources or flags. */
  markChanged(slot: number): void {
    if (!(this.flags[slot] & Flag.Listed)) this.#changed.push(slot);
    this.flags[slot] = (this.flags[slot] | Flag.Listed | Flag.KeyStale) & ~Flag.Plain;
  }

  markRestyled(slot: number): void {
    this.styleBlockVersions[slot >> Block.Shift] = this.styleVersion = nextVersion();
  }

  /** Marks the slot's world transform as dirty. The caller does so for its descendants too. */
  markStale(slot: number): void {
    const flags = this.flags[slot];
    if (!(flags & Flag.Listed)) this.#changed.push(slot);
    this.flags[slot] = (flags | Flag.Moved) & ~Flag.Plain;
  }

  /** As {@link markStale}, for a new position or rotation only. It keeps `Flag.Plain`, and so the fast path. */
  markPlaced(slot: number): void {
    const flags = this.flags[slot];
    if (!(flags & Flag.Listed)) this.#changed.push(slot);
    this.flags[slot] = flags | Flag.Moved;
  }

  /** Brings the world transforms of one slot and its ancestors up to date. */
  resolve(slot: number): void {
    const { flags, parents } = this;
    const chain = this.#staleChain;
    for (let link = slot; link !== NONE && flags[link] & Flag.Stale; link = parents[link]) chain.push(link);
    while (chain.length > 0) this.#compose(chain.items[--chain.length], null);
  }

  /** `world`, with the transform of `slot` up to date. */
  worldOf(slot: number): Float64Array {
    this.resolve(slot);
    return this.world;
  }

  /** The slots of the meshes that have changed or left after a version, and perhaps some others. The next call reuses the list. */
  changedSince(since: number): UintList {
    const changes = this.#changes;
    const { slots } = changes;
    if (changes.since === since && changes.until === this.version) return slots;
    const { blockVersions, slotVersions, nodes, poses } = this;
    Object.assign(changes, { since, until: this.version });
    slots.length = 0;
    for (let block = 0; since < this.version && block << Block.Shift < nodes.length; block++) {
      if (blockVersions[block] <= since) continue;
      const end = Math.min((block + 1) << Block.Shift, nodes.length);
      for (let slot = block << Block.Shift; slot < end; slot++)
        if (slotVersions[slot] > since) slots.push(slot);
    }
    // A new pose leaves its block's version alone, since the mesh's own transform need not be uploaded again.
    for (const slot of poses.version > since ? poses.bySlot.keys() : []) {
      if (slotVersions[slot] > since && blockVersions[slot >> Block.Shift] <= since) slots.push(slot);
    }
    return slots;
  }

  /** Processes the dirty list. The time depends on the number of changes, not on the size of the scene. */
  refresh(): void {
    this.meshes.findResized(this);
    if (!this.poses.haveOutsideJointsMoved(this) && this.#changed.length === 0) return;
    if (this.#isInBulk && this.flags.length > 1.1 * this.nodes.length + 64)
      this.#resize(Math.ceil(1.05 * this.nodes.length));
    this.#additionsSinceRefresh = 0;
    this.version = nextVersion();
    if (this.flags[0] & Flag.Stale) this.resolve(0);
    const isRootPlain = this.#rootIsIdentity && !(this.flags[0] & Flag.Hidden);
    const strays = this.#strays;
    const posesToCheck = this.poses.thatMayFollow(this.#changed, this.nodes);
    if (isRootPlain) refreshPlainMeshes(this, this.#changed, strays);
    for (let i = 0; i < strays.length; i++) this.octree.place(strays.items[i]);
    this.#refreshInFull(this.#changed, isRootPlain);
    this.#changed.length = strays.length = 0;
    this.poses.refresh(this, posesToCheck);
  }

  /**
   * During a refresh, moves a posed mesh's bounding sphere to world space and places it in the octree. The
   * caller has written the local sphere into `octree.spheres`.
   */
  placePosed(slot: number): void {
    this.#compose(slot, this.octree.spheres);
    this.octree.place(slot);
    this.slotVersions[slot] = this.version;
  }

  #refreshInFull({ items, length }: UintList, isRootPlain: boolean): void {
    const { flags, parents, meshes, octree, blockVersions, slotVersions, version } = this;
    const { geometryIds } = meshes;
    const { spheres } = octree;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      flags[slot] &= ~(Flag.Listed | Flag.Plain | Flag.OffCenter);
      slotVersions[slot] = version;
      // A posed mesh's bounds depend on its joints, so `Poses.refresh` computes them afterwards.
      if (geometryIds[slot] < 0 || flags[slot] & Flag.Posed) {
        this.resolve(slot);
        if (geometryIds[slot] < 0) continue;
        this.#assignBatchKey(slot);
        blockVersions[slot >> Block.Shift] = version;
        continue;
      }
      const parent = parents[slot];
      meshes.writeSphere(spheres, slot);
      if (parent === 0 && isRootPlain)
        flags[slot] |= Flag.Plain | (isOrigin(spheres, 4 * slot) ? 0 : Flag.OffCenter);
      if (flags[parent] & Flag.Stale) this.resolve(parent);
      this.#compose(slot, spheres);
      if (flags[slot] & Flag.KeyStale) this.#assignBatchKey(slot);
      octree.place(slot);
      blockVersions[slot >> Block.Shift] = version;
    }
  }

  #compose(slot: number, spheres: Float64Array | null): void {
    const { local, world, flags } = this;
    const parent = this.parents[slot];
    const parentAt =
      parent === NONE || (parent === 0 && this.#rootIsIdentity) ? NO_PARENT : Affine.Size * parent;
    composeAffine(world, Affine.Size * slot, local, Local.Size * slot, parentAt, spheres, 4 * slot);
    let slotFlags = flags[slot] & ~(Flag.Stale | Flag.Hidden | Flag.Mirrored | Flag.UnderLod);
    if (parent === NONE) this.#rootIsIdentity = isIdentity(world);
    // Shifting Flag.IsLod up by one makes it Flag.UnderLod.
    else
      slotFlags |=
        (flags[parent] & (Flag.Hidden | Flag.Mirrored | Flag.UnderLod)) | ((flags[parent] & Flag.IsLod) << 1);
    if (slotFlags & Flag.SwitchedOff) slotFlags |= Flag.Hidden;
    if (isMirroring(local, slot)) slotFlags ^= Flag.Mirrored;
    if ((slotFlags ^ flags[slot]) & Flag.OfBatchKey) slotFlags = (slotFlags | Flag.KeyStale) & ~Flag.Plain;
    flags[slot] = slotFlags;
    if (!(slotFlags & Flag.UnderLod)) return;
    this.lods.place(this, slot);
    if (spheres) this.lods.markResized(this, slot);
  }

  #assignBatchKey(slot: number): void {
    const { flags, meshes } = this;
    flags[slot] &= ~Flag.KeyStale;
    this.batchKeys.assign(
      slot,
      meshes.geometryIds[slot],
      meshes.materialIds[slot],
      flags[slot] & Flag.OfBatchKey,
      this.layers[slot] | 0,
    );
  }

  #resize(capacity: number): void {
    this.local = resized(this.local, Local.Size * capacity);
    this.world = resized(this.world, Affine.Size * capacity);
    this.parents = resized(this.parents, capacity);
    this.flags = resized(this.flags, capacity);
    this.layers = resized(this.layers, capacity);
    this.addedAt = resized(this.addedAt, capacity);
    this.slotVersions = resized(this.slotVersions, capacity);
    this.blockVersions = resized(this.blockVersions, (capacity >> Block.Shift) + 1);
    this.styleBlockVersions = resized(this.styleBlockVersions, this.blockVersions.length);
    this.meshes.resize(capacity);
    this.batchKeys.resize(capacity);
    this.octree.reserve(capacity);
  }
}

function isOrigin(points: Float64Array, at: number): boolean {
  return points[at] === 0 && points[at + 1] === 0 && points[at + 2] === 0;
}

function isMirroring(local: Float64Array, slot: number): boolean {
  const scale = Local.Size * slot + Local.Scale;
  return local[scale] * local[scale + 1] * local[scale + 2] < 0;
}

function isIdentity(affine: Float64Array): boolean {
  for (let i = 0; i < Affine.Size; i++) {
    if (affine[i] !== (i % 4 === 0 ? 1 : 0)) return false;
  }
  return true;
}

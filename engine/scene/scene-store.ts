import { resized, UintList } from '../core/growable.js';
import { AFFINE_SIZE, composeAffine, LOCAL_SIZE, NO_PARENT, SCALE } from '../math/transform.js';
import { Octree } from '../spatial/octree.js';
import { MeshColumns, NONE } from './mesh-columns.js';
import type { Node } from './node.js';
import { Poses } from './poses.js';

// The lowest flags go to the shader as they are, and mesh/varyings.glsl has them too. It keeps 1 << 3 for itself.
export const SHADER_FLAG_BITS = 6;
/** The world transform turns front faces into back faces. */
export const MIRRORED = 1 << 0;
/** The mesh has a `tint`, `custom`, pose or roll of its own. */
export const STYLED = 1 << 1;
export const RECEIVES_SHADOWS = 1 << 2;
/** A skin or morphs deform the mesh. */
export const POSED = 1 << 4;
export const FACES_CAMERA = 1 << 5;

/** The world transform is out of date, and then so is that of every descendant. */
export const STALE = 1 << 6;
/** The slot is on the list for the next refresh. */
const LISTED = 1 << 7;
/** The node's own `visible` is false. */
export const SWITCHED_OFF = 1 << 8;
/** The node or an ancestor is switched off. */
export const HIDDEN = 1 << 9;
export const CASTS_SHADOWS = 1 << 10;
/** The mesh's `faceOrder` is not `'auto'`. */
export const OWN_FACE_ORDER = 1 << 11;
export const IS_LOD = 1 << 12;
export const UNDER_LOD = 1 << 13;

/** The record of changes has one entry for each block of 2^BLOCK_SHIFT slots. */
export const BLOCK_SHIFT = 4;

/**
 * A scene's nodes as typed-array columns, one slot each, with the octree over its meshes.
 * After {@link refresh}, `world`, `flags` and the octree are current.
 */
export class SceneStore {
  readonly nodes: (Node | null)[] = [];
  readonly meshes = new MeshColumns();
  readonly poses = new Poses();
  /** Its ids are slots. */
  readonly octree = new Octree();
  /** `LOCAL_SIZE` numbers a slot. */
  local: Float64Array = new Float64Array(0);
  /** `AFFINE_SIZE` numbers a slot. */
  world: Float64Array = new Float64Array(0);
  parents: Int32Array = new Int32Array(0);
  flags: Uint16Array = new Uint16Array(0);
  layers: Uint32Array = new Uint32Array(0);
  /** The value of `additions` when each node came, or 0 for a free slot. It tells a slot's tenants apart. */
  addedAt: Float64Array = new Float64Array(0);
  additions = 0;
  removals = 0;

  /**
   * The record of changes: the `version` at which a mesh in each block last changed. A reader keeps the
   * version that it has seen, so any number of engines can follow one scene.
   */
  blockVersions: Float64Array = new Float64Array(0);
  /** The same for each slot, by which a shadow map tells whether its own casters have changed. */
  slotVersions: Uint32Array = new Uint32Array(0);
  version = 0;
  /** A record of the same kind for `tint` and `custom`, which change far less often than transforms. */
  styleBlockVersions: Float64Array = new Float64Array(0);
  styleVersion = 0;

  readonly #changed = new UintList();
  readonly #staleChain = new UintList();
  readonly #freeSlots: number[] = [];
  readonly #groups = new Map<object, Set<Node>>();
  /** Most nodes hang from the scene itself, in slot 0, which rarely moves: they can skip a multiplication. */
  #rootIsIdentity = true;

  /** Takes a slot for `node`, which must then write its local transform, flags and layers. */
  allocate(node: Node, parent: number): number {
    const slot = this.#freeSlots.pop() ?? this.nodes.length;
    if (slot === this.flags.length) this.#resize(Math.ceil(slot * 1.3) + 64);
    this.nodes[slot] = node;
    this.parents[slot] = parent;
    this.addedAt[slot] = ++this.additions;
    this.markStale(slot);
    return slot;
  }

  free(slot: number): void {
    this.meshes.clear(slot);
    this.poses.remove(slot);
    this.octree.remove(slot);
    this.nodes[slot] = null;
    this.flags[slot] &= LISTED;
    this.addedAt[slot] = 0;
    this.removals++;
    this.#freeSlots.push(slot);
  }

  /** The nodes of one kind, such as lights, which enter themselves under their class. */
  group<T extends Node>(kind: abstract new (...args: never[]) => T): Set<T> {
    let group = this.#groups.get(kind);
    if (!group) this.#groups.set(kind, (group = new Set()));
    return group as Set<T>;
  }

  setFlag(slot: number, flag: number, on: boolean): void {
    this.flags[slot] = on ? this.flags[slot] | flag : this.flags[slot] & ~flag;
  }

  /** Notes that the slot's bounds, resources or flags have changed. */
  markChanged(slot: number): void {
    if (!(this.flags[slot] & LISTED)) this.#changed.push(slot);
    this.flags[slot] |= LISTED;
  }

  markRestyled(slot: number): void {
    this.styleBlockVersions[slot >> BLOCK_SHIFT] = ++this.styleVersion;
  }

  /** Notes that the slot has moved. The caller does so for its descendants too. */
  markStale(slot: number): void {
    const flags = this.flags[slot];
    if (!(flags & LISTED)) this.#changed.push(slot);
    this.flags[slot] = flags | LISTED | STALE;
  }

  /** Brings one slot's world transform up to date, and of the rest only its ancestors. */
  resolve(slot: number): void {
    const { flags, parents } = this;
    const chain = this.#staleChain;
    for (let link = slot; link !== NONE && flags[link] & STALE; link = parents[link]) chain.push(link);
    while (chain.length > 0) this.#compose(chain.items[--chain.length], null);
  }

  /** Catches up with all that has changed, in time that follows the changes and not the size of the scene. */
  refresh(): void {
    this.meshes.findResized(this);
    const { items, length } = this.#changed;
    if (length === 0) return;
    const { flags, parents, meshes, octree, blockVersions, slotVersions } = this;
    const { geometryIds } = meshes;
    const { spheres } = octree;
    const version = ++this.version;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const parent = parents[slot];
      flags[slot] &= ~LISTED;
      // A posed mesh's bounds wait for its joints.
      if (geometryIds[slot] === NONE || flags[slot] & POSED) {
        this.resolve(slot);
        slotVersions[slot] = version;
        continue;
      }
      if (flags[parent] & STALE) this.resolve(parent);
      meshes.writeSphere(spheres, slot);
      this.#compose(slot, spheres);
      octree.place(slot);
      blockVersions[slot >> BLOCK_SHIFT] = slotVersions[slot] = version;
    }
    this.#changed.length = 0;
    this.poses.refresh(this);
  }

  /** During a refresh, takes a mesh whose sphere in its own space has been written among the octree's. */
  placePosed(slot: number): void {
    this.#compose(slot, this.octree.spheres);
    this.octree.place(slot);
    this.blockVersions[slot >> BLOCK_SHIFT] = this.slotVersions[slot] = this.version;
  }

  #compose(slot: number, spheres: Float64Array | null): void {
    const { local, world, flags } = this;
    const parent = this.parents[slot];
    const scale = LOCAL_SIZE * slot + SCALE;
    const parentAt =
      parent === NONE || (parent === 0 && this.#rootIsIdentity) ? NO_PARENT : AFFINE_SIZE * parent;
    composeAffine(world, AFFINE_SIZE * slot, local, LOCAL_SIZE * slot, parentAt, spheres, 4 * slot);
    let slotFlags = flags[slot] & ~(STALE | HIDDEN | MIRRORED | UNDER_LOD);
    if (parent === NONE) this.#rootIsIdentity = isIdentity(world);
    // Shifting IS_LOD up by one makes it UNDER_LOD.
    else slotFlags |= (flags[parent] & (HIDDEN | MIRRORED | UNDER_LOD)) | ((flags[parent] & IS_LOD) << 1);
    if (slotFlags & SWITCHED_OFF) slotFlags |= HIDDEN;
    if (local[scale] * local[scale + 1] * local[scale + 2] < 0) slotFlags ^= MIRRORED;
    flags[slot] = slotFlags;
  }

  #resize(capacity: number): void {
    this.local = resized(this.local, LOCAL_SIZE * capacity);
    this.world = resized(this.world, AFFINE_SIZE * capacity);
    this.parents = resized(this.parents, capacity);
    this.flags = resized(this.flags, capacity);
    this.layers = resized(this.layers, capacity);
    this.addedAt = resized(this.addedAt, capacity);
    this.slotVersions = resized(this.slotVersions, capacity);
    this.blockVersions = resized(this.blockVersions, (capacity >> BLOCK_SHIFT) + 1);
    this.styleBlockVersions = resized(this.styleBlockVersions, this.blockVersions.length);
    this.meshes.resize(capacity);
    this.octree.reserve(capacity);
  }
}

function isIdentity(affine: Float64Array): boolean {
  for (let i = 0; i < AFFINE_SIZE; i++) {
    if (affine[i] !== (i % 4 === 0 ? 1 : 0)) return false;
  }
  return true;
}

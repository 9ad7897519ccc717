import type { UintList } from '../core/growable.js';
import { RangeAllocator } from '../core/range-allocator.js';
import type { Geometry } from '../resources/geometry.js';
import type { Transformable } from './transformable.js';

/** What a pose needs of its mesh. */
export interface Posed extends Transformable {
  readonly geometry: Geometry;
  readonly skin: { readonly joints: readonly Transformable[]; readonly _inverseBinds: Float64Array } | null;
  readonly material: { readonly boundsPadding: number };
}

/** The current joint matrices and morph weights of a mesh. */
export interface Pose {
  readonly mesh: Posed;
  readonly morphWeights: Float64Array;
  readonly jointCount: number;
  /** What the vertex shader reads. */
  readonly texels: Float32Array;
  /** The address of those texels in the scene's pose table, and the version at which they were computed. */
  address: number;
  version: number;
  /** The mesh's triangles as posed, for queries. */
  readonly shape: Geometry;
  /** Brings `texels` up to date, and writes a sphere around the posed mesh, in its own space. */
  compute(sphere: Float64Array, at: number): void;
}

/** What poses need of a scene's store. */
interface PoseHost {
  readonly version: number;
  readonly removalVersion: number;
  readonly slotVersions: Float64Array;
  readonly octree: { readonly spheres: Float64Array };
  placePosed(slot: number): void;
}

/** Checking a pose's joints costs about as much as looking up so many changed nodes. */
const CHANGES_PER_POSE = 4;

/** The poses of a scene's meshes, each with its range of the pose table. */
export class Poses {
  /** features/skinning sets this. No geometry has joints or morphs unless that feature is imported. */
  static Pose: new (mesh: Posed, morphWeights: ArrayLike<number>) => Pose;

  readonly bySlot = new Map<number, Pose>();
  /** The scene's version when a pose was last computed. */
  version = 0;
  /** A joint outside the scene has no version. These are the poses that have one, with the transforms that those had. */
  readonly #outsideJoints = new Map<Pose, number[]>();
  /** By mesh and by joint: the poses that follow it. */
  readonly #followers = new WeakMap<object, Set<Pose>>();
  /** What each pose follows. A mesh takes its new skin before it gives up its old pose. */
  readonly #leaders = new Map<Pose, readonly object[]>();
  #seenRemovals = 0;
  readonly #ranges = new RangeAllocator();

  add(slot: number, pose: Pose): void {
    pose.address = this.#ranges.allocate(pose.texels.length / 4);
    this.bySlot.set(slot, pose);
    this.#leaders.set(pose, [pose.mesh, ...(pose.mesh.skin?.joints ?? [])]);
    for (const node of this.#leaders.get(pose)!)
      this.#followers.set(node, (this.#followers.get(node) ?? new Set()).add(pose));
  }

  remove(slot: number): void {
    const pose = this.bySlot.size > 0 ? this.bySlot.get(slot) : undefined;
    if (!pose) return;
    this.#ranges.free(pose.address, pose.texels.length / 4);
    this.bySlot.delete(slot);
    for (const node of this.#leaders.get(pose)!) this.#followers.get(node)!.delete(pose);
    this.#leaders.delete(pose);
    this.#outsideJoints.delete(pose);
  }

  /** Whether a joint that is outside the scene has moved, or has just left it. */
  haveOutsideJointsMoved(store: PoseHost): boolean {
    if (this.#seenRemovals !== store.removalVersion) {
      this.#seenRemovals = store.removalVersion;
      for (const pose of this.bySlot.values()) {
        if (!this.#outsideJoints.has(pose) && outsideJointsOf(pose).length > 0)
          this.#outsideJoints.set(pose, []);
      }
    }
    for (const [pose, last] of this.#outsideJoints) {
      if (outsideTransformsOf(pose).some((value, i) => value !== last[i])) return true;
    }
    return false;
  }

  /** The poses that the `changed` slots may affect. Where those are many, that is all. */
  thatMayFollow({ items, length }: UintList, nodes: readonly (object | null)[]): Iterable<Pose> {
    if (length >= CHANGES_PER_POSE * this.bySlot.size) return this.bySlot.values();
    const poses = new Set(this.#outsideJoints.keys());
    for (let i = 0; i < length; i++)
      this.#followers.get(nodes[items[i]]!)?.forEach((pose) => poses.add(pose));
    return poses;
  }

  /** Recomputes those of `poses` whose mesh or joints changed. The store calls it at the end of a refresh. */
  refresh(store: PoseHost, poses: Iterable<Pose>): void {
    for (const pose of poses) {
      if (!hasChanged(pose, store) && !this.#outsideJoints.has(pose)) continue;
      pose.compute(store.octree.spheres, 4 * pose.mesh._slot);
      store.placePosed(pose.mesh._slot);
      this.version = pose.version = store.version;
      const outside = outsideTransformsOf(pose);
      if (outside.length > 0) this.#outsideJoints.set(pose, outside);
      else this.#outsideJoints.delete(pose);
    }
  }
}

function outsideJointsOf({ mesh }: Pose): Transformable[] {
  return mesh.skin?.joints.filter((joint) => joint._store !== mesh._store) ?? [];
}

function outsideTransformsOf(pose: Pose): number[] {
  return outsideJointsOf(pose).flatMap((joint) => joint.getWorldMatrix());
}

function hasChanged({ mesh, jointCount }: Pose, store: PoseHost): boolean {
  if (store.slotVersions[mesh._slot] === store.version) return true;
  for (let index = 0; index < jointCount; index++) {
    const joint = mesh.skin!.joints[index];
    // A joint outside the scene has no version, so it always counts as moved.
    if ((joint._store as unknown) !== store || store.slotVersions[joint._slot] === store.version) return true;
  }
  return false;
}

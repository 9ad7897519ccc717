import { UintList } from '../../core/growable.js';
import { nextVersion } from '../../core/version.js';
import type { LevelTest } from '../../scene/lod-columns.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import type { CameraState } from './camera-state.js';
import { applyRenderOrder, type DepthSorter } from './depth-sorter.js';
import { KeyTally } from './key-tally.js';
import { QueueRouter, type Queues } from './queue-router.js';

/** In CSS pixels. Culling does not know a view's size, and takes it to be no smaller. */
const LEAST_VIEW_HEIGHT = 60;
const UNTALLIED = -1;
const NO_SLOTS = /* @__PURE__ */ new UintList();

/** The slots of a scene that one view needs. Visibility lives here and never on a node, so that views can nest. */
export class Selection implements Queues {
  readonly opaque = new UintList();
  readonly orderedOpaque = new UintList();
  readonly transparent = new UintList();
  /** The three, in drawing order. */
  readonly queues = [this.opaque, this.orderedOpaque, this.transparent] as const;
  /** Valid after {@link tally}. */
  readonly opaqueKeys = new KeyTally();
  readonly orderedKeys = new KeyTally();
  largestTransparentRadius = 0;
  /** The nodes of features, by their group. */
  readonly #groups = new Map<object, UintList>();
  readonly #lists: UintList[] = [...this.queues];
  readonly #router = new QueueRouter();
  /** The version of the scene's batch keys when the tallies were made. */
  #talliedAt = UNTALLIED;
  /** Nodes that were added after this version are not in it. */
  #selectedAt = 0;
  #seenRemovals = 0;

  /** The selected slots of `store.group(group)`, except nodes that blend, which are in `transparent`. */
  slotsOf(group: GroupKey<Node>): UintList {
    return this.#groups.get(group) ?? NO_SLOTS;
  }

  /** Selects all that a camera sees of a scene that has been refreshed. */
  select(
    store: SceneStore,
    camera: CameraState,
    layers: number,
    levels: LevelTest | null,
    sorter: DepthSorter,
  ): void {
    this.selectMeshes(store, camera, layers, levels);
    store.groups.forEach(({ nodes }, group) => {
      for (const node of nodes) {
        if (!isShown(store, node._slot, layers) || !isInFrustum(node, store.octree.spheres, camera)) continue;
        if (
          store.flags[node._slot] & Flag.UnderLod &&
          node._followsLod &&
          !levels!.isChosen(store, node._slot)
        )
          continue;
        (node._blends ? this.transparent : this.#listFor(group)).push(node._slot);
      }
    });
    sorter.sort(this.orderedOpaque, store, camera);
    this.largestTransparentRadius = sorter.sort(this.transparent, store, camera);
    if (store.hasRenderOrders) applyRenderOrder(this.transparent, store);
  }

  /**
   * Selects only meshes, and sorts none. If `onlyWith` is a flag, it takes only the meshes that have it, all
   * into `opaque`.
   */
  selectMeshes(
    store: SceneStore,
    camera: CameraState,
    layers: number,
    levels: LevelTest | null,
    onlyWith = 0,
  ): void {
    this.opaque.length = 0;
    store.octree.cull(camera.frustum, camera.position, this.opaque);
    this.route(store, layers, levels, onlyWith);
  }

  /** As {@link selectMeshes}, for the slots that the caller has put in `opaque`. */
  route(store: SceneStore, layers: number, levels: LevelTest | null, onlyWith: number): void {
    for (const list of this.#lists) if (list !== this.opaque) list.length = 0;
    this.#selectedAt = nextVersion();
    this.#seenRemovals = store.removalVersion;
    this.forgetTally();
    this.tally(store);
    if (!this.#router.route(this, store, layers | 0, levels, onlyWith)) this.forgetTally();
  }

  /** Takes those of another selection's meshes that have a bit of `layers`. */
  selectFrom(other: Selection, store: SceneStore, layers: number): void {
    other.dropRemoved(store);
    this.forgetTally();
    other.queues.forEach(({ items, length }, index) => {
      const queue = this.queues[index];
      queue.length = 0;
      for (let i = 0; i < length; i++) {
        if (store.layers[items[i]] & layers && store.batchKeys.bySlot[items[i]] !== 0) queue.push(items[i]);
      }
    });
  }

  /** Drops the nodes that have left the scene since they were selected, since their slots may have been reused. */
  dropRemoved(store: SceneStore): void {
    if (store.removalVersion === this.#seenRemovals) return;
    this.#seenRemovals = store.removalVersion;
    this.forgetTally();
    for (const list of this.#lists) {
      let kept = 0;
      for (let i = 0; i < list.length; i++) {
        const addedAt = store.addedAt[list.items[i]];
        if (addedAt !== 0 && addedAt < this.#selectedAt) list.items[kept++] = list.items[i];
      }
      list.length = kept;
    }
  }

  /** Brings the tallies up to date. Selecting has usually done so already. */
  tally({ batchKeys }: SceneStore): void {
    if (this.#talliedAt === batchKeys.version) return;
    this.#talliedAt = batchKeys.version;
    this.opaqueKeys.reset(batchKeys);
    this.opaqueKeys.add(this.opaque, batchKeys);
    this.orderedKeys.reset(batchKeys);
    this.orderedKeys.add(this.orderedOpaque, batchKeys);
    this.orderedKeys.add(this.transparent, batchKeys);
  }

  /** Call it after changing a queue. */
  forgetTally(): void {
    this.#talliedAt = UNTALLIED;
  }

  #listFor(group: object): UintList {
    let list = this.#groups.get(group);
    if (!list) {
      this.#groups.set(group, (list = new UintList()));
      this.#lists.push(list);
    }
    return list;
  }
}

export function isShown(store: SceneStore, slot: number, layers: number): boolean {
  return (store.layers[slot] & layers) !== 0 && !(store.flags[slot] & Flag.Hidden);
}

/** Grouped nodes are not in the octree, but keep their spheres in its array, where the depth sort reads them. */
function isInFrustum(node: Node, spheres: Float64Array, camera: CameraState): boolean {
  if (!node._writeSphere) return true;
  const at = 4 * node._slot;
  node._writeSphere(spheres, at, camera.exposure);
  const [x, y, z, radius] = [spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + 3]];
  const depth = camera.orthographic ? 1 : Math.max(camera.depthOf(x, y, z) + radius, 0);
  const margin = ((node._screenMargin ?? 0) / LEAST_VIEW_HEIGHT) * 2 * camera.halfHeight * depth;
  return camera.frustum.touchesSphere(x, y, z, radius + margin);
}

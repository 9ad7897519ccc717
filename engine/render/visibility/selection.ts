import { UintList } from '../../core/growable.js';
import { Lamp } from '../../features/lamps/lamp.js';
import { Light } from '../../features/lighting/light.js';
import { NONE } from '../../scene/mesh-columns.js';
import { Flag } from '../../scene/store.enums.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { CameraState } from './camera-state.js';
import type { DepthSorter } from './depth-sorter.js';
import { KindTally } from './key-tally.js';
import { QueueRouter } from '../selecting/queue-router.js';
import type { ViewLevels } from './view-levels.js';
import { SelfDrawingNode } from '../self-drawing-node.js';

const UNTALLIED = -1;

/** The slots of a scene that one view needs. Visibility lives here and never on a node, so that views can nest. */
export class Selection {
  /** Meshes that the depth buffer keeps in order, roughly near to far. */
  readonly opaque = new UintList();
  /** Opaque meshes that do not test or write depth, or that order their faces, far to near. */
  readonly painted = new UintList();
  /** Blended meshes and self-drawing nodes, far to near. */
  readonly transparent = new UintList();
  /** The self-drawing nodes of that stage. */
  readonly reflections = new UintList();
  readonly suns = new UintList();
  /** The point and spot lights that reach into the view. */
  readonly lamps = new UintList();
  /** The first three, in drawing order. */
  readonly queues = [this.opaque, this.painted, this.transparent] as const;
  readonly #lists = [...this.queues, this.reflections, this.suns, this.lamps];
  /** The kinds in `opaque`, and in the other two queues, after {@link tally}. Only the first has counts. */
  readonly unorderedKinds = new KindTally();
  readonly orderedKinds = new KindTally();
  /** The version of the scene's kinds that the tallies are of. */
  #talliedAt = UNTALLIED;
  readonly #router = new QueueRouter();
  #additions = 0;
  #removals = 0;

  select(
    store: SceneStore,
    camera: CameraState,
    layers: number,
    levels: ViewLevels,
    sorter: DepthSorter,
  ): void {
    this.#cull(store, camera);
    this.#sortIntoQueues(store, layers, levels, false);

    const { spheres } = store.octree;
    for (const node of store.group(SelfDrawingNode).nodes) {
      if (isShown(store, node._slot, layers) && isSeen(node, spheres, camera))
        this[node._stage].push(node._slot);
    }
    for (const light of store.group(Light).nodes) {
      if (!isShown(store, light._slot, layers) || light.intensity === 0) continue;
      if (!(light instanceof Lamp)) this.suns.push(light._slot);
      else if (isSeen(light, spheres, camera)) this.lamps.push(light._slot);
    }
    sorter.sort(this.painted, store, camera);
    sorter.sort(this.transparent, store, camera);
  }

  /** Selects shadow casters, whose order does not matter, into `opaque`. */
  selectCasters(store: SceneStore, camera: CameraState, layers: number, levels: ViewLevels): void {
    this.#cull(store, camera);
    this.#sortIntoQueues(store, layers, levels, true);
  }

  /** Takes those of another selection's meshes that have a bit of `layers`. */
  selectFrom(other: Selection, store: SceneStore, layers: number): void {
    other.dropRemoved(store);
    this.#deriveFrom(other);
    other.queues.forEach(({ items, length }, index) => {
      const queue = this.queues[index];
      queue.length = 0;
      for (let i = 0; i < length; i++) {
        if (store.layers[items[i]] & layers && store.meshes.geometryIds[items[i]] !== NONE)
          queue.push(items[i]);
      }
    });
  }

  /** Takes those of another selection's opaque meshes that come nearer than `depth`. Returns how far they all reach. */
  selectNearer(other: Selection, store: SceneStore, { axes, position }: CameraState, depth: number): number {
    const { spheres } = store.octree;
    const ofEye = axes[6] * position[0] + axes[7] * position[1] + axes[8] * position[2];
    this.#deriveFrom(other);
    this.opaque.length = 0;
    let farthest = 0;
    const { items, length } = other.opaque;
    for (let i = 0; i < length; i++) {
      const at = 4 * items[i];
      const middle = ofEye - axes[6] * spheres[at] - axes[7] * spheres[at + 1] - axes[8] * spheres[at + 2];
      farthest = Math.max(farthest, middle + spheres[at + 3]);
      if (middle - spheres[at + 3] <= depth) this.opaque.push(items[i]);
    }
    return farthest;
  }

  /** Forgets the nodes that have left the scene since they were selected, whose slots others may now have. */
  dropRemoved(store: SceneStore): void {
    if (store.removals === this.#removals) return;
    this.#removals = store.removals;
    this.forgetTally();
    for (const list of this.#lists) {
      let kept = 0;
      for (let i = 0; i < list.length; i++) {
        const addedAt = store.addedAt[list.items[i]];
        if (addedAt !== 0 && addedAt <= this.#additions) list.items[kept++] = list.items[i];
      }
      list.length = kept;
    }
  }

  /** Brings the tallies up to date. Selecting has mostly done so on its way. */
  tally({ kinds }: SceneStore): void {
    if (this.#talliedAt === kinds.version) return;
    this.#talliedAt = kinds.version;
    this.unorderedKinds.reset(kinds);
    this.unorderedKinds.add(this.opaque, kinds);
    this.orderedKinds.reset(kinds);
    this.orderedKinds.add(this.painted, kinds);
    this.orderedKinds.add(this.transparent, kinds);
  }

  /** Call it after changing a queue. */
  forgetTally(): void {
    this.#talliedAt = UNTALLIED;
  }

  #deriveFrom(other: Selection): void {
    this.#additions = other.#additions;
    this.#removals = other.#removals;
    this.forgetTally();
  }

  #cull(store: SceneStore, camera: CameraState): void {
    for (let i = 0; i < this.#lists.length; i++) this.#lists[i].length = 0;
    store.refresh();
    this.#additions = store.additions;
    this.#removals = store.removals;
    store.octree.cull(camera.frustum, camera.position, this.opaque);
  }

  /** Takes the culled slots, which lie in `opaque`, and leaves there only those that belong. */
  #sortIntoQueues(store: SceneStore, layers: number, levels: ViewLevels, casters: boolean): void {
    this.forgetTally();
    this.tally(store);
    const keepsTally = this.#router.route(this, store, layers, levels, casters);
    if (!keepsTally) this.forgetTally();
  }
}

export function isShown(store: SceneStore, slot: number, layers: number): boolean {
  return (store.layers[slot] & layers) !== 0 && !(store.flags[slot] & Flag.Hidden);
}

/** For nodes that are not in the octree, which leave their sphere beside those that are. */
function isSeen(node: Lamp | SelfDrawingNode, spheres: Float64Array, { frustum }: CameraState): boolean {
  const at = 4 * node._slot;
  node._writeSphere(spheres, at);
  return frustum.touchesSphere(spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + 3]);
}

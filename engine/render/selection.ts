import { UintList } from '../core/growable.js';
import { Lamp } from '../scene/lamp.js';
import { Light } from '../scene/light.js';
import { isChosen, type LevelChooser } from '../scene/lod-choice.js';
import { NONE } from '../scene/mesh-columns.js';
import { CASTS_SHADOWS, HIDDEN, OWN_FACE_ORDER, UNDER_LOD, type SceneStore } from '../scene/scene-store.js';
import type { CameraState } from './camera-state.js';
import type { DepthSorter } from './depth-sorter.js';
import { SelfDrawingNode } from './self-drawing-node.js';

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
  #additions = 0;
  #removals = 0;

  select(
    store: SceneStore,
    camera: CameraState,
    layers: number,
    levels: LevelChooser,
    sorter: DepthSorter,
  ): void {
    this.#cull(store, camera);
    this.#sortIntoQueues(store, layers, levels);

    const { spheres } = store.octree;
    for (const node of store.group(SelfDrawingNode)) {
      if (isShown(store, node._slot, layers) && isSeen(node, spheres, camera))
        this[node._stage].push(node._slot);
    }
    for (const light of store.group(Light)) {
      if (!isShown(store, light._slot, layers) || light.intensity === 0) continue;
      if (!(light instanceof Lamp)) this.suns.push(light._slot);
      else if (isSeen(light, spheres, camera)) this.lamps.push(light._slot);
    }
    sorter.sort(this.painted, store, camera);
    sorter.sort(this.transparent, store, camera);
  }

  /** Selects shadow casters, whose order does not matter, into `opaque`. */
  selectCasters(store: SceneStore, camera: CameraState, layers: number, levels: LevelChooser): void {
    this.#cull(store, camera);
    const { items, length } = this.opaque;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      if (!(store.flags[slot] & CASTS_SHADOWS) || !isShown(store, slot, layers)) continue;
      if (!(store.flags[slot] & UNDER_LOD) || isChosen(store, slot, levels)) items[kept++] = slot;
    }
    this.opaque.length = kept;
  }

  /** Takes those of another selection's meshes that have a bit of `layers`. */
  selectFrom(other: Selection, store: SceneStore, layers: number): void {
    other.dropRemoved(store);
    this.#additions = other.#additions;
    this.#removals = other.#removals;
    other.queues.forEach(({ items, length }, index) => {
      const queue = this.queues[index];
      queue.length = 0;
      for (let i = 0; i < length; i++) {
        if (store.layers[items[i]] & layers && store.meshes.geometryIds[items[i]] !== NONE)
          queue.push(items[i]);
      }
    });
  }

  /** Forgets the nodes that have left the scene since they were selected, whose slots others may now have. */
  dropRemoved(store: SceneStore): void {
    if (store.removals === this.#removals) return;
    this.#removals = store.removals;
    for (const list of [...this.queues, this.reflections, this.suns, this.lamps]) {
      let kept = 0;
      for (let i = 0; i < list.length; i++) {
        const addedAt = store.addedAt[list.items[i]];
        if (addedAt !== 0 && addedAt <= this.#additions) list.items[kept++] = list.items[i];
      }
      list.length = kept;
    }
  }

  #cull(store: SceneStore, camera: CameraState): void {
    this.opaque.length =
      this.painted.length =
      this.transparent.length =
      this.suns.length =
      this.lamps.length =
        0;
    this.reflections.length = 0;
    store.refresh();
    this.#additions = store.additions;
    this.#removals = store.removals;
    store.octree.cull(camera.frustum, camera.position, this.opaque);
  }

  /** Takes the culled slots, which lie in `opaque`, and leaves there only those that belong. */
  #sortIntoQueues(store: SceneStore, layers: number, levels: LevelChooser): void {
    const { items, length } = this.opaque;
    const { flags, layers: slotLayers } = store;
    const { materialIds } = store.meshes;
    const materials = store.meshes.materials.items;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const slotFlags = flags[slot];
      if (slotFlags & HIDDEN || !(slotLayers[slot] & layers)) continue;
      if (slotFlags & UNDER_LOD && !isChosen(store, slot, levels)) continue;
      const material = materials[materialIds[slot]]!;
      if (material._isSolid && !(slotFlags & OWN_FACE_ORDER)) items[kept++] = slot;
      else if (material._blend === 'opaque') this.painted.push(slot);
      else this.transparent.push(slot);
    }
    this.opaque.length = kept;
  }
}

export function isShown(store: SceneStore, slot: number, layers: number): boolean {
  return (store.layers[slot] & layers) !== 0 && !(store.flags[slot] & HIDDEN);
}

/** For nodes that are not in the octree, which leave their sphere beside those that are. */
function isSeen(node: Lamp | SelfDrawingNode, spheres: Float64Array, { frustum }: CameraState): boolean {
  const at = 4 * node._slot;
  node._writeSphere(spheres, at);
  return frustum.touchesSphere(spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + 3]);
}

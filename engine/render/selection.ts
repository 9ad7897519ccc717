import { UintList } from '../core/growable.js';
import { Light } from '../scene/light.js';
import { HIDDEN, OWN_FACE_ORDER, type SceneStore } from '../scene/scene-store.js';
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
  readonly lights = new UintList();
  /** The first three, in drawing order. */
  readonly queues = [this.opaque, this.painted, this.transparent] as const;
  #additions = 0;
  #removals = 0;

  clear(): void {
    this.opaque.length = this.painted.length = this.transparent.length = this.lights.length = 0;
  }

  select(store: SceneStore, camera: CameraState, layers: number, sorter: DepthSorter): void {
    this.clear();
    store.refresh();
    this.#additions = store.additions;
    this.#removals = store.removals;
    store.octree.cull(camera.frustum, camera.position, this.opaque);
    this.#sortIntoQueues(store, layers);

    const { spheres } = store.octree;
    for (const node of store.group(SelfDrawingNode)) {
      if (!isShown(store, node._slot, layers)) continue;
      const at = 4 * node._slot;
      node._writeSphere(spheres, at);
      const seen = camera.frustum.touchesSphere(
        spheres[at],
        spheres[at + 1],
        spheres[at + 2],
        spheres[at + 3],
      );
      if (seen) this.transparent.push(node._slot);
    }
    for (const light of store.group(Light)) {
      if (isShown(store, light._slot, layers)) this.lights.push(light._slot);
    }
    sorter.sort(this.painted, store, camera);
    sorter.sort(this.transparent, store, camera);
  }

  /** Forgets the nodes that have left the scene since they were selected, whose slots others may now have. */
  dropRemoved(store: SceneStore): void {
    if (store.removals === this.#removals) return;
    this.#removals = store.removals;
    for (const list of [...this.queues, this.lights]) {
      let kept = 0;
      for (let i = 0; i < list.length; i++) {
        const addedAt = store.addedAt[list.items[i]];
        if (addedAt !== 0 && addedAt <= this.#additions) list.items[kept++] = list.items[i];
      }
      list.length = kept;
    }
  }

  /** Takes the culled slots, which lie in `opaque`, and leaves there only those that belong. */
  #sortIntoQueues(store: SceneStore, layers: number): void {
    const { items, length } = this.opaque;
    const { materialIds } = store.meshes;
    const materials = store.meshes.materials.items;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      if (!isShown(store, slot, layers)) continue;
      const material = materials[materialIds[slot]]!;
      if (material._blend !== 'opaque') this.transparent.push(slot);
      else if (material.depthTest && material.depthWrite && !(store.flags[slot] & OWN_FACE_ORDER))
        items[kept++] = slot;
      else this.painted.push(slot);
    }
    this.opaque.length = kept;
  }
}

function isShown(store: SceneStore, slot: number, layers: number): boolean {
  return (store.layers[slot] & layers) !== 0 && !(store.flags[slot] & HIDDEN);
}

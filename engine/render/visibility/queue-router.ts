import { grown, type UintList } from '../../core/growable.js';
import type { LevelTest } from '../../scene/lod-columns.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import type { KeyTally } from './key-tally.js';

export interface Queues {
  /** Opaque meshes that test and write depth, roughly near to far. */
  readonly opaque: UintList;
  /** Opaque meshes that do not test or write depth, or that order their faces, far to near. */
  readonly orderedOpaque: UintList;
  /** Meshes and other nodes that blend, by `renderOrder` and then far to near. */
  readonly transparent: UintList;
  /** The batch keys in `opaque`, and those in the other two queues. Only `opaqueKeys` has counts. */
  readonly opaqueKeys: KeyTally;
  readonly orderedKeys: KeyTally;
}

/** The queue for the meshes of a batch key. These are bit flags, so that those of many keys can be ORed together. */
const enum Route {
  Opaque = 1,
  OrderedOpaque = 2,
  Transparent = 4,
  Nowhere = 8,
  /** Added to a queue's bit for meshes that go there only if their level of detail is chosen. */
  IfChosen = 16,
}

/** Chooses a queue once for each batch key, and visits the meshes only if some must leave `opaque`. */
export class QueueRouter {
  /** By key. */
  #routes: Uint8Array = new Uint8Array(0);

  /**
   * Moves culled and tallied slots from `opaque` to their queues. Returns whether the tallies are still
   * valid. If `onlyWith` is a flag, the meshes that have it stay in `opaque` whatever their material, and the
   * others are dropped.
   */
  route(
    queues: Queues,
    store: SceneStore,
    layers: number,
    levels: LevelTest | null,
    onlyWith: number,
  ): boolean {
    const { items: keys, length } = queues.opaqueKeys.keys;
    const routes = (this.#routes = grown(this.#routes, store.batchKeys.count));
    let taken = 0;
    for (let i = 0; i < length; i++) taken |= routes[keys[i]] = routeOf(store, keys[i], layers, onlyWith);
    if (taken <= Route.Opaque) return true;
    if (taken & Route.Transparent) queues.transparent.reserve(queues.opaque.length);
    this.#moveMeshes(queues, store, levels);
    this.#moveKeys(queues);
    return !(taken & Route.IfChosen);
  }

  #moveMeshes(
    { opaque, orderedOpaque, transparent }: Queues,
    store: SceneStore,
    levels: LevelTest | null,
  ): void {
    const { items, length } = opaque;
    const { bySlot } = store.batchKeys;
    const routes = this.#routes;
    const blended = transparent.items;
    let kept = 0;
    let blendedCount = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      let route = routes[bySlot[slot]];
      if (route > Route.IfChosen && levels!.isChosen(store, slot)) route -= Route.IfChosen;
      if (route === Route.Opaque) items[kept++] = slot;
      else if (route === Route.Transparent) blended[blendedCount++] = slot;
      else if (route === Route.OrderedOpaque) orderedOpaque.push(slot);
    }
    opaque.length = kept;
    transparent.length = blendedCount;
  }

  #moveKeys({ opaqueKeys: { keys, counts }, orderedKeys }: Queues): void {
    let kept = 0;
    for (let i = 0; i < keys.length; i++) {
      const key = keys.items[i];
      const route = this.#routes[key];
      if (route === Route.Opaque) keys.items[kept++] = key;
      else counts[key] = 0;
      if (route & (Route.OrderedOpaque | Route.Transparent)) orderedKeys.keys.push(key);
    }
    keys.length = kept;
  }
}

function routeOf({ batchKeys, meshes }: SceneStore, key: number, layers: number, onlyWith: number): number {
  const { fields } = batchKeys;
  const at = KeyField.Size * key;
  const flags = fields[at + KeyField.Flags];
  if (flags & (Flag.Hidden | Flag.Unqueued) || !(fields[at + KeyField.Layers] & layers)) return Route.Nowhere;
  const condition = flags & Flag.UnderLod ? Route.IfChosen : 0;
  if (onlyWith) return flags & onlyWith ? Route.Opaque + condition : Route.Nowhere;
  const material = meshes.materials.items[fields[at + KeyField.Material]]!;
  if (material._isSolid && !(flags & Flag.OwnFaceOrder)) return Route.Opaque + condition;
  return (material._blend === 'opaque' ? Route.OrderedOpaque : Route.Transparent) + condition;
}

import { grown } from '../../core/growable.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag, Trait } from '../../scene/store.enums.js';
import type { Selection } from '../visibility/selection.js';
import type { ViewLevels } from '../visibility/view-levels.js';

/** Where the meshes of a kind go. They are bits, so that those of many kinds can be joined. */
const enum Route {
  Opaque = 1,
  Painted = 2,
  Transparent = 4,
  Nowhere = 8,
  /** Added to a queue's bit for meshes that go there only if their level of detail is chosen. */
  IfChosen = 16,
}

/** Decides once for each kind which queue it belongs in, and goes through the meshes only if some must move. */
export class QueueRouter {
  /** By kind. */
  #routes: Uint8Array = new Uint8Array(0);

  /** All the selection's slots lie in `opaque`, and are tallied. Returns whether its tallies still hold afterwards. */
  route(
    selection: Selection,
    store: SceneStore,
    layers: number,
    levels: ViewLevels,
    casters: boolean,
  ): boolean {
    const { items: kinds, length } = selection.unorderedKinds.kinds;
    const routes = (this.#routes = grown(this.#routes, store.kinds.count));
    let taken = 0;
    for (let i = 0; i < length; i++) taken |= routes[kinds[i]] = routeOf(store, kinds[i], layers, casters);
    if (taken <= Route.Opaque) return true;
    if (taken & Route.Transparent) selection.transparent.reserve(selection.opaque.length);
    this.#moveMeshes(selection, store, levels);
    this.#moveKinds(selection);
    return !(taken & Route.IfChosen);
  }

  #moveMeshes({ opaque, painted, transparent }: Selection, store: SceneStore, levels: ViewLevels): void {
    const { items, length } = opaque;
    const { bySlot } = store.kinds;
    const routes = this.#routes;
    const blended = transparent.items;
    let kept = 0;
    let blendedCount = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      let route = routes[bySlot[slot]];
      if (route > Route.IfChosen && levels.isChosen(store, slot)) route -= Route.IfChosen;
      if (route === Route.Opaque) items[kept++] = slot;
      else if (route === Route.Transparent) blended[blendedCount++] = slot;
      else if (route === Route.Painted) painted.push(slot);
    }
    opaque.length = kept;
    transparent.length = blendedCount;
  }

  #moveKinds({ unorderedKinds: { kinds, counts }, orderedKinds }: Selection): void {
    let kept = 0;
    for (let i = 0; i < kinds.length; i++) {
      const kind = kinds.items[i];
      const route = this.#routes[kind];
      if (route === Route.Opaque) kinds.items[kept++] = kind;
      else counts[kind] = 0;
      if (route & (Route.Painted | Route.Transparent)) orderedKinds.kinds.push(kind);
    }
    kinds.length = kept;
  }
}

function routeOf({ kinds, meshes }: SceneStore, kind: number, layers: number, casters: boolean): number {
  const { traits } = kinds;
  const at = Trait.Size * kind;
  const flags = traits[at + Trait.Flags];
  if (flags & Flag.Hidden || !(traits[at + Trait.Layers] & layers)) return Route.Nowhere;
  const condition = flags & Flag.UnderLod ? Route.IfChosen : 0;
  if (casters) return flags & Flag.CastsShadows ? Route.Opaque + condition : Route.Nowhere;
  const material = meshes.materials.items[traits[at + Trait.Material]]!;
  if (material._isSolid && !(flags & Flag.OwnFaceOrder)) return Route.Opaque + condition;
  return (material._blend === 'opaque' ? Route.Painted : Route.Transparent) + condition;
}

import { isShown } from '../../render/visibility/selection.js';
import type { Mesh } from '../../scene/mesh.js';
import type { Node } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** A node that gives light. */
export interface Metered extends Node {
  readonly _isMetered?: boolean;
  /** Lux or candela, in its brightest channel. */
  readonly _peak: number;
  /** A lamp has this: the lux on a surface that faces it, within a sphere at `at` in `spheres`. */
  _illuminanceAt?(spheres: Float64Array, at: number): number;
}

/**
 * In multiples of white. A scene up to the first is left alone. From the second on it is exposed so that white shows as
 * white. Between them it changes gradually, so that a sun may rise through that range.
 */
const IN_RANGE = 10;
const FAR_OUT_OF_RANGE = 40;
/** In candela. A weaker lamp is not in daylight's units, however bright it makes the things beside it. */
const LEAST_LAMP = 1000;
const MOST_SAMPLES = 15;

/** The exposure that suits a scene's suns, and its lamps' light on its largest meshes. It does not depend on the camera. */
export function meterLights(store: SceneStore, layers: number): number {
  let lux = 0;
  const lamps: Metered[] = [];
  for (const { nodes } of store.groups.values()) {
    if (!(nodes[0] as Metered | undefined)?._isMetered) continue;
    for (const light of nodes as Metered[]) {
      const isLamp = !!light._illuminanceAt;
      if (light._peak < (isLamp ? LEAST_LAMP : 0) || !isShown(store, light._slot, layers)) continue;
      if (isLamp) lamps.push(light);
      else lux += light._peak;
    }
  }
  if (lamps.length > 0) lux += medianLux(store, layers, lamps);
  const white = lux / Math.PI;
  if (white <= IN_RANGE) return 1;
  const share = Math.min(Math.log(white / IN_RANGE) / Math.log(FAR_OUT_OF_RANGE / IN_RANGE), 1);
  return white ** -share;
}

/** The median by area, so that a lamp's own housing counts for little. */
function medianLux(store: SceneStore, layers: number, lamps: readonly Metered[]): number {
  const { spheres } = store.octree;
  const samples = largestLitMeshes(store, layers).map((slot) => ({
    area: spheres[4 * slot + 3] ** 2,
    lux: lamps.reduce((sum, lamp) => sum + lamp._illuminanceAt!(spheres, 4 * slot), 0),
  }));
  let areaLeft = samples.reduce((sum, { area }) => sum + area, 0) / 2;
  return samples.sort((a, b) => a.lux - b.lux).find(({ area }) => (areaLeft -= area) <= 0)?.lux ?? 0;
}

function largestLitMeshes(store: SceneStore, layers: number): number[] {
  const radiusOf = (slot: number): number => store.octree.spheres[4 * slot + 3];
  const largest: number[] = [];
  for (let slot = 0; slot < store.nodes.length; slot++) {
    if (largest.length === MOST_SAMPLES && radiusOf(slot) <= radiusOf(largest[MOST_SAMPLES - 1])) continue;
    if (store.batchKeys.bySlot[slot] === 0 || !isShown(store, slot, layers)) continue;
    if (!(store.nodes[slot] as Mesh).material._defines().includes('SC_LIT')) continue;
    largest.push(slot);
    largest.sort((a, b) => radiusOf(b) - radiusOf(a)).splice(MOST_SAMPLES);
  }
  return largest;
}

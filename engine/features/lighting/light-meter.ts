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
/** Turning a mesh changes its radius by less than this factor, through rounding. */
const SHRUNK = 0.9999;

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
  const samples = largestLitMeshes(store, layers).map(({ slot, radius }) => ({
    area: radius ** 2,
    lux: lamps.reduce((sum, lamp) => sum + lamp._illuminanceAt!(spheres, 4 * slot), 0),
  }));
  let areaLeft = samples.reduce((sum, { area }) => sum + area, 0) / 2;
  return samples.sort((a, b) => a.lux - b.lux).find(({ area }) => (areaLeft -= area) <= 0)?.lux ?? 0;
}

interface Sample {
  readonly slot: number;
  readonly radius: number;
}

/** By scene and layers: the last samples, so that a frame looks only at the meshes that have changed. */
const known = new WeakMap<SceneStore, Map<number, { version: number; largest: Sample[] }>>();

function largestLitMeshes(store: SceneStore, layers: number): Sample[] {
  const radiusOf = (slot: number): number => store.octree.spheres[4 * slot + 3];
  const isLit = (slot: number): boolean =>
    store.batchKeys.bySlot[slot] > 0 &&
    isShown(store, slot, layers) &&
    (store.nodes[slot] as Mesh).material._defines().includes('SC_LIT');

  if (!known.has(store)) known.set(store, new Map());
  const last = known.get(store)!.get(layers);
  // If one has shrunk or gone, any other mesh may take its place.
  const holds = last?.largest.every(({ slot, radius }) => isLit(slot) && radiusOf(slot) >= SHRUNK * radius);
  const largest = holds ? last!.largest.map(({ slot }) => ({ slot, radius: radiusOf(slot) })) : [];
  largest.sort(largerFirst);
  for (const slot of holds ? store.changedSince(last!.version).used : store.nodes.keys()) {
    const sample = { slot, radius: radiusOf(slot) };
    if (largest.length === MOST_SAMPLES && largerFirst(sample, largest[MOST_SAMPLES - 1]) >= 0) continue;
    if (!isLit(slot) || largest.some((other) => other.slot === slot)) continue;
    largest.push(sample);
    largest.sort(largerFirst).splice(MOST_SAMPLES);
  }
  known.get(store)!.set(layers, { version: store.version, largest });
  return largest;
}

/** Ties go by slot, so that the samples among equal tiles do not depend on the order of edits. */
function largerFirst(a: Sample, b: Sample): number {
  return b.radius - a.radius || a.slot - b.slot;
}

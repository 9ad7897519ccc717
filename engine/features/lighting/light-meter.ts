import { isShown } from '../../render/visibility/selection.js';
import type { Node } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** A node that gives light. */
export interface Metered extends Node {
  /** Lux or candela, in its brightest channel. */
  readonly _peak: number;
  /** The lux on a surface that faces it, within a sphere at `at` in `spheres`. */
  _illuminanceAt?(spheres: Float64Array, at: number): number;
}

/**
 * In multiples of white. A scene up to the first is left alone. From the second on it is exposed so that white shows as
 * white. Between them it changes gradually, so that a sun may rise through that range.
 */
const IN_RANGE = 10;
const FAR_OUT_OF_RANGE = 40;
/** Weaker lights are not metered, which spares most scenes the work. */
const LEAST_PEAK = Math.PI * IN_RANGE;
const MOST_SAMPLES = 15;
const MOST_SLOTS_TRIED = 256;

/** The exposure that suits the light on a scene's median mesh. It does not depend on the camera, and so never flickers. */
export function meterLights(store: SceneStore, layers: number): number {
  const lights: Metered[] = [];
  for (const { nodes } of store.groups.values()) {
    if (!(nodes[0] as Metered | undefined)?._illuminanceAt) continue;
    for (const light of nodes as Metered[]) {
      if (light._peak > LEAST_PEAK && isShown(store, light._slot, layers)) lights.push(light);
    }
  }
  if (lights.length === 0) return 1;

  const { spheres } = store.octree;
  const whites = sampleMeshes(store, layers).map(
    (slot) => lights.reduce((sum, light) => sum + light._illuminanceAt!(spheres, 4 * slot), 0) / Math.PI,
  );
  const white = whites.sort((a, b) => a - b)[(whites.length - 1) >> 1] ?? 0;
  if (white <= IN_RANGE) return 1;
  const share = Math.min(Math.log(white / IN_RANGE) / Math.log(FAR_OUT_OF_RANGE / IN_RANGE), 1);
  return white ** -share;
}

/** A few shown meshes, spread evenly over the slots. */
function sampleMeshes(store: SceneStore, layers: number): number[] {
  const { length } = store.nodes;
  const stride = Math.ceil(length / MOST_SAMPLES);
  const slots: number[] = [];
  for (let first = 0; first < length; first += stride) {
    for (let slot = first; slot < Math.min(first + stride, first + MOST_SLOTS_TRIED, length); slot++) {
      if (store.batchKeys.bySlot[slot] === 0 || !isShown(store, slot, layers)) continue;
      slots.push(slot);
      break;
    }
  }
  return slots;
}

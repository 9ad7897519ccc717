import type { ViewPlan } from '../../render/view/view-plan.js';
import { ScreenCells } from '../transparency/screen-cells.js';

/** Each copy resolves the whole view and makes its mipmaps. The largest overlaps get them first. */
const MOST_CUTS = 4;
/** Overlaps are found on a grid of so many cells each way, with a bit for each. */
const CELLS = 32;
/** In pixels across. What lies behind a smaller glass cannot be made out. */
const LEAST_GLASS = 8;

/** See {@link Backdrops.findCuts}. A new backdrop is needed wherever glass covers something that was drawn since the last. */
export function findBackdropCuts(slots: Uint32Array, view: ViewPlan): number[] {
  const { batchKeys, meshes } = view.store;
  const isGlass = (slot: number): boolean =>
    batchKeys.bySlot[slot] !== 0 && meshes.materials.items[meshes.materialIds[slot]]!._transmits;
  const farthest = slots.findIndex(isGlass);
  if (farthest < 0) return [];

  const cuts: { index: number; pixels: number }[] = [];
  const covered = new Int32Array(CELLS);
  const cells = new ScreenCells(view, CELLS);
  let largestGlass = 0;
  for (let index = slots.length - 1; index >= farthest; index--) {
    const { left, right, top, bottom, pixels } = cells.cover(slots[index]);
    const columns = (-1 << left) & (-1 >>> (CELLS - 1 - right));
    if (covered.subarray(top, bottom + 1).some((row) => row & columns)) {
      cuts.push({ index: index + 1, pixels: Math.min(pixels, largestGlass) });
      covered.fill(0);
      largestGlass = 0;
    }
    if (pixels < LEAST_GLASS || !isGlass(slots[index])) continue;
    for (let row = top; row <= bottom; row++) covered[row] |= columns;
    largestGlass = Math.max(largestGlass, pixels);
  }
  const kept = cuts.sort((a, b) => b.pixels - a.pixels).slice(0, MOST_CUTS - 1);
  return [farthest, ...kept.map(({ index }) => index).sort((a, b) => a - b)];
}

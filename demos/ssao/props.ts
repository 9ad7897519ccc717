import { lathe } from '../common/facets.js';
import { GLOW, Kit } from '../common/kit.js';
import { AMBER, CREAM, CYAN, NAVY, ORANGE, SLATE, STEEL, TEAL } from '../common/palette.js';
import type { Random } from '../common/random.js';

const SIDES = [-1, 1];
const DRUM = lathe(14, [
  [0.36, 0],
  [0.36, 1],
  [0.31, 1],
  [0.31, 0.95],
]);
const HOOP = lathe(14, [
  [0.39, 0],
  [0.39, 0.06],
]);
const BOTTLE = lathe(10, [
  [0.19, 0],
  [0.19, 1.25],
  [0.13, 1.4],
  [0.05, 1.45],
  [0.05, 1.6],
]);
const NOZZLE = lathe(14, [
  [0.4, 0],
  [0.62, 0.25],
  [0.62, 0.8],
  [0.48, 0.85],
  [0.48, 1.1],
  [0.72, 1.9],
  [0.62, 1.9],
  [0.3, 1.2],
]);

/** 1 m each way. */
export function crate(tint: string): Kit {
  const kit = new Kit();
  kit.block([0.88, 0.9, 0.88], [0, 0.05, 0], tint);
  for (const y of [0.06, 0.84]) kit.block([0.98, 0.12, 0.98], [0, y, 0], tint);
  for (const x of SIDES) for (const z of SIDES) kit.block([0.17, 1, 0.17], [0.43 * x, 0, 0.43 * z], SLATE);
  kit.block([0.34, 0.16, 0.94], [0, 0.5, 0], CREAM);
  return kit;
}

export function drum(tint: string): Kit {
  const kit = new Kit();
  kit.part(DRUM, [0, 0, 0], tint);
  for (const y of [0.28, 0.64]) kit.part(HOOP, [0, y, 0], CREAM);
  return kit;
}

export function bottles(): Kit {
  const kit = new Kit();
  [TEAL, TEAL, CREAM, ORANGE].forEach((tint, i) => kit.part(BOTTLE, [0.42 * i - 0.63, 0, 0], tint));
  kit.block([1.8, 0.08, 0.44], [0, 0.9, 0], SLATE);
  return kit;
}

export function spareEngine(): Kit {
  const kit = new Kit();
  for (const x of [-0.7, 0, 0.7]) kit.block([0.2, 0.14, 2.1], [x, 0, 0], AMBER);
  for (const z of [-0.8, -0.27, 0.27, 0.8]) kit.block([1.7, 0.07, 0.4], [0, 0.14, z], AMBER);
  kit.part(NOZZLE, [0, 0.85, -0.9], STEEL).rotate([1, 0, 0], Math.PI / 2);
  return kit;
}

export function toolChest(): Kit {
  const kit = new Kit();
  kit.block([1.3, 0.85, 0.65], [0, 0.15, 0], ORANGE);
  kit.block([1.42, 0.07, 0.76], [0, 1, 0], CREAM);
  for (const x of SIDES) kit.block([0.12, 0.16, 0.55], [0.5 * x, 0, 0], NAVY);
  for (const y of [0.24, 0.49, 0.74]) {
    kit.block([1.14, 0.2, 0.1], [0, y, 0.33], ORANGE);
    kit.block([0.6, 0.04, 0.08], [0, y + 0.1, 0.4], CREAM);
  }
  kit.block([0.5, 0.36, 0.1], [0.3, 1.07, -0.15], NAVY);
  kit.block([0.42, 0.28, 0.02], [0.3, 1.11, -0.1], CYAN, GLOW);
  kit.block([0.4, 0.16, 0.25], [-0.35, 1.07, 0.05], TEAL).rotate([0, 1, 0], 0.4);
  return kit;
}

/** 3 m wide, and stocked at random. */
export function shelves(random: Random): Kit {
  const kit = new Kit();
  for (const x of SIDES) for (const z of SIDES) kit.block([0.1, 3, 0.1], [1.45 * x, 0, 0.45 * z], TEAL);
  for (const y of [0.15, 1.05, 1.95]) {
    kit.block([3, 0.08, 1], [0, y, 0], STEEL);
    for (const x of [-1.05, -0.35, 0.35, 1.05]) {
      const size = random.pick([
        [0.56, 0.6, 0.7],
        [0.5, 0.34, 0.6],
        [0.36, 0.48, 0.4],
      ]);
      kit
        .block(size, [x, y + 0.08, 0.1], random.pick([CREAM, CREAM, ORANGE, AMBER, STEEL]))
        .rotate([0, 1, 0], 0.15 * random.bell());
    }
  }
  return kit;
}

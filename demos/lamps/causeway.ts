import { StandardMaterial, type Node } from 'scengine-ts';
import { lathe } from '../common/facets.js';
import { GLOW, Kit } from '../common/kit.js';
import { ramp } from '../common/paint.js';
import { CREAM, CYAN, NAVY, ORANGE, SLATE, STEEL } from '../common/palette.js';
import { Random } from '../common/random.js';

/** Where the searchlights are. */
export const MASTS = [1.5, 3.5, 5].map((angle) => [9.5 * Math.sin(angle), 8.5, 9.5 * Math.cos(angle)]);

const COLUMN = lathe(6, [
  [1.1, -4],
  [1.1, -0.12],
  [0.98, 0],
]);
const CRYSTAL = lathe(6, [
  [0.45, -0.5],
  [0.65, 2.6],
  [0, 3.7],
]);
const PAD = lathe(6, [
  [9, -2],
  [9, 0.6],
  [8.4, 1],
]);
const HOOD = lathe(6, [
  [0.6, 0.15],
  [0.5, 0.5],
  [0.15, 0.7],
]);

/** The height of the ground: a bowl with ridges. */
export function groundAt(x: number, z: number): number {
  const radius = Math.hypot(x, z);
  const ridges = Math.sin(0.21 * x + 1) * Math.cos(0.17 * z) + 0.5 * Math.sin(0.13 * x - 0.31 * z);
  return 0.004 * radius ** 2 + 1.5 * ridges * ramp(8, 24, radius);
}

/** A landing pad among columns of basalt and clumps of glass crystals. */
export function createCauseway(): Node {
  const random = new Random(2);
  const stone = new StandardMaterial({ roughness: 0.45 });
  const glass = new StandardMaterial({
    opacity: 0.5,
    roughness: 0.25,
    emissive: [0.01, 0.05, 0.09],
    doubleSided: true,
  });
  const kit = new Kit({ name: 'causeway' });
  for (let row = -30; row <= 30; row++) {
    for (let column = -26; column <= 26; column++) {
      const [x, z] = [2 * column + (row & 1), Math.sqrt(3) * row];
      const radius = Math.hypot(x, z);
      if (radius < 7 || radius > 50) continue;
      const top = [x, groundAt(x, z) + random.between(-0.45, 0.3), z];
      kit.part(COLUMN, top, random.pick([STEEL, '#8e99b0', '#9aa0ad']), stone);
      if (radius < 11 || (z > 10 && Math.abs(x) < 7) || random.between() > 0.022) continue;
      for (let i = 0; i < 4; i++) {
        kit
          .part(CRYSTAL, top, '#c8f0ff', glass)
          .rotate([0, 1, 0], 2.1 * i + x)
          .rotate([1, 0, 0], i === 0 ? 0.08 : 0.6)
          .translate([0, 0, i === 0 ? 0 : 0.7])
          .setScale(i === 0 ? 1.3 : random.between(0.5, 0.8));
      }
    }
  }

  kit.part(PAD, [0, 0, 0], SLATE);
  const corner = (i: number, radius: number): number[] => [
    radius * Math.sin((i * Math.PI) / 3),
    1,
    radius * Math.cos((i * Math.PI) / 3),
  ];
  for (let i = 0; i < 6; i++) {
    kit.beam(corner(i, 8.2), corner(i + 1, 8.2), [0.1, 0.1], CYAN, GLOW);
    kit.pipe([corner(i, 7.3), corner(i + 1, 7.3)], 0.22, ORANGE);
  }
  for (const [x, y, z] of MASTS) {
    kit.pipe(
      [
        [1.15 * x, 0, 1.15 * z],
        [1.15 * x, y - 1, 1.15 * z],
        [x, y + 0.6, z],
      ],
      0.28,
      CREAM,
    );
    kit.part(HOOD, [x, y, z], NAVY);
    kit.block([0.5, 0.3, 0.5], [x, y - 0.15, z], CREAM, GLOW);
  }
  return kit;
}

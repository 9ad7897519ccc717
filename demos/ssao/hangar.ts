import type { Node } from 'scengine-ts';
import { GLOW, Kit } from '../common/kit.js';
import { AMBER, CREAM, CYAN, NAVY, ORANGE, SLATE, STEEL, TEAL } from '../common/palette.js';
import { Random } from '../common/random.js';
import { bottles, crate, drum, shelves, spareEngine, toolChest } from './props.js';

/** A hall 20 m wide, whose door is at z = -10. */
export function createHangar(): Node {
  const hangar = new Kit({ name: 'hangar' });
  const bay = createHalfBay();
  for (let z = -8; z <= 12; z += 4) for (const turn of [0, Math.PI]) hangar.place(bay, [0, 0, z], turn);
  addDoor(hangar);
  addGallery(hangar);
  addClutter(hangar);
  return hangar;
}

/** 4 m of floor, wall and roof, from the middle to the left. */
function createHalfBay(): Node {
  const bay = new Kit();
  for (const x of [-1.25, -3.75, -6.25, -8.75]) bay.block([2.5, 0.15, 4], [x, -0.15, 0], STEEL);
  bay.block([0.2, 0.02, 3.4], [-4.7, 0, 0], AMBER);
  bay.block([0.4, 9, 4.2], [-10.2, 0, 0], CREAM);
  bay.block([0.3, 1.1, 4], [-9.9, 0, 0], SLATE);
  bay.block([10.4, 0.3, 4.2], [-5, 9, 0], CREAM);
  bay.block([0.9, 6.4, 0.6], [-9.6, 0, 2], CREAM);
  bay.beam([-9.6, 6, 2], [-7, 8.8, 2], [0.8, 0.5], ORANGE);
  bay.block([7.4, 0.7, 0.6], [-3.7, 8.3, 2], CREAM);
  bay.block([0.1, 0.14, 2.4], [-9.95, 5.6, 0], CYAN, GLOW);
  [TEAL, STEEL, ORANGE].forEach((tint, i) =>
    bay.pipe(
      [
        [-9.8, 4.3 + 0.36 * i, -2],
        [-9.8, 4.3 + 0.36 * i, 2],
      ],
      0.26,
      tint,
    ),
  );
  return bay;
}

function addDoor(hangar: Kit): void {
  hangar.block([21, 9.2, 0.4], [0, 0, -10.2], CREAM);
  for (let y = 0; y < 6; y += 0.6)
    hangar.block([9, 0.5, 0.35], [1, y, -9.9], y > 2 && y < 3.5 ? ORANGE : STEEL);
  hangar.block([10.6, 0.9, 1.1], [1, 6, -9.6], SLATE);
  for (const x of [-3.9, 5.9]) {
    hangar.block([0.8, 6, 1], [x, 0, -9.6], SLATE);
    hangar.block([0.12, 2.4, 0.1], [x, 2.6, -9.1], CYAN, GLOW);
  }
  for (let y = 4.6; y < 6.4; y += 0.3) hangar.block([2.6, 0.12, 0.4], [-6.6, y, -9.9], STEEL);
}

/** A walkway along the left wall, and its stairs. */
function addGallery(hangar: Kit): void {
  hangar.block([2.2, 0.22, 8], [-8.9, 3.1, -6], STEEL);
  for (let z = -9.8; z < -2; z += 1.9) hangar.block([0.12, 4.3, 0.12], [-7.85, 0, z], ORANGE);
  for (const y of [3.8, 4.3])
    hangar.pipe(
      [
        [-7.85, y, -10],
        [-7.85, y, -2.2],
        [-7.85, y - 3.1, 2.2],
      ],
      0.08,
      ORANGE,
    );
  hangar.block([0.12, 1.25, 0.12], [-7.85, 0, 2.2], ORANGE);
  for (let i = 1; i <= 12; i++) hangar.block([1.3, 0.255 * i, 0.36], [-8.5, 0, 2.5 - 0.36 * i], STEEL);
}

function addClutter(hangar: Kit): void {
  const random = new Random(4);
  const crates = [ORANGE, CREAM, TEAL, AMBER].map(crate);
  const drums = [ORANGE, TEAL, SLATE].map(drum);
  // x, z, and how many high.
  const crateStacks = [
    [-6.7, -3.9, 2],
    [-6.5, -2.7, 1],
    [-5.5, -4.6, 1],
    [-6.6, -5.2, 3],
    [-2.6, -8.6, 2],
    [-1.4, -8.8, 1],
    [-3, -7.4, 1],
    [-5.6, 4.4, 2],
    [-4.4, 4.7, 1],
    [-5.2, 5.6, 1],
    [5.6, -5.5, 2],
    [5.7, -4.3, 1],
    [6.9, -5, 3],
    [8.3, 2, 2],
    [5.3, -1.6, 1],
  ];
  const drumStacks = [
    [-6.8, 0.2, 1],
    [-6.9, 1.05, 2],
    [-6.1, 0.7, 1],
    [-6.4, 1.9, 1],
    [2.8, -8.7, 2],
    [3.6, -8.8, 1],
    [3.2, -8, 1],
    [4.5, -8.4, 1],
    [5.5, -0.3, 1],
    [-8.6, 4.2, 1],
  ];
  for (const [stacks, props] of [
    [crateStacks, crates],
    [drumStacks, drums],
  ] as const) {
    for (const [x, z, height] of stacks) {
      for (let y = 0; y < height; y++) hangar.place(random.pick(props), [x, y, z], 0.2 * random.bell());
    }
  }

  hangar.place(shelves(random), [-6, 0, -9.3]);
  hangar.place(shelves(random), [8, 0, -9.3]);
  for (const z of [-8, -4]) hangar.place(shelves(random), [-9, 0, z], Math.PI / 2);
  for (const z of [-4, 0, 4]) hangar.place(shelves(random), [9.2, 0, z], -Math.PI / 2);
  hangar.place(bottles(), [0.9, 0, -9.3]);
  hangar.place(bottles(), [-7.4, 0, -1.4], Math.PI / 2);
  hangar.place(toolChest(), [-3.6, 0, 2.2], 0.9);
  hangar.place(toolChest(), [7.2, 0, -1.6], -1);
  hangar.place(spareEngine(), [3.3, 0, -6], 1.1);

  // The racer's trestles, and a hose that winds over the floor to it.
  for (const z of [-3, 1]) {
    hangar.block([4, 0.2, 0.4], [0, 0.25, z], AMBER);
    for (const x of [-1.7, 1.7]) hangar.block([0.3, 0.25, 0.9], [x, 0, z], NAVY);
  }
  const hose = Array.from({ length: 40 }, (_, i) => [
    -6 + 0.15 * i + 0.15 * Math.sin(0.4 * i),
    0.06,
    1 + 3.4 * Math.sin(0.08 * i) + 0.4 * Math.cos(0.4 * i),
  ]);
  hangar.pipe(hose, 0.12, TEAL);
}

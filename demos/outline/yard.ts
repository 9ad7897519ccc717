import type { Node } from 'scengine-ts';
import { lathe } from '../common/facets.js';
import { GLOW, Kit } from '../common/kit.js';
import { AMBER, CREAM, CYAN, NAVY, ORANGE, SLATE, TEAL } from '../common/palette.js';
import { Random } from '../common/random.js';
import { bottles, crate, drum, spareEngine, toolChest } from '../ssao/props.js';

const TILE = lathe(6, [
  [2.28, -0.5],
  [2.28, -0.08],
  [2.2, 0],
]);

/** Hexagonal slabs in the sand, with a ring of lamps. */
export function createPad(): Node {
  const random = new Random(1);
  const pad = new Kit({ name: 'pad' });
  pad.block([600, 1, 600], [0, -1.4, 0], '#d9a066');
  for (let row = -5; row <= 5; row++) {
    for (let column = -5; column <= 5; column++) {
      const [x, z] = [4 * column + 2 * (row & 1), 2 * Math.sqrt(3) * row];
      const radius = Math.hypot(x, z);
      if (radius < 15)
        pad.part(TILE, [x, 0, z], radius < 5 ? '#3d4868' : random.pick([SLATE, '#717e99', '#5d6985']));
    }
  }
  for (let i = 0; i < 18; i++) {
    const angle = (i * Math.PI) / 9;
    pad
      .block([0.9, 0.05, 0.14], [6.4 * Math.sin(angle), 0, 6.4 * Math.cos(angle)], CYAN, GLOW)
      .rotate([0, 1, 0], angle);
  }
  return pad;
}

/** Each child can be selected. */
export function createCargo(): Node {
  const random = new Random(3);
  const cargo = new Kit({ name: 'cargo' });
  cargo.place(drum(ORANGE), [-5.9, 0, 2.4]).setScale(1.5);
  cargo.place(spareEngine(), [7.2, 0, 2], 0.8).setScale(1.3);
  cargo.place(container(TEAL), [-6.3, 0, 4.8], 0.1);
  cargo.place(container(ORANGE), [-8, 0, -6], 0.7);
  cargo.place(container(CREAM), [8, 0, -6.5], -0.6);
  cargo.place(toolChest(), [5, 0, 6.4], -0.3).setScale(1.3);
  cargo.place(bottles(), [0, 0, -8.5]).setScale(1.3);
  const props = [...[ORANGE, CREAM, TEAL, AMBER].map(crate), ...[TEAL, NAVY].map(drum)];
  // x, z, and how many high.
  const stacks = [
    [2.4, 4.6, 2],
    [1, 5.6, 1],
    [2.6, 6.1, 1],
    [-9, -1, 2],
    [-10, 0.5, 1],
    [-8.4, 0.6, 1],
    [9.4, -2, 2],
    [10.6, -1, 1],
    [-3.4, -8.4, 2],
    [3, -9, 1],
  ];
  for (const [x, z, height] of stacks) {
    const prop = random.pick(props);
    for (let y = 0; y < height; y++) cargo.place(prop, [x, 1.3 * y, z], 0.3 * random.bell()).setScale(1.3);
  }
  return cargo;
}

function container(tint: string): Node {
  const kit = new Kit();
  kit.block([4.4, 1.9, 1.9], [0, 0.05, 0], tint);
  for (let x = -1.6; x < 1.7; x += 0.4) kit.block([0.18, 1.9, 2], [x, 0.1, 0], tint);
  for (const x of [-2.15, 2.15]) kit.block([0.3, 2.1, 2.1], [x, 0, 0], NAVY);
  return kit;
}

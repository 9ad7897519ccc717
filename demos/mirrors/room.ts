import type { Node } from 'scengine-ts';
import { lathe } from '../common/facets.js';
import { GLOW, Kit } from '../common/kit.js';
import { AMBER, CREAM, CYAN, NAVY, ORANGE, PINK, SLATE, STEEL } from '../common/palette.js';

/** In metres. */
export const [WIDTH, HEIGHT, DEPTH] = [16, 8, 22];

const DISC = lathe(48, [
  [1, 0],
  [1, 1],
]);

/** A showroom, with its side walls left bare for mirrors. */
export function createRoom(): Node {
  const room = new Kit({ name: 'room' });
  room.block([WIDTH + 1, 0.3, DEPTH + 1], [0, -0.3, 0], NAVY);
  room.block([WIDTH + 1, 0.3, DEPTH + 1], [0, HEIGHT, 0], NAVY);
  room.part(DISC, [0, 0, 0], CYAN, GLOW).setScale([4.1, 0.14, 4.1]);
  room.part(DISC, [0, 0.14, 0], STEEL).setScale([4.2, 0.2, 4.2]);
  room.part(DISC, [0, 0.34, 0], ORANGE).setScale([3.9, 0.02, 3.9]);
  room.part(DISC, [0, 0.36, 0], SLATE).setScale([3.7, 0.02, 3.7]);

  const [wall, rib] = [createEndWall(), createHalfRib()];
  for (const turn of [0, Math.PI]) {
    room.place(wall, [0, 0, 0], turn);
    for (const z of [-10.6, -3.6, 3.6, 10.6]) room.place(rib, [0, 0, z], turn);
  }
  for (const x of [-WIDTH / 2, WIDTH / 2]) {
    room.block([0.2, HEIGHT, DEPTH], [1.02 * x, 0, 0], SLATE);
    room.block([0.24, 0.25, DEPTH], [x, 0, 0], ORANGE);
  }
  for (const x of [-3.6, 3.6]) {
    room.block([6.8, 4, 0.4], [x, 2.6, 0.2 - DEPTH / 2], '#11141f');
    room.block([0.14, 0.08, 0.1], [x + 3, 2.66, 0.4 - DEPTH / 2], PINK, GLOW);
  }
  return room;
}

function createEndWall(): Node {
  const wall = new Kit();
  const z = -DEPTH / 2;
  for (const x of [-6, -2, 2, 6]) {
    wall.block([4, HEIGHT, 0.4], [x, 0, z - 0.2], SLATE);
    wall.block([3.8, 1.3, 0.5], [x, 0.2, z], CREAM);
    wall.block([3.8, 0.35, 0.5], [x, 1.6, z], ORANGE);
    wall.block([3.2, 0.08, 0.1], [x, 7.2, z], AMBER, GLOW);
  }
  return wall;
}

function createHalfRib(): Node {
  const rib = new Kit();
  const x = WIDTH / 2;
  rib.block([0.3, HEIGHT, 0.35], [x, 0, 0], CREAM);
  rib.beam([x, 6.2, 0], [x - 1.8, HEIGHT, 0], [0.35, 0.3], ORANGE);
  rib.block([x, 0.3, 0.35], [x / 2, HEIGHT - 0.3, 0], CREAM);
  rib.block([5, 0.08, 0.2], [2.9, HEIGHT - 0.38, 0], CREAM, GLOW);
  rib.block([0.08, 4.6, 0.1], [x - 0.18, 1, 0], CYAN, GLOW);
  return rib;
}

/** A body for a camera, all behind its lens. */
export function createSecurityCamera(): Node {
  const body = new Kit();
  body.block([0.4, 0.36, 0.7], [0, -0.18, 0.45], CREAM);
  body.block([0.26, 0.26, 0.12], [0, -0.13, 0.08], NAVY);
  body.block([0.08, 0.08, 0.08], [0, 0.18, 0.2], PINK, GLOW);
  return body;
}

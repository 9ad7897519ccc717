// A gate lies about the origin, and is flown through towards -Z.
import { Geometry } from 'scengine-ts';
import { TURN, type Plating } from '../../courses/orbit/plating.js';
import { skin, SKIN } from '../../courses/orbit/skins.js';
import { range } from '../../maths/scalar.js';

const { amber, cabin, cream, dark, navy, orange, slate, white } = SKIN;
const LAMP = skin('light', '#ffffff');
const CHEQUER = skin('light', '#fff4e0', 0.9);
const UNLIT = skin('light', '#18c8ff', 0.12);

/** A hoop that carries four armoured arcs, each with a fin. */
export function gateFrame(plating: Plating, radius: number): void {
  const r = radius + 1;
  plating.revolve(16, [[r + 1, -1, dark], [r + 3, 0, dark], [r + 1, 1.2, UNLIT], [r, 0, dark], [r + 1, -1]]); // prettier-ignore
  plating.around(4, () => {
    // prettier-ignore
    plating.revolve(2, [
      [r + 1.5, -3, navy], [r + 7, -2, cream], [r + 7.5, 1.5, orange], [r + 6, 3, cream], [r + 2.2, 3, navy], [r + 1.5, -3],
    ], TURN / 8);
    plating.around(16, (i) => {
      if (i === 1 || i === 15) plating.block([r + 4.6, 0, 0], [7.4, 2, 7.4], navy, slate, 0.5);
    });
    plating.between([r + 6, 0, 0], [r + 19, 0, -7], (length) => {
      plating.revolve(4, [[4, 0, cream], [2.2, 0.6 * length, orange], [1.1, length, amber], [0, length + 3]]); // prettier-ignore
    });
  }, 0.5); // prettier-ignore
}

/** A chequered collar with two wings, which goes around a gate's frame. */
export function startFrame(plating: Plating, radius: number): void {
  const r = radius + 3;
  plating.revolve(16, [[r + 1, -4, navy], [r + 6, -4, orange], [r + 6, 3.3]]); // prettier-ignore
  plating.around(64, (i) => {
    const [outer, inner] = i % 2 ? [CHEQUER, dark] : [dark, CHEQUER];
    plating.revolve(1, [[r + 6, 3.3, outer], [r + 3, 3.3, inner], [r, 3.3]], TURN / 64); // prettier-ignore
  });
  plating.around(2, () => {
    plating.between([r + 5, 0, 0], [r + 46, 0, -10], (length) => {
      // prettier-ignore
      plating.revolve(4, [
        [8, 0, navy], [6, 5, cream], [5.5, 15, cabin], [5, 20, orange], [4, 26, cream], [1.6, length - 4, white], [0, length],
      ]);
    });
  });
}

/** The ring and the arrowheads that light up. */
export function gateLamps(plating: Plating, radius: number, width: number): void {
  const r = radius + 1;
  plating.revolve(16, [[r + 0.4, -1.2, LAMP], [r + 0.7, 1.5, LAMP], [r + 0.7 - width, 0.4, LAMP], [r + 0.4, -1.2]]); // prettier-ignore
  plating.around(4, () => {
    for (const x of [r + 4, r + 8.5]) {
      plating.face([[x, 0, 4], [x + 2.4, 0, 4], [x + 6, 4, 4], [x + 3.6, 4, 4]], LAMP); // prettier-ignore
      plating.face([[x, 0, 4], [x + 3.6, -4, 4], [x + 6, -4, 4], [x + 2.4, 0, 4]], LAMP); // prettier-ignore
    }
  });
}

/** A veil that fades inwards from the ring, and shows from both sides. */
export function gateVeil(radius: number): Geometry {
  const sides = 16;
  const hoops = [[1.04, 0.1], [0.94, 0.02], [0.76, 0]]; // prettier-ignore
  const positions: number[] = [];
  const colors: number[] = [];
  for (const [share, strength] of hoops) {
    for (const side of range(0, sides)) {
      const angle = (TURN * (side + 0.5)) / sides;
      positions.push(share * radius * Math.cos(angle), share * radius * Math.sin(angle), 0);
      colors.push(strength, strength, strength);
    }
  }
  const indices = range(0, 2 * sides).flatMap((i) => {
    const next = i - (i % sides) + ((i + 1) % sides);
    return [i, next, next + sides, i, next + sides, i + sides];
  });
  return new Geometry({ positions, colors, indices });
}

// The robot's skeleton and shapes, in metres. It faces +Z, and is about 1.2 m tall.
import { add, clamp, mix, range, rgb, unit } from './maths.mjs';

export const SIDES = { left: 1, right: -1 };

/** Each joint's parent and its place in the model. Parents come first. */
export const JOINTS = {
  hips: { at: [0, 0.32, 0] },
  head: { parent: 'hips', at: [0, 0.62, 0] },
  eyes: { parent: 'head', at: [0, 0.85, 0.2] },
  aerial: { parent: 'head', at: [0, 1.02, 0] },
};
for (const [side, x] of Object.entries(SIDES)) {
  JOINTS[`${side} arm`] = { parent: 'hips', at: [0.2 * x, 0.55, 0] };
  JOINTS[`${side} forearm`] = { parent: `${side} arm`, at: [0.2 * x, 0.4, 0] };
  JOINTS[`${side} leg`] = { parent: 'hips', at: [0.1 * x, 0.32, 0] };
  JOINTS[`${side} foot`] = { parent: `${side} leg`, at: [0.1 * x, 0.08, 0] };
}

const [WHITE, CREAM, NAVY, RUBBER, LIGHT] = ['#ffffff', '#fff6e4', '#121829', '#434d68', '#b8fbff'];
const linear = (hex) => rgb(hex).map((value) => ((value + 0.055) / 1.055) ** 2.4);
const signedPower = (value, power) => Math.sign(value) * Math.abs(value) ** power;

/** The vertices and triangles of one skinned mesh. */
class Shape {
  attributes = { POSITION: [], NORMAL: [], COLOR_0: [], JOINTS_0: [], WEIGHTS_0: [] };
  indices = [];

  /** A sphere, or with `roundness` below 1 a rounded box, that follows one joint. */
  blob(joint, color, center, radii, roundness = 1, segments = 8) {
    this.#sheet(segments, segments / 2, color, (around, down) => {
      const level = Math.sin(Math.PI * down);
      const direction = [level * Math.sin(around), Math.cos(Math.PI * down), level * Math.cos(around)];
      const offset = direction.map((value, i) => radii[i] * signedPower(value, roundness));
      const normal = unit(direction.map((value, i) => signedPower(value, 2 - roundness) / radii[i]));
      return { position: add(center, offset), normal, joints: [joint, joint], share: 0 };
    });
  }

  /** An upright tube that follows the first joint at its top and bends to the second at its bottom. */
  hose(joints, top, length, radius) {
    this.#sheet(6, 3, RUBBER, (around, down) => {
      const normal = [Math.sin(around), 0, Math.cos(around)];
      const position = add(top, [radius * normal[0], -length * down, radius * normal[2]]);
      return { position, normal, joints, share: clamp(1.5 * down - 0.25) };
    });
  }

  #sheet(columns, rows, color, vertexAt) {
    const { POSITION, NORMAL, COLOR_0, JOINTS_0, WEIGHTS_0 } = this.attributes;
    const first = POSITION.length;
    const indexAt = (column, row) => first + row * columns + (column % columns);
    for (const row of range(rows + 1)) {
      for (const column of range(columns)) {
        const { position, normal, joints, share } = vertexAt((2 * Math.PI * column) / columns, row / rows);
        const weights = mix([1, 0, 0, 0], [0, 1, 0, 0], share);
        POSITION.push(position);
        NORMAL.push(normal);
        COLOR_0.push(linear(color));
        JOINTS_0.push(weights.map((weight, i) => (weight ? Object.keys(JOINTS).indexOf(joints[i]) : 0)));
        WEIGHTS_0.push(weights);
        if (row === rows) continue;
        const [a, b] = [indexAt(column, row), indexAt(column + 1, row)];
        const [c, d] = [indexAt(column, row + 1), indexAt(column + 1, row + 1)];
        this.indices.push(a, c, d, a, d, b);
      }
    }
  }
}

/** The paint is white and a mesh of its own, so that a tint colours it and leaves the trim alone. */
export function robotShapes() {
  const [paint, trim] = [new Shape(), new Shape()];
  paint.blob('head', WHITE, [0, 0.83, 0], [0.27, 0.21, 0.21], 0.55, 16);
  paint.blob('hips', WHITE, [0, 0.45, 0], [0.18, 0.18, 0.15], 0.7, 12);
  trim.blob('head', NAVY, [0, 0.83, 0.16], [0.21, 0.135, 0.065], 0.5, 12);
  trim.blob('hips', CREAM, [0, 0.45, 0.125], [0.1, 0.09, 0.04], 0.7);
  trim.hose(['aerial', 'head'], [0, 1.18, 0], 0.16, 0.012);
  trim.blob('aerial', CREAM, [0, 1.2, 0], [0.045, 0.045, 0.045]);
  for (const [side, x] of Object.entries(SIDES)) {
    trim.blob('eyes', LIGHT, [0.085 * x, 0.845, 0.22], [0.036, 0.056, 0.016], 0.8);
    trim.blob('head', CREAM, [0.27 * x, 0.82, 0], [0.04, 0.075, 0.075], 0.7);
    trim.hose([`${side} arm`, `${side} forearm`], [0.2 * x, 0.56, 0], 0.28, 0.03);
    trim.blob(`${side} forearm`, CREAM, [0.2 * x, 0.26, 0], [0.06, 0.065, 0.06]);
    trim.hose([`${side} leg`, `${side} leg`], [0.1 * x, 0.34, 0], 0.28, 0.036);
    paint.blob(`${side} arm`, WHITE, [0.19 * x, 0.55, 0], [0.055, 0.055, 0.055]);
    paint.blob(`${side} foot`, WHITE, [0.1 * x, 0.055, 0.03], [0.075, 0.055, 0.12], 0.6);
  }
  return { paint, trim };
}

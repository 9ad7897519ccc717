import { Geometry, Mesh, StandardMaterial, type Material, type Node } from 'scengine-ts';
import { lathe } from '../common/facets.js';
import { Kit } from '../common/kit.js';
import { ramp } from '../common/paint.js';
import { CREAM, NAVY } from '../common/palette.js';

const TINTED_GLASS = new StandardMaterial({ color: '#8a6a3a', metallic: 1, roughness: 0.08 });
const SHELL = patch(36, 20, (u, v) => onShell(2 * Math.PI * (u - 0.5), 2.4 * v, 1));
const [SEAL, VISOR] = [visor(1.015, 0.05), visor(1.03, 0)];
const COLLAR = lathe(18, [
  [0.66, 0],
  [0.78, 0.1],
  [0.8, 0.26],
]);
const HINGE = lathe(6, [
  [0.25, 0],
  [0.25, 0.1],
  [0.18, 0.15],
]);

/** A pilot's helmet, 2 m high, that faces +Z. */
export function createHelmet(shell: Material): Node {
  const helmet = new Kit();
  helmet.add(new Mesh(SHELL, shell));
  helmet.add(new Mesh(VISOR, TINTED_GLASS));
  helmet.part(SEAL, [0, 0, 0], NAVY);
  helmet.part(COLLAR, [0, 0, 0], NAVY);
  for (const side of [-1, 1]) {
    helmet.part(HINGE, [0.84 * side, 1.02, 0.1], CREAM).rotate([0, 0, 1], (-side * Math.PI) / 2);
  }
  return helmet;
}

/** A point at an angle around from the face and one down from the crown. The chin juts out. */
function onShell(around: number, down: number, radius: number): number[] {
  const chin = ramp(1.3, 2.3, down) * Math.max(Math.cos(around), 0) ** 2;
  const level = radius * Math.sin(down);
  return [
    0.9 * level * Math.sin(around),
    0.95 + radius * Math.cos(down),
    level * Math.cos(around) + 0.5 * chin,
  ];
}

function visor(radius: number, margin: number): Geometry {
  return patch(18, 5, (u, v) => {
    const around = 2.8 * (u - 0.5);
    const height = margin + 0.1 + 0.2 * Math.cos(around);
    return onShell(around, 1.5 + height * (2 * v - 1), radius);
  });
}

/** A smooth sheet of quads. */
function patch(columns: number, rows: number, pointAt: (u: number, v: number) => number[]): Geometry {
  const [positions, uvs, indices]: number[][] = [[], [], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [here, below] = [uvs.length / 2, uvs.length / 2 + columns + 1];
      if (row < rows && column < columns) indices.push(here, below, here + 1, here + 1, below, below + 1);
      positions.push(...pointAt(column / columns, row / rows));
      uvs.push(column / columns, row / rows);
    }
  }
  return new Geometry({ positions, uvs, indices });
}

import type { ObjData } from './obj-data.js';
import type { Scanner } from './scanner.js';
import { normalize } from './vectors.js';

const extra = /* @__PURE__ */ new Float64Array(3);

/** `v x y z`, then a weight (which only curves use) or a colour. */
export function readPosition(scanner: Scanner, data: ObjData): void {
  const offset = data.positions.append();
  const { items } = data.positions;
  if (scanner.numbers(items, offset, 3) < 3) throw tooFew(scanner, 'A vertex', 3);
  if (Number.isNaN(items[offset] + items[offset + 1] + items[offset + 2])) {
    throw scanner.error('A coordinate is NaN, infinite or too large. Mend the vertex and export again.');
  }
  if (scanner.hasWord()) readColor(scanner, data);
}

function readColor(scanner: Scanner, data: ObjData): void {
  const count = scanner.numbers(extra, 0, 3);
  if (count === 1) return;
  if (count === 2) throw tooFew(scanner, 'A vertex with a colour', 6);
  while (data.colors.count < data.positions.count - 1) addColor(data, -1, -1, -1);
  addColor(data, Math.max(extra[0], 0), extra[1], extra[2]);
}

/** ZBrush's `#MRGB` comments: eight hex digits (mask, red, green, blue) for each vertex in turn. */
export function readPolypaint(hex: string, data: ObjData): void {
  for (let at = 0; at + 8 <= hex.length && data.colors.count < data.positions.count; at += 8) {
    const rgb = parseInt(hex.slice(at + 2, at + 8), 16);
    addColor(data, (rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255);
  }
}

function addColor({ colors }: ObjData, red: number, green: number, blue: number): void {
  const offset = colors.append();
  colors.items[offset] = red;
  colors.items[offset + 1] = green;
  colors.items[offset + 2] = blue;
}

/** `vt u [v [w]]`. */
export function readUV(scanner: Scanner, { uvs }: ObjData): void {
  const offset = uvs.append();
  if (scanner.numbers(uvs.items, offset, 2) === 0) throw tooFew(scanner, 'A texture coordinate', 2);
}

/** `vn x y z`. One that is zero or NaN becomes zero, and its corners get a generated normal. */
export function readNormal(scanner: Scanner, data: ObjData): void {
  const offset = data.normals.append();
  const { items } = data.normals;
  if (scanner.numbers(items, offset, 3) < 3) throw tooFew(scanner, 'A normal', 3);
  if (!normalize(items, offset)) data.hasUselessNormals = true;
}

export function tooFew(scanner: Scanner, thing: string, count: number, of = 'numbers'): Error {
  return scanner.error(`${thing} needs ${count} ${of}. The file may be cut off or damaged; export it again.`);
}

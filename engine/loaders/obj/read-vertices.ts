import type { ObjData } from './obj-data.js';
import type { Scanner } from './scanner.js';

/** `v x y z`, then a weight (which only curves use) or a colour. */
export function readPosition(scanner: Scanner, data: ObjData): void {
  const offset = data.positions.append();
  const { items } = data.positions;
  for (let axis = 0; axis < 3; axis++) {
    if (!scanner.hasWord()) throw tooFew(scanner, 'A vertex', 3);
    const value = scanner.number();
    if (Number.isNaN(value)) {
      throw scanner.error('A coordinate is NaN, infinite or too large. Mend the vertex and export again.');
    }
    items[offset + axis] = value;
  }
  if (scanner.hasWord()) readColor(scanner, data);
}

function readColor(scanner: Scanner, data: ObjData): void {
  const red = scanner.number();
  if (!scanner.hasWord()) return;
  const green = scanner.number();
  if (!scanner.hasWord()) throw tooFew(scanner, 'A vertex with a colour', 6);
  const blue = scanner.number();

  while (data.colors.count < data.positions.count - 1) addColor(data, -1, -1, -1);
  if (data.colors.count < data.positions.count) addColor(data, red, green, blue);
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

/** `vt u [v [w]]`. Exporters write NaN for faces that were never unwrapped, and that becomes 0. */
export function readUV(scanner: Scanner, { uvs }: ObjData): void {
  if (!scanner.hasWord()) throw tooFew(scanner, 'A texture coordinate', 2);
  const offset = uvs.append();
  uvs.items[offset] = scanner.number() || 0;
  if (scanner.hasWord()) uvs.items[offset + 1] = scanner.number() || 0;
}

/** `vn x y z`. One that is zero or NaN stays zero, and its corners get a generated normal. */
export function readNormal(scanner: Scanner, { normals }: ObjData): void {
  const offset = normals.append();
  const { items } = normals;
  for (let axis = 0; axis < 3; axis++) {
    if (!scanner.hasWord()) throw tooFew(scanner, 'A normal', 3);
    items[offset + axis] = scanner.number();
  }
  storeUnit(items, offset, items[offset], items[offset + 1], items[offset + 2]);
}

/** Stores a vector scaled to unit length, or zeros if it has no direction. */
export function storeUnit(out: Float64Array, offset: number, x: number, y: number, z: number): void {
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  const hasDirection = scale < Infinity;
  out[offset] = hasDirection ? x * scale : 0;
  out[offset + 1] = hasDirection ? y * scale : 0;
  out[offset + 2] = hasDirection ? z * scale : 0;
}

export function tooFew(scanner: Scanner, thing: string, count: number, of = 'numbers'): Error {
  return scanner.error(`${thing} needs ${count} ${of}. The file may be cut off or damaged; export it again.`);
}

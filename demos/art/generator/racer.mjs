// The racer's shape and materials. It is 8 m long, flies along -Z, and is described by its +X half.
import { bakeAtlas } from './atlas.mjs';
import * as livery from './livery.mjs';
import { Loft } from './loft.mjs';
import { curveThrough, mix, range, rgb, unit } from './maths.mjs';
import { encodeOBJ } from './obj.mjs';
import { encodePNG } from './png.mjs';

const MTL = `# Written by generator/make.mjs.
newmtl paint
Kd 1 1 1
Pr 0.4
Pm 0.1
Ke 2.5 2.5 2.5
map_Kd racer-color.png
map_Ke racer-glow.png

newmtl metal
Kd 1 1 1
Pr 0.38
Pm 0.7
Ke 2.5 2.5 2.5
map_Kd racer-color.png
map_Ke racer-glow.png

newmtl canopy
Kd 0.02 0.35 0.55
Pr 0.2
Pm 0.6
Ke 0 0.03 0.07
d 0.6

newmtl exhaust
Kd 0 0 0
Ks 0 0 0
Ke 2.4 2.4 2.4
map_Ke racer-flame.png
map_d racer-flame-alpha.png
`;

/** The right half of a body's outline, from its top, with x and y from -1 to 1. */
const HULL_OUTLINE = [[0.42, 1], [0.84, 0.52], [1, -0.1], [0.92, -0.5], [0.45, -1]]; // prettier-ignore
const POD_OUTLINE = [[0.46, 1], [1, 0.36], [1, -0.32], [0.5, -1]]; // prettier-ignore
/** A wing's section: the share of the way from its leading edge, and of its thickness. */
const AEROFOIL = [[0, 0], [0.1, 0.4], [0.3, 0.5], [0.75, 0.4], [1, 0.1]]; // prettier-ignore

const circle = (points) =>
  range(points / 2).map((i) => [Math.sin, Math.cos].map((f) => f((2 * Math.PI * (i + 0.5)) / points)));

/** A closed body along Z. Each row is z, the x of its middle, its half width, its top and its bottom. */
function body(outline, rows, steps = 4) {
  const whole = [...outline, ...outline.map(([x, y]) => [-x, y]).reverse()];
  const rings = curveThrough(rows, steps).map(([z, middle, halfWidth, top, bottom]) =>
    whole.map(([x, y]) => [middle + x * halfWidth, bottom + ((top - bottom) * (y + 1)) / 2, z]),
  );
  const cap = (ring) => ring.map(() => mix(ring[0], ring[outline.length], 0.5));
  return new Loft([cap(rings[0]), ...rings, cap(rings.at(-1))]);
}

/** A round part along Z about a point. Each row is z and a radius. */
function turned([x, y], rows, points = 24) {
  const around = range(points).map((i) => (2 * Math.PI * i) / points);
  return new Loft(rows.map(([z, r]) => around.map((a) => [x + r * Math.sin(a), y + r * Math.cos(a), z])));
}

/** A wing or fin. Each row is x, y, the z of its leading and trailing edges, and its thickness. */
function blade(rows) {
  const [spanX, spanY] = unit([0, 1].map((axis) => rows.at(-1)[axis] - rows[0][axis]));
  const whole = [
    ...AEROFOIL,
    ...AEROFOIL.slice(1)
      .map(([share, up]) => [share, -up])
      .reverse(),
  ];
  const ring = ([x, y, leading, trailing, thickness]) =>
    whole.map(([share, up]) => [
      x - spanY * up * thickness,
      y + spanX * up * thickness,
      leading + share * (trailing - leading),
    ]);
  return new Loft([...rows, rows.at(-1).with(4, 0)].map(ring));
}

// prettier-ignore
function solidParts() {
  const engine = [[1.6, 0.44], [2.1, 0.44], [2.12, 0.5], [2.3, 0.5], [2.32, 0.43], [2.5, 0.43], [2.54, 0.53],
    [2.9, 0.52], [3.35, 0.42], [3.35, 0.37], [3, 0.34], [3, 0.16], [3.2, 0]];
  const booster = [[2.7, 0.24], [3.1, 0.26], [3.3, 0.22], [3.3, 0.18], [3.15, 0.16], [3.15, 0]];
  const lance = [[0.5, 0], [1.3, 0.035], [1.35, 0.07], [1.9, 0.12], [2.9, 0.12], [3.2, 0.08], [3.2, 0]];
  const helmet = range(9).map((i) => [-0.05 - 0.17 * Math.cos((Math.PI * i) / 8), 0.16 * Math.sin((Math.PI * i) / 8)]);
  return [
    { paint: livery.hull, loft: body(HULL_OUTLINE, [
      [-3.5, 0, 0.1, -0.06, -0.12], [-2.9, 0, 0.3, 0.1, -0.22], [-2, 0, 0.5, 0.28, -0.32], [-0.9, 0, 0.68, 0.42, -0.4],
      [0.4, 0, 0.8, 0.48, -0.44], [1.7, 0, 0.76, 0.46, -0.42], [2.85, 0, 0.46, 0.34, -0.26]]) },
    { paint: livery.spine, loft: body(POD_OUTLINE, [
      [0.35, 0, 0.4, 0.9, 0.1], [0.9, 0, 0.42, 0.88, 0.1], [1.9, 0, 0.32, 0.68, 0.1], [2.95, 0, 0.12, 0.4, 0.2]]) },
    { paired: true, paint: livery.pod, loft: body(POD_OUTLINE, [
      [-5, 1, 0.04, -0.2, -0.25], [-4.1, 1.18, 0.2, -0.04, -0.34], [-2.7, 1.42, 0.32, 0.14, -0.4],
      [-1.2, 1.58, 0.42, 0.3, -0.46], [0.4, 1.62, 0.58, 0.5, -0.52], [1.95, 1.62, 0.6, 0.54, -0.54]]) },
    { paired: true, paint: livery.scoop, loft: body(POD_OUTLINE, [
      [-0.75, 1.58, 0.3, 0.62, 0.16], [0, 1.6, 0.33, 0.68, 0.16], [1.3, 1.62, 0.22, 0.54, 0.2]]) },
    { paired: true, paint: livery.wing, loft: blade([
      [1.9, 0, -1.1, 1.85, 0.3], [2.6, -0.12, 0.5, 2.05, 0.18], [3.9, -0.36, 1.85, 2.85, 0.08]]) },
    { paired: true, paint: livery.fin, loft: blade([
      [1.75, 0.4, 0.1, 1.9, 0.16], [1.9, 0.8, 1.15, 2.25, 0.11], [2.25, 1.7, 2.55, 3.2, 0.05]]) },
    { paired: true, paint: livery.bridge, loft: blade([[0.5, 0, -1, 2.2, 0.4], [1.3, 0, -0.2, 1.8, 0.3]]) },
    { paired: true, paint: livery.bridge, loft: blade([[0.2, -0.08, -2.5, -1.9, 0.1], [1.3, -0.14, -3.1, -2.65, 0.07]]) },
    { paint: livery.helmet, loft: turned([0, 0.65], helmet, 16) },
    { material: 'metal', paired: true, paint: livery.engine, loft: turned([1.62, 0], engine) },
    { material: 'metal', paint: livery.booster, loft: turned([0, 0.04], booster, 16) },
    { material: 'metal', paired: true, paint: livery.lance, loft: turned([3.92, -0.36], lance, 14) },
  ].map((part) => ({ material: 'paint', ...part }));
}

// prettier-ignore
function clearParts() {
  const canopy = body(circle(28), [
    [-1.95, 0, 0.04, 0.27, 0.2], [-1.6, 0, 0.24, 0.49, 0.1], [-0.9, 0, 0.39, 0.78, 0], [-0.2, 0, 0.44, 0.91, 0],
    [0.4, 0, 0.42, 0.9, 0.04]]);
  // Flames are shells within shells, so that they are densest in the middle.
  const flame = (center, start, radius, length) => [1, 0.72, 0.45].map((size) => {
    const rows = range(7).map((i) => [start + (length * size * i) / 6, radius * size * (1 - (i / 6) ** 1.7)]);
    const uv = (i) => [0.02 + (0.96 * i) / 6, 0.95 * size];
    return { material: 'exhaust', paired: center[0] > 0, loft: turned(center, rows, 14), uv };
  });
  return [
    { material: 'canopy', loft: canopy, uv: () => [0, 0] },
    ...flame([1.62, 0], 3.2, 0.37, 2.4),
    ...flame([0, 0.04], 3.2, 0.17, 1.1),
  ];
}

export function racerFiles() {
  const solid = solidParts();
  const { color, glow } = bakeAtlas(solid);
  const header = ['# Written by generator/make.mjs.', 'mtllib racer.mtl'];
  // Left to right is the length of a flame, and top to bottom runs from its core to its outer shell.
  const flame = (colorAt) => encodePNG(64, 16, (column, row) => colorAt(column / 63, row / 15));
  return {
    'racer.obj': encodeOBJ(header, [...solid, ...clearParts()]),
    'racer.mtl': MTL,
    'racer-color.png': color,
    'racer-glow.png': glow,
    'racer-flame.png': flame((along, out) =>
      mix(rgb('#e8ffff'), rgb('#0c9cff'), Math.min(out ** 3 + along / 2, 1)),
    ),
    'racer-flame-alpha.png': flame((along, out) =>
      Array(3).fill((1 - along) ** 1.6 * Math.min(1.6 - 1.45 * out, 1)),
    ),
  };
}

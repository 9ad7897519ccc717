// The island's four ground textures, one below the other, and its colour grade.
import { clamp, mix, range, rgb } from './maths.mjs';
import { encodePNG } from './png.mjs';

const SIDE = 192;

function hash(x, y, period) {
  const [column, row] = [x, y].map((cell) => ((cell % period) + period) % period);
  const bits = Math.imul(Math.imul(column + 1, 0x9e3779b1) ^ Math.imul(row + period, 0x85ebca6b), 0x2c1b3c6d);
  return (Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35) >>> 8) / 2 ** 24;
}

/** Value noise that repeats with the tile, with so many cells across. */
function noise(u, v, cells) {
  const [x, y] = [u * cells, v * cells];
  const [across, down] = [x, y].map((place) => place - Math.floor(place)).map((t) => t * t * (3 - 2 * t));
  const rowAt = (row) =>
    (1 - across) * hash(Math.floor(x), row, cells) + across * hash(Math.floor(x) + 1, row, cells);
  return (1 - down) * rowAt(Math.floor(y)) + down * rowAt(Math.floor(y) + 1);
}

/** The nearest of some scattered points: how far it is, how much further the next is, and a number of its own. */
function stones(u, v, cells) {
  const found = range(9).map((i) => {
    const [x, y] = [Math.floor(u * cells) + (i % 3) - 1, Math.floor(v * cells) + Math.floor(i / 3) - 1];
    const own = hash(x, y, cells);
    return { own, distance: Math.hypot(x + own - u * cells, y + hash(y + 3, x, cells) - v * cells) };
  });
  const [first, second] = found.sort((a, b) => a.distance - b.distance);
  return { ...first, gap: second.distance - first.distance };
}

const LAYERS = [
  function sand(u, v) {
    const ripple = Math.sin(2 * Math.PI * (9 * v + 2 * u + 1.3 * noise(u, v, 4)));
    return mix(rgb('#dcc08a'), rgb('#f2dfae'), 0.5 + 0.2 * ripple + 0.5 * (noise(u, v, 96) - 0.5));
  },
  function grass(u, v) {
    const tufts = 0.4 * noise(u, v, 6) + 0.3 * noise(u, v, 24) + 0.3 * noise(u, v, 64);
    return mix(rgb('#4f8a34'), rgb('#93ba48'), clamp(2 * tufts - 0.5));
  },
  function rock(u, v) {
    const { own, gap } = stones(u + 0.04 * noise(u, v, 12), v + 0.04 * noise(v, u, 12), 5);
    const face = mix(rgb('#7d7a78'), rgb('#aaa08f'), 0.6 * own + 0.4 * noise(u, v, 32));
    return mix(rgb('#5c5a5e'), face, clamp(0.3 + 9 * gap));
  },
  function earth(u, v) {
    const { own, distance } = stones(u, v, 14);
    const soil = mix(rgb('#a67d50'), rgb('#c69f6a'), 0.6 * noise(u, v, 8) + 0.4 * noise(u, v, 48));
    return mix(soil, rgb('#d5c4a5'), own > 0.6 ? clamp(8 * (0.28 - distance)) : 0);
  },
];

/** Warm lights, and slightly blue shadows. */
function grade() {
  const size = 9;
  const rows = range(size ** 3).map((index) => {
    const color = [1, size, size * size].map((stride) => (Math.floor(index / stride) % size) / (size - 1));
    const luma = 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
    const shift = mix([-0.01, 0.005, 0.035], [0.025, 0.005, -0.025], luma);
    return color.map((value, i) => clamp(value + shift[i]).toFixed(3)).join(' ');
  });
  return `TITLE "Island"\nLUT_3D_SIZE ${size}\n${rows.join('\n')}\n`;
}

export function islandFiles() {
  const colorAt = (column, row) => LAYERS[Math.floor(row / SIDE)](column / SIDE, (row % SIDE) / SIDE);
  return { 'island-ground.png': encodePNG(SIDE, SIDE * LAYERS.length, colorAt), 'island.cube': grade() };
}

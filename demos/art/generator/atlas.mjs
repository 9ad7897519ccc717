// Lays parts out on one texture, and bakes their paint and ambient occlusion into it.
import { add, dot, mean, mix, range, scale, unit } from './maths.mjs';
import { encodePNG } from './png.mjs';

const WIDTH = 2048;
const TEXELS_PER_METRE = 135;
/** Texels around each part that repeat its edge, so that filtering does not reach its neighbours. */
const MARGIN = 6;
const VOXEL = 0.04;
/** Occlusion is worked out once in this many texels, each way. */
const OCCLUSION_STEP = 8;
const BLACK = [0, 0, 0];
/** Evenly spread over the sphere. */
const RAYS = range(160).map((i) => {
  const y = 1 - (2 * i + 1) / 160;
  const angle = i * Math.PI * (3 - Math.sqrt(5));
  return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
});

/**
 * Gives each part its `uv`, and returns PNG files of their colour and glow. A part's `paint` is called with a
 * sample of its loft, and returns `{ color, glow }`.
 */
export function bakeAtlas(parts) {
  const { tiles, height } = pack(parts);
  const solid = voxelsOf(tiles);
  const texels = new Array(WIDTH * height);
  for (const tile of tiles) {
    const { part, left, top } = tile;
    part.uv = (i, j) => [
      (left + MARGIN + part.loft.along[i] * TEXELS_PER_METRE) / WIDTH,
      (top + MARGIN + part.loft.around[j] * TEXELS_PER_METRE) / height,
    ];
    const lightAt = occlusionOf(tile, solid);
    for (const row of range(tile.height)) {
      for (const column of range(tile.width)) {
        const paints = range(4).map((k) =>
          part.paint(sampleOf(tile, column + [0.375, 0.875, 0.625, 0.125][k], row + (k + 0.5) / 4)),
        );
        texels[(top + row) * WIDTH + left + column] = {
          color: scale(mean(paints.map(({ color }) => color)), lightAt(column, row)),
          glow: mean(paints.map(({ glow }) => glow ?? BLACK)),
        };
      }
    }
  }
  const image = (name) =>
    encodePNG(WIDTH, height, (column, row) => texels[row * WIDTH + column]?.[name] ?? BLACK, 2);
  return { color: image('color'), glow: image('glow') };
}

/** Tallest first, each in the highest gap that it fits. */
function pack(parts) {
  const texelsFor = (sums) => Math.ceil(sums.at(-1) * TEXELS_PER_METRE) + 2 * MARGIN;
  const tiles = parts.map((part) => ({
    part,
    width: texelsFor(part.loft.along),
    height: texelsFor(part.loft.around),
  }));
  const filled = new Array(WIDTH).fill(0);
  for (const tile of tiles.sort((a, b) => b.height - a.height)) {
    const tops = range(WIDTH - tile.width + 1).map((left) =>
      Math.max(...filled.slice(left, left + tile.width)),
    );
    tile.top = Math.min(...tops);
    tile.left = tops.indexOf(tile.top);
    filled.fill(tile.top + tile.height, tile.left, tile.left + tile.width);
  }
  return { tiles, height: 64 * Math.ceil(Math.max(...filled) / 64) };
}

function sampleOf({ part }, column, row) {
  return part.loft.sample((column - MARGIN) / TEXELS_PER_METRE, (row - MARGIN) / TEXELS_PER_METRE);
}

/** The model is the same on both sides, so x has no sign. */
function voxelAt(x, y, z) {
  return Math.floor(Math.abs(x) / VOXEL) + 512 * Math.floor(y / VOXEL) + 512 * 512 * Math.floor(z / VOXEL);
}

function voxelsOf(tiles) {
  const solid = new Set();
  for (const tile of tiles) {
    for (let row = 0; row < tile.height; row += 2) {
      for (let column = 0; column < tile.width; column += 2) {
        solid.add(voxelAt(...sampleOf(tile, column, row).position));
      }
    }
  }
  return solid;
}

/** Gives a function from a tile's texel to how much of its colour is kept. */
function occlusionOf(tile, solid) {
  const steps = (texels) => range(Math.floor(texels / OCCLUSION_STEP) + 2).map((i) => i * OCCLUSION_STEP);
  const grid = steps(tile.height).map((row) =>
    steps(tile.width).map((column) => [0.3 + 0.7 * openness(sampleOf(tile, column, row), solid) ** 0.7]),
  );
  return (column, row) => {
    const [x, y] = [column / OCCLUSION_STEP, row / OCCLUSION_STEP];
    const line = (cells) => mix(cells[Math.floor(x)], cells[Math.floor(x) + 1], x % 1);
    return mix(line(grid[Math.floor(y)]), line(grid[Math.floor(y) + 1]), y % 1)[0];
  };
}

function openness({ position, normal }, solid) {
  const [x, y, z] = add(position, scale(unit(normal), 1.8 * VOXEL));
  let open = 0;
  let all = 1e-9;
  for (const ray of RAYS) {
    const weight = dot(ray, normal);
    if (weight <= 0) continue;
    let reach = 0;
    while (reach < 1 && !solid.has(voxelAt(x + reach * ray[0], y + reach * ray[1], z + reach * ray[2]))) {
      reach += VOXEL / 2;
    }
    open += weight * Math.min(reach, 1);
    all += weight;
  }
  return open / all;
}

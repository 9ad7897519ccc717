import { StandardMaterial, UnlitMaterial, type Material, type Texture } from 'scengine-ts';
import { paint } from '../../../common/paint.js';
import { Random } from '../../../common/random.js';
import { CELLS, type Finish } from '../../courses/orbit/skins.js';
import { range } from '../../maths/scalar.js';

/** In pixels. */
const CELL = 64;

export type Finishes = Record<Finish, Material>;

export function finishes(): Finishes {
  const [panels, relief, windows, cells] = [panelMap(0.16), panelMap(0.7), windowMap(), solarMap()];
  const painted = new StandardMaterial({ roughness: 0.55, metallic: 0.1 });
  const panelled = { map: panels, bumpMap: relief, bumpScale: 0.22, roughness: 0.5, metallic: 0.1 };
  return {
    hull: new StandardMaterial(panelled),
    cabin: new StandardMaterial({
      map: panels,
      emissiveMap: windows,
      emissive: [2.6, 2.6, 2.6],
      roughness: 0.3,
    }),
    solar: new StandardMaterial({
      map: cells,
      emissiveMap: cells,
      emissive: [0.25, 0.25, 0.25],
      roughness: 0.45,
      metallic: 0.8,
    }),
    frame: painted,
    trim: painted,
    light: new UnlitMaterial(),
    glass: new StandardMaterial({ opacity: 0.2, roughness: 0.08, metallic: 0.6 }),
  };
}

/** Calls `draw` for each cell, with the origin at its corner. */
function tiled(ground: string, draw: (pen: CanvasRenderingContext2D, random: Random) => void): Texture {
  const random = new Random(21);
  return paint(CELL * CELLS, CELL * CELLS, (pen) => {
    pen.fillStyle = ground;
    pen.fillRect(0, 0, CELL * CELLS, CELL * CELLS);
    for (const cell of range(0, CELLS ** 2)) {
      pen.setTransform(1, 0, 0, 1, CELL * (cell % CELLS), CELL * Math.floor(cell / CELLS));
      draw(pen, random);
    }
  });
}

/** Plates with seams, hatches and vents. A stronger `contrast` gives their heights. */
function panelMap(contrast: number): Texture {
  const grey = (depth: number): string => `hsl(0 0% ${100 - 100 * depth * contrast}%)`;
  return tiled(grey(2.2), (pen, random) => {
    const fill = (depth: number, x: number, y: number, width: number, height: number): void => {
      pen.fillStyle = grey(depth);
      pen.fillRect(x, y, width, height);
    };
    fill(0.6 * random.between() ** 2, 0.7, 0.7, CELL - 1.4, CELL - 1.4);
    const kind = random.between();
    if (kind < 0.12) for (const y of range(14, 52, 8)) fill(3, 12, y, 40, 3);
    else if (kind < 0.24) {
      fill(1.8, 14, 10, 36, 44);
      fill(0.3, 16, 12, 32, 40);
    } else if (kind < 0.55) fill(1.6, 0, random.pick([21, 32, 43]), CELL, 1);
    else if (kind < 0.75) for (const x of [5, 57]) for (const y of [5, 57]) fill(2, x, y, 2, 2);
  });
}

function windowMap(): Texture {
  return tiled('#000', (pen, random) => {
    pen.fillStyle = random.pick([
      '#ffd9a0',
      '#ffc678',
      '#ffe9c8',
      '#c99a58',
      '#7fdcff',
      '#16202e',
      '#16202e',
    ]);
    for (const x of [7, 35]) pen.fillRect(x, 21, 22, 22);
  });
}

function solarMap(): Texture {
  return tiled('#8d99b8', (pen, random) => {
    pen.fillStyle = `hsl(${random.between(218, 228)} 72% ${random.between(25, 34)}%)`;
    for (const x of [2, 32.5]) for (const y of [2, 32.5]) pen.fillRect(x, y, 29.5, 29.5);
  });
}

import type { Texture } from 'scengine-ts';
import { paint } from '../../../common/paint.js';
import { CREAM, NAVY } from '../../../common/palette.js';
import { Random } from '../../../common/random.js';
import { range } from '../../maths/scalar.js';

/** A course's colours. */
export interface Theme {
  road: string;
  stripe: string;
  /** Of the lights along the left wall and the right. */
  lights: readonly [string, string];
}

type Pen = CanvasRenderingContext2D;

const SIZE = 1024;
/** The share of the maps' width that each wall takes. The road is between them, and runs up the image. */
export const WALL_SHARE = 0.08;
const WALL = WALL_SHARE * SIZE;
const PANEL = { width: (SIZE - 2 * WALL - 120) / 4, height: SIZE / 4 };

export function roadColors({ road, stripe }: Theme): Texture {
  return paint(SIZE, SIZE, (pen) => {
    const random = new Random(2);
    box(pen, road, 0, 0, SIZE, SIZE);
    forEachPanel((x, y) => {
      box(pen, `rgb(0 0 0 / ${random.between(0, 0.16)})`, x, y, PANEL.width, PANEL.height);
      outline(pen, '#0007', 3, x, y, PANEL.width, PANEL.height);
    });
    // Scorch marks, which also show the speed.
    for (let i = 0; i < 260; i++) {
      const [x, y] = [SIZE / 2 + 170 * random.bell(), random.between(0, SIZE)];
      const [color, width, length] = [
        random.pick(['#0000000e', '#ffffff06']),
        random.between(2, 12),
        random.between(150, 700),
      ];
      for (const top of [y, y - SIZE]) box(pen, color, x, top, width, length);
    }
    onBothSides(pen, () => {
      for (const y of range(0, SIZE, 256)) {
        box(pen, y % 512 ? CREAM : stripe, WALL, y, 38, 256);
        chevron(pen, y % 512 ? stripe : NAVY, y);
      }
      box(pen, NAVY, WALL - 16, 0, 18, SIZE);
      box(pen, CREAM, WALL + 52, 0, 7, SIZE);
    });
    for (const y of [60, 572]) box(pen, CREAM, SIZE / 2 - 5, y, 10, 220);
  });
}

/** Sunken joints, rivets and a grating down each side. */
export function roadHeights(): Texture {
  return paint(SIZE, SIZE, (pen) => {
    box(pen, '#999', 0, 0, SIZE, SIZE);
    forEachPanel((x, y) => {
      outline(pen, '#222', 4, x, y, PANEL.width, PANEL.height);
      for (const along of range(16, PANEL.height, 32)) {
        for (const across of [10, PANEL.width - 15]) box(pen, '#fff', x + across, y + along, 5, 5);
      }
    });
    onBothSides(pen, () => {
      for (const y of range(0, SIZE, 32)) box(pen, '#333', WALL + 4, y, 30, 12);
      for (const y of range(0, SIZE, 128)) box(pen, '#000', 0, y, WALL, 5);
    });
  });
}

/** A boost pad: arrows that point up the image. */
export function padArrows(): Texture {
  return paint(128, 128, (pen) => {
    box(pen, '#04101c', 0, 0, 128, 128);
    for (const x of [0, 122]) box(pen, '#fff', x, 0, 6, 128);
    polygon(pen, '#fff', [64, 8], [112, 62], [112, 116], [64, 62], [16, 116], [16, 62]);
  });
}

export function chequers(): Texture {
  return paint(512, 64, (pen) => {
    for (const x of range(0, 16))
      for (const y of [0, 1]) box(pen, (x + y) % 2 ? CREAM : NAVY, 32 * x, 32 * y, 32, 32);
  });
}

function chevron(pen: Pen, color: string, y: number): void {
  box(pen, CREAM, 0, y, WALL, 256);
  polygon(
    pen,
    color,
    [WALL / 2 - 8, y],
    [WALL - 16, y + 60],
    [WALL - 16, y + 190],
    [WALL / 2 - 8, y + 130],
    [0, y + 190],
    [0, y + 60],
  );
}

function forEachPanel(draw: (x: number, y: number) => void): void {
  for (const column of range(0, 4))
    for (const row of range(0, 4)) draw(WALL + 60 + column * PANEL.width, row * PANEL.height);
}

function onBothSides(pen: Pen, drawLeft: () => void): void {
  drawLeft();
  pen.setTransform(-1, 0, 0, 1, SIZE, 0);
  drawLeft();
  pen.resetTransform();
}

function box(pen: Pen, color: string, ...area: [number, number, number, number]): void {
  pen.fillStyle = color;
  pen.fillRect(...area);
}

function outline(pen: Pen, color: string, width: number, ...area: [number, number, number, number]): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: width }).strokeRect(...area);
}

function polygon(pen: Pen, color: string, ...corners: [number, number][]): void {
  pen.fillStyle = color;
  pen.beginPath();
  for (const corner of corners) pen.lineTo(...corner);
  pen.fill();
}

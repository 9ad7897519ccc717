import * as vec3 from 'gl-matrix/esm/vec3.js';
import { AMBER, CREAM, CYAN, NAVY, ORANGE, SLATE, STEEL } from '../../../common/palette.js';
import type { Vec3 } from '../../maths/vector.js';

/** `trim` is small detail that lies against something else, so low quality levels draw it only from close by. */
export type Finish = 'hull' | 'cabin' | 'solar' | 'frame' | 'trim' | 'light' | 'glass';

/** What a face is made of, and its colour in linear light. */
export interface Skin {
  finish: Finish;
  color: Vec3;
}

/** A finish's texture is so many cells each way, and a whole number of them is fitted to each face. */
export const CELLS = 8;
export const CELL_METRES = 5;

export function skin(finish: Finish, hex: string, brightness = 1): Skin {
  const channel = (at: number): number => (parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2;
  return { finish, color: vec3.scale([], [channel(1), channel(3), channel(5)], brightness) };
}

export const SKIN = {
  cream: skin('hull', CREAM),
  navy: skin('hull', NAVY, 1.5),
  slate: skin('hull', SLATE),
  orange: skin('hull', ORANGE),
  cabin: skin('cabin', NAVY, 1.5),
  solar: skin('solar', '#ffffff'),
  steel: skin('frame', STEEL),
  dark: skin('frame', NAVY),
  girder: skin('frame', ORANGE),
  lawn: skin('light', '#5a9a58', 0.4),
  cyan: skin('light', CYAN, 3.2),
  amber: skin('light', AMBER, 3),
  ember: skin('light', ORANGE, 1.3),
  white: skin('light', '#ffe9c8', 2.4),
  glass: skin('glass', '#7fd8ff'),
};

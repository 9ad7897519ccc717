/*
 * What mesh/instance.glsl reads for each slot.
 *
 *   instance:  X axis, offset x | Y axis, offset y | Z axis, offset z | cell xyz, material and flags
 *   style:     tint, unused | custom
 *
 * A position is a whole number of cells and an offset from there, so moving the camera uploads nothing.
 */
import type { Device } from '../../gpu/device.js';
import { AFFINE_SIZE, TRANSLATION } from '../../math/transform.js';
import type { Mesh } from '../../scene/mesh.js';
import { MIRRORED, RECEIVES_SHADOWS, STYLED, type SceneStore } from '../../scene/scene-store.js';
import { SlotTable } from './slot-table.js';

/** In metres. Offsets then stay within 128, where float32 resolves 8 micrometres. */
export const CELL_SIZE = 256;

export function cellOf(coordinate: number): number {
  return Math.floor(coordinate / CELL_SIZE + 0.5);
}

export function createInstanceTable(device: Device): SlotTable {
  return new SlotTable(device, 4, packInstances);
}

export function createStyleTable(device: Device): SlotTable {
  return new SlotTable(device, 2, packStyles);
}

function packInstances(
  store: SceneStore,
  start: number,
  end: number,
  floats: Float32Array,
  ints: Int32Array,
): void {
  const { world, flags } = store;
  const { materialIds } = store.meshes;
  for (let slot = start, at = 0; slot < end; slot++, at += 16) {
    const from = AFFINE_SIZE * slot;
    for (let axis = 0; axis < 3; axis++) {
      const coordinate = world[from + TRANSLATION + axis];
      const cell = cellOf(coordinate);
      floats[at + 4 * axis] = world[from + 3 * axis];
      floats[at + 4 * axis + 1] = world[from + 3 * axis + 1];
      floats[at + 4 * axis + 2] = world[from + 3 * axis + 2];
      floats[at + 4 * axis + 3] = coordinate - cell * CELL_SIZE;
      ints[at + 12 + axis] = cell;
    }
    const own = flags[slot];
    const shaderFlags = (own & MIRRORED ? 1 : 0) | (own & STYLED ? 2 : 0) | (own & RECEIVES_SHADOWS ? 4 : 0);
    ints[at + 15] = (materialIds[slot] << 4) | shaderFlags;
  }
}

function packStyles(store: SceneStore, start: number, end: number, floats: Float32Array): void {
  for (let slot = start, at = 0; slot < end; slot++, at += 8) {
    if (!(store.flags[slot] & STYLED)) continue;
    const { tint, custom } = store.nodes[slot] as Mesh;
    for (let i = 0; i < 3; i++) floats[at + i] = tint[i];
    for (let i = 0; i < 4; i++) floats[at + 4 + i] = custom[i];
  }
}

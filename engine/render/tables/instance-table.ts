/*
 * What mesh/instance.glsl reads for each slot.
 *
 *   instance:  X axis, offset x | Y axis, offset y | Z axis, offset z | cell xyz, material and flags
 *   style:     tint, pose or roll | custom
 *
 * A position is a whole number of cells and an offset from there, so moving the camera uploads nothing.
 */
import type { Device } from '../../gpu/device.js';
import { AFFINE_SIZE, TRANSLATION } from '../../math/transform.js';
import type { Mesh } from '../../scene/mesh.js';
import { SHADER_FLAG_BITS, STYLED, type SceneStore } from '../../scene/scene-store.js';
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
    const x = world[from + TRANSLATION];
    const y = world[from + TRANSLATION + 1];
    const z = world[from + TRANSLATION + 2];
    const cellX = cellOf(x);
    const cellY = cellOf(y);
    const cellZ = cellOf(z);
    floats[at] = world[from];
    floats[at + 1] = world[from + 1];
    floats[at + 2] = world[from + 2];
    floats[at + 3] = x - cellX * CELL_SIZE;
    floats[at + 4] = world[from + 3];
    floats[at + 5] = world[from + 4];
    floats[at + 6] = world[from + 5];
    floats[at + 7] = y - cellY * CELL_SIZE;
    floats[at + 8] = world[from + 6];
    floats[at + 9] = world[from + 7];
    floats[at + 10] = world[from + 8];
    floats[at + 11] = z - cellZ * CELL_SIZE;
    ints[at + 12] = cellX;
    ints[at + 13] = cellY;
    ints[at + 14] = cellZ;
    ints[at + 15] = (materialIds[slot] << SHADER_FLAG_BITS) | (flags[slot] & ((1 << SHADER_FLAG_BITS) - 1));
  }
}

function packStyles(store: SceneStore, start: number, end: number, floats: Float32Array): void {
  for (let slot = start, at = 0; slot < end; slot++, at += 8) {
    if (!(store.flags[slot] & STYLED)) continue;
    const { tint, custom, _extra } = store.nodes[slot] as Mesh;
    for (let i = 0; i < 3; i++) floats[at + i] = tint[i];
    floats[at + 3] = _extra;
    for (let i = 0; i < 4; i++) floats[at + 4 + i] = custom[i];
  }
}

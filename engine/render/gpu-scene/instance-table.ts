/*
 * What mesh/instance.glsl reads for each slot.
 *
 *   instance:  X axis, offset x | Y axis, offset y | Z axis, offset z | cell xyz, material and flags
 *   style:     tint, pose or roll | custom
 *
 * A position is a whole number of cells and an offset from there, so moving the camera uploads nothing.
 */
import { Affine, Local } from '../../math/transform.enums.js';
import type { Mesh } from '../../scene/mesh.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';

/** In metres. Offsets then stay within 128, where float32 resolves 8 micrometres. */
const enum Cell {
  Size = 256,
}

/** Writes a coordinate's cell and its offset from there. */
export function splitCoordinate(
  coordinate: number,
  ints: Int32Array,
  cellAt: number,
  floats: Float32Array,
  offsetAt: number,
): void {
  const cell = Math.floor(coordinate / Cell.Size + 0.5);
  ints[cellAt] = cell;
  floats[offsetAt] = coordinate - cell * Cell.Size;
}

/** It packs runs of slots, since a call for each slot would cost as much as the packing. */
export function packInstances(
  store: SceneStore,
  start: number,
  end: number,
  floats: Float32Array,
  ints: Int32Array,
  at: number,
): void {
  for (let slot = start; slot < end;) {
    const pack = store.flags[slot] & Flag.Stale ? packFromLocal : packFromWorld;
    slot = pack(store, slot, end, floats, ints, at + 16 * (slot - start));
  }
}

/** Packs slots from their world transforms, and returns the first slot whose world transform is stale. */
function packFromWorld(
  store: SceneStore,
  slot: number,
  end: number,
  floats: Float32Array,
  ints: Int32Array,
  at: number,
): number {
  const { world, flags } = store;
  const { materialIds } = store.meshes;
  for (; slot < end && !(flags[slot] & Flag.Stale); slot++, at += 16) {
    const from = Affine.Size * slot;
    floats[at] = world[from];
    floats[at + 1] = world[from + 1];
    floats[at + 2] = world[from + 2];
    splitCoordinate(world[from + Affine.Translation], ints, at + 12, floats, at + 3);
    floats[at + 4] = world[from + 3];
    floats[at + 5] = world[from + 4];
    floats[at + 6] = world[from + 5];
    splitCoordinate(world[from + Affine.Translation + 1], ints, at + 13, floats, at + 7);
    floats[at + 8] = world[from + 6];
    floats[at + 9] = world[from + 7];
    floats[at + 10] = world[from + 8];
    splitCoordinate(world[from + Affine.Translation + 2], ints, at + 14, floats, at + 11);
    ints[at + 15] = (materialIds[slot] << Flag.ShaderBits) | (flags[slot] & Flag.ForShader);
  }
  return slot;
}

/**
 * Packs slots from their local transforms, and returns the first slot that is not stale. After a refresh, only meshes
 * directly under the scene can be stale. This is `composeAffine` with no parent, inlined for speed.
 */
function packFromLocal(
  store: SceneStore,
  slot: number,
  end: number,
  floats: Float32Array,
  ints: Int32Array,
  at: number,
): number {
  const { local, flags } = store;
  const { materialIds } = store.meshes;
  for (; slot < end && flags[slot] & Flag.Stale; slot++, at += 16) {
    const from = Local.Size * slot;
    const x = local[from + Local.Rotation];
    const y = local[from + Local.Rotation + 1];
    const z = local[from + Local.Rotation + 2];
    const w = local[from + Local.Rotation + 3];
    const scaleX = local[from + Local.Scale];
    const scaleY = local[from + Local.Scale + 1];
    const scaleZ = local[from + Local.Scale + 2];
    floats[at] = scaleX * (1 - 2 * (y * y + z * z));
    floats[at + 1] = scaleX * 2 * (x * y + w * z);
    floats[at + 2] = scaleX * 2 * (x * z - w * y);
    splitCoordinate(local[from], ints, at + 12, floats, at + 3);
    floats[at + 4] = scaleY * 2 * (x * y - w * z);
    floats[at + 5] = scaleY * (1 - 2 * (x * x + z * z));
    floats[at + 6] = scaleY * 2 * (y * z + w * x);
    splitCoordinate(local[from + 1], ints, at + 13, floats, at + 7);
    floats[at + 8] = scaleZ * 2 * (x * z + w * y);
    floats[at + 9] = scaleZ * 2 * (y * z - w * x);
    floats[at + 10] = scaleZ * (1 - 2 * (x * x + y * y));
    splitCoordinate(local[from + 2], ints, at + 14, floats, at + 11);
    ints[at + 15] = (materialIds[slot] << Flag.ShaderBits) | (flags[slot] & Flag.ForShader);
  }
  return slot;
}

export function packStyles(
  store: SceneStore,
  start: number,
  end: number,
  floats: Float32Array,
  _: Int32Array,
  at: number,
): void {
  for (let slot = start; slot < end; slot++, at += 8) {
    if (!(store.flags[slot] & Flag.Styled)) continue;
    const { tint, custom, _extra } = store.nodes[slot] as Mesh;
    for (let i = 0; i < 3; i++) floats[at + i] = tint[i];
    floats[at + 3] = _extra;
    for (let i = 0; i < 4; i++) floats[at + 4 + i] = custom[i];
  }
}

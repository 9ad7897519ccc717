/*
 * The fast path of a refresh, for the commonest change: a new position or rotation of a mesh directly under
 * the scene (`Flag.Plain`). Only the centre of its bounding sphere is updated. Its world transform stays
 * dirty, since drawing needs only the local one.
 *
 * V8 repeats its array checks in every iteration of a loop that contains a call, so every call here must be
 * inlined.
 */
import type { UintList } from '../core/growable.js';
import { Local } from '../math/transform.enums.js';
import type { SceneStore } from './scene-store.js';
import { Block, Flag } from './store.enums.js';

/**
 * Refreshes the plain meshes and removes them from `changed`. Those that have left their octree cell's extent
 * go in `strays`.
 */
export function refreshPlainMeshes(store: SceneStore, changed: UintList, strays: UintList): void {
  const { flags, local, octree, blockVersions, slotVersions, version } = store;
  const { geometryIds, spheres: ownSpheres } = store.meshes;
  const { spheres } = octree;
  const { items, length } = changed;
  strays.reserve(length);
  let left = 0;
  for (let i = 0; i < length; i++) {
    const slot = items[i];
    const slotFlags = flags[slot];
    if (!(slotFlags & Flag.Plain)) {
      items[left++] = slot;
      continue;
    }
    flags[slot] = slotFlags & ~Flag.Listed;
    slotVersions[slot] = blockVersions[slot >> Block.Shift] = version;
    const from = Local.Size * slot;
    const at = 4 * slot;
    spheres[at] = local[from];
    spheres[at + 1] = local[from + 1];
    spheres[at + 2] = local[from + 2];
    if (slotFlags & Flag.OffCenter)
      addTurnedCenter(spheres, at, local, from, ownSpheres, 4 * geometryIds[slot]);
    if (!octree.holdsCenter(slot)) strays.items[strays.length++] = slot;
  }
  changed.length = left;
}

/** Adds the point at `ownAt`, scaled and turned by the local transform at `from`, to the one at `at`. */
function addTurnedCenter(
  spheres: Float64Array,
  at: number,
  local: Float64Array,
  from: number,
  ownSpheres: Float64Array,
  ownAt: number,
): void {
  const x = local[from + Local.Scale] * ownSpheres[ownAt];
  const y = local[from + Local.Scale + 1] * ownSpheres[ownAt + 1];
  const z = local[from + Local.Scale + 2] * ownSpheres[ownAt + 2];
  const qx = local[from + Local.Rotation];
  const qy = local[from + Local.Rotation + 1];
  const qz = local[from + Local.Rotation + 2];
  const qw = local[from + Local.Rotation + 3];
  // A quaternion turns v into v + w t + q x t, where t = 2 q x v.
  const tx = 2 * (qy * z - qz * y);
  const ty = 2 * (qz * x - qx * z);
  const tz = 2 * (qx * y - qy * x);
  spheres[at] += x + qw * tx + qy * tz - qz * ty;
  spheres[at + 1] += y + qw * ty + qz * tx - qx * tz;
  spheres[at + 2] += z + qw * tz + qx * ty - qy * tx;
}

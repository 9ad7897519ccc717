import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Material } from '../../resources/material.js';
import type { Mesh } from '../../scene/mesh.js';
import { raycast, type Hit } from '../../scene/queries.js';
import type { SceneStore } from '../../scene/scene-store.js';

const offset = /* @__PURE__ */ new Float64Array(3);

interface Probe {
  readonly origin: Float64Array;
  readonly direction: Float64Array;
  readonly length: number;
}

/** Casts rays at opaque meshes, and remembers them, so that it can tell whether casting them again could give another result. */
export class Probes {
  #store: WeakRef<SceneStore> | null = null;
  #probes: Probe[] = [];
  readonly #hitSlots = new Set<number>();
  /** The materials along the rays, and whether each was opaque. */
  readonly #materials = new Map<Material, boolean>();
  #checkedVersion = 0;

  begin(store: SceneStore): void {
    this.#store = new WeakRef(store);
    this.#probes = [];
    this.#hitSlots.clear();
    this.#materials.clear();
    this.#checkedVersion = store.version;
  }

  /** `direction` is a unit vector. */
  cast(origin: Float64Array, direction: Float64Array, maxDistance: number): Hit | null {
    const filter = ({ material }: Mesh): boolean => {
      this.#materials.set(material, material._isSolid);
      return material._isSolid;
    };
    const hit = raycast(this.#store!.deref()!, origin, direction, { filter, maxDistance });
    this.#probes.push({ origin, direction: direction.slice(), length: hit?.distance ?? maxDistance });
    if (hit) this.#hitSlots.add(hit.mesh._slot);
    return hit;
  }

  mayHaveChanged(store: SceneStore): boolean {
    if (this.#store?.deref() !== store) return true;
    for (const [material, wasSolid] of this.#materials) if (material._isSolid !== wasSolid) return true;
    const { spheres } = store.octree;
    for (const slot of store.changedSince(this.#checkedVersion).used) {
      if (this.#hitSlots.has(slot)) return true;
      if (store.batchKeys.bySlot[slot] === 0) continue;
      const sphere = spheres.subarray(4 * slot, 4 * slot + 4);
      if (this.#probes.some((probe) => touches(probe, sphere))) return true;
    }
    this.#checkedVersion = store.version;
    return false;
  }
}

function touches({ origin, direction, length }: Probe, sphere: Float64Array): boolean {
  vec3.subtract(offset, sphere, origin);
  const along = Math.min(Math.max(vec3.dot(offset, direction), 0), length);
  return vec3.length(vec3.scaleAndAdd(offset, offset, direction, -along)) <= sphere[3];
}

import { dot } from '../../vectors.mjs';
import { scaled } from './cameras.mjs';

/** `cull(clip)` fills `visible` with the slots inside a view, testing clusters first, and returns how many. */
export function createCuller(world) {
  const { count, spheres } = world;
  const { starts, centres, radii } = boundClusters(world);
  const planes = new Float64Array(24);
  const visible = new Uint32Array(count);

  /** The planes are held in local variables, because this is the hottest loop. */
  function appendVisible(from, to, found) {
    const ax = planes[0];
    const ay = planes[1];
    const az = planes[2];
    const aw = planes[3];
    const bx = planes[4];
    const by = planes[5];
    const bz = planes[6];
    const bw = planes[7];
    const cx = planes[8];
    const cy = planes[9];
    const cz = planes[10];
    const cw = planes[11];
    const dx = planes[12];
    const dy = planes[13];
    const dz = planes[14];
    const dw = planes[15];
    const ex = planes[16];
    const ey = planes[17];
    const ez = planes[18];
    const ew = planes[19];
    const fx = planes[20];
    const fy = planes[21];
    const fz = planes[22];
    const fw = planes[23];
    for (let slot = from; slot < to; slot++) {
      const x = spheres[4 * slot];
      const y = spheres[4 * slot + 1];
      const z = spheres[4 * slot + 2];
      const limit = -spheres[4 * slot + 3];
      const isInside =
        ax * x + ay * y + az * z + aw > limit &&
        bx * x + by * y + bz * z + bw > limit &&
        cx * x + cy * y + cz * z + cw > limit &&
        dx * x + dy * y + dz * z + dw > limit &&
        ex * x + ey * y + ez * z + ew > limit &&
        fx * x + fy * y + fz * z + fw > limit;
      if (isInside) visible[found++] = slot;
    }
    return found;
  }

  function cull(clip) {
    for (let side = 0; side < 6; side++) {
      const sign = side % 2 ? 1 : -1;
      const plane = clip[3].map((w, k) => w + sign * clip[side >> 1][k]);
      planes.set(scaled(plane, 1 / Math.sqrt(dot(plane, plane))), 4 * side);
    }
    let found = 0;
    for (let cluster = 0; cluster < radii.length; cluster++) {
      const at = 4 * centres[cluster];
      const x = spheres[at];
      const y = spheres[at + 1];
      const z = spheres[at + 2];
      const radius = radii[cluster];
      let nearest = radius;
      for (let k = 0; k < 24 && nearest > -radius; k += 4) {
        nearest = Math.min(nearest, planes[k] * x + planes[k + 1] * y + planes[k + 2] * z + planes[k + 3]);
      }
      const from = starts[cluster];
      const to = starts[cluster + 1];
      if (nearest === radius) {
        for (let slot = from; slot < to; slot++) visible[found++] = slot;
      } else if (nearest > -radius) {
        found = appendVisible(from, to, found);
      }
    }
    return appendVisible(starts[radii.length], count, found);
  }

  return { visible, cull };
}

/** A cluster's sphere is centred on one of its members (a tree's root), so it follows rigid motion for free. */
function boundClusters({ clusterSlots, parentSlots, spheres }) {
  const starts = new Uint32Array(clusterSlots.length + 1);
  const centres = new Uint32Array(clusterSlots.length);
  const radii = new Float32Array(clusterSlots.length);
  const distance = (slot, point) =>
    Math.hypot(
      spheres[4 * slot] - point[0],
      spheres[4 * slot + 1] - point[1],
      spheres[4 * slot + 2] - point[2],
    );

  function mostCentral(slots) {
    const mean = [0, 1, 2].map(
      (axis) => slots.reduce((sum, slot) => sum + spheres[4 * slot + axis], 0) / slots.length,
    );
    return slots.reduce((a, b) => (distance(a, mean) < distance(b, mean) ? a : b));
  }

  clusterSlots.forEach((slots, cluster) => {
    const isTree = parentSlots[slots[1]] >= 0;
    centres[cluster] = isTree ? slots[0] : mostCentral(slots);
    const centre = spheres.subarray(4 * centres[cluster]);
    radii[cluster] = Math.max(...slots.map((slot) => distance(slot, centre) + spheres[4 * slot + 3]));
    starts[cluster + 1] = starts[cluster] + slots.length;
  });
  return { starts, centres, radii };
}

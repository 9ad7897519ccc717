// World matrices (3x4, by rows) and bounding spheres. Objects live in slots, ordered so that each cluster of
// them is contiguous: a cluster is a tree, or the still objects of one grid cell.

/** Objects in a row of the matrix texture. */
export const SLOTS_PER_ROW = 64;
const OBJECTS_PER_CELL = 64;

export function createWorld(scene) {
  const { count, parent } = scene;
  const { clusters, loose } = findClusters(scene);
  const ids = Uint32Array.from([...clusters.flat(), ...loose]);
  const slotOf = new Uint32Array(count);
  ids.forEach((id, slot) => (slotOf[id] = slot));
  const parentSlots = Int32Array.from(ids, (id) => (parent[id] < 0 ? -1 : slotOf[parent[id]]));
  const scales = Float32Array.from(ids, (id) => scene.scale[id]);

  const rows = Math.ceil(count / SLOTS_PER_ROW);
  const dirtyRows = new Uint8Array(rows + 1); // the spare one ends the last run
  const matrices = new Float32Array(12 * SLOTS_PER_ROW * rows);
  const local = new Float32Array(12 * count);
  const spheres = new Float32Array(4 * count);

  /** Writes a slot's matrix from entry `k` of the positions and rotations. */
  function compose(out, slot, positions, rotations, k) {
    const x = rotations[4 * k];
    const y = rotations[4 * k + 1];
    const z = rotations[4 * k + 2];
    const w = rotations[4 * k + 3];
    const scale = scales[slot];
    const twice = 2 * scale;
    const at = 12 * slot;
    out[at] = scale - twice * (y * y + z * z);
    out[at + 1] = twice * (x * y - w * z);
    out[at + 2] = twice * (x * z + w * y);
    out[at + 4] = twice * (x * y + w * z);
    out[at + 5] = scale - twice * (x * x + z * z);
    out[at + 6] = twice * (y * z - w * x);
    out[at + 8] = twice * (x * z - w * y);
    out[at + 9] = twice * (y * z + w * x);
    out[at + 10] = scale - twice * (x * x + y * y);
    spheres[4 * slot] = out[at + 3] = positions[3 * k];
    spheres[4 * slot + 1] = out[at + 7] = positions[3 * k + 1];
    spheres[4 * slot + 2] = out[at + 11] = positions[3 * k + 2];
    dirtyRows[(slot / SLOTS_PER_ROW) | 0] = 1;
  }

  /** Multiplies the parent's world matrix by the slot's local one. */
  function inherit(slot) {
    const at = 12 * slot;
    const parentAt = 12 * parentSlots[slot];
    for (let row = 0; row < 12; row += 4) {
      const x = matrices[parentAt + row];
      const y = matrices[parentAt + row + 1];
      const z = matrices[parentAt + row + 2];
      const w = matrices[parentAt + row + 3];
      matrices[at + row] = x * local[at] + y * local[at + 4] + z * local[at + 8];
      matrices[at + row + 1] = x * local[at + 1] + y * local[at + 5] + z * local[at + 9];
      matrices[at + row + 2] = x * local[at + 2] + y * local[at + 6] + z * local[at + 10];
      const translation = x * local[at + 3] + y * local[at + 7] + z * local[at + 11] + w;
      spheres[4 * slot + (row >> 2)] = matrices[at + row + 3] = translation;
    }
    dirtyRows[(slot / SLOTS_PER_ROW) | 0] = 1;
  }

  function move({ moved, position, rotation }) {
    for (let k = 0; k < moved.length; k++) {
      const root = slotOf[moved[k]];
      compose(matrices, root, position, rotation, k);
      for (let slot = root + 1; slot < count && parentSlots[slot] >= 0; slot++) inherit(slot);
    }
  }

  ids.forEach((id, slot) => {
    const isRoot = parentSlots[slot] < 0;
    compose(isRoot ? matrices : local, slot, scene.position, scene.rotation, id);
    if (!isRoot) inherit(slot);
    const worldScale = Math.hypot(matrices[12 * slot], matrices[12 * slot + 1], matrices[12 * slot + 2]);
    spheres[4 * slot + 3] = scene.geometries[scene.geometry[id]].radius * worldScale;
  });

  const clusterSlots = clusters.map((members) => members.map((id) => slotOf[id]));
  return { count, ids, parentSlots, clusterSlots, matrices, spheres, rows, dirtyRows, move };
}

/** Single objects that move, or that are larger than a cell, stay loose. */
function findClusters({ count, parent, position, scale, dynamic }) {
  const half = position.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  const cellSize = (2 * half) / Math.sqrt(count / OBJECTS_PER_CELL);
  const byKey = new Map();
  const loose = [];

  function keyOf(root) {
    if (parent[root + 1] === root) return `tree ${root}`;
    if (dynamic[root] || scale[root] > cellSize) return null;
    return Math.floor(position[3 * root] / cellSize) * 4096 + Math.floor(position[3 * root + 2] / cellSize);
  }

  let key; // a child keeps its root's
  for (let id = 0; id < count; id++) {
    if (parent[id] < 0) key = keyOf(id);
    if (key === null) loose.push(id);
    else if (byKey.has(key)) byKey.get(key).push(id);
    else byKey.set(key, [id]);
  }
  return { clusters: [...byKey.values()], loose };
}

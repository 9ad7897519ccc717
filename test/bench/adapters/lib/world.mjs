// Application-side transforms for the tuned adapters, which bypass their engine's scene graph.

// Column-major 4x4 from a position, a quaternion and a uniform scale.
function compose(matrices, at, positions, positionAt, rotations, rotationAt, scale) {
  const x = rotations[rotationAt];
  const y = rotations[rotationAt + 1];
  const z = rotations[rotationAt + 2];
  const w = rotations[rotationAt + 3];
  const twice = 2 * scale;
  matrices[at] = scale - twice * (y * y + z * z);
  matrices[at + 1] = twice * (x * y + w * z);
  matrices[at + 2] = twice * (x * z - w * y);
  matrices[at + 4] = twice * (x * y - w * z);
  matrices[at + 5] = scale - twice * (x * x + z * z);
  matrices[at + 6] = twice * (y * z + w * x);
  matrices[at + 8] = twice * (x * z + w * y);
  matrices[at + 9] = twice * (y * z - w * x);
  matrices[at + 10] = scale - twice * (x * x + y * y);
  matrices[at + 12] = positions[positionAt];
  matrices[at + 13] = positions[positionAt + 1];
  matrices[at + 14] = positions[positionAt + 2];
  matrices[at + 15] = 1;
}

// Replaces the matrix at matrices[at..] with its product with the parent's, at matrices[parentAt..].
function premultiply(matrices, at, parentAt) {
  for (let column = 0; column < 16; column += 4) {
    const x = matrices[at + column];
    const y = matrices[at + column + 1];
    const z = matrices[at + column + 2];
    const w = matrices[at + column + 3];
    for (let row = 0; row < 3; row++) {
      matrices[at + column + row] =
        matrices[parentAt + row] * x +
        matrices[parentAt + 4 + row] * y +
        matrices[parentAt + 8 + row] * z +
        matrices[parentAt + 12 + row] * w;
    }
  }
}

// Groups objects by geometry, and static ones also by ground tile so that the engine can cull whole groups.
// Materials differ only in colour, which can be per-instance data. update(step) rewrites the groups' matrices.
export function instanceGroups(scene, { perTile = 1500, splitMaterials = false } = {}) {
  const { count, parent, position, rotation, scale } = scene;
  const tiles = Math.ceil(Math.sqrt(count / perTile));
  const half = position.reduce((most, x) => Math.max(most, Math.abs(x)), 0) + 1;
  const tile = (x) => Math.floor(((x + half) / (2 * half)) * tiles);
  const moves = new Uint8Array(count);
  const byKey = new Map();
  for (let id = 0; id < count; id++) {
    moves[id] = parent[id] < 0 ? scene.dynamic[id] : moves[parent[id]];
    const region = moves[id] ? 'moves' : [tile(position[3 * id]), tile(position[3 * id + 2])];
    const key = `${scene.geometry[id]} ${splitMaterials && scene.material[id]} ${region}`;
    if (!byKey.has(key)) byKey.set(key, { geometry: scene.geometry[id], dynamic: moves[id] === 1, ids: [] });
    byKey.get(key).ids.push(id);
  }
  const groups = [...byKey.values()];
  const world = new Float32Array(16 * count);
  const at = new Uint32Array(count);
  let used = 0;
  for (const group of groups) {
    group.matrices = world.subarray(16 * used, 16 * (used + group.ids.length));
    for (const id of group.ids) at[id] = 16 * used++;
  }
  const place = (id) => {
    compose(world, at[id], position, 3 * id, rotation, 4 * id, scale[id]);
    if (parent[id] >= 0) premultiply(world, at[id], at[parent[id]]);
  };
  for (let id = 0; id < count; id++) place(id);

  function update({ moved, position: p, rotation: q }) {
    for (let k = 0; k < moved.length; k++) {
      const root = moved[k];
      compose(world, at[root], p, 3 * k, q, 4 * k, scale[root]);
      for (let id = root + 1; id < count && parent[id] >= 0; id++) place(id);
    }
  }
  return { groups, update };
}

export const colorsOf = (scene, ids, alpha = []) =>
  Float32Array.from(ids.flatMap((id) => [...scene.materials[scene.material[id]].color, ...alpha]));
export const isBlended = (scene) => scene.materials[0].opacity < 1;
export const isUnique = (scene) => scene.geometries.length === scene.count;

/** A box and a sphere around the same vertices. */
export interface Bounds {
  min: Float64Array;
  max: Float64Array;
  /** The centre of the box. */
  center: Float64Array;
  /** The radius of the sphere about `center`. */
  radius: number;
}

/** The bounds of the vertices in use, or all zeros if there are none. */
export function boundsOf(positions: Float32Array, indices?: Uint16Array | Uint32Array): Bounds {
  const min = new Float64Array(3);
  const max = new Float64Array(3);
  const center = new Float64Array(3);
  const count = indices ? indices.length : Math.floor(positions.length / 3);
  if (count === 0) return { min, max, center, radius: 0 };

  min.fill(Infinity);
  max.fill(-Infinity);
  for (let i = 0; i < count; i++) {
    const at = 3 * (indices ? indices[i] : i);
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[at + axis];
      if (value < min[axis]) min[axis] = value;
      if (value > max[axis]) max[axis] = value;
    }
  }
  for (let axis = 0; axis < 3; axis++) center[axis] = (min[axis] + max[axis]) / 2;

  let farthest = 0;
  for (let i = 0; i < count; i++) {
    const at = 3 * (indices ? indices[i] : i);
    const x = positions[at] - center[0];
    const y = positions[at + 1] - center[1];
    const z = positions[at + 2] - center[2];
    const squared = x * x + y * y + z * z;
    if (squared > farthest) farthest = squared;
  }
  return { min, max, center, radius: Math.sqrt(farthest) };
}

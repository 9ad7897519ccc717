/** Fills `normals` with the area-weighted mean of the triangles around each vertex. */
export function computeNormals(
  normals: Float32Array,
  positions: Float32Array,
  indices: ArrayLike<number> | undefined,
): void {
  // Squared areas of very small or large triangles leave float32's range.
  const sums = new Float64Array(normals.length);
  const corners = indices?.length ?? positions.length / 3;
  for (let corner = 0; corner < corners; corner += 3) {
    const a = 3 * (indices ? indices[corner] : corner);
    const b = 3 * (indices ? indices[corner + 1] : corner + 1);
    const c = 3 * (indices ? indices[corner + 2] : corner + 2);
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const cross =
        (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      sums[a + axis] += cross;
      sums[b + axis] += cross;
      sums[c + axis] += cross;
    }
  }
  for (let at = 0; at < sums.length; at += 3) {
    const length = Math.sqrt(sums[at] ** 2 + sums[at + 1] ** 2 + sums[at + 2] ** 2) || 1;
    normals[at] = sums[at] / length;
    normals[at + 1] = sums[at + 1] / length;
    normals[at + 2] = sums[at + 2] / length;
  }
}

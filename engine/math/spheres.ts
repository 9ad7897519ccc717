/**
 * Writes a bounding sphere of the spheres in `parts` up to `end`, four numbers each. It is centred on their
 * bounding box.
 */
export function enclose(out: Float64Array, at: number, parts: Float64Array, end: number): void {
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let part = 0; part < end; part += 4) {
      min = Math.min(min, parts[part + axis] - parts[part + 3]);
      max = Math.max(max, parts[part + axis] + parts[part + 3]);
    }
    out[at + axis] = end > 0 ? (min + max) / 2 : 0;
  }
  let radius = 0;
  for (let part = 0; part < end; part += 4) {
    const distance2 =
      (parts[part] - out[at]) ** 2 +
      (parts[part + 1] - out[at + 1]) ** 2 +
      (parts[part + 2] - out[at + 2]) ** 2;
    radius = Math.max(radius, Math.sqrt(distance2) + parts[part + 3]);
  }
  out[at + 3] = radius;
}

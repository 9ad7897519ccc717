import type { Geometry } from '../../resources/geometry.js';

/** The width that one copy of a texture covers on these surfaces, on average; 0 if they have no UVs. */
export function tileWidth(geometries: Geometry[]): number {
  let area = 0;
  let uvArea = 0;
  for (const { positions, uvs, indices } of geometries) {
    if (!uvs || !indices) continue;
    const edge = (from: number, to: number, axis: number): number =>
      positions[to * 3 + axis] - positions[from * 3 + axis];
    const uvEdge = (from: number, to: number, axis: number): number =>
      uvs[to * 2 + axis] - uvs[from * 2 + axis];

    for (let i = 0; i < indices.length; i += 3) {
      const a = indices[i];
      const b = indices[i + 1];
      const c = indices[i + 2];
      area += Math.hypot(
        edge(a, b, 1) * edge(a, c, 2) - edge(a, b, 2) * edge(a, c, 1),
        edge(a, b, 2) * edge(a, c, 0) - edge(a, b, 0) * edge(a, c, 2),
        edge(a, b, 0) * edge(a, c, 1) - edge(a, b, 1) * edge(a, c, 0),
      );
      uvArea += Math.abs(uvEdge(a, b, 0) * uvEdge(a, c, 1) - uvEdge(a, b, 1) * uvEdge(a, c, 0));
    }
  }
  return uvArea > 0 ? Math.sqrt(area / uvArea) : 0;
}

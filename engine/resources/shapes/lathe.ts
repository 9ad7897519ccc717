import type { ShapeBuilder, ShapeVertex } from './shape-builder.js';

/** One ring of a surface of revolution about Y. */
export interface Ring {
  radius: number;
  y: number;
  /** The radial and vertical components of the unit normal. */
  outward: number;
  upward: number;
  v: number;
}

/** Sine and cosine of a fraction of a turn. They are exact at every quarter, so seams and poles close. */
export function turn(fraction: number): [number, number] {
  const snapped = (value: number): number => (Math.abs(value) < 1e-12 ? 0 : value);
  return [snapped(Math.sin(2 * Math.PI * fraction)), snapped(Math.cos(2 * Math.PI * fraction))];
}

/** Revolves rings, listed from the image's top down, about Y. The image's middle faces +Z and its seam -Z. */
export function addLathe(builder: ShapeBuilder, rings: Ring[], segments: number): ShapeBuilder {
  return builder.addGrid(segments, rings.length - 1, (column, row) => {
    const { radius, y, outward, upward, v } = rings[row];
    // A tip has a vertex for each triangle, which takes its u and its normal from the middle of that triangle.
    const shift = radius > 0 ? 0 : row === 0 ? 0.5 : -0.5;
    const u = (column + shift) / segments;
    const [x, z] = turn(u - 0.5);
    return { position: [radius * x, y, radius * z], normal: [outward * x, upward, outward * z], uv: [u, v] };
  });
}

/** Adds a level disc that faces up (1) or down (-1). The image lies on it as on the top or bottom of a box. */
export function addCap(
  builder: ShapeBuilder,
  radius: number,
  y: number,
  facing: 1 | -1,
  segments: number,
): ShapeBuilder {
  const vertexAt = (x: number, z: number): ShapeVertex => ({
    position: [radius * x, y, radius * z],
    normal: [0, facing, 0],
    uv: [(1 + x) / 2, (1 + facing * z) / 2],
  });
  const center = vertexAt(0, 0);
  const rim = Array.from({ length: segments }, (_, i) => vertexAt(...turn(i / segments - 0.5)));
  if (facing < 0) rim.reverse();
  for (let i = 0; i < segments; i++) builder.addTriangle(center, rim[i], rim[(i + 1) % segments]);
  return builder;
}

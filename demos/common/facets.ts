import { Geometry } from 'scengine-ts';

export type Point = readonly number[];

/** A flat-shaded solid through rings of points, each of which runs anticlockwise as seen from the next. */
export function loft(rings: Point[][]): Geometry {
  const positions: number[] = [];
  const normals: number[] = [];
  const addFace = ([a, ...rest]: Point[]): void => {
    for (let i = 1; i < rest.length; i++) {
      const [u, v] = [rest[i - 1], rest[i]].map((point) => point.map((value, axis) => value - a[axis]));
      const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
      const length = Math.hypot(...normal);
      if (length === 0) continue;
      positions.push(...a, ...rest[i - 1], ...rest[i]);
      for (let corner = 0; corner < 3; corner++) normals.push(...normal.map((value) => value / length));
    }
  };
  addFace([...rings[0]].reverse());
  rings.slice(1).forEach((upper, level) => {
    const lower = rings[level];
    for (let i = 0; i < lower.length; i++) {
      const next = (i + 1) % lower.length;
      addFace([lower[i], lower[next], upper[next], upper[i]]);
    }
  });
  addFace(rings.at(-1)!);
  return new Geometry({ positions, normals });
}

/** Turns a profile of radii and heights about +Y. `reach` scales the radius at each corner. */
export function lathe(sides: number, profile: Point[], reach = (_corner: number): number => 1): Geometry {
  const corners = Array.from({ length: sides }, (_, i) => {
    const [angle, scale] = [(2 * Math.PI * i) / sides, reach(i)];
    return [scale * Math.sin(angle), scale * Math.cos(angle)];
  });
  return loft(profile.map(([radius, y]) => corners.map(([x, z]) => [radius * x, y, radius * z])));
}

/** A box about the origin, whose edges are cut off so that they catch the light. */
export function bevelledBox([width, height, depth]: Point): Geometry {
  const bevel = Math.min(0.14 * Math.min(width, height, depth), 0.07);
  const ring = (inset: number, y: number): Point[] => {
    const [x, z] = [width / 2 - inset, depth / 2 - inset];
    const half = [
      [x - bevel, y, z],
      [x, y, z - bevel],
      [x, y, bevel - z],
      [x - bevel, y, -z],
    ];
    return [...half, ...half.map((point) => [-point[0], y, -point[2]])];
  };
  const top = height / 2;
  return loft([ring(bevel, -top), ring(0, bevel - top), ring(0, top - bevel), ring(bevel, top)]);
}

// Slow and plain geometry on arrays, which shares no code and no method with the engine's.
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const length = (a) => Math.sqrt(dot(a, a));
export const unit = (a) => scale(a, 1 / length(a));
export const distance = (a, b) => length(subtract(a, b));
/** As long as twice the area. */
export const normalOf = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));

/** For each triangle, the values of an attribute at its three corners. */
export function trianglesOf({ positions, indices }, values = positions, size = 3) {
  const corners = indices ?? Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  return Array.from({ length: corners.length / 3 }, (_, triangle) =>
    [0, 1, 2].map((corner) => {
      const at = size * corners[3 * triangle + corner];
      return Array.from(values.slice(at, at + size));
    }),
  );
}

const isOver = (triangle, normal, point) =>
  triangle.every(
    (from, i) => dot(normal, cross(subtract(triangle[(i + 1) % 3], from), subtract(point, from))) >= 0,
  );

/** How far along the ray either side of the triangle is, or Infinity. */
export function rayDistance(origin, direction, triangle) {
  const normal = normalOf(triangle);
  const along = dot(normal, subtract(triangle[0], origin)) / dot(normal, direction);
  return along >= 0 && isOver(triangle, normal, add(origin, scale(direction, along))) ? along : Infinity;
}

export function pointDistance(point, triangle) {
  const normal = normalOf(triangle);
  if (length(normal) > 1e-12 && isOver(triangle, normal, point)) {
    return Math.abs(dot(unit(normal), subtract(point, triangle[0])));
  }
  const toEdge = (from, i) => {
    const edge = subtract(triangle[(i + 1) % 3], from);
    const part = Math.min(1, Math.max(0, dot(subtract(point, from), edge) / dot(edge, edge) || 0));
    return distance(point, add(from, scale(edge, part)));
  };
  return Math.min(...triangle.map(toEdge));
}

/** Newton's method on the gap, which is convex along a line and so is never overshot. */
export function sweepDistance(origin, direction, radius, triangle) {
  const gapAt = (along) => pointDistance(add(origin, scale(direction, along)), triangle) - radius;
  let along = 0;
  for (let gap = gapAt(0); gap > 1e-11; gap = gapAt(along)) {
    const slope = (gap - gapAt(along - 1e-5)) / 1e-5;
    if (slope >= 0 || along > 1e4) return Infinity;
    along -= gap / slope;
  }
  return along;
}

/** How many times the triangles wrap the point, from their solid angles. */
export function windingNumber(point, triangles) {
  let angle = 0;
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((corner) => unit(subtract(corner, point)));
    angle += 2 * Math.atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
  }
  return Math.round(angle / (4 * Math.PI));
}

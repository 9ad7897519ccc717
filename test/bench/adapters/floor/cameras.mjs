// View-projection matrices, each as its four rows.
import { cross, dot, subtract, unit } from '../../vectors.mjs';

export function perspective({ position, target }, { viewport, fovY, near, far }) {
  const [right, up, forward] = viewPlanes(position, subtract(target, position));
  const focal = 1 / Math.tan((fovY * Math.PI) / 360);
  return [
    scaled(right, (focal * viewport[3]) / viewport[2]),
    scaled(up, focal),
    scaled(forward, (far + near) / (far - near), (2 * far * near) / (near - far)),
    forward,
  ];
}

export function orthographic(direction, extent) {
  return [...viewPlanes([0, 0, 0], direction).map((plane) => scaled(plane, 1 / extent)), [0, 0, 0, 1]];
}

export function scaled(plane, factor, offset = 0) {
  return [plane[0] * factor, plane[1] * factor, plane[2] * factor, plane[3] * factor + offset];
}

/** The planes through the eye that face right, up and forward. */
function viewPlanes(eye, direction) {
  const forward = unit(direction);
  const right = unit(cross(forward, [0, 1, 0]));
  return [right, cross(right, forward), forward].map((axis) => [...axis, -dot(axis, eye)]);
}

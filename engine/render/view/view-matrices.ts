import type { CameraState } from '../visibility/camera-state.js';
import type { ViewMatrices } from './effect.js';

export function matricesOf({
  axes,
  position,
  halfWidth,
  halfHeight,
  near,
  far,
  orthographic,
}: CameraState): ViewMatrices {
  const [view, inverseView, projection] = [0, 1, 2].map(() => new Float64Array(16));
  for (let axis = 0; axis < 3; axis++) {
    inverseView[12 + axis] = position[axis];
    for (let i = 0; i < 3; i++) {
      inverseView[4 * axis + i] = view[4 * i + axis] = axes[3 * axis + i];
      view[12 + axis] -= axes[3 * axis + i] * position[i];
    }
  }
  view[15] = inverseView[15] = 1;

  // These forms hold for an infinite `far` too.
  const nearShare = near / (far - near);
  projection[0] = 1 / halfWidth;
  projection[5] = 1 / halfHeight;
  projection[10] = orthographic ? -2 / (far - near) : -1 - 2 * nearShare;
  projection[14] = orthographic ? -1 - 2 * nearShare : -2 * near * (1 + nearShare);
  projection[orthographic ? 15 : 11] = orthographic ? 1 : -1;
  return { view, inverseView, projection };
}

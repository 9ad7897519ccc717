import { UintList } from '../../core/growable.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** A move of an orthographic map by whole texels across the light. Most of the old map then still holds. */
export interface Scroll {
  /** The map's new camera, whose near and far planes are where the old one's were. */
  readonly camera: CameraState;
  /** How far the picture moves, in columns and rows. */
  readonly texels: readonly number[];
}

/** `null` unless `aim` differs from the map's camera only by such a move, and reaches no deeper. */
export function scrollBetween(old: CameraState, aim: CameraState, size: number): Scroll | null {
  if (
    !aim.orthographic ||
    aim.halfWidth !== old.halfWidth ||
    aim.axes.some((value, i) => value !== old.axes[i])
  )
    return null;
  const [right, up, back] = old.toOwnSpace([0, 0, 0], aim.position);
  const texels = [-right, up].map((metres) => (metres * size) / (2 * old.halfWidth));
  const isWhole = texels.every(
    (shift) => Math.abs(shift) < size / 2 && Math.abs(shift - Math.round(shift)) < 1e-3,
  );
  if (!isWhole || aim.far > old.far + back) return null;
  const camera = new CameraState();
  camera.copy(aim);
  camera.near = old.near + back;
  camera.far = old.far + back;
  return { camera, texels: texels.map(Math.round) };
}

/** The slots in the parts of a scrolled map that are new: a strip along a side or two. */
export function findExposed(store: SceneStore, { camera, texels }: Scroll, size: number): Set<number> {
  const strip = new CameraState();
  const found = new UintList();
  texels.forEach((shift, axis) => {
    if (shift === 0) return;
    strip.copy(camera);
    strip.near = -Infinity;
    // Rows run downwards, and the window upwards.
    const towardsEnd = axis === 0 ? shift < 0 : shift > 0;
    const edge = 1 - (2 * Math.abs(shift)) / size;
    strip.window[2 * axis + (towardsEnd ? 0 : 1)] = towardsEnd ? edge : -edge;
    store.octree.cull(strip.frustum, strip.position, found);
  });
  return new Set(found.used);
}

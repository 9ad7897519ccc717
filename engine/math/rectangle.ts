import type { Rectangle } from '../gpu/state-cache.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A viewport in pixels. Edges are rounded, not sizes, so that neighbouring views leave no gap. */
export function viewportArea(
  viewport: readonly number[],
  size: Size,
  out: Rectangle = { x: 0, y: 0, width: 0, height: 0 },
): Rectangle {
  out.x = Math.round(viewport[0] * size.width);
  out.y = Math.round(viewport[1] * size.height);
  out.width = Math.round((viewport[0] + viewport[2]) * size.width) - out.x;
  out.height = Math.round((viewport[1] + viewport[3]) * size.height) - out.y;
  return out;
}

export function overlaps(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

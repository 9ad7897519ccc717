/** In pixels, from an image's row 0. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A viewport in pixels. Edges are rounded, not sizes, so that neighbouring views leave no gap. */
export function viewportArea(viewport: readonly number[], size: Size): Rectangle {
  const x = Math.round(viewport[0] * size.width);
  const y = Math.round(viewport[1] * size.height);
  const width = Math.round((viewport[0] + viewport[2]) * size.width) - x;
  const height = Math.round((viewport[1] + viewport[3]) * size.height) - y;
  return { x, y, width, height };
}

export function overlaps(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

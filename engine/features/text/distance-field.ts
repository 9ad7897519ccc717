const FAR = 1e6;

/**
 * The signed distance, in pixels, from each pixel's centre to the edge of a shape, positive inside. Each pixel at the edge finds
 * its nearest point of the edge from its coverage and gradient. Two sweeps then hand those points on (Danielsson 1980).
 */
export function signedDistances({ data, width, height }: ImageData): Float32Array {
  const count = width * height;
  /** By pixel: the x and y of the nearest known point of the edge, and the squared distance to it. */
  const nearestX = new Float32Array(count).fill(FAR);
  const nearestY = new Float32Array(count).fill(FAR);
  const squared = new Float32Array(count).fill(FAR);
  const coverageAt = (pixel: number): number => data[4 * pixel + 3] / 255;

  const findEdge = (x: number, y: number): void => {
    const pixel = y * width + x;
    const own = coverageAt(pixel);
    const isSharp =
      Math.abs(own - coverageAt(pixel + 1)) === 1 || Math.abs(own - coverageAt(pixel + width)) === 1;
    if (!isSharp && (own === 0 || own === 1)) return;
    const sobel = (along: number, across: number): number =>
      coverageAt(pixel + along - across) -
      coverageAt(pixel - along - across) +
      Math.SQRT2 * (coverageAt(pixel + along) - coverageAt(pixel - along)) +
      coverageAt(pixel + along + across) -
      coverageAt(pixel - along + across);
    const [slopeX, slopeY] = [sobel(1, width), sobel(width, 1)];
    const slope = Math.sqrt(slopeX * slopeX + slopeY * slopeY) || 1;
    const inwards = toEdge(own, Math.abs(slopeX) / slope, Math.abs(slopeY) / slope);
    nearestX[pixel] = x + (inwards * slopeX) / slope;
    nearestY[pixel] = y + (inwards * slopeY) / slope;
    squared[pixel] = inwards * inwards;
  };
  const takeFrom = (x: number, y: number, step: number): void => {
    const pixel = y * width + x;
    const offered = (nearestX[pixel + step] - x) ** 2 + (nearestY[pixel + step] - y) ** 2;
    if (offered >= squared[pixel]) return;
    squared[pixel] = offered;
    nearestX[pixel] = nearestX[pixel + step];
    nearestY[pixel] = nearestY[pixel + step];
  };

  for (let y = 1; y < height - 1; y++) for (let x = 1; x < width - 1; x++) findEdge(x, y);
  for (const way of [1, -1]) {
    for (let y = way > 0 ? 1 : height - 2; y > 0 && y < height - 1; y += way) {
      for (let x = 1; x < width - 1; x++) {
        for (let side = -1; side <= 1; side++) takeFrom(x, y, side - way * width);
        takeFrom(x, y, -1);
      }
      for (let x = width - 2; x > 0; x--) takeFrom(x, y, 1);
    }
  }
  return squared.map((value, pixel) => (coverageAt(pixel) >= 0.5 ? 1 : -1) * Math.sqrt(value));
}

/** How far a straight edge with this unit normal lies from a pixel's centre, for it to cover so much (Gustavson and Strand 2011). */
function toEdge(coverage: number, normalX: number, normalY: number): number {
  const [major, minor] = [Math.max(normalX, normalY, Math.SQRT1_2), Math.min(normalX, normalY)];
  const lesser = Math.min(coverage, 1 - coverage);
  // Below this share the edge cuts off only a corner.
  const distance =
    lesser < minor / (2 * major)
      ? (major + minor) / 2 - Math.sqrt(2 * major * minor * lesser)
      : (0.5 - lesser) * major;
  return coverage < 0.5 ? distance : -distance;
}

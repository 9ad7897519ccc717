import { Texture } from 'scengine-ts';

/** A texture that is drawn with the 2D canvas. */
export function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  draw(canvas.getContext('2d')!);
  return new Texture(canvas);
}

/** A texture of linear values, from a function of the place in it, which runs from 0 to 1. */
export function compute(width: number, height: number, colorAt: (u: number, v: number) => number[]): Texture {
  const data = new Float32Array(4 * width * height).fill(1);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      data.set(colorAt((x + 0.5) / width, (y + 0.5) / height), 4 * (y * width + x));
    }
  }
  return new Texture({ width, height, data });
}

/** The distance to the nearest edge of a honeycomb, up to 0.5. It repeats every 1 in x and √3 in y. */
export function honeycomb(x: number, y: number): number {
  const within = (shift: number): number => {
    const across = Math.abs(x + shift - Math.round(x + shift));
    const row = y / Math.sqrt(3) + shift;
    return 0.5 - Math.max(across, across / 2 + 1.5 * Math.abs(row - Math.round(row)));
  };
  return Math.max(within(0), within(0.5));
}

/** 0 at `from`, 1 at `to`, and smooth between. */
export function ramp(from: number, to: number, value: number): number {
  const t = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
}

export function mix(a: number[], b: number[], t: number): number[] {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t];
}

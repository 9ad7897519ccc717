/*
 * The view is cut into columns, rows and slices of depth, and each of those has a mask with one bit for every lamp
 * that reaches into it. A cluster's lamps are the bits that its three masks share. Unlike a list for each cluster,
 * that has no limit to overflow, and costs the same however far the lamps reach.
 */
import type { UintList } from '../core/growable.js';
import type { CameraState } from './camera-state.js';

/** light/lamps.glsl has these too. */
const COLUMNS = 64;
const ROWS = 32;
const SLICES = 64;
const BINS = COLUMNS + ROWS + SLICES;
const LAMPS_PER_TEXEL = 128;
/** Covers float32 in the shader, in bins. */
const SLACK = 0.01;

export class LightClusters {
  /** The texels of one mask. */
  maskTexels = 0;
  /** The slice of a depth is `factor` log2(1 + (depth - `start`) / `length`). */
  readonly slicing = { start: 0, length: 1, factor: 1 };
  readonly #span = new Float64Array(2);

  static texelsFor(lampCount: number): number {
    return BINS * Math.ceil(lampCount / LAMPS_PER_TEXEL);
  }

  /** Writes the masks of the lamps in `slots`, whose bounds are in `spheres`, at the start of `words`. */
  build(words: Int32Array, { items, length }: UintList, spheres: Float64Array, camera: CameraState): void {
    this.maskTexels = Math.ceil(length / LAMPS_PER_TEXEL);
    const stride = 4 * this.maskTexels;
    words.fill(0, 0, BINS * stride);
    this.#fitSlices(items, length, spheres, camera);
    const span = this.#span;
    for (let lamp = 0; lamp < length; lamp++) {
      const at = 4 * items[lamp];
      const radius = spheres[at + 3];
      const right = camera.along(0, spheres[at], spheres[at + 1], spheres[at + 2]);
      const down = -camera.along(1, spheres[at], spheres[at + 1], spheres[at + 2]);
      const depth = camera.depthOf(spheres[at], spheres[at + 1], spheres[at + 2]);
      project(span, right, depth, radius, camera.halfWidth, camera.orthographic);
      mark(words, stride, lamp, 0, COLUMNS, span[0] * COLUMNS, span[1] * COLUMNS);
      project(span, down, depth, radius, camera.halfHeight, camera.orthographic);
      mark(words, stride, lamp, COLUMNS, ROWS, span[0] * ROWS, span[1] * ROWS);
      mark(
        words,
        stride,
        lamp,
        COLUMNS + ROWS,
        SLICES,
        this.#sliceOf(depth - radius),
        this.#sliceOf(depth + radius),
      );
    }
    // Each lamp has flipped its bit where its run starts and ends. A running XOR fills the runs in.
    accumulate(words, stride, 0, COLUMNS);
    accumulate(words, stride, COLUMNS, ROWS);
    accumulate(words, stride, COLUMNS + ROWS, SLICES);
  }

  /** Slices span just the lamps, and thicken with distance as pixels do. */
  #fitSlices(slots: Uint32Array, count: number, spheres: Float64Array, camera: CameraState): void {
    let start = Infinity;
    let end = -Infinity;
    let radii = 0;
    for (let i = 0; i < count; i++) {
      const at = 4 * slots[i];
      const depth = camera.depthOf(spheres[at], spheres[at + 1], spheres[at + 2]);
      start = Math.min(start, depth - spheres[at + 3]);
      end = Math.max(end, depth + spheres[at + 3]);
      radii += spheres[at + 3];
    }
    const { slicing } = this;
    slicing.start = Math.max(start, camera.near);
    const depth = Math.max(end - slicing.start, 1e-6);
    slicing.length = camera.orthographic ? depth : slicing.start + (2 * radii) / count;
    slicing.factor = SLICES / Math.log2(1 + depth / slicing.length);
  }

  #sliceOf(depth: number): number {
    const { start, length, factor } = this.slicing;
    return factor * Math.log2(1 + Math.max(depth - start, 0) / length);
  }
}

/** Writes the fractions of the view, along one axis, between which a sphere is seen. */
function project(
  out: Float64Array,
  across: number,
  depth: number,
  radius: number,
  half: number,
  flat: boolean,
): void {
  let low = across - radius;
  let high = across + radius;
  if (!flat) {
    // The two tangents from the eye. One that points behind it leaves that side open.
    const tangent = Math.sqrt(across * across + depth * depth - radius * radius);
    const lowDepth = depth * tangent + across * radius;
    const highDepth = depth * tangent - across * radius;
    low = lowDepth > 0 ? (across * tangent - depth * radius) / lowDepth : -Infinity;
    high = highDepth > 0 ? (across * tangent + depth * radius) / highDepth : Infinity;
  }
  out[0] = 0.5 + (0.5 * low) / half;
  out[1] = 0.5 + (0.5 * high) / half;
}

function mark(
  words: Int32Array,
  stride: number,
  lamp: number,
  base: number,
  bins: number,
  from: number,
  to: number,
): void {
  const first = Math.min(Math.max(Math.floor(from - SLACK), 0), bins - 1);
  const end = Math.max(Math.floor(to + SLACK), first) + 1;
  words[(base + first) * stride + (lamp >> 5)] ^= 1 << (lamp & 31);
  if (end < bins) words[(base + end) * stride + (lamp >> 5)] ^= 1 << (lamp & 31);
}

function accumulate(words: Int32Array, stride: number, base: number, bins: number): void {
  for (let at = (base + 1) * stride; at < (base + bins) * stride; at++) words[at] ^= words[at - stride];
}

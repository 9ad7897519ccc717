/*
 * Light clustering with separable bit masks. The view is cut into columns, rows and depth slices, and each of
 * those bins has a mask with one bit for every lamp that reaches into it. A cluster's lamps are the AND of
 * its three masks. Unlike a light list for each cluster, that cannot overflow, and costs the same however far
 * the lamps reach.
 */
import type { UintList } from '../../core/growable.js';
import type { CameraState } from '../../render/visibility/camera-state.js';

/** lamps/lamps.glsl has these too. */
const COLUMNS = 64;
const ROWS = 32;
const SLICES = 64;
const BINS = COLUMNS + ROWS + SLICES;
const LAMPS_PER_TEXEL = 128;
/** Allows for the shader's float32 rounding, in bins. */
const SLACK = 0.01;

// The loop over the lamps passes its numbers in these arrays, since V8 would box float arguments.
/** A lamp's bounding sphere in view space: right, down, depth and radius. */
const sphere = /* @__PURE__ */ new Float64Array(4);
/** The first and last bin that the lamp covers. */
const span = /* @__PURE__ */ new Float64Array(2);

export class LightClusters {
  /** The texels of one mask. */
  maskTexels = 0;
  /** The slice of a depth is `factor` log2(1 + (depth - `start`) / `length`). */
  readonly slicing = { start: 0, length: 1, factor: 1 };

  static texelsFor(lampCount: number): number {
    return BINS * Math.ceil(lampCount / LAMPS_PER_TEXEL);
  }

  /** Writes the masks of the lamps in `slots`, whose bounds are in `spheres`, at the start of `words`. */
  build(words: Int32Array, { items, length }: UintList, spheres: Float64Array, camera: CameraState): void {
    this.maskTexels = Math.ceil(length / LAMPS_PER_TEXEL);
    const stride = 4 * this.maskTexels;
    words.fill(0, 0, BINS * stride);
    this.#fitSlices(items, length, spheres, camera);
    for (let lamp = 0; lamp < length; lamp++) {
      toViewSpace(spheres, 4 * items[lamp], camera);
      project(0, camera);
      mark(words, stride, lamp, 0, COLUMNS);
      project(1, camera);
      mark(words, stride, lamp, COLUMNS, ROWS);
      this.#findSlices();
      mark(words, stride, lamp, COLUMNS + ROWS, SLICES);
    }
    // Each lamp has flipped its bit at both ends of its run of bins. A prefix XOR fills the runs in.
    accumulate(words, stride, 0, COLUMNS);
    accumulate(words, stride, COLUMNS, ROWS);
    accumulate(words, stride, COLUMNS + ROWS, SLICES);
  }

  /** Fits the depth slices to the lamps' range. Slices thicken with distance, as pixels widen. */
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

  #findSlices(): void {
    const { start, length, factor } = this.slicing;
    for (let end = 0; end < 2; end++) {
      const depth = sphere[2] + (2 * end - 1) * sphere[3];
      span[end] = factor * Math.log2(1 + Math.max(depth - start, 0) / length);
    }
  }
}

function toViewSpace(spheres: Float64Array, at: number, { axes, position }: CameraState): void {
  const x = spheres[at] - position[0];
  const y = spheres[at + 1] - position[1];
  const z = spheres[at + 2] - position[2];
  sphere[0] = axes[0] * x + axes[1] * y + axes[2] * z;
  sphere[1] = -(axes[3] * x + axes[4] * y + axes[5] * z);
  sphere[2] = -(axes[6] * x + axes[7] * y + axes[8] * z);
  sphere[3] = spheres[at + 3];
}

/** Finds the columns (axis 0) or rows (axis 1) between which the sphere is seen. */
function project(axis: number, camera: CameraState): void {
  const across = sphere[axis];
  const depth = sphere[2];
  const radius = sphere[3];
  let low = across - radius;
  let high = across + radius;
  if (!camera.orthographic) {
    // The sphere's two tangent lines through the eye. If one points behind the eye, that side is unbounded.
    const tangent = Math.sqrt(across * across + depth * depth - radius * radius);
    const lowDepth = depth * tangent + across * radius;
    const highDepth = depth * tangent - across * radius;
    low = lowDepth > 0 ? (across * tangent - depth * radius) / lowDepth : -Infinity;
    high = highDepth > 0 ? (across * tangent + depth * radius) / highDepth : Infinity;
  }
  const half = axis === 0 ? camera.halfWidth : camera.halfHeight;
  const bins = axis === 0 ? COLUMNS : ROWS;
  span[0] = bins * (0.5 + (0.5 * low) / half);
  span[1] = bins * (0.5 + (0.5 * high) / half);
}

function mark(words: Int32Array, stride: number, lamp: number, base: number, bins: number): void {
  const first = Math.min(Math.max(Math.floor(span[0] - SLACK), 0), bins - 1);
  const end = Math.max(Math.floor(span[1] + SLACK), first) + 1;
  words[(base + first) * stride + (lamp >> 5)] ^= 1 << (lamp & 31);
  if (end < bins) words[(base + end) * stride + (lamp >> 5)] ^= 1 << (lamp & 31);
}

function accumulate(words: Int32Array, stride: number, base: number, bins: number): void {
  for (let at = (base + 1) * stride; at < (base + bins) * stride; at++) words[at] ^= words[at - stride];
}

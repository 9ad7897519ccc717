/**
 * What a frame cost.
 * @category Engine
 */
export interface FrameStats {
  /** Every draw, those of shadows, effects and tone mapping included. */
  readonly drawCalls: number;
  /** The triangles of the meshes drawn, not counting their shadows. */
  readonly triangles: number;
  /** The meshes that the frame's views selected. */
  readonly visible: number;
  /** Geometry, textures, instance and material data, and draw lists. Plain uniforms are not counted. */
  readonly uploadedBytes: number;
  /** The GPU memory that the engine holds, estimated from the sizes of its buffers and textures. */
  readonly gpuBytes: number;
  /** Milliseconds of main-thread time in each pass, by name, and in the steps `extract` and `plan` that come before them. */
  readonly passes: Readonly<Record<string, number>>;
  /**
   * Milliseconds of GPU time in each pass of a recent frame, or `null` where the browser has no timers. Timing slows some
   * GPUs, so it runs only while this is being read, and is empty for the first few frames.
   */
  readonly gpuPasses: Readonly<Record<string, number>> | null;
}

/** The figures of a frame while they are gathered. The device counts draws and uploads itself. */
export class FrameCounters {
  triangles = 0;
  visible = 0;
  occluded = 0;
  passes: Record<string, number> = {};
  #timedPass: string | null = null;
  #since = 0;

  reset(): void {
    this.triangles = this.visible = this.occluded = 0;
    this.passes = {};
  }

  /** Attributes the time from now on to a pass, or with `null` to none. */
  time(pass: string | null): void {
    const now = performance.now();
    const ended = this.#timedPass;
    if (ended) this.passes[ended] = (this.passes[ended] ?? 0) + now - this.#since;
    this.#timedPass = pass;
    this.#since = now;
  }
}

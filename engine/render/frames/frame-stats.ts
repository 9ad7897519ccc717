import type { MemoryKind } from '../../gpu/device.js';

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
  /** What the frame's views left out. */
  readonly culled: {
    /** Meshes that are outside the view, invisible, on other layers, or in a level of an `LOD` that was not chosen. */
    readonly unselected: number;
    /** Selected meshes that others were sure to hide. */
    readonly occluded: number;
    /** The triangles that automatic levels of detail saved. */
    readonly simplifiedTriangles: number;
  };
  /** Geometry, textures, instance and material data, and draw lists. Plain uniforms are not counted. */
  readonly uploadedBytes: number;
  /** The GPU memory that the engine holds, estimated from the sizes of its buffers and textures. */
  readonly gpuBytes: number;
  /** The same, by what it holds. */
  readonly memory: Readonly<Record<MemoryKind, number>>;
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
  culled = { unselected: 0, occluded: 0, simplifiedTriangles: 0 };
  /** The draw lists of the frame's views, which `explainBatches` reads. */
  lists: object[] = [];
  passes: Record<string, number> = {};
  #timedPass: string | null = null;
  #since = 0;

  reset(): void {
    this.triangles = this.visible = 0;
    this.culled = { unselected: 0, occluded: 0, simplifiedTriangles: 0 };
    this.lists = [];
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

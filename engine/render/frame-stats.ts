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
  /** The GPU memory that the engine holds, as far as sizes tell. */
  readonly gpuBytes: number;
  /** Milliseconds of main-thread time in each pass, by name. */
  readonly passes: Readonly<Record<string, number>>;
}

/** The figures of a frame while they are gathered. */
export class FrameCounters {
  drawCalls = 0;
  triangles = 0;
  visible = 0;
  uploadedBytes = 0;
  readonly passes: Record<string, number> = {};

  reset(): void {
    this.drawCalls = this.triangles = this.visible = this.uploadedBytes = 0;
    for (const name in this.passes) this.passes[name] = 0;
  }

  snapshot(gpuBytes: number): FrameStats {
    const { drawCalls, triangles, visible, uploadedBytes } = this;
    return { drawCalls, triangles, visible, uploadedBytes, gpuBytes, passes: { ...this.passes } };
  }
}

/** Charges time to one pass at a time, so that what runs nested inside a pass is not counted twice. */
export class PassTimer {
  readonly #open: string[] = [];
  #since = 0;

  enter(name: string, counters: FrameCounters): void {
    this.#charge(counters);
    this.#open.push(name);
  }

  leave(counters: FrameCounters): void {
    this.#charge(counters);
    this.#open.pop();
  }

  #charge({ passes }: FrameCounters): void {
    const now = performance.now();
    const name = this.#open.at(-1);
    if (name) passes[name] = (passes[name] ?? 0) + now - this.#since;
    this.#since = now;
  }
}

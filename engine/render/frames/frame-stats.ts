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
  /** Each time is in an array of its own, since V8 would allocate for every fraction that is stored in a map. */
  readonly #passes = new Map<string, Float64Array>();
  readonly #times: Float64Array[] = [];

  timeOf(pass: string): Float64Array {
    let time = this.#passes.get(pass);
    if (time) return time;
    this.#passes.set(pass, (time = new Float64Array(1)));
    this.#times.push(time);
    return time;
  }

  reset(): void {
    this.drawCalls = this.triangles = this.visible = this.uploadedBytes = 0;
    for (let i = 0; i < this.#times.length; i++) this.#times[i][0] = 0;
  }

  snapshot(gpuBytes: number): FrameStats {
    const { drawCalls, triangles, visible, uploadedBytes } = this;
    const passes = Object.fromEntries([...this.#passes].map(([name, [time]]) => [name, time]));
    return { drawCalls, triangles, visible, uploadedBytes, gpuBytes, passes };
  }
}

/** Charges time to one pass at a time, so that what runs nested inside a pass is not counted twice. */
export class PassTimer {
  readonly #open: (Float64Array | null)[] = [null];
  #depth = 0;
  readonly #since = new Float64Array(1);

  enter(name: string, counters: FrameCounters): void {
    this.#charge();
    this.#open[++this.#depth] = counters.timeOf(name);
  }

  leave(): void {
    this.#charge();
    this.#depth--;
  }

  #charge(): void {
    const now = performance.now();
    const time = this.#open[this.#depth];
    if (time) time[0] += now - this.#since[0];
    this.#since[0] = now;
  }
}

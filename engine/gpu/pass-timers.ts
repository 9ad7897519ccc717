import type { Device } from './device.js';

/** Of EXT_disjoint_timer_query_webgl2. */
const TIME_ELAPSED = 0x88bf;
const GPU_DISJOINT = 0x8fbb;
/** Timing stops after so many frames in which nobody has read it. */
const FRAMES_UNREAD = 240;
const MOST_PENDING_FRAMES = 4;

type FrameQueries = { readonly pass: string; readonly query: WebGLQuery }[];

/** Measures the GPU's time in each pass. Results arrive some frames late. */
export class PassTimers {
  readonly #device: Device;
  readonly #pending: FrameQueries[] = [];
  readonly #queries: FrameQueries = [];
  #runningPass: string | null = null;
  #framesLeft = 0;
  #latest: Record<string, number> = {};

  constructor(device: Device) {
    this.#device = device;
  }

  /** In milliseconds, by the name of the pass. */
  read(): Record<string, number> | null {
    if (!this.#device.capabilities.passTimers) return null;
    this.#framesLeft = FRAMES_UNREAD;
    return this.#latest;
  }

  /** Attributes the commands from now on to a pass, or with `null` to none. */
  time(pass: string | null): void {
    const { gl } = this.#device;
    if (pass === this.#runningPass) return;
    if (this.#runningPass) gl.endQuery(TIME_ELAPSED);
    this.#runningPass = null;
    if (!pass || this.#framesLeft === 0 || this.#pending.length >= MOST_PENDING_FRAMES || gl.isContextLost())
      return;
    const query = gl.createQuery();
    gl.beginQuery(TIME_ELAPSED, query);
    this.#queries.push({ pass, query });
    this.#runningPass = pass;
  }

  endFrame(): void {
    const { gl } = this.#device;
    const pending = this.#pending;
    this.#framesLeft = Math.max(this.#framesLeft - 1, 0);
    if (this.#queries.length > 0) pending.push(this.#queries.splice(0));
    while (pending.length > 0 && gl.getQueryParameter(pending[0].at(-1)!.query, gl.QUERY_RESULT_AVAILABLE)) {
      const times: Record<string, number> = {};
      for (const { pass, query } of pending.shift()!) {
        times[pass] = (times[pass] ?? 0) + gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6;
        gl.deleteQuery(query);
      }
      // The GPU's clock may have changed its pace meanwhile.
      if (!gl.getParameter(GPU_DISJOINT)) this.#latest = times;
    }
  }

  destroy(): void {
    this.time(null);
    this.#framesLeft = 0;
    for (const { query } of [...this.#pending.splice(0).flat(), ...this.#queries.splice(0)])
      this.#device.gl.deleteQuery(query);
  }
}

/*
 * Work for a worker. A job is the default export of a `.job.ts` file, and takes and gives plain data. Imported with `?worker-script`,
 * the file gives the text of a worker that runs it (see .config/worker-scripts.mjs), so no bundler needs to be told of it.
 */
import { yieldIfBusy } from './tasks.js';

/** An idle worker is ended after this many milliseconds, which frees the memory of its WebAssembly. */
const IDLE_MS = 1000;

/** What a worker sends back. It has no output if the job threw. */
interface Reply<Output> {
  readonly id: number;
  readonly output?: Output;
}

/** Set once a worker has failed to start, as under a content security policy without `worker-src blob:`. Each try is reported as a violation. */
let isRefused = false;

export class WorkerJob<Input, Output> {
  readonly #loadScript: () => Promise<{ default: string }>;
  readonly #waiting = new Map<number, (output: Output | undefined) => void>();
  #worker: Worker | null = null;
  #nextId = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(loadScript: () => Promise<{ default: string }>) {
    this.#loadScript = loadScript;
  }

  /**
   * Gives `undefined` if the page allows no worker, or the job throws. The caller then does the work itself, and so gets any error with
   * its class. Once `signal` aborts, it rejects with its reason, and ends the worker unless that has other jobs.
   */
  async run(input: Input, signal?: AbortSignal): Promise<Output | undefined> {
    if (isRefused || typeof Worker === 'undefined') return undefined;
    const id = this.#nextId++;
    const abandon = (): void => {
      this.#finish({ id });
      if (this.#waiting.size === 0) this.#stop();
    };
    let output: Output | undefined;
    try {
      const { default: script } = await this.#loadScript();
      await yieldIfBusy();
      signal?.throwIfAborted();
      if (isRefused) return undefined;
      clearTimeout(this.#idleTimer);
      (this.#worker ??= this.#start(script)).postMessage({ id, input });
      signal?.addEventListener('abort', abandon);
      output = await new Promise((resolve) => this.#waiting.set(id, resolve));
    } catch {
      // The caller does the work itself.
    }
    signal?.removeEventListener('abort', abandon);
    signal?.throwIfAborted();
    return output;
  }

  #start(script: string): Worker {
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      const worker = new Worker(url);
      worker.onmessage = ({ data }: MessageEvent<Reply<Output>>): void => this.#finish(data);
      worker.onerror = (event): void => {
        event.preventDefault();
        isRefused = true;
        this.#stop();
        for (const id of this.#waiting.keys()) this.#finish({ id });
      };
      return worker;
    } finally {
      URL.revokeObjectURL(url);
    }
  }

  #finish({ id, output }: Reply<Output>): void {
    this.#waiting.get(id)?.(output);
    this.#waiting.delete(id);
    clearTimeout(this.#idleTimer);
    if (this.#waiting.size === 0) this.#idleTimer = setTimeout(() => this.#stop(), IDLE_MS);
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

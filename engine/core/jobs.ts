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

export class WorkerJob<Input, Output> {
  readonly #loadScript: () => Promise<{ default: string }>;
  readonly #waiting = new Map<number, (output: Output | undefined) => void>();
  #worker: Worker | null = null;
  /** Set once a worker has failed to start, as under a content security policy without `worker-src blob:`. */
  #isRefused = typeof Worker === 'undefined';
  #nextId = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(loadScript: () => Promise<{ default: string }>) {
    this.#loadScript = loadScript;
  }

  /**
   * Gives `undefined` if the page allows no worker, or the job throws. The caller then does the work itself, and so gets any error with
   * its class.
   */
  async run(input: Input): Promise<Output | undefined> {
    if (this.#isRefused) return undefined;
    try {
      const { default: script } = await this.#loadScript();
      await yieldIfBusy();
      const id = this.#nextId++;
      clearTimeout(this.#idleTimer);
      (this.#worker ??= this.#start(script)).postMessage({ id, input });
      return await new Promise((resolve) => this.#waiting.set(id, resolve));
    } catch {
      return undefined;
    }
  }

  #start(script: string): Worker {
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      const worker = new Worker(url);
      worker.onmessage = ({ data }: MessageEvent<Reply<Output>>): void => this.#finish(data);
      worker.onerror = (event): void => {
        event.preventDefault();
        this.#isRefused = true;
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
    if (this.#waiting.size === 0) this.#idleTimer = setTimeout(() => this.#stop(), IDLE_MS);
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

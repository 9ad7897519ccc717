import { WorkerJob } from '../core/jobs.js';
import { yieldIfBusy } from '../core/tasks.js';
import { nextVersion } from '../core/version.js';
import type { Geometry } from './geometry.js';

/** Each job's input is copied to the worker, so only a few start in one frame. */
const MOST_AT_ONCE = 32;

/** Loads a job for the main thread. */
type JobLoader<Input, Output> = () => Promise<{ default: (input: Input) => Output | Promise<Output> }>;

/** Runs a job once on each geometry that is asked about. The results serve every engine, and outlive a lost context. */
export class GeometryAnalysis<Input, Output> {
  /** Rises with every result. */
  version = 0;
  readonly #worker: WorkerJob<Input, Output>;
  readonly #loadJob: JobLoader<Input, Output>;
  readonly #inputOf: (geometry: Geometry) => Input;
  readonly #accept: (geometry: Geometry, output: Output) => void;
  /** The version of each geometry that was last sent, and whether that gave a result. */
  readonly #attempts = new WeakMap<Geometry, { version: number; succeeded: Promise<boolean> }>();
  #running = 0;

  constructor(
    loadScript: () => Promise<{ default: string }>,
    loadJob: JobLoader<Input, Output>,
    inputOf: (geometry: Geometry) => NoInfer<Input>,
    accept: (geometry: Geometry, output: NoInfer<Output>) => void,
  ) {
    this.#worker = new WorkerJob(loadScript);
    this.#loadJob = loadJob;
    this.#inputOf = inputOf;
    this.#accept = accept;
  }

  /**
   * Starts the job in a worker, and never here. A geometry that has been edited since is not sent again, since it may change in every
   * frame. Returns false if too many jobs are running, and it must be asked again.
   */
  request(geometry: Geometry): boolean {
    if (this.#attempts.has(geometry)) return true;
    if (this.#running >= MOST_AT_ONCE) return false;
    void this.#start(geometry, (input) => this.#worker.run(input));
    return true;
  }

  /** Resolves once the geometries have been analysed as they are now, on the main thread if need be. */
  async complete(geometries: readonly Geometry[]): Promise<void> {
    const waiting = [...geometries];
    const work = async (): Promise<void> => {
      for (let geometry = waiting.pop(); geometry; geometry = waiting.pop()) {
        const attempt = this.#attempts.get(geometry);
        if (attempt?.version === geometry._version && (await attempt.succeeded)) continue;
        // The picture is right without it, as where a page forbids WebAssembly.
        await this.#start(geometry, (input) => this.#runAnywhere(input).catch(() => undefined));
      }
    };
    await Promise.all(Array.from({ length: MOST_AT_ONCE }, work));
  }

  async #runAnywhere(input: Input): Promise<Output> {
    const output = await this.#worker.run(input);
    if (output !== undefined) return output;
    const { default: job } = await this.#loadJob();
    await yieldIfBusy();
    return job(input);
  }

  #start(geometry: Geometry, run: (input: Input) => Promise<Output | undefined>): Promise<boolean> {
    const version = geometry._version;
    this.#running++;
    const succeeded = run(this.#inputOf(geometry)).then((output) => {
      this.#running--;
      if (output === undefined || geometry._version !== version) return false;
      this.#accept(geometry, output);
      this.version = nextVersion();
      return true;
    });
    this.#attempts.set(geometry, { version, succeeded });
    return succeeded;
  }
}

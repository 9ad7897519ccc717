import { invalid } from '../core/checks.js';
import { EngineError, LoadError } from '../core/errors.js';
import { grown } from '../core/growable.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { yieldIfBusy } from '../core/tasks.js';
import { limitError } from './limits.js';
import type { Decoders, LoadOptions } from './load-options.js';
import { isInline } from './urls.js';

/** A file that has arrived. */
export interface Download {
  bytes: Uint8Array<ArrayBuffer>;
  /** As it was asked for. */
  url: string;
  /** The base URL for the paths inside it, after any redirects. */
  base: string;
}

/** What all the files of one call to a loader share: the way to fetch, cancellation, progress and warnings. */
export class LoadSession {
  readonly warnings = new Set<string>();
  readonly decoders: Decoders;
  private readonly options: LoadOptions;
  private loaded = 0;
  private total = 0;

  constructor(loader: string, url: unknown, options: LoadOptions) {
    if (typeof options !== 'object' || options === null)
      throw invalid(loader, 'options', 'an object', options);
    const { signal, onProgress, fetch, decoders = {}, ...rest } = options;
    rejectUnknownOptions(loader, rest);
    const { basis, ...otherDecoders } = optionsOf(`${loader}, decoders`, decoders);
    rejectUnknownOptions(`${loader}, decoders`, otherDecoders);
    if (!(url instanceof URL) && (typeof url !== 'string' || url === '')) {
      const remedy = 'For a File, pass its name, and fetchFromFiles([file]) as the fetch option.';
      throw new EngineError(
        'INVALID_ARGUMENT',
        `${loader} needs a URL or a string that is not empty. ${remedy}`,
      );
    }
    for (const [name, value] of Object.entries({ onProgress, fetch, 'decoders.basis': basis })) {
      if (value !== undefined && typeof value !== 'function')
        throw invalid(loader, name, 'a function', value);
    }
    if (signal && !signal.throwIfAborted)
      throw invalid(loader, 'signal', "an AbortController's signal", signal);
    this.options = { signal, onProgress, fetch };
    this.decoders = { basis };
  }

  /** Whether files that `base` names by a relative path can be asked for. */
  canFetchBeside(base: string): boolean {
    return !isInline(base) || this.options.fetch !== undefined;
  }

  throwIfAborted(): void {
    this.options.signal?.throwIfAborted();
  }

  get signal(): AbortSignal | undefined {
    return this.options.signal;
  }

  /** Runs a step, and rejects with the signal's reason as soon as there is one. */
  async untilAborted<T>(step: () => Promise<T>): Promise<T> {
    const { signal } = this.options;
    this.throwIfAborted();
    let cancel = (): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        cancel = (): void => reject(signal!.reason);
        signal?.addEventListener('abort', cancel);
        step().then(resolve, reject);
      });
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Fetches a file of at most `limit` bytes. Throws a `LoadError`, or the signal's reason. */
  async download(url: string, limit: number): Promise<Download> {
    const { signal, fetch: request = fetch } = this.options;
    // Starting a request takes the browser a fraction of a millisecond, and a level may ask for hundreds at once.
    await yieldIfBusy();
    const response = await this.overNetwork(url, async () => request(url, { signal }));
    if (typeof response?.arrayBuffer !== 'function') {
      throw new EngineError('INVALID_ARGUMENT', `The fetch option gave no Response for ${url}. Return one.`);
    }

    const reader = response.body?.getReader();
    try {
      if (!response.ok) {
        const status = `${response.status} ${response.statusText}`.trim();
        const remedy = /\ufffd|%EF%BF%BD/.test(url)
          ? 'The file that names it is not UTF-8, so a letter was lost. Save that as UTF-8.'
          : "Check the file's path.";
        throw new LoadError('LOAD_FAILED', `The request failed with ${status}. ${remedy}`, {
          url,
        });
      }
      const stated = Math.max(parseInt(response.headers.get('Content-Length') ?? '') || 0, 0);
      const bytes = reader ? await this.readAll(reader, url, stated, limit) : new Uint8Array();
      const knowsPlace = response.redirected || !this.options.fetch;
      return { bytes, url, base: (knowsPlace && !isInline(url) && response.url) || url };
    } finally {
      // This frees the connection after an error. A failed stream rejects here, but that has already been reported.
      reader?.cancel().catch(() => {});
    }
  }

  private async readAll(
    reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>,
    url: string,
    stated: number,
    limit: number,
  ): Promise<Uint8Array<ArrayBuffer>> {
    if (stated > limit) throw limitError(limit, 'bytes', { url });
    let bytes = new Uint8Array(stated);
    let length = 0;
    this.total += stated;
    for (;;) {
      const { done, value } = await this.overNetwork(url, () => reader.read());
      if (done) return bytes.subarray(0, length);
      // A compressed response is longer than its stated length.
      this.total += Math.max(length + value.length, stated) - Math.max(length, stated);
      this.loaded += value.length;
      length += value.length;
      if (length > limit) throw limitError(limit, 'bytes', { url });
      bytes = grown(bytes, length);
      bytes.set(value, length - value.length);
      this.options.onProgress?.({ loaded: this.loaded, total: this.total, url });
    }
  }

  /** Runs one step of a request, and names the file if it fails. It need not heed the signal itself. */
  private async overNetwork<T>(url: string, step: () => Promise<T>): Promise<T> {
    try {
      return await this.untilAborted(step);
    } catch (cause) {
      this.throwIfAborted();
      const reason = cause instanceof Error ? cause.message : String(cause);
      const remedy = 'Check the URL, the connection and, for another origin, its CORS headers.';
      throw new LoadError('LOAD_FAILED', `The request failed (${reason}). ${remedy}`, { url }, { cause });
    }
  }
}

/** Refuses a web page that a server sent in place of a file. */
export function refuseWebPage({ bytes, url }: { bytes: Uint8Array; url: string }, expected: string): void {
  if (!/^\s*</.test(new TextDecoder().decode(bytes.slice(0, 256)))) return;
  const remedy = 'Check the URL: servers often answer a wrong one with a page.';
  throw new LoadError('LOAD_MALFORMED', `This is an HTML or XML page, not ${expected}. ${remedy}`, { url });
}

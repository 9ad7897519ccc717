import { invalid } from '../core/checks.js';
import { EngineError, LoadError } from '../core/errors.js';
import { rejectUnknownOptions } from '../core/options.js';
import { limitError } from './limits.js';
import type { LoadOptions } from './load-options.js';
import { isInline } from './urls.js';

/** A file that has arrived. */
export interface Download {
  bytes: Uint8Array<ArrayBuffer>;
  /** As it was asked for. */
  url: string;
  /** What the paths inside it start from: where redirects ended. */
  base: string;
}

/** What all the files of one call to a loader share: the way to fetch, cancellation, progress and warnings. */
export class LoadSession {
  readonly warnings = new Set<string>();
  private readonly options: LoadOptions;
  private loaded = 0;
  private total = 0;

  constructor(loader: string, url: unknown, { signal, onProgress, fetch, ...rest }: LoadOptions) {
    rejectUnknownOptions(loader, rest);
    if (!(url instanceof URL) && (typeof url !== 'string' || url === '')) {
      const remedy = 'For a File, pass its name, and fetchFromFiles([file]) as the fetch option.';
      throw new EngineError(
        'INVALID_ARGUMENT',
        `${loader} needs a URL or a string that is not empty. ${remedy}`,
      );
    }
    for (const [name, value] of Object.entries({ onProgress, fetch })) {
      if (value !== undefined && typeof value !== 'function')
        throw invalid(loader, name, 'a function', value);
    }
    if (signal && !('throwIfAborted' in signal))
      throw invalid(loader, 'signal', "an AbortController's signal", signal);
    this.options = { signal, onProgress, fetch };
  }

  /** Whether files that `base` names by a relative path can be asked for. */
  canFetchBeside(base: string): boolean {
    return !isInline(base) || this.options.fetch !== undefined;
  }

  throwIfAborted(): void {
    this.options.signal?.throwIfAborted();
  }

  /** Fetches a file of at most `limit` bytes. Throws a `LoadError`, or the signal's reason. */
  async download(url: string, limit: number): Promise<Download> {
    const { signal, fetch: request = fetch } = this.options;
    this.throwIfAborted();
    const response = await this.overNetwork(url, async () => request(url, { signal }));
    if (typeof response?.arrayBuffer !== 'function') {
      throw new EngineError('INVALID_ARGUMENT', `The fetch option gave no Response for ${url}. Return one.`);
    }

    const reader = response.body?.getReader();
    try {
      if (!response.ok) {
        const status = `${response.status} ${response.statusText}`.trim();
        throw new LoadError('LOAD_FAILED', `The request failed with ${status}. Check the file's path.`, {
          url,
        });
      }
      const stated = Number(response.headers.get('Content-Length')) || 0;
      const bytes = reader ? await this.readAll(reader, url, stated, limit) : new Uint8Array();
      const knowsPlace = response.redirected || !this.options.fetch;
      return { bytes, url, base: (knowsPlace && !isInline(url) && response.url) || url };
    } finally {
      // This frees the connection after a refusal. A stream that has failed rejects, which is known by now.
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
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let length = 0;
    this.total += stated;
    for (;;) {
      const { done, value } = await this.overNetwork(url, () => reader.read());
      if (done) return concatenate(chunks, length);
      // A compressed response is longer than its stated length.
      this.total += Math.max(length + value.length, stated) - Math.max(length, stated);
      this.loaded += value.length;
      length += value.length;
      if (length > limit) throw limitError(limit, 'bytes', { url });
      chunks.push(value);
      this.options.onProgress?.({ loaded: this.loaded, total: this.total, url });
    }
  }

  /** Runs one step of a request, and names the file if it fails. */
  private async overNetwork<T>(url: string, step: () => Promise<T>): Promise<T> {
    let result: T;
    try {
      result = await step();
    } catch (cause) {
      this.throwIfAborted();
      const reason = cause instanceof Error ? cause.message : String(cause);
      const remedy = 'Check the URL, the connection and, for another origin, its CORS headers.';
      throw new LoadError('LOAD_FAILED', `The request failed (${reason}). ${remedy}`, { url }, { cause });
    }
    this.throwIfAborted();
    return result;
  }
}

function concatenate(chunks: Uint8Array<ArrayBuffer>[], length: number): Uint8Array<ArrayBuffer> {
  if (chunks.length === 1) return chunks[0];
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Refuses a web page that a server sent in place of a file. */
export function refuseWebPage({ bytes, url }: Download, expected: string): void {
  if (!/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)))) return;
  const remedy = 'Check the URL: servers often answer a wrong one with a page.';
  throw new LoadError('LOAD_MALFORMED', `This is an HTML or XML page, not ${expected}. ${remedy}`, { url });
}

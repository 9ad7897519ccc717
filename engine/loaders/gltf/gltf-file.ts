import { EngineError, LoadError } from '../../core/errors.js';
import { limitError, LIMITS } from '../limits.js';
import type { Download, LoadSession } from '../load-session.js';
import type { Place } from '../references.js';
import { fileName } from '../urls.js';
import { unpack, type Bytes } from './container.js';
import { DOCUMENT, HEADER, SUPPORTED_EXTENSIONS, type DocumentJSON, type HeaderJSON } from './schema.js';
import { misfit, type Shape } from './shape.js';

const BUDGETS = { unpackedBytes: 'bytes once unpacked', nodes: 'nodes, meshes and instances' };

/** A glTF file whose JSON has the right shape, with all its indices in range, and what its readers share. */
export class GLTFFile {
  readonly session: LoadSession;
  readonly url: string;
  /** Where the paths in it start from. */
  readonly place: Place;
  readonly json: DocumentJSON;
  readonly binary: Bytes | undefined;
  private readonly made = new Map<string, unknown>();
  private readonly spent = { unpackedBytes: 0, nodes: 0 };

  constructor(session: LoadSession, download: Download) {
    this.session = session;
    this.url = download.url;
    this.place = { url: download.base, path: fileName(download.url) };
    const { json, binary } = unpack(download);
    this.checkShape(json, HEADER);
    this.checkHeader(json as HeaderJSON);
    this.checkShape(json, DOCUMENT);
    this.json = json as DocumentJSON;
    this.binary = binary;
  }

  fault(cause: string, remedy = 'Export the model again.', options?: ErrorOptions): LoadError {
    return new LoadError('LOAD_MALFORMED', `${cause}. ${remedy}`, { url: this.url }, options);
  }

  warn(message: string): void {
    this.session.warnings.add(`${this.place.path || 'The model'}: ${message}`);
  }

  /** Memoises `make` by key. */
  once<T>(key: string, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as T;
  }

  /**
   * Charges a budget, and throws if it is exceeded. Call it before allocating, since a small file can ask for
   * any amount, or for one large thing many times.
   */
  spend(budget: keyof typeof BUDGETS, amount: number): void {
    this.spent[budget] += amount;
    if (this.spent[budget] > LIMITS[budget]) throw limitError(LIMITS[budget], BUDGETS[budget], this);
  }

  /** Constructs an engine object. If the constructor rejects the file's values, that becomes a `LoadError` at `where`. */
  build<T>(where: string, make: () => T): T {
    try {
      return make();
    } catch (cause) {
      if (!(cause instanceof EngineError) || cause instanceof LoadError) throw cause;
      throw this.fault(`${where} is not valid (${cause.message.replace(/\.$/, '')})`, undefined, { cause });
    }
  }

  private checkShape(json: unknown, shape: Shape): void {
    const fault = misfit(json, shape);
    if (fault) throw this.fault(`In the glTF JSON, ${fault.slice(1)}`);
  }

  private checkHeader({ asset, extensionsRequired = [], extensionsUsed = [] }: HeaderJSON): void {
    const { version, minVersion = '2.0' } = asset;
    if (parseInt(version) !== 2 || parseFloat(minVersion) > 2) {
      throw this.fault(`It needs glTF ${asset.minVersion ?? version}`, 'Export it as glTF 2.0.');
    }
    const isUnknown = (name: string): boolean => !SUPPORTED_EXTENSIONS.includes(name);
    const missing = extensionsRequired.filter(isUnknown).join(' and ');
    if (missing) throw this.fault(`It requires ${missing}, which the engine lacks`, 'Export it without.');
    for (const name of extensionsUsed.filter(isUnknown)) {
      this.warn(`The optional extension ${name} is not supported, and is left out.`);
    }
  }
}

import { isFields, VERSION } from './format.js';

/** Why something is not being saved. */
export type Trouble = 'blocked' | 'full' | 'damaged' | 'newer';

/** A function, since even reading `window.localStorage` may throw. */
export type OpenStorage = () => Pick<Storage, 'getItem' | 'setItem'>;

/**
 * Returns an improved copy of the value that it is given, or that same value. It keeps the fields that it
 * does not know.
 */
type Change<T> = (value: T | null) => T;

/**
 * One key of the storage. It is read afresh for every change, because another tab may have written it. Changes that
 * cannot be saved hold until the page closes, and are tried again with the next one.
 */
export class Slot<T extends object> {
  trouble: Trouble | null = null;
  readonly #open: OpenStorage;
  readonly #key: string;
  readonly #isValid: (value: unknown) => value is T;
  /** By name, so that moving a slider a hundred times leaves one. */
  readonly #unsaved = new Map<string, Change<T>>();

  constructor(open: OpenStorage, key: string, isValid: (value: unknown) => value is T) {
    this.#open = open;
    this.#key = key;
    this.#isValid = isValid;
  }

  read(): T | null {
    return this.#withChanges(this.#load());
  }

  /** A change takes the place of an unsaved one of the same name. */
  change(name: string, change: Change<T>): void {
    this.#unsaved.set(name, change);
    const value = this.read();
    // What could not be read may be of use to a later release, or to someone who mends it.
    if (this.trouble && this.trouble !== 'full') return;
    try {
      this.#open().setItem(this.#key, JSON.stringify({ version: VERSION, ...value }));
      this.#unsaved.clear();
      this.trouble = null;
    } catch {
      this.trouble = 'full';
    }
  }

  #withChanges(value: T | null): T | null {
    for (const change of this.#unsaved.values()) value = change(value);
    return value;
  }

  #load(): T | null {
    let text: string | null;
    try {
      text = this.#open().getItem(this.#key);
    } catch {
      return this.#refuse('blocked');
    }
    if (this.trouble !== 'full') this.trouble = null;
    if (text === null) return null;
    const value = parse(text);
    if (!isFields(value)) return this.#refuse('damaged');
    if (typeof value.version === 'number' && value.version > VERSION) return this.#refuse('newer');
    return value.version === VERSION && this.#isValid(value) ? value : this.#refuse('damaged');
  }

  #refuse(trouble: Trouble): null {
    this.trouble = trouble;
    return null;
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

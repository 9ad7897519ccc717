/** A shorter list is simply made again. */
const LEAST_TO_SHARE = 256;

/**
 * A node's children at one time. `while (node.children.length) node.remove(node.children[0])` would copy a long list once for each
 * child, so a list that has only lost its ends is a window on the old one.
 */
export class ChildList<T> {
  #all: readonly T[];
  #start = 0;
  #end: number;
  #snapshot: readonly T[] | null;

  constructor(children: T[]) {
    this.#snapshot = this.#all = Object.freeze(children);
    this.#end = children.length;
  }

  get snapshot(): readonly T[] {
    return (this.#snapshot ??= lazySlice(this.#all, this.#start, this.#end));
  }

  /** Gives `null` if the list must be made again. */
  without(child: T): this | null {
    if (this.#end - this.#start < LEAST_TO_SHARE) return null;
    if (this.#all[this.#start] === child) this.#start++;
    else if (this.#all[this.#end - 1] === child) this.#end--;
    else return null;
    this.#snapshot = null;
    // The old list must not keep those that have left it alive.
    if (this.#all.length - (this.#end - this.#start) === 1) queueMicrotask(() => this.#trim());
    return this;
  }

  #trim(): void {
    this.#snapshot = this.#all = Object.freeze([...this.#all].slice(this.#start, this.#end));
    this.#start = 0;
    this.#end = this.#all.length;
  }
}

/** A frozen slice, which is copied only when more than its length or an item is asked for. */
function lazySlice<T>(all: readonly T[], start: number, end: number): readonly T[] {
  const copy: T[] = [];
  const filled = (): readonly T[] => {
    if (copy.length === 0) for (let i = start; i < end; i++) copy.push(all[i]);
    return Object.freeze(copy);
  };
  const afterFilling =
    (trap: keyof typeof Reflect & keyof ProxyHandler<T[]>): unknown =>
    (_: unknown, ...rest: unknown[]): unknown =>
      Reflect.apply(Reflect[trap], null, [filled(), ...rest]);
  const traps = [
    'has',
    'ownKeys',
    'getOwnPropertyDescriptor',
    'isExtensible',
    'preventExtensions',
    'set',
    'defineProperty',
    'deleteProperty',
  ] as const;
  return new Proxy(copy, {
    ...Object.fromEntries(traps.map((trap) => [trap, afterFilling(trap)])),
    get(_, key): unknown {
      if (key === 'length') return end - start;
      const index = typeof key === 'string' ? Number(key) : NaN;
      return index >= 0 && index < end - start ? all[start + index] : Reflect.get(copy, key);
    },
  });
}

import { grown, UintList } from '../../core/growable.js';

/** A list of ids that can tell whether it has one. Most are replaced before that is asked, so the index is made on demand. */
export class IdSet extends UintList {
  #bits: Uint32Array = new Uint32Array(0);
  /** So many of the items have their bit set. */
  #indexed = 0;

  clear(): void {
    this.length = this.#indexed = 0;
  }

  has(id: number): boolean {
    if (this.length === 0) return false;
    if (this.#indexed < this.length) this.#index();
    return id >> 5 < this.#bits.length && (this.#bits[id >> 5] & (1 << id)) !== 0;
  }

  addMissing({ items, length }: UintList): void {
    for (let i = 0; i < length; i++) if (!this.has(items[i])) this.push(items[i]);
  }

  #index(): void {
    if (this.#indexed === 0) this.#bits.fill(0);
    for (; this.#indexed < this.length; this.#indexed++) {
      const id = this.items[this.#indexed];
      if (id >> 5 >= this.#bits.length) this.#bits = grown(this.#bits, (id >> 5) + 1);
      this.#bits[id >> 5] |= 1 << id;
    }
  }
}

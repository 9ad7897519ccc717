import { grown, type UintList } from '../core/growable.js';

const BLOCK_BITS = 4;
const BLOCK_SIZE = 1 << BLOCK_BITS;

/**
 * Many unordered lists of ids, each id in at most one. A list is a chain of small blocks from one pool, so reading
 * it streams through memory, where a linked list would miss the cache on every id. Only a list's first block can
 * be partly full. Lists are numbered from 1; list 0, block 0 and slot 0 all mean "none".
 */
export class IdLists {
  /** By id: its place in `#ids`. */
  #slots: Uint32Array = new Uint32Array(0);
  #ids: Uint32Array = new Uint32Array(BLOCK_SIZE);
  #blockLists: Uint32Array = new Uint32Array(1);
  #nextBlocks: Uint32Array = new Uint32Array(1);
  #blockCount = 1;
  #freeBlock = 0;
  #firstBlocks: Uint32Array = new Uint32Array(1);
  #lengths: Uint32Array = new Uint32Array(1);

  reserveIds(capacity: number): void {
    this.#slots = grown(this.#slots, capacity);
  }

  reserveLists(capacity: number): void {
    this.#firstBlocks = grown(this.#firstBlocks, capacity);
    this.#lengths = grown(this.#lengths, capacity);
  }

  /** The list that holds `id`, or 0. */
  listOf(id: number): number {
    return this.#blockLists[this.#slots[id] >>> BLOCK_BITS];
  }

  lengthOf(list: number): number {
    return this.#lengths[list];
  }

  /** Any one id of a list that is not empty. */
  anyOf(list: number): number {
    return this.#ids[this.#lastSlot(list)];
  }

  add(list: number, id: number): void {
    if (this.#lengths[list]++ % BLOCK_SIZE === 0) this.#addBlock(list);
    const slot = this.#lastSlot(list);
    this.#ids[slot] = id;
    this.#slots[id] = slot;
  }

  /** Takes `id` out of the list that holds it. */
  delete(id: number): void {
    const list = this.listOf(id);
    const slot = this.#slots[id];
    const last = this.anyOf(list);
    this.#ids[slot] = last;
    this.#slots[last] = slot;
    this.#slots[id] = 0;
    if (--this.#lengths[list] % BLOCK_SIZE === 0) this.#dropBlock(list);
  }

  appendTo(list: number, out: UintList): void {
    const length = this.#lengths[list];
    if (length === 0) return;
    if (out.length + length > out.items.length) out.reserve(length);
    const ids = this.#ids;
    const items = out.items;
    let to = out.length;
    let size = ((length - 1) % BLOCK_SIZE) + 1;
    for (let block = this.#firstBlocks[list]; block !== 0; block = this.#nextBlocks[block]) {
      const start = block << BLOCK_BITS;
      for (let slot = start; slot < start + size; slot++) items[to++] = ids[slot];
      size = BLOCK_SIZE;
    }
    out.length = to;
  }

  #lastSlot(list: number): number {
    return (this.#firstBlocks[list] << BLOCK_BITS) + ((this.#lengths[list] - 1) & (BLOCK_SIZE - 1));
  }

  #addBlock(list: number): void {
    let block = this.#freeBlock;
    if (block !== 0) {
      this.#freeBlock = this.#nextBlocks[block];
    } else {
      block = this.#blockCount++;
      this.#ids = grown(this.#ids, this.#blockCount * BLOCK_SIZE);
      this.#blockLists = grown(this.#blockLists, this.#blockCount);
      this.#nextBlocks = grown(this.#nextBlocks, this.#blockCount);
    }
    this.#blockLists[block] = list;
    this.#nextBlocks[block] = this.#firstBlocks[list];
    this.#firstBlocks[list] = block;
  }

  #dropBlock(list: number): void {
    const block = this.#firstBlocks[list];
    this.#firstBlocks[list] = this.#nextBlocks[block];
    this.#nextBlocks[block] = this.#freeBlock;
    this.#freeBlock = block;
  }
}

import { grown, resized, type UintList } from '../core/growable.js';

const enum Block {
  Bits = 4,
  Size = 1 << Bits,
}

/**
 * Many unordered lists of ids, each id in at most one. A list is a chain of small blocks from one pool, so reading
 * it streams through memory, where a linked list would miss the cache on every id. Only a list's first block can
 * be partly full. Lists are numbered from 1; list 0 and block 0 mean "none".
 */
export class IdLists {
  /** By id: its index in `#ids`. */
  #slots: Int32Array = new Int32Array(0);
  /** By id: the list that holds it. */
  #lists: Int32Array = new Int32Array(0);
  #ids: Int32Array = new Int32Array(Block.Size);
  #nextBlocks: Int32Array = new Int32Array(1);
  #blockCount = 1;
  #freeBlock = 0;
  #firstBlocks: Int32Array = new Int32Array(1);
  #lengths: Int32Array = new Int32Array(1);

  reserveIds(capacity: number): void {
    this.#slots = resized(this.#slots, capacity);
    this.#lists = resized(this.#lists, capacity);
  }

  reserveLists(capacity: number): void {
    this.#firstBlocks = grown(this.#firstBlocks, capacity);
    this.#lengths = grown(this.#lengths, capacity);
  }

  /** The list that holds `id`, or 0. */
  listOf(id: number): number {
    return this.#lists[id] ?? 0;
  }

  lengthOf(list: number): number {
    return this.#lengths[list];
  }

  /** Any one id of a list that is not empty. */
  anyOf(list: number): number {
    return this.#ids[this.#lastSlot(list)];
  }

  add(list: number, id: number): void {
    if (this.#lengths[list]++ % Block.Size === 0) this.#addBlock(list);
    const slot = this.#lastSlot(list);
    this.#ids[slot] = id;
    this.#slots[id] = slot;
    this.#lists[id] = list;
  }

  /** Takes `id` out of the list that holds it. */
  delete(id: number): void {
    const list = this.listOf(id);
    const slot = this.#slots[id];
    const last = this.anyOf(list);
    this.#ids[slot] = last;
    this.#slots[last] = slot;
    this.#lists[id] = 0;
    if (--this.#lengths[list] % Block.Size === 0) this.#dropBlock(list);
  }

  appendTo(list: number, out: UintList): void {
    const length = this.#lengths[list];
    if (length === 0) return;
    out.reserve(length);
    const ids = this.#ids;
    const items = out.items;
    let to = out.length;
    let size = ((length - 1) % Block.Size) + 1;
    for (let block = this.#firstBlocks[list]; block !== 0; block = this.#nextBlocks[block]) {
      const start = block << Block.Bits;
      for (let slot = start; slot < start + size; slot++) items[to++] = ids[slot];
      size = Block.Size;
    }
    out.length = to;
  }

  #lastSlot(list: number): number {
    return (this.#firstBlocks[list] << Block.Bits) + ((this.#lengths[list] - 1) & (Block.Size - 1));
  }

  #addBlock(list: number): void {
    let block = this.#freeBlock;
    if (block !== 0) {
      this.#freeBlock = this.#nextBlocks[block];
    } else {
      block = this.#blockCount++;
      this.#ids = grown(this.#ids, this.#blockCount * Block.Size);
      this.#nextBlocks = grown(this.#nextBlocks, this.#blockCount);
    }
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

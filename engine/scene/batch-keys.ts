import { grown, resized } from '../core/growable.js';
import { nextVersion } from '../core/version.js';
import { KeyField } from './store.enums.js';

/**
 * Meshes with the same geometry, material, flags and layers share a batch key. A view decides how to draw each key
 * once, and for each mesh only looks its key up. Nodes that are not meshes have key 0.
 */
export class BatchKeys {
  bySlot: Uint32Array = new Uint32Array(0);
  fields: Int32Array = new Int32Array(KeyField.Size);
  /** Every key is below this. */
  count = 1;
  /** Rises whenever a mesh gets another key. */
  version = 0;
  #users: Uint32Array = new Uint32Array(1);
  /** A hash table with chains, since a `Map` would need a key to be allocated for every look-up. */
  #buckets: Uint32Array = new Uint32Array(16);
  #next: Uint32Array = new Uint32Array(1);
  readonly #free: number[] = [];

  resize(slots: number): void {
    this.bySlot = resized(this.bySlot, slots);
  }

  assign(slot: number, geometry: number, material: number, flags: number, layers: number): void {
    const key = this.#find(geometry, material, flags, layers) || this.#add(geometry, material, flags, layers);
    if (key === this.bySlot[slot]) return;
    this.version = nextVersion();
    this.#users[key]++;
    this.clear(slot);
    this.bySlot[slot] = key;
  }

  clear(slot: number): void {
    const key = this.bySlot[slot];
    this.bySlot[slot] = 0;
    if (key === 0 || --this.#users[key] > 0) return;
    const bucket = this.#bucketOf(key);
    let before = this.#buckets[bucket];
    if (before === key) {
      this.#buckets[bucket] = this.#next[key];
    } else {
      while (this.#next[before] !== key) before = this.#next[before];
      this.#next[before] = this.#next[key];
    }
    this.#free.push(key);
  }

  #find(geometry: number, material: number, flags: number, layers: number): number {
    const { fields } = this;
    let key = this.#buckets[this.#hash(geometry, material, flags, layers)];
    for (; key !== 0; key = this.#next[key]) {
      const at = KeyField.Size * key;
      const looksAlike =
        fields[at + KeyField.Geometry] === geometry && fields[at + KeyField.Material] === material;
      if (looksAlike && fields[at + KeyField.Flags] === flags && fields[at + KeyField.Layers] === layers)
        break;
    }
    return key;
  }

  #add(geometry: number, material: number, flags: number, layers: number): number {
    const key = this.#free.pop() ?? this.#append();
    const at = KeyField.Size * key;
    this.fields[at + KeyField.Geometry] = geometry;
    this.fields[at + KeyField.Material] = material;
    this.fields[at + KeyField.Flags] = flags;
    this.fields[at + KeyField.Layers] = layers;
    this.#link(key);
    return key;
  }

  #append(): number {
    const key = this.count++;
    this.fields = grown(this.fields, KeyField.Size * this.count);
    this.#users = grown(this.#users, this.count);
    this.#next = grown(this.#next, this.count);
    if (this.count > this.#buckets.length) {
      this.#buckets = new Uint32Array(4 * this.#buckets.length);
      for (let known = 1; known < key; known++) this.#link(known);
    }
    return key;
  }

  #link(key: number): void {
    const bucket = this.#bucketOf(key);
    this.#next[key] = this.#buckets[bucket];
    this.#buckets[bucket] = key;
  }

  #bucketOf(key: number): number {
    const { fields } = this;
    const at = KeyField.Size * key;
    return this.#hash(fields[at], fields[at + 1], fields[at + 2], fields[at + 3]);
  }

  #hash(geometry: number, material: number, flags: number, layers: number): number {
    const mixed =
      Math.imul(geometry, 0x2545f491) ^
      Math.imul(material, 0x3c6ef35f) ^
      Math.imul(flags + layers, 0x1b873593);
    return (mixed ^ (mixed >>> 15) ^ (layers >>> 16)) & (this.#buckets.length - 1);
  }
}

import { grown, resized } from '../core/growable.js';
import { Trait } from './store.enums.js';

/**
 * Meshes with the same geometry, material, flags and layers are of one kind. A view decides how to draw each kind
 * once, so all that it does for a mesh is look up one number. Kind 0 is that of whatever is no mesh.
 */
export class MeshKinds {
  bySlot: Uint32Array = new Uint32Array(0);
  traits: Int32Array = new Int32Array(Trait.Size);
  /** Every kind is below this. */
  count = 1;
  /** Rises whenever a mesh becomes of another kind. */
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
    const kind =
      this.#find(geometry, material, flags, layers) || this.#add(geometry, material, flags, layers);
    if (kind === this.bySlot[slot]) return;
    this.version++;
    this.#users[kind]++;
    this.clear(slot);
    this.bySlot[slot] = kind;
  }

  clear(slot: number): void {
    const kind = this.bySlot[slot];
    this.bySlot[slot] = 0;
    if (kind === 0 || --this.#users[kind] > 0) return;
    const bucket = this.#bucketOf(kind);
    let before = this.#buckets[bucket];
    if (before === kind) {
      this.#buckets[bucket] = this.#next[kind];
    } else {
      while (this.#next[before] !== kind) before = this.#next[before];
      this.#next[before] = this.#next[kind];
    }
    this.#free.push(kind);
  }

  #find(geometry: number, material: number, flags: number, layers: number): number {
    const { traits } = this;
    let kind = this.#buckets[this.#hash(geometry, material, flags, layers)];
    for (; kind !== 0; kind = this.#next[kind]) {
      const at = Trait.Size * kind;
      const looksAlike = traits[at + Trait.Geometry] === geometry && traits[at + Trait.Material] === material;
      if (looksAlike && traits[at + Trait.Flags] === flags && traits[at + Trait.Layers] === layers) break;
    }
    return kind;
  }

  #add(geometry: number, material: number, flags: number, layers: number): number {
    const kind = this.#free.pop() ?? this.#append();
    const at = Trait.Size * kind;
    this.traits[at + Trait.Geometry] = geometry;
    this.traits[at + Trait.Material] = material;
    this.traits[at + Trait.Flags] = flags;
    this.traits[at + Trait.Layers] = layers;
    this.#link(kind);
    return kind;
  }

  #append(): number {
    const kind = this.count++;
    this.traits = grown(this.traits, Trait.Size * this.count);
    this.#users = grown(this.#users, this.count);
    this.#next = grown(this.#next, this.count);
    if (this.count > this.#buckets.length) {
      this.#buckets = new Uint32Array(4 * this.#buckets.length);
      for (let known = 1; known < kind; known++) this.#link(known);
    }
    return kind;
  }

  #link(kind: number): void {
    const bucket = this.#bucketOf(kind);
    this.#next[kind] = this.#buckets[bucket];
    this.#buckets[bucket] = kind;
  }

  #bucketOf(kind: number): number {
    const { traits } = this;
    const at = Trait.Size * kind;
    return this.#hash(traits[at], traits[at + 1], traits[at + 2], traits[at + 3]);
  }

  #hash(geometry: number, material: number, flags: number, layers: number): number {
    const mixed =
      Math.imul(geometry, 0x2545f491) ^
      Math.imul(material, 0x3c6ef35f) ^
      Math.imul(flags + layers, 0x1b873593);
    return (mixed ^ (mixed >>> 15) ^ (layers >>> 16)) & (this.#buckets.length - 1);
  }
}

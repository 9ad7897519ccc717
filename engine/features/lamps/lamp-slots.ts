import type { Lamp } from './lamp.js';

/** How long a lamp takes to fade in or out when more compete for maps than there are layers, in seconds. */
const FADE_SECONDS = 0.4;
/** Hysteresis: a lamp must be this much more important to take another's maps, or two similar lamps would keep swapping. */
const HOLDER_BONUS = 1.3;
export const CUBE_FACES = 6;

/** What one view knows of one shadowed lamp. */
export class LampSlot {
  readonly lamp: Lamp;
  /** None; one for a spot's map or a packed cube; or one for each face of a cube. */
  layers: number[] = [];
  /** The share of its light that shines, from 0 to 1. Without maps it has none, since it would shine through walls. */
  strength = 0;
  /** Six faces, or else one map along the lamp's -Z. */
  isCube = false;
  /** The tangent of half a map's field of view. */
  halfSpan = 1;
  near = 0;
  importance = 0;
  /** The last update that it was seen in, and whether it was seen in the one before too. */
  seenAt = -1;
  wasInView = false;

  constructor(lamp: Lamp) {
    this.lamp = lamp;
  }

  /** Whether its six faces are small tiles of one layer. */
  get isPacked(): boolean {
    return this.isCube && this.layers.length === 1;
  }
}

/**
 * Shares an atlas's layers among lamps. Each gets one, as far as they go, and the cubes of the most important get six from
 * what is left. Lamps that get none fade out.
 */
export class LampSlots {
  readonly #slots = new WeakMap<Lamp, LampSlot>();
  /** The lamps seen in this update. */
  seen: LampSlot[] = [];
  /** By layer. A lamp that is out of view keeps its layers until they are needed. */
  #holders: (LampSlot | null)[] = [];
  #update = 0;

  slotOf(lamp: Lamp): LampSlot | undefined {
    const slot = this.#slots.get(lamp);
    return slot?.seenAt === this.#update ? slot : undefined;
  }

  begin(layers: number): void {
    this.#update++;
    this.seen = [];
    if (layers === this.#holders.length) return;
    for (const holder of this.#holders) if (holder) this.#resize(holder, 0);
    this.#holders = Array.from({ length: layers }, () => null);
    // Skipping an update makes every lamp count as newly seen, so that none fades in after the atlas is reallocated.
    this.#update++;
  }

  see(lamp: Lamp, isCube: boolean, importance: number): void {
    let slot = this.#slots.get(lamp);
    if (!slot) this.#slots.set(lamp, (slot = new LampSlot(lamp)));
    slot.isCube = isCube;
    slot.importance = importance * HOLDER_BONUS ** Math.min(slot.layers.length, 2);
    slot.wasInView = slot.seenAt === this.#update - 1;
    slot.seenAt = this.#update;
    this.seen.push(slot);
  }

  /** `seconds` is the time since the last update. */
  share(seconds: number): void {
    const fade = seconds / FADE_SECONDS;
    const ranked = this.seen.sort((a, b) => b.importance - a.importance);
    const chosen = ranked.slice(0, this.#holders.length);
    for (const slot of ranked.slice(chosen.length)) {
      slot.strength = slot.wasInView ? Math.max(slot.strength - fade, 0) : 0;
      this.#resize(slot, slot.strength > 0 ? Math.min(slot.layers.length, 1) : 0);
    }

    let spare = this.#holders.length - chosen.length;
    const counts = chosen.map(({ isCube }) => {
      if (!isCube || spare < CUBE_FACES - 1) return 1;
      spare -= CUBE_FACES - 1;
      return CUBE_FACES;
    });
    // Layers are given up before any are taken.
    chosen.forEach((slot, i) => this.#resize(slot, Math.min(counts[i], slot.layers.length)));
    chosen.forEach((slot, i) => {
      this.#resize(slot, counts[i]);
      // A lamp that has just come into view shines fully at once, since it was not seen dark.
      if (slot.layers.length === 0) slot.strength = 0;
      else slot.strength = slot.wasInView ? Math.min(slot.strength + fade, 1) : 1;
    });
  }

  /** Takes free layers first, and then those of lamps that are out of view. There are none while others still fade out. */
  #resize(slot: LampSlot, count: number): void {
    const holders = this.#holders;
    for (const layer of slot.layers.splice(count)) holders[layer] = null;
    while (slot.layers.length < count) {
      if (!holders.includes(null)) {
        const idle = holders.find((holder) => holder!.seenAt !== this.#update);
        if (!idle) return;
        this.#resize(idle, 0);
      }
      slot.layers.push(holders.indexOf(null));
      holders[slot.layers.at(-1)!] = slot;
    }
  }
}

import type { Lamp } from './lamp.js';

/** How long a shadow takes to fade in or out when lamps compete for maps, in seconds. */
const FADE_SECONDS = 0.4;
/** Hysteresis: a lamp must be this much more important to take another's maps, or two similar lamps would keep swapping. */
const HOLDER_BONUS = 1.3;
const NO_LAYER = -1;

/** What one view knows of one shadowed lamp. */
export class LampSlot {
  readonly lamp: Lamp;
  firstLayer = NO_LAYER;
  /** From 0 to 1, while the shadow fades. */
  strength = 0;
  /** Six faces in consecutive layers, or else one map along the lamp's -Z. */
  isCube = false;
  /** The tangent of half a map's field of view. */
  halfSpan = 1;
  near = 0;
  importance = 0;
  /** The last two updates that it was seen in. */
  seenAt = -1;
  seenBefore = -1;
  wanted = false;
  /** Whether it has ever been refused maps. Only then does its shadow fade in. */
  wentWithout = false;

  constructor(lamp: Lamp) {
    this.lamp = lamp;
  }

  get layerCount(): number {
    return this.isCube ? 6 : 1;
  }

  get hasLayers(): boolean {
    return this.firstLayer !== NO_LAYER;
  }
}

/** Shares an atlas's layers among lamps: the most important keep their shadows, and each change fades. */
export class LampSlots {
  readonly #slots = new WeakMap<Lamp, LampSlot>();
  /** The lamps seen in this update. */
  seen: LampSlot[] = [];
  /** By layer. */
  #holders: (LampSlot | null)[] = [];
  #update = 0;

  slotOf(lamp: Lamp): LampSlot | undefined {
    const slot = this.#slots.get(lamp);
    return slot?.seenAt === this.#update && slot.hasLayers ? slot : undefined;
  }

  begin(layers: number): void {
    this.#update++;
    this.seen = [];
    if (layers === this.#holders.length) return;
    for (const holder of this.#holders) if (holder) this.#release(holder);
    this.#holders = Array.from({ length: layers }, () => null);
    // Skipping an update makes every lamp count as newly seen, so that no shadow fades in after the atlas is reallocated.
    this.#update++;
  }

  see(lamp: Lamp, isCube: boolean, importance: number): void {
    let slot = this.#slots.get(lamp);
    if (!slot) this.#slots.set(lamp, (slot = new LampSlot(lamp)));
    if (slot.isCube !== isCube) this.#release(slot);
    slot.isCube = isCube;
    slot.importance = importance * (slot.wanted ? HOLDER_BONUS : 1);
    slot.seenBefore = slot.seenAt;
    slot.seenAt = this.#update;
    this.seen.push(slot);
  }

  /** `seconds` is the time since the last update. */
  share(seconds: number): void {
    const fade = seconds / FADE_SECONDS;
    let room = this.#holders.length;
    if (this.seen.reduce((sum, slot) => sum + slot.layerCount, 0) > room) {
      this.seen.sort((a, b) => b.importance - a.importance);
    }
    for (const slot of this.seen) {
      slot.wanted = slot.layerCount <= room;
      if (slot.wanted) room -= slot.layerCount;
      else slot.strength -= fade;
      slot.wentWithout ||= !slot.wanted;
      if (!slot.wanted && slot.strength <= 0) this.#release(slot);
    }
    for (const slot of this.seen) {
      if (slot.wanted && !slot.hasLayers && !this.#acquire(slot)) slot.wentWithout = true;
      if (!slot.wanted || !slot.hasLayers) continue;
      // A lamp that has just come into view gets its full shadow at once, since it was not seen without it.
      const wasSeen = slot.seenBefore === this.#update - 1 && slot.wentWithout;
      slot.strength = wasSeen ? Math.min(slot.strength + fade, 1) : 1;
    }
  }

  /**
   * Takes free layers if it can, then those of lamps out of view. Failing that, it moves single maps to make
   * room for a cube.
   */
  #acquire(slot: LampSlot): boolean {
    const isFree = (holder: LampSlot | null): boolean => holder === null;
    const isIdle = (holder: LampSlot | null): boolean => holder?.seenAt !== this.#update;
    const isMovable = (holder: LampSlot | null): boolean => isIdle(holder) || !holder!.isCube;
    let first = this.#findRun(slot, isFree) ?? this.#findRun(slot, isIdle);
    if (slot.isCube && this.#holders.filter(isIdle).length >= 6) first ??= this.#findRun(slot, isMovable);
    if (first === undefined) return false;

    const displaced = new Set(this.#holders.slice(first, first + slot.layerCount));
    const moved = [...displaced]
      .filter((holder) => !isIdle(holder))
      .map((holder) => ({ holder, strength: holder!.strength }));
    for (const holder of displaced) if (holder) this.#release(holder);
    this.#holders.fill(slot, first, first + slot.layerCount);
    slot.firstLayer = first;
    for (const { holder, strength } of moved) if (this.#acquire(holder!)) holder!.strength = strength;
    return true;
  }

  /** Cubes take whole groups of six from the start, and single maps fill in from the end. */
  #findRun({ isCube }: LampSlot, accepts: (holder: LampSlot | null) => boolean): number | undefined {
    const holders = this.#holders;
    if (!isCube) return holders.some(accepts) ? holders.findLastIndex(accepts) : undefined;
    for (let first = 0; first + 6 <= holders.length; first += 6) {
      if (holders.slice(first, first + 6).every(accepts)) return first;
    }
    return undefined;
  }

  #release(slot: LampSlot): void {
    if (slot.hasLayers) this.#holders.fill(null, slot.firstLayer, slot.firstLayer + slot.layerCount);
    slot.firstLayer = NO_LAYER;
    slot.strength = 0;
  }
}

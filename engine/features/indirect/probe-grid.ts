/*
 * Cascades of probes around a place. Each lies on a lattice that is fixed in the world, and is stored as a ring on each axis, so when
 * the place moves only the probes at its leading edge are new. indirect/layout.glsl has the same numbers.
 */
import { UintList } from '../../core/growable.js';
import { UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';

export const CASCADES = 5;
const COUNTS = [18, 10, 18];
const IN_CASCADE = 18 * 10 * 18;
export const PROBES = CASCADES * IN_CASCADE;
/** From each level's spacing to the next. Level 0 has a probe every 0.625 m. */
export const RATIO = 2.5;
const FIRST_SPACING = 0.625;
/** The lattice is shifted by these shares of a cell, so that no probe lies in a wall at a round number. */
const PHASES = [0.37, 0.41, 0.43];
/** In cells from a cascade's middle: how far it has its full weight. */
const FULL_WEIGHT = [6.5, 3, 6.5];
/** Cells are numbered modulo this, which every count divides, as does the 256 of a tag. */
const PERIOD = 11_520;
/** Probes lie up to so many cells beyond the scene's bounds. */
const MARGIN = 1.5;
const UNTRACED = -1;

export function spacingOf(level: number): number {
  return FIRST_SPACING * RATIO ** level;
}

const modulo = (value: number, period: number): number => ((value % period) + period) % period;

class Cascade {
  level = NaN;
  /** In cells of the lattice: where it is centred, its first cell, and the first and last that are near the scene. */
  readonly middle = [0, 0, 0];
  readonly first = [0, 0, 0];
  readonly range = [0, 0, 0, 0, 0, 0];
  /** Its probes that are near the scene, and those of them that have yet to be traced where they now are. */
  readonly active = new UintList();
  readonly stale = new UintList();

  get firstProbe(): number {
    return IN_CASCADE * modulo(this.level, CASCADES);
  }
}

export class ProbeGrid {
  /** From fine to coarse. */
  cascades: Cascade[] = [];
  readonly place = [NaN, NaN, NaN];
  readonly #all = Array.from({ length: CASCADES }, () => new Cascade());
  /** By probe: its cell and level now, and when it was last traced. */
  readonly #wantedTags = new Int32Array(PROBES);
  readonly #tags = new Int32Array(PROBES).fill(UNTRACED);

  get activeCount(): number {
    return this.cascades.reduce((sum, { active }) => sum + active.length, 0);
  }

  /** Whether its finest cascade serves a camera there too. */
  isNear(position: ArrayLike<number>): boolean {
    const reach = this.cascades.length > 0 ? 3 * spacingOf(this.cascades[0].level) : 0;
    return this.place.every((value, axis) => Math.abs(value - position[axis]) <= reach);
  }

  /** Centres it on a place, as far as that keeps it within the scene's `bounds`. There are no cascades beyond the first that holds those. */
  moveTo(place: ArrayLike<number>, finestLevel: number, bounds: readonly number[] | null): void {
    for (let axis = 0; axis < 3; axis++) this.place[axis] = place[axis];
    this.cascades = [];
    for (let level = finestLevel; bounds && level < finestLevel + CASCADES; level++) {
      const cascade = this.#all[modulo(level, CASCADES)];
      this.cascades.push(cascade);
      if (this.#aim(cascade, level, bounds)) break;
    }
  }

  /** Takes up to `count` probes that have yet to be traced, coarse ones first, and counts them as traced. */
  takeStale(to: UintList, count: number): void {
    for (const { stale } of [...this.cascades].reverse()) {
      while (to.length < count && stale.length > 0) {
        const probe = stale.items[--stale.length];
        this.#tags[probe] = this.#wantedTags[probe];
        to.push(probe);
      }
    }
  }

  /** Appends `count` probes, from the one at `cursor` in an endless round of all. Returns the next cursor. */
  takeRound(to: UintList, cursor: number, count: number): number {
    const total = this.activeCount;
    let skipped = total > 0 ? cursor % total : 0;
    let left = Math.min(count, total);
    for (let index = 0; left > 0; index++) {
      const { items, length } = this.cascades[index % this.cascades.length].active;
      for (let i = skipped; i < length && left > 0; i++, left--) to.push(items[i]);
      skipped = Math.max(skipped - length, 0);
    }
    return total > 0 ? (cursor + Math.min(count, total)) % total : 0;
  }

  forgetAll(): void {
    this.#tags.fill(UNTRACED);
    for (const cascade of this.#all) cascade.level = NaN;
    this.cascades = [];
  }

  /** Returns whether it holds all of `bounds`. */
  #aim(cascade: Cascade, level: number, bounds: readonly number[]): boolean {
    const { middle, first, range } = cascade;
    const before = `${cascade.level} ${first} ${range}`;
    let holdsAll = true;
    cascade.level = level;
    for (let axis = 0; axis < 3; axis++) {
      const toCells = (metres: number): number => metres / spacingOf(level) - PHASES[axis];
      const [low, high] = [toCells(bounds[axis]), toCells(bounds[3 + axis])];
      const slack = Math.max((high - low) / 2 + 1 - FULL_WEIGHT[axis], 0);
      holdsAll &&= slack === 0;
      middle[axis] = Math.min(
        Math.max(toCells(this.place[axis]), (low + high) / 2 - slack),
        (low + high) / 2 + slack,
      );
      first[axis] = Math.round(middle[axis] - (COUNTS[axis] - 1) / 2);
      range[axis] = Math.max(Math.ceil(low - MARGIN), first[axis]);
      range[3 + axis] = Math.min(Math.floor(high + MARGIN), first[axis] + COUNTS[axis] - 1);
    }
    if (before !== `${level} ${first} ${range}`) this.#list(cascade);
    return holdsAll;
  }

  #list({ range, level, active, stale, firstProbe }: Cascade): void {
    active.length = stale.length = 0;
    for (let z = range[2]; z <= range[5]; z++) {
      for (let y = range[1]; y <= range[4]; y++) {
        const row = firstProbe + COUNTS[0] * (modulo(y, COUNTS[1]) + COUNTS[1] * modulo(z, COUNTS[2]));
        const rowTag = ((y & 255) << 8) | ((z & 255) << 16) | (levelTagOf(level) << 24);
        for (
          let x = range[0], column = modulo(x, COUNTS[0]);
          x <= range[3];
          x++, column = (column + 1) % COUNTS[0]
        ) {
          const probe = row + column;
          this.#wantedTags[probe] = rowTag | (x & 255);
          active.push(probe);
          if (this.#tags[probe] !== this.#wantedTags[probe]) stale.push(probe);
        }
      }
    }
  }
}

/** It is never 0, which is the tag of a probe that was never written. */
function levelTagOf(level: number): number {
  return 64 | (level & 63);
}

/** A grid as indirect/layout.glsl reads it, for positions relative to an origin. */
export class ProbeBlock extends UniformBlock {
  constructor(device: Device) {
    super(device, 4 + 12 * CASCADES);
  }

  fill({ cascades }: ProbeGrid, origin: ArrayLike<number>): this {
    const { floats, ints } = this;
    ints[0] = cascades.length;
    cascades.forEach(({ level, middle, first, firstProbe }, index) => {
      const [space, middleAt, cells] = [0, 1, 2].map((array) => 4 * (1 + CASCADES * array + index));
      for (let axis = 0; axis < 3; axis++) {
        floats[space + axis] = origin[axis] / spacingOf(level) - PHASES[axis] - first[axis];
        floats[middleAt + axis] = middle[axis] - first[axis];
        ints[cells + axis] = modulo(first[axis], PERIOD);
      }
      floats[space + 3] = 1 / spacingOf(level);
      ints[cells + 3] = firstProbe | (levelTagOf(level) << 24);
    });
    this.upload();
    return this;
  }
}

/*
 * A sort by centres is wrong beside anything large. So each thing that is large on screen is compared with all that it
 * overlaps, and moved to a place in the order that suits them all. Small things never move. Where there is no such place,
 * or two things cross, they form a tangle, which depth peeling orders pixel by pixel.
 */
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { Hull } from './hull.js';

/** In pixels across. Two smaller things are left to the sort. */
const LEAST_LARGE = 8;
/** In pixels across. The crossing of anything smaller is left to the sort. */
const LEAST_CROSSING = 12;
/** Every pair of these is compared. Any further large things count as small. */
const MOST_LARGE = 128;
/** One thing's move may make room for another's. */
const MOST_ROUNDS = 8;

/** What the ordering needs to know of a thing that blends. */
export interface Traits {
  /** `'additive'` and `'multiply'` commute with their like. */
  readonly blend: string;
  /** How many of its surfaces a ray may meet, or 0 if it cannot be peeled. */
  readonly layers: number;
  /** Whether its own faces may be in the wrong order. */
  readonly isSelfTangled: boolean;
  /** Points and lines, such as a field of stars around everything, cover too little to be worth a tangle. */
  readonly isSparse?: boolean;
}

export interface OrderInput {
  readonly store: SceneStore;
  readonly camera: CameraState;
  /** The view's size in pixels. */
  readonly width: number;
  readonly height: number;
  /** A bound on the radii of all the things. */
  readonly largestRadius: number;
  /** It is asked only of large things, and of those that overlap one. */
  traitsOf(slot: number, isLarge: boolean): Traits;
}

/** A run of the order that must be drawn slab by slab. */
export interface Tangle {
  readonly start: number;
  readonly end: number;
  /** Those of its things whose surfaces bound the slabs. The others keep their order within each slab. */
  readonly peeled: ReadonlySet<number>;
  /** How many layers would separate all of it. */
  readonly layers: number;
  /** About how many times its things cover the view. */
  readonly coverage: number;
}

export interface RefinedOrder {
  readonly slots: Uint32Array;
  readonly tangle: Tangle | null;
  /** The large things that are in order with everything, their own faces included. */
  readonly settled: ReadonlySet<number>;
}

class Thing {
  readonly slot: number;
  readonly index: number;
  /** Its width on screen, in pixels. */
  readonly size: number;
  readonly hull: Hull;
  readonly traits: Traits;
  readonly isLarge: boolean;
  /** Its place in the order. A fraction lies between two indices of the sort. */
  place: number;
  /** For a large thing: the places that it must stay between, and what it overlaps. */
  lowestPlace = 0;
  highestPlace = 0;
  readonly earlier: Thing[] = [];
  readonly later: Thing[] = [];
  readonly crossing: Thing[] = [];

  constructor(input: OrderInput, slot: number, index: number, isLarge: boolean) {
    this.slot = slot;
    this.index = this.place = index;
    this.size = sizeOf(input, slot);
    this.hull = new Hull(input.store, slot, input.camera);
    this.traits = input.traitsOf(slot, isLarge);
    this.isLarge = isLarge;
  }
}

const NOTHING_SETTLED: ReadonlySet<number> = /* @__PURE__ */ new Set();

/** `sorted` runs far to near by centres. It is not changed. */
export function refineOrder(sorted: Uint32Array, input: OrderInput): RefinedOrder {
  const large = findLarge(sorted, input);
  if (large.length === 0) return { slots: sorted, tangle: null, settled: NOTHING_SETTLED };
  large.forEach((thing, rank) => {
    for (let other = rank + 1; other < large.length; other++) relate(thing, large[other], input);
  });
  relateToSmall(large, sorted, input);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (large.filter(moveIntoPlace).length === 0) break;
  }

  const { tangled, peeled } = findTangled(large);
  const settled = new Set(large.filter((thing) => !tangled.has(thing)).map(({ slot }) => slot));
  const slots = withMoves(sorted, large);
  if (tangled.size === 0) return { slots, tangle: null, settled };

  const tangledSlots = new Set([...tangled].map(({ slot }) => slot));
  const start = slots.findIndex((slot) => tangledSlots.has(slot));
  const end = slots.findLastIndex((slot) => tangledSlots.has(slot)) + 1;
  const layersAround = ({ hull }: Thing): number =>
    peeled.reduce((sum, other) => sum + (hull.overlapsOnScreen(other.hull) ? other.traits.layers : 0), 0);
  // The farthest layer needs no bound of its own, unless something that is not peeled may lie behind it.
  const layers = Math.max(...peeled.map(layersAround)) - (peeled.length === end - start ? 1 : 0);
  const shareOfView = ({ size }: Thing): number => Math.min(size ** 2 / (2 * input.width * input.height), 1);
  const coverage = [...tangled].reduce((sum, thing) => sum + shareOfView(thing), 0);
  return {
    slots,
    tangle: { start, end, peeled: new Set(peeled.map(({ slot }) => slot)), layers, coverage },
    settled,
  };
}

function depthOf({ store, camera }: OrderInput, slot: number): number {
  const { spheres } = store.octree;
  return camera.depthOf(spheres[4 * slot], spheres[4 * slot + 1], spheres[4 * slot + 2]);
}

/** The most pixels across that a sphere spans. */
function sizeOf(input: OrderInput, slot: number, radius = input.store.octree.spheres[4 * slot + 3]): number {
  const { orthographic, halfHeight } = input.camera;
  const nearest = orthographic ? 1 : Math.max(depthOf(input, slot) - radius, 1e-9);
  return (input.height * radius) / (halfHeight * nearest);
}

/** The largest first. */
function findLarge(sorted: Uint32Array, input: OrderInput): Thing[] {
  const found: { index: number; size: number }[] = [];
  // It starts at the near end, and stops where even the largest radius would be small.
  for (let index = sorted.length - 1; index >= 0; index--) {
    if (sizeOf(input, sorted[index], input.largestRadius) < LEAST_LARGE) break;
    const size = sizeOf(input, sorted[index]);
    if (size >= LEAST_LARGE) found.push({ index, size });
  }
  found.sort((a, b) => b.size - a.size);
  return found.slice(0, MOST_LARGE).map(({ index }) => new Thing(input, sorted[index], index, true));
}

/** Compares each large thing with the small ones that may reach into its range of depth, and keeps it among those. */
function relateToSmall(large: readonly Thing[], sorted: Uint32Array, input: OrderInput): void {
  const { flags, octree } = input.store;
  const things: (Thing | undefined)[] = Array.from({ length: sorted.length });
  for (const thing of large) things[thing.index] = thing;
  let smallReach = 0;
  sorted.forEach((slot, index) => {
    if (things[index] || flags[slot] & Flag.FacesCamera) return;
    smallReach = Math.max(smallReach, octree.spheres[4 * slot + 3]);
  });

  for (const thing of large) {
    const { depth, halfDepth } = thing.hull;
    const scan = (step: number): number => {
      let index = thing.index + step;
      for (; index >= 0 && index < sorted.length; index += step) {
        if (things[index]?.isLarge) continue;
        if (Math.abs(depthOf(input, sorted[index]) - depth) > halfDepth + smallReach) break;
        relate(thing, (things[index] ??= new Thing(input, sorted[index], index, false)), input);
      }
      return index;
    };
    thing.lowestPlace = scan(-1);
    thing.highestPlace = scan(1);
  }
}

/** `thing` is the larger. */
function relate(thing: Thing, other: Thing, { store, camera }: OrderInput): void {
  if (thing.traits.blend !== 'alpha' && thing.traits.blend === other.traits.blend) return;
  const relation = thing.hull.relationTo(other.hull, camera.orthographic);
  if (relation === 'apart') return;
  if (relation === 'tangled') {
    if (thing.traits.isSparse || other.traits.isSparse) return;
    // A small thing that a sheet's bounds reach crosses it. Within a volume's bounds, it may lie inside or behind.
    if (other.size >= LEAST_CROSSING || thing.traits.layers > 1) thing.crossing.push(other);
    return;
  }
  const isFirst =
    relation === 'coplanar' ? store.addedAt[thing.slot] < store.addedAt[other.slot] : relation === 'behind';
  const [first, second] = isFirst ? [thing, other] : [other, thing];
  first.later.push(second);
  second.earlier.push(first);
}

/** Moves a thing as little as will put it in order with all that it overlaps, if it can. Returns whether it moved. */
function moveIntoPlace(thing: Thing): boolean {
  const after = thing.earlier.reduce((most, { place }) => Math.max(most, place), thing.lowestPlace);
  const before = thing.later.reduce((least, { place }) => Math.min(least, place), thing.highestPlace);
  if (after >= before || (after < thing.place && thing.place < before)) return false;
  const step = Math.min(before - after, 1) / 2;
  thing.place = thing.place <= after ? after + step : before - step;
  return true;
}

/** Of each pair that is still out of order, it is enough to peel one. */
function findTangled(large: readonly Thing[]): { tangled: Set<Thing>; peeled: Thing[] } {
  const tangled = new Set(large.filter(({ size, traits }) => traits.isSelfTangled && size >= LEAST_CROSSING));
  const peeled = new Set(tangled);
  for (const thing of large) {
    const others = [
      ...thing.crossing,
      ...thing.earlier.filter(({ place }) => place >= thing.place),
      ...thing.later.filter(({ place }) => place <= thing.place),
    ];
    for (const other of others) {
      const choices = [thing, other].filter(({ isLarge, traits }) => isLarge && traits.layers > 0);
      if (choices.length === 0) continue;
      choices.sort((a, b) => a.traits.layers - b.traits.layers);
      if (!peeled.has(thing) && !peeled.has(other)) peeled.add(choices[0]);
      tangled.add(thing).add(other);
    }
  }
  return { tangled, peeled: [...peeled] };
}

/** Merges the things that have moved into those that have not. */
function withMoves(sorted: Uint32Array, large: readonly Thing[]): Uint32Array {
  const moved = large.filter(({ place, index }) => place !== index).sort((a, b) => b.place - a.place);
  if (moved.length === 0) return sorted;
  const vacated = new Set(moved.map(({ index }) => index));
  const slots = new Uint32Array(sorted.length);
  let count = 0;
  for (let index = 0; count < slots.length; index++) {
    while (moved.length > 0 && moved.at(-1)!.place < index) slots[count++] = moved.pop()!.slot;
    if (index < sorted.length && !vacated.has(index)) slots[count++] = sorted[index];
  }
  return slots;
}

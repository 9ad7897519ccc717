import type { ViewPlan } from '../../render/view/view-plan.js';

const GROUPING_CELLS = 96;
/** Fewer changes of key than this are not worth the search. */
const FEW_DRAWS = 8;
/** Nor are those of an order whose draws have this many things on average. */
const LONG_DRAW = 64;

/** Finds the cells of a grid over a view that a node's sphere may cover. */
export class ScreenCells {
  /** The first and last column and row, and the sphere's width in pixels. */
  left = 0;
  right = 0;
  top = 0;
  bottom = 0;
  pixels = 0;
  readonly #view: ViewPlan;
  readonly #side: number;
  readonly #center = new Float64Array(3);

  constructor(view: ViewPlan, side: number) {
    this.#view = view;
    this.#side = side;
  }

  cover(slot: number): this {
    const { store, camera, sceneArea } = this.#view;
    const sphere = store.octree.spheres.subarray(4 * slot, 4 * slot + 4);
    const [x, y, z] = camera.toOwnSpace(this.#center, sphere);
    const radius = sphere[3];
    const near = camera.orthographic ? 1 : Math.max(-z - radius, 1e-9);
    const far = camera.orthographic ? 1 : Math.max(-z + radius, 1e-9);
    this.left = this.#cellAt(Math.min((x - radius) / near, (x - radius) / far) / camera.halfWidth);
    this.right = this.#cellAt(Math.max((x + radius) / near, (x + radius) / far) / camera.halfWidth);
    this.top = this.#cellAt(Math.min((y - radius) / near, (y - radius) / far) / camera.halfHeight);
    this.bottom = this.#cellAt(Math.max((y + radius) / near, (y + radius) / far) / camera.halfHeight);
    this.pixels = (sceneArea.height * radius) / (near * camera.halfHeight);
    return this;
  }

  #cellAt(offset: number): number {
    return Math.min(Math.max(Math.floor(this.#side * (0.5 + 0.5 * offset)), 0), this.#side - 1);
  }
}

/**
 * Brings together the slots of one key, so that they share draws, and keeps the order of any two that may overlap on screen.
 * Each joins the earliest run of its key that comes after all that it covers.
 */
export function groupByKey(
  slots: Uint32Array,
  keyOf: (slot: number) => unknown,
  view: ViewPlan,
): Uint32Array {
  const keys = Array.from(slots, keyOf);
  const changes = keys.filter((key, index) => key !== keys[index - 1]).length;
  if (changes < FEW_DRAWS || changes * LONG_DRAW < slots.length) return slots;

  const cells = new ScreenCells(view, GROUPING_CELLS);
  /** By cell: the last run that has something in it. */
  const lastRuns = new Uint32Array(GROUPING_CELLS ** 2);
  const runs: { key: unknown; slots: number[] }[] = [];
  slots.forEach((slot, index) => {
    const { left, right, top, bottom } = cells.cover(slot);
    let run = 0;
    for (let row = GROUPING_CELLS * top; row <= GROUPING_CELLS * bottom; row += GROUPING_CELLS)
      for (let cell = row + left; cell <= row + right; cell++) run = Math.max(run, lastRuns[cell]);
    while (run < runs.length && runs[run].key !== keys[index]) run++;
    (runs[run] ??= { key: keys[index], slots: [] }).slots.push(slot);
    for (let row = GROUPING_CELLS * top; row <= GROUPING_CELLS * bottom; row += GROUPING_CELLS)
      lastRuns.fill(run, row + left, row + right + 1);
  });
  return Uint32Array.from(runs.flatMap((run) => run.slots));
}

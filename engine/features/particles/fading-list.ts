import { UintList } from '../../core/growable.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { FadingNode } from './fading-node.js';

/** Items of a {@link FadingList} that share a draw. */
export interface FadingRun {
  readonly firstItem: number;
  readonly itemCount: number;
  readonly quads: number;
}

/**
 * The table from which a view's emitters and trails are drawn: `view.part(FadingList)`. Each run has the texels of its nodes, and then its
 * items. An item is a texel: its first quad in the run, and three words for the vertex stage.
 */
export class FadingList {
  readonly table: MirroredTable;
  #end = 0;
  /** The items of the open run. */
  readonly #items = new UintList();
  #quads = 0;

  constructor(view: ViewPlan) {
    this.table = view.retained(MirroredTable, FadingList);
    view.graph.addPass({ name: 'particles', run: () => this.table.upload() });
  }

  /** Returns the first word of so many new texels. It may replace the table's arrays. */
  allocate(texels: number): number {
    this.table.reserve(this.#end + texels);
    this.table.touch(this.#end, (this.#end += texels));
    return 4 * (this.#end - texels);
  }

  /** Appends a node's look, as `lookAt` in particles/fading-look.glsl reads it. */
  addLook({ color, opacity, blend }: FadingNode, sizes: readonly number[]): void {
    const at = this.allocate(1 + 2 * Math.max(color.length, opacity.length, sizes.length));
    const { ints, floats } = this.table;
    ints[at] = color.length;
    ints[at + 1] = opacity.length;
    ints[at + 2] = sizes.length;
    ints[at + 3] = blend === 'additive' ? 0 : 1;
    for (let stop = 0; stop < color.length; stop++) floats.set(color[stop], at + 4 + 8 * stop);
    for (let stop = 0; stop < opacity.length; stop++) floats[at + 7 + 8 * stop] = opacity[stop];
    for (let stop = 0; stop < sizes.length; stop++) floats[at + 8 + 8 * stop] = sizes[stop];
  }

  /** `nodeWord` is the first word of its node's texels. */
  addItem(quads: number, nodeWord: number, whole: number, fraction: number): void {
    const items = this.#items;
    asFloat[0] = fraction;
    items.push(this.#quads);
    items.push(nodeWord / 4);
    items.push(whole);
    items.push(asInt[0]);
    this.#quads += quads;
  }

  endRun(): FadingRun {
    const itemCount = this.#items.length / 4;
    const at = this.allocate(itemCount);
    const run = { firstItem: at / 4, itemCount, quads: this.#quads };
    this.table.ints.set(this.#items.used, at);
    this.#items.length = this.#quads = 0;
    return run;
  }
}

const asFloat = /* @__PURE__ */ new Float32Array(1);
const asInt = /* @__PURE__ */ new Uint32Array(asFloat.buffer);

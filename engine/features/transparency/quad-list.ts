import { UintList } from '../../core/growable.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { ViewPlan } from '../../render/view/view-plan.js';

/** Items of a {@link QuadList} that share a draw. */
export interface QuadRun {
  readonly firstItem: number;
  readonly itemCount: number;
  readonly quads: number;
}

/**
 * The table from which a view draws nodes that are made of quads, such as emitters and text: `view.part(QuadList)`. Each run has the texels of its nodes, and then its
 * items. An item is a texel: its first quad in the run, and three words for the vertex stage.
 */
export class QuadList {
  readonly table: MirroredTable;
  #end = 0;
  /** The items of the open run. */
  readonly #items = new UintList();
  #quads = 0;

  constructor(view: ViewPlan) {
    this.table = view.retained(MirroredTable, QuadList);
    view.graph.addPass({ name: 'quads', run: () => this.table.upload() });
  }

  /** Returns the first word of so many new texels. It may replace the table's arrays. */
  allocate(texels: number): number {
    this.table.reserve(this.#end + texels);
    this.table.touch(this.#end, (this.#end += texels));
    return 4 * (this.#end - texels);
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

  endRun(): QuadRun {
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

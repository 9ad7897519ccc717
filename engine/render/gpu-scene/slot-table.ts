import { UintList } from '../../core/growable.js';
import { GpuTarget } from '../../gpu/target.js';
import type { GpuTexture } from '../../gpu/texture.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Block } from '../../scene/store.enums.js';
import type { Renderer } from '../view/renderer.js';
import { MirroredTable } from '../tables/mirrored-table.js';
import { TABLE_WIDTH, TableTexture } from './table.js';

/** Writes the texels of the slots from `start` up to `end`, from the word `at` of the arrays on. */
type PackSlots = (
  store: SceneStore,
  start: number,
  end: number,
  floats: Float32Array,
  ints: Int32Array,
  at: number,
) => void;

/** An unchanged stretch of so many blocks is cheaper to send again than to start another upload. */
const BRIDGED_BLOCKS = 2;
/** A run of so many blocks is worth an upload of its own. */
const LONG_RUN = 32;
/** With fewer short runs, a pass costs more than their uploads. A tiled GPU may go through every row in it. */
const RUNS_TO_SCATTER = 16;
const ROWS_WORTH_A_RUN = 4;
const STAGED_TEXELS = 4 * TABLE_WIDTH;

/**
 * A table with a fixed number of texels for each slot of a scene. It keeps no copy on the CPU: changed blocks
 * are packed from the scene's columns into a small array that stays in the processor's cache.
 */
export class SlotTable {
  readonly #renderer: Renderer;
  readonly #table: TableTexture;
  readonly #texelsPerSlot: number;
  readonly #pack: PackSlots;
  readonly #staged: MirroredTable;
  /** The first and last block of each. */
  readonly #shortRuns = new UintList();
  readonly #scattered = new UintList();
  #target: GpuTarget | null = null;
  /** This table's place in the scene's record of changes. */
  #seenVersion = 0;

  constructor(renderer: Renderer, texelsPerSlot: number, pack: PackSlots) {
    this.#renderer = renderer;
    this.#table = new TableTexture(renderer.device);
    this.#staged = new MirroredTable(renderer.device);
    this.#texelsPerSlot = texelsPerSlot;
    this.#pack = pack;
  }

  get texture(): GpuTexture | null {
    return this.#table.texture;
  }

  /** Call it outside a pass. */
  sync(store: SceneStore, blockVersions: Float64Array, version: number): void {
    if (version === this.#seenVersion) return;
    if (this.#table.reserve(store.nodes.length * this.#texelsPerSlot)) {
      this.#seenVersion = 0;
      this.#target?.destroy();
      this.#target = null;
    }
    this.#sortOutRuns(store, blockVersions);
    const { items: runs, length } = this.#shortRuns;
    if (length / 2 >= Math.max(RUNS_TO_SCATTER, this.texture!.height / ROWS_WORTH_A_RUN)) {
      this.#scatterShortRuns(store, blockVersions);
    } else {
      for (let i = 0; i < length; i += 2) this.#upload(store, runs[i], runs[i + 1]);
    }
    this.#seenVersion = version;
  }

  destroy(): void {
    this.#target?.destroy();
    this.#table.destroy();
    this.#staged.destroy();
  }

  /** Uploads each long run of changed blocks, and leaves the others in `#shortRuns`. */
  #sortOutRuns(store: SceneStore, blockVersions: Float64Array): void {
    const seen = this.#seenVersion;
    const blocks = ((store.nodes.length - 1) >> Block.Shift) + 1;
    this.#shortRuns.length = 0;
    for (let first = 0; first < blocks; first++) {
      if (blockVersions[first] <= seen) continue;
      let last = first;
      for (let block = first + 1; block < blocks && block <= last + 1 + BRIDGED_BLOCKS; block++) {
        if (blockVersions[block] > seen) last = block;
      }
      if (last - first >= LONG_RUN) {
        this.#upload(store, first, last);
      } else {
        this.#shortRuns.push(first);
        this.#shortRuns.push(last);
      }
      first = last;
    }
  }

  #upload(store: SceneStore, firstBlock: number, lastBlock: number): void {
    this.#staged.reserve(STAGED_TEXELS);
    const { floats, ints } = this.#staged;
    const stagedSlots = STAGED_TEXELS / this.#texelsPerSlot;
    const end = endOfBlock(store, lastBlock);
    for (let from = firstBlock << Block.Shift; from < end;) {
      // Ending on a multiple makes the later pieces whole rows, which go up in one call.
      const to = Math.min(from - (from % stagedSlots) + stagedSlots, end);
      this.#pack(store, from, to, floats, ints, 0);
      this.#table.write(from * this.#texelsPerSlot, to * this.#texelsPerSlot, ints, 0);
      from = to;
    }
  }

  #scatterShortRuns(store: SceneStore, blockVersions: Float64Array): void {
    const { items: runs, length } = this.#shortRuns;
    const blocks = this.#scattered;
    blocks.length = 0;
    for (let i = 0; i < length; i += 2) {
      for (let block = runs[i]; block <= runs[i + 1]; block++) {
        if (blockVersions[block] > this.#seenVersion) blocks.push(block);
      }
    }
    const blockTexels = this.#texelsPerSlot << Block.Shift;
    this.#staged.reserve(blocks.length * blockTexels);
    const { floats, ints } = this.#staged;
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks.items[i];
      this.#pack(store, block << Block.Shift, endOfBlock(store, block), floats, ints, 4 * blockTexels * i);
    }
    const { device, scatter } = this.#renderer;
    this.#target ??= new GpuTarget(device, { color: this.texture });
    scatter.run(this.#staged, blocks, blockTexels, this.#target);
  }
}

function endOfBlock({ nodes }: SceneStore, block: number): number {
  return Math.min((block + 1) << Block.Shift, nodes.length);
}

import scatterFragment from '../../../shaders/tables/scatter-fragment.glsl';
import scatterVertex from '../../../shaders/tables/scatter-vertex.glsl';
import { UintList } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import type { Encoder } from '../../gpu/encoder.js';
import { REPLACE } from '../../gpu/state-cache.js';
import type { GpuTexture } from '../../gpu/texture.js';
import { NO_VERTICES } from '../../gpu/vertex-array.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Block } from '../../scene/store.enums.js';
import { addChunks } from '../../shader/chunks.js';
import { programFromChunks, type ShaderProgram } from '../../shader/shader.js';
import { MirroredTable, TABLE_WIDTH, TableTexture } from './table.js';

addChunks({ 'tables/scatter-vertex.glsl': scatterVertex, 'tables/scatter-fragment.glsl': scatterFragment });

/** Writes the texels of the slots from `start` up to `end`, from the word `at` of the arrays on. */
type PackSlots = (
  store: SceneStore,
  start: number,
  end: number,
  floats: Float32Array,
  ints: Int32Array,
  at: number,
) => void;

/** Re-uploading a gap of this many unchanged blocks is cheaper than starting another upload. */
const BRIDGED_BLOCKS = 2;
/** A run of so many blocks is worth an upload of its own. */
const LONG_RUN = 32;
/**
 * With fewer short runs than this, uploading each is cheaper than a scatter draw, for which a tiled GPU may
 * load the whole table.
 */
const RUNS_TO_SCATTER = 16;
const ROWS_WORTH_A_RUN = 4;
const STAGED_TEXELS = 4 * TABLE_WIDTH;

/** The program that scatters blocks from a staging table into another table, in one draw. */
export function createScatterProgram(device: Device): ShaderProgram {
  return programFromChunks(device, 'tables/scatter-vertex.glsl', 'tables/scatter-fragment.glsl');
}

/**
 * A table with a fixed number of texels for each slot of a scene. It keeps no copy on the CPU: changed blocks
 * are packed from the scene's columns into a small array that stays in the processor's cache.
 */
export class SlotTable {
  readonly #encoder: Encoder;
  readonly #scatterProgram: ShaderProgram;
  readonly #table: TableTexture;
  readonly #texelsPerSlot: number;
  readonly #pack: PackSlots;
  readonly #staged: MirroredTable;
  /** The first and last block of each short run. */
  readonly #shortRuns = new UintList();
  /** The blocks that are staged, and wait for {@link scatter}. */
  readonly #stagedBlocks = new UintList();
  #seenVersion = 0;

  constructor(encoder: Encoder, scatterProgram: ShaderProgram, texelsPerSlot: number, pack: PackSlots) {
    this.#encoder = encoder;
    this.#scatterProgram = scatterProgram;
    this.#table = new TableTexture(encoder.device);
    this.#staged = new MirroredTable(encoder.device);
    this.#texelsPerSlot = texelsPerSlot;
    this.#pack = pack;
  }

  get resource(): GpuTexture | null {
    return this.#table.texture;
  }

  /** Whether {@link scatter} must run before the table is read. */
  get hasStagedBlocks(): boolean {
    return this.#stagedBlocks.length > 0;
  }

  /** Uploads the blocks that have changed, or stages them if they are many and far apart. */
  sync(store: SceneStore, blockVersions: Float64Array, version: number): void {
    if (version === this.#seenVersion) return;
    // Blocks may be left from a plan that did not run. They must not overwrite newer ones.
    this.scatter();
    if (this.#table.reserve(store.nodes.length * this.#texelsPerSlot)) this.#seenVersion = 0;
    this.#uploadLongRuns(store, blockVersions);
    const { items: runs, length } = this.#shortRuns;
    if (length / 2 >= Math.max(RUNS_TO_SCATTER, this.resource!.height / ROWS_WORTH_A_RUN)) {
      this.#stageShortRuns(store, blockVersions);
    } else {
      for (let i = 0; i < length; i += 2) this.#upload(store, runs[i], runs[i + 1]);
    }
    this.#seenVersion = version;
  }

  /** Draws the staged blocks into their places. */
  scatter(): void {
    const { length } = this.#stagedBlocks;
    if (length === 0) return;
    this.#stagedBlocks.length = 0;
    const table = this.resource!;
    const blockTexels = this.#texelsPerSlot << Block.Shift;
    this.#encoder.pass({ color: [table], bindings: { scStaged: this.#staged } }, (pass) => {
      pass.setPipeline(this.#scatterProgram.linked().pipeline(REPLACE, pass.formats, NO_VERTICES));
      pass.setDrawConstants(length * blockTexels, blockTexels, table.height, 0);
      pass.draw('triangles', null, 6 * length);
    });
  }

  destroy(): void {
    this.#table.destroy();
    this.#staged.destroy();
  }

  /** Uploads each long run of changed blocks, and leaves the others in `#shortRuns`. */
  #uploadLongRuns(store: SceneStore, blockVersions: Float64Array): void {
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
      // Ending on a multiple of `stagedSlots` makes the later pieces whole rows, which upload in one call.
      const to = Math.min(from - (from % stagedSlots) + stagedSlots, end);
      this.#pack(store, from, to, floats, ints, 0);
      this.#table.write(from * this.#texelsPerSlot, to * this.#texelsPerSlot, ints, 0);
      from = to;
    }
  }

  #stageShortRuns(store: SceneStore, blockVersions: Float64Array): void {
    const { items: runs, length } = this.#shortRuns;
    const blocks = this.#stagedBlocks;
    blocks.length = 0;
    for (let i = 0; i < length; i += 2) {
      for (let block = runs[i]; block <= runs[i + 1]; block++) {
        if (blockVersions[block] > this.#seenVersion) blocks.push(block);
      }
    }
    const blockTexels = this.#texelsPerSlot << Block.Shift;
    // The staging table holds the blocks, then the destination texel of each.
    const listStart = blocks.length * blockTexels;
    const end = listStart + Math.ceil(blocks.length / 4);
    this.#staged.reserve(end);
    const { floats, ints } = this.#staged;
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks.items[i];
      this.#pack(store, block << Block.Shift, endOfBlock(store, block), floats, ints, 4 * blockTexels * i);
      ints[4 * listStart + i] = block * blockTexels;
    }
    this.#staged.touch(0, end);
    this.#staged.upload();
  }
}

function endOfBlock({ nodes }: SceneStore, block: number): number {
  return Math.min((block + 1) << Block.Shift, nodes.length);
}

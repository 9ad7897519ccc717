import type { Device } from '../../gpu/device.js';
import type { GpuTexture } from '../../gpu/texture.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Block } from '../../scene/store.enums.js';
import { TABLE_WIDTH, TableTexture } from './table-texture.js';

/** Writes the texels of the slots from `start` up to `end`, from the first word of the arrays on. */
type PackSlots = (
  store: SceneStore,
  start: number,
  end: number,
  floats: Float32Array,
  ints: Int32Array,
) => void;

/** An unchanged stretch of so many blocks is cheaper to send again than to start another upload. */
const BRIDGED_BLOCKS = 2;
const STAGED_TEXELS = 4 * TABLE_WIDTH;

/**
 * A table with a fixed number of texels for each slot of a scene. It keeps no copy on the CPU: changed blocks
 * are packed from the scene's columns into a small array that stays in the processor's cache.
 */
export class SlotTable {
  readonly #table: TableTexture;
  readonly #texelsPerSlot: number;
  readonly #pack: PackSlots;
  #floats: Float32Array | null = null;
  #ints: Int32Array | null = null;
  /** This table's place in the scene's record of changes. */
  #seenVersion = 0;

  constructor(device: Device, texelsPerSlot: number, pack: PackSlots) {
    this.#table = new TableTexture(device);
    this.#texelsPerSlot = texelsPerSlot;
    this.#pack = pack;
  }

  get texture(): GpuTexture | null {
    return this.#table.texture;
  }

  sync(store: SceneStore, blockVersions: Float64Array, version: number): void {
    if (version === this.#seenVersion) return;
    const slots = store.nodes.length;
    const seen = this.#table.reserve(slots * this.#texelsPerSlot) ? 0 : this.#seenVersion;
    const blocks = ((slots - 1) >> Block.Shift) + 1;
    for (let first = 0; first < blocks; first++) {
      if (blockVersions[first] <= seen) continue;
      let last = first;
      for (let block = first + 1; block < blocks && block <= last + 1 + BRIDGED_BLOCKS; block++) {
        if (blockVersions[block] > seen) last = block;
      }
      this.#upload(store, first << Block.Shift, Math.min((last + 1) << Block.Shift, slots));
      first = last;
    }
    this.#seenVersion = version;
  }

  destroy(): void {
    this.#table.destroy();
  }

  #upload(store: SceneStore, start: number, end: number): void {
    const floats = (this.#floats ??= new Float32Array(4 * STAGED_TEXELS));
    const ints = (this.#ints ??= new Int32Array(floats.buffer));
    const stagedSlots = STAGED_TEXELS / this.#texelsPerSlot;
    for (let from = start; from < end;) {
      // Ending on a multiple makes the later pieces whole rows, which go up in one call.
      const to = Math.min(from - (from % stagedSlots) + stagedSlots, end);
      this.#pack(store, from, to, floats, ints);
      this.#table.write(from * this.#texelsPerSlot, to * this.#texelsPerSlot, ints, 0);
      from = to;
    }
  }
}

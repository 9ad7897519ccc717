import fragmentSource from '../../../shaders/tables/scatter-fragment.glsl';
import vertexSource from '../../../shaders/tables/scatter-vertex.glsl';
import type { UintList } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import { createPipeline, type Pipeline } from '../../gpu/pipeline.js';
import type { GpuTarget } from '../../gpu/target.js';
import { assemble } from '../../shader/chunks.js';
import { Revision, type Stages } from '../../shader/shader.js';
import type { MirroredTable } from './mirrored-table.js';

/** Puts blocks of texels in their places all over a table, with one upload and one draw in place of an upload each. */
export class BlockScatter {
  readonly #device: Device;
  readonly #revision: Revision;
  #pipeline: Pipeline | null = null;

  constructor(device: Device) {
    this.#device = device;
    this.#revision = new Revision(device, {
      uniforms: [],
      stages: (): Stages => ({
        vertex: assemble('tables/scatter-vertex.glsl', [], [], vertexSource),
        fragment: assemble('tables/scatter-fragment.glsl', [], [], fragmentSource),
      }),
    });
    // Now, so that the frame in which things first move links nothing.
    this.#revision.start('color');
  }

  /** `staged` starts with the texels of the table's `blocks`, each `blockTexels` long. Call it outside a pass. */
  run(staged: MirroredTable, blocks: UintList, blockTexels: number, table: GpuTarget): void {
    const listStart = blocks.length * blockTexels;
    const end = listStart + Math.ceil(blocks.length / 4);
    staged.reserve(end);
    for (let i = 0; i < blocks.length; i++) staged.ints[4 * listStart + i] = blocks.items[i] * blockTexels;
    staged.touch(0, end);
    staged.upload();

    const device = this.#device;
    const pipeline = (this.#pipeline ??= createPipeline(this.#revision.program('color')));
    device.beginPass(table);
    device.setPipeline(pipeline);
    for (const { unit } of pipeline.program.samplers) device.setTexture(unit, staged.texture!);
    pipeline.program.setBatch(listStart, blockTexels, table.height, 0);
    device.draw('triangles', null, 6 * blocks.length);
  }
}

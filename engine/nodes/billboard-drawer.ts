import fragmentSource from '../../shaders/nodes/billboard-fragment.glsl';
import vertexSource from '../../shaders/nodes/billboard-vertex.glsl';
import { createPipeline, type Pipeline } from '../gpu/pipeline.js';
import type { GpuTexture } from '../gpu/texture.js';
import { GpuCache } from '../render/cache/gpu-cache.js';
import { assemble } from '../render/programs/assemble.js';
import { Revision, type Recipe } from '../render/programs/shader.js';
import type { Renderer } from '../render/renderer.js';
import { MirroredTable } from '../render/tables/mirrored-table.js';
import type { ViewFrame } from '../render/view-frame.js';
import type { View } from '../render/view.js';
import { BillboardList, TEXELS_PER_BILLBOARD } from './billboard-list.js';

/** As in billboard-vertex.glsl. */
const VERTICES_PER_BILLBOARD = 6 * 8;

/** Draws the reflections of all of a view's billboard lights at once. */
export class BillboardDrawer {
  readonly #revision: Revision;
  readonly #tables: GpuCache<ViewFrame, MirroredTable>;
  readonly #lists = new WeakMap<View, BillboardList>();
  readonly #textures: Record<string, GpuTexture> = {};
  #pipeline: Pipeline | null = null;

  constructor({ collector, device }: Renderer) {
    this.#tables = new GpuCache(collector, () => new MirroredTable(device));
    this.#revision = new Revision(device, {
      uniforms: [],
      stages: (): ReturnType<Recipe['stages']> => ({
        vertex: assemble('nodes/billboard-vertex.glsl', [], [], vertexSource),
        fragment: assemble('nodes/billboard-fragment.glsl', [], [], fragmentSource),
      }),
    });
    this.#revision.start('color');
  }

  draw(frame: ViewFrame): void {
    const { device } = frame.renderer;
    let list = this.#lists.get(frame.state.view);
    if (!list) this.#lists.set(frame.state.view, (list = new BillboardList()));
    list.fill(frame.state);
    const { words, count } = list;
    if (count === 0) return;
    const table = this.#tables.use(frame);
    table.assign(words, TEXELS_PER_BILLBOARD * count);
    table.upload();

    const textures = this.#textures;
    textures.scBillboards = table.texture!;
    textures.scSurfaces = frame.surfaces!.texture;
    textures.scReflectance = frame.surfaces!.reflectance!;
    textures.scDepth = frame.surfaces!.depthTexture;
    this.#pipeline ??= createPipeline(this.#revision.program('color'), { blending: 'over' });
    device.setPipeline(this.#pipeline);
    device.setUniformBlock(frame.block);
    for (const { name, unit } of this.#pipeline.program.samplers) device.setTexture(unit, textures[name]);
    device.draw('triangles', null, VERTICES_PER_BILLBOARD * count);
  }
}

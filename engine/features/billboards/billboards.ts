import addSource from '../../../shaders/billboards/add.glsl';
import fragmentSource from '../../../shaders/billboards/fragment-stage.glsl';
import vertexSource from '../../../shaders/billboards/vertex-stage.glsl';
import { createPipeline, type Pipeline } from '../../gpu/pipeline.js';
import type { GpuTarget } from '../../gpu/target.js';
import type { GpuTexture } from '../../gpu/texture.js';
import { GpuCache } from '../../gpu/cache.js';
import type { PooledImage } from '../../graph/image-pool.js';
import { assemble } from '../../shader/chunks.js';
import { Revision, type Recipe } from '../../shader/shader.js';
import type { Renderer } from '../../render/view/renderer.js';
import { MirroredTable } from '../../render/tables/mirrored-table.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import { BillboardList, TEXELS_PER_BILLBOARD } from './billboard-list.js';

/** As in billboard-vertex.glsl. */
const VERTICES_PER_BILLBOARD = 6 * 8;

/** Draws the reflections of all of a view's billboard lights at once. */
export class BillboardDrawer {
  readonly #revision: Revision;
  readonly #tables: GpuCache<ViewFrame, MirroredTable>;
  readonly #lists = new WeakMap<View, BillboardList>();
  readonly #textures: Record<string, GpuTexture> = {};
  /** The uniforms and the destination of the draw that adds them to the scene. */
  readonly #adding = { layer: null as PooledImage | null, target: null as GpuTarget | null, over: true };
  #pipeline: Pipeline | null = null;

  constructor({ collector, device, fullscreen }: Renderer) {
    this.#tables = new GpuCache(collector, () => new MirroredTable(device));
    this.#revision = new Revision(device, {
      uniforms: [],
      stages: (): ReturnType<Recipe['stages']> => ({
        vertex: assemble('nodes/billboard-vertex.glsl', [], [], vertexSource),
        fragment: assemble('nodes/billboard-fragment.glsl', [], [], fragmentSource),
      }),
    });
    this.#revision.start('color');
    fullscreen.shaderOf(addSource).start();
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
    // Billboards overlap many times, and blending into one sample for each pixel is far cheaper than into four.
    const layer = frame.multisampled ? frame.borrow(device.hdrFormat) : null;
    if (layer) {
      device.beginPass(layer.target);
      device.clearColor(0, 0, 0, 0);
    }
    device.setPipeline(this.#pipeline);
    device.setUniformBlock(frame.block);
    for (const { name, unit } of this.#pipeline.program.samplers) device.setTexture(unit, textures[name]);
    device.draw('triangles', null, VERTICES_PER_BILLBOARD * count);
    if (!layer) return;
    this.#adding.layer = layer;
    this.#adding.target = frame.color!.target;
    frame.fullscreen(addSource, this.#adding, this.#adding);
  }
}

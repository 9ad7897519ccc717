import copySource from '../../../shaders/post/copy.glsl';
import type { Material } from '../../resources/material.js';
import { drawBatches } from '../batching/draw-batches.js';
import { DrawList } from '../draw/draw-list.js';
import { GpuCache } from '../../gpu/cache.js';
import type { PooledImage } from '../../graph/image-pool.js';
import type { Renderer } from '../view/renderer.js';
import { Selection } from '../visibility/selection.js';
import { SceneTables } from '../gpu-scene/scene-tables.js';
import type { ViewFrame } from '../view/view-plan.js';

/** Draws some of a view's meshes again, for an effect. */
export class MeshOverlay {
  readonly #renderer: Renderer;
  readonly #lists: GpuCache<ViewFrame, DrawList>;
  /** A material that is in no scene has tables of its own. */
  readonly #tables: GpuCache<Material, Pick<SceneTables, 'destroy'> & { tables: SceneTables }>;
  readonly #selection = new Selection();

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#lists = new GpuCache(renderer.collector, () => new DrawList(renderer));
    this.#tables = new GpuCache(renderer.collector, () => {
      const tables = new SceneTables(renderer);
      return { tables, destroy: (): void => tables.destroy() };
    });
  }

  /** Gives a new image of the view's size, with the meshes on `under` or else on nothing. */
  draw(frame: ViewFrame, layers: number, material: Material | null, under: PooledImage | null): PooledImage {
    const { device, meshShaders } = this.#renderer;
    const image = frame.borrow(under?.format ?? device.hdrFormat, 'with-depth');
    if (frame.rehearsal) {
      if (material) frame.rehearsal.add(meshShaders.shaderOf(material), material);
      return image;
    }
    const { state, drawList } = frame;
    const list = this.#lists.use(frame);
    list.override = material && this.#bind(material);
    this.#selection.selectFrom(state._selection, drawList.store, layers);
    list.build(state, drawList.tables, this.#selection);
    frame.nested.feed(list.groups);

    if (under) frame.fullscreen(copySource, null, image);
    device.beginPass(image.target);
    if (!under) device.clearColor(0, 0, 0, 0);
    device.clearDepth();
    drawBatches(frame, list, 0, list.batches.count, 'color');
    return image;
  }

  /** Scales `image` into `target`. */
  copy(frame: ViewFrame, image: PooledImage, target: PooledImage): void {
    const { color } = frame;
    frame.color = image;
    frame.fullscreen(copySource, null, target);
    frame.color = color;
  }

  #bind(material: Material): DrawList['override'] {
    const { tables } = this.#tables.use(material);
    const binding = tables.bindingOf(0, material);
    binding.refresh();
    tables.groups.keepOnly(tables.bindings);
    tables.materials.upload();
    return { binding, tables };
  }
}

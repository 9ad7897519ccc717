import depthSource from '../../../shaders/post/depth-image.glsl';
import normalSource from '../../../shaders/post/normal-image.glsl';
import type { Encoder } from '../../gpu/encoder.js';
import type { GpuTexture } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { Prepasses } from '../prepass/prepass.js';

/** `context.depth` and `context.normal`, which all of a view's effects share. Each is planned when first asked for. */
export class SceneImages {
  readonly #view: ViewPlan;
  #depth: ImageHandle | undefined;
  #normal: ImageHandle | undefined;

  constructor(view: ViewPlan) {
    this.#view = view;
  }

  get depth(): ImageHandle {
    if (this.#depth) return this.#depth;
    const view = this.#view;
    const metres = view.createImage(1, 'r32f');
    // Without float32 render targets, the float's bytes are drawn into an RGBA8 image and then reinterpreted.
    const asBytes = !view.services.device.capabilities.fullFloatTargets;
    const drawn = asBytes ? view.createImage(1, 'rgba8') : metres;
    const bindings = { scDepth: view.part(Prepasses).depth };
    view.addFullscreen(depthSource, { name: 'depth', color: [drawn], bindings, uniforms: { asBytes } });
    if (asBytes) {
      const run = (encoder: Encoder): void =>
        encoder.copyBytes(drawn.resource!, metres.resource as GpuTexture);
      view.graph.addPass({ name: 'depth', reads: [drawn], writes: [metres], run });
    }
    return (this.#depth = metres);
  }

  get normal(): ImageHandle {
    if (this.#normal) return this.#normal;
    const view = this.#view;
    const normal = view.createImage();
    const { scNormalRoughness } = view.part(Prepasses).gBuffer;
    view.addFullscreen(normalSource, { name: 'gBuffer', color: [normal], bindings: { scNormalRoughness } });
    return (this.#normal = normal);
  }
}

import { UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { View } from '../../render/view/view.js';
import type { Mesh } from '../../scene/mesh.js';
import { Framebuffer, Texture } from '../textures/public-classes.js';
import type { ViewSource } from '../textures/textures.js';
import { MirrorCamera } from './mirror-camera.js';

type MirrorMesh = Mesh & { readonly recursion: number; readonly resolutionScale: number };

/** Nested mirrors are small on screen, so they share this key, and with it one set of shadow maps. */
const DEEP_MIRRORS = {};

/** As in mirrors/reflection.glsl. */
class MirrorBlock extends UniformBlock {
  constructor(device: Device) {
    super(device, 12);
  }

  fill(toImage: Float64Array): this {
    for (let column = 0; column < 3; column++)
      this.floats.set(toImage.subarray(3 * column, 3 * column + 3), 4 * column);
    this.upload();
    return this;
  }
}

/** The view through one mirror, for one view that sees it. */
class MirrorView extends View {
  readonly mirrorCamera = new MirrorCamera();
  /** How many mirrors lie between it and a user's view. */
  level = 0;
  /** How many more views may be drawn inside the outermost mirror. All the views nested in that mirror share the budget. */
  budget = { views: 0 };

  constructor({ scene, camera }: View) {
    super({ scene, camera, shadowQuality: 0.67 });
    this._select = (reflected, selection, sorter): void => {
      const store = this.scene._store;
      this.mirrorCamera.applyTo(reflected);
      selection.select(store, reflected, this.layers, this._levelsFrom(reflected, store), sorter);
    };
  }
}

/**
 * A mirror's texture, which differs for each view that sees it. Where no reflection is drawn, it shows its
 * own source, which is black.
 */
export class Reflection extends Texture implements ViewSource {
  readonly #mirror: MirrorMesh;
  /** By the view that sees the mirror. */
  readonly #views = new WeakMap<View, MirrorView>();

  readonly #blocks = new WeakMap<ViewPlan, MirrorBlock>();

  constructor(mirror: MirrorMesh) {
    super({ width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255) });
    this.#mirror = mirror;
  }

  _planFor(outer: ViewPlan): ImageHandle | null {
    const { recursion, resolutionScale } = this.#mirror;
    const around = outer.view instanceof MirrorView ? outer.view : null;
    const level = around ? around.level + 1 : 0;
    if (around && (level > recursion || around.budget.views === 0)) return null;
    let view = this.#views.get(outer.view);
    if (!view) this.#views.set(outer.view, (view = new MirrorView(outer.view)));
    if (!view.mirrorCamera.aim(this.#mirror, outer.camera)) return null;

    // Mirrors that all see each other would otherwise multiply at every level.
    if (around) around.budget.views--;
    view.budget = around?.budget ?? { views: 2 * recursion };
    view.level = level;
    view.scene = outer.scene;
    view.layers = outer.view.layers;
    view.exposure = outer.camera.exposure;
    view.antialias = outer.view.antialias;
    view.fog = outer.view.fog;
    view.background = outer.view.background;
    view.shadows = outer.view.shadows;
    view.effects = level === 0 ? outer.view.effects.filter((effect) => effect?.stage === 'lighting') : [];
    const scale = resolutionScale * (level === 1 ? 0.5 : 1);
    const size = view.mirrorCamera.narrow(scale * outer.height);
    const output = size
      ? outer.graph.createImage({ ...size, format: outer.services.device.hdrFormat })
      : outer.createImage(scale);
    this.#blocks.set(outer, outer.retained(MirrorBlock, this).fill(view.mirrorCamera.toImage));
    const sharingKey = level === 0 ? this : DEEP_MIRRORS;
    outer.nest(view, (state) => outer.frame.addView(state, { output, sharingKey }));
    return output;
  }

  _bindingsFor(view: ViewPlan | undefined): Bindings {
    return { ScMirrorBlock: (view && this.#blocks.get(view)) ?? null };
  }

  _viewToPrepare({ scene, camera, antialias }: View): View {
    return new View({
      scene,
      camera,
      antialias,
      // With nothing selected it needs no shadow maps, and so takes over no real view's.
      layers: 0,
      framebuffer: new Framebuffer({ width: 1, height: 1, hdr: true }),
    });
  }
}

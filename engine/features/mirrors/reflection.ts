import type { GpuTexture } from '../../gpu/texture.js';
import type { PooledImage } from '../../graph/image-pool.js';
import type { DepthSorter } from '../../render/visibility/depth-sorter.js';
import { NestedSource } from '../../render/nested-source.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { ViewDriver } from '../../render/view-driver.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import { View } from '../../render/view/view.js';
import { Framebuffer } from '../../resources/framebuffer.js';
import type { Mesh } from '../../scene/mesh.js';
import { MirrorCamera } from './mirror-camera.js';

type MirrorMesh = Mesh & { readonly recursion: number; readonly resolutionScale: number };

/** Mirrors inside mirrors are small, and share one set of shadow maps rather than hold one each. */
const DEEP_SHADOWS = {};

/** One mirror's view at one depth of nesting. */
class MirrorView implements ViewDriver {
  readonly name = 'mirrors';
  readonly camera = new MirrorCamera();
  readonly view: View;
  readonly level: number;
  readonly shadowKey: object;
  image: PooledImage | null = null;
  /** The outermost mirror's view, which holds how many more may be drawn inside it. */
  root: MirrorView = this;
  budget = 0;

  constructor({ scene, camera }: View, level: number) {
    this.view = Object.assign(new View({ scene, camera, shadowQuality: 0.67 }), { _driver: this });
    this.level = level;
    this.shadowKey = level === 0 ? this : DEEP_SHADOWS;
  }

  select(state: RenderState, sorter: DepthSorter): void {
    this.camera.applyTo(state._camera);
    state._selection.select(
      state._scene._store,
      state._camera,
      this.view._layers,
      this.view._levels.from(state._camera, state._scene._store),
      sorter,
    );
  }
}

/** What a mirror shows, which differs for each view that sees it. Its own source, black, shows when it is not drawn. */
export class Reflection extends NestedSource {
  readonly #mirror: MirrorMesh;
  /** By level, and more where a view texture starts the levels again. */
  readonly #views: MirrorView[] = [];

  constructor(mirror: MirrorMesh) {
    super({ width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255) });
    this.#mirror = mirror;
  }

  _drawFor(outer: ViewFrame): GpuTexture | null {
    const { renderer, state } = outer;
    const { recursion, resolutionScale } = this.#mirror;
    const around = state.view._driver instanceof MirrorView ? state.view._driver : null;
    const level = around ? around.level + 1 : 0;
    if (around && (level > recursion || around.root.budget === 0)) return null;
    const own = this.#freeView(state.view, level);
    if (!own.camera.aim(this.#mirror, state._camera)) return null;

    // Mirrors that all see each other would otherwise multiply at every level.
    own.root = around?.root ?? own;
    own.root.budget = around ? own.root.budget - 1 : 2 * recursion;
    const { view } = own;
    view.scene = state._scene;
    view._layers = state.view._layers;
    view.antialias = state.view.antialias;
    view.effects = level === 0 ? state.view.effects.filter((effect) => effect?.stage === 'lighting') : [];
    const image = outer.borrowForFrame(
      renderer.device.hdrFormat,
      'single',
      resolutionScale * (level === 1 ? 0.5 : 1),
    );
    own.image = image;
    try {
      renderer.services.sceneManager._renderNested(view);
    } finally {
      own.image = null;
    }
    return image.texture;
  }

  _viewToPrepare({ scene, camera, antialias }: View): View {
    return new View({
      scene,
      camera,
      antialias,
      framebuffer: new Framebuffer({ width: 1, height: 1, hdr: true }),
    });
  }

  #freeView(outer: View, level: number): MirrorView {
    let view = this.#views.find((candidate) => candidate.level === level && !candidate.image);
    if (!view) this.#views.push((view = new MirrorView(outer, level)));
    return view;
  }
}

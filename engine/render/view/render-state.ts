import { viewportArea, type Size } from '../../math/rectangle.js';
import type { Framebuffer } from '../../resources/framebuffer.js';
import { Mesh } from '../../scene/mesh.js';
import type { Scene } from '../../scene/scene.js';
import { CameraState } from '../visibility/camera-state.js';
import type { DepthSorter } from '../visibility/depth-sorter.js';
import { Selection } from '../visibility/selection.js';
import type { View } from './view.js';

/**
 * What an update selected for a view: its meshes in order, its lights and its camera. Unless it is saved,
 * the next update of the same view and scene reuses it.
 * @category Views
 */
export class RenderState {
  readonly view: View;
  /** @internal */
  readonly _camera = new CameraState();
  /** @internal */
  readonly _selection = new Selection();
  /** @internal The view's scene, framebuffer and viewport at the update. */
  readonly _scene: Scene;
  /** @internal */
  _framebuffer: Framebuffer | null = null;
  /** @internal */
  _viewport: readonly number[];
  /** @internal How many saves and plans hold it. While any does, an update of its view takes another state. */
  _holds = 0;

  /** @internal */
  constructor(view: View) {
    this.view = view;
    this._scene = view.scene;
    this._viewport = view.viewport;
  }

  /** The selected meshes that are still in the scene: opaque ones, then transparent ones by `renderOrder` and the depth of their centres. */
  meshes(): Mesh[] {
    const store = this._scene._store;
    const meshes: Mesh[] = [];
    this._selection.dropRemoved(store);
    for (const { items, length } of this._selection.queues) {
      for (let i = 0; i < length; i++) {
        const node = store.nodes[items[i]];
        if (node instanceof Mesh) meshes.push(node);
      }
    }
    return meshes;
  }

  /** @internal */
  _select(canvas: Size, sorter: DepthSorter): void {
    const { view, _camera: camera } = this;
    const { scene, framebuffer, viewport } = view;
    if (!view._select) camera.capture(view.camera, viewportArea(viewport, framebuffer ?? canvas));
    camera.exposure = view._meter();
    view._canvas = canvas;
    this._framebuffer = framebuffer;
    this._viewport = viewport;
    if (view._select) view._select(camera, this._selection, sorter);
    else
      this._selection.select(
        scene._store,
        camera,
        view.layers,
        view._levelsFrom(camera, scene._store),
        sorter,
      );
  }
}

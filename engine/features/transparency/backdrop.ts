import type { Device } from '../../gpu/device.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { SCALE_UP } from '../../render/view/scene-scaling.js';
import type { SceneTarget, ViewPlan } from '../../render/view/view-plan.js';

/** The frame graph's transient images have no mipmaps, so a view keeps this one. */
class BackdropImage {
  readonly #device: Device;
  #texture: GpuTexture | null = null;

  constructor(device: Device) {
    this.#device = device;
  }

  ofSize(width: number, height: number): GpuTexture {
    if (this.#texture?.width === width && this.#texture.height === height) return this.#texture;
    this.destroy();
    const levels = fullMipCount(width, height);
    return (this.#texture = new GpuTexture(this.#device, {
      width,
      height,
      levels,
      format: this.#device.hdrFormat,
    }));
  }

  destroy(): void {
    this.#texture?.destroy();
  }
}

/** Draws a backdrop from the resolved scene. */
type BackdropFilter = (pass: {
  name: string;
  color: [ImageHandle];
  screen: ImageHandle;
  screenArea: ViewPlan['sceneArea'];
}) => void;

/** A mipmapped copy of the scene so far, which lasts until the view's next. */
export function copyBackdrop(view: ViewPlan, { color }: SceneTarget, filter?: BackdropFilter): ImageHandle {
  const { graph, sceneArea, width, height } = view;
  const texture = view.retained(BackdropImage).ofSize(width, height);
  const backdrop = graph.importImage(texture);
  // A scene that is drawn in a part of its image is stretched over the whole, or the rest would bleed into the mipmaps.
  if (sceneArea.width < width || sceneArea.height < height)
    filter ??= (pass): void => view.addFullscreen(SCALE_UP, pass);
  const resolveTo = filter ? view.createImage() : backdrop;
  graph.addPass({ name: 'backdrop', color, viewport: sceneArea, resolveTo });
  filter?.({ name: 'backdrop', color: [backdrop], screen: resolveTo, screenArea: sceneArea });
  graph.addPass({ name: 'backdrop', writes: [backdrop], run: () => texture.generateMipmaps() });
  return backdrop;
}

import type { Device } from '../../gpu/device.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Light } from '../lighting/light.js';
import { ShadowAtlas } from '../shadows/shadow-atlas.js';
import { SunCascades, type SunCascade } from './cascades.js';
import { includeAir, measureReceivers, ReceiverExtent } from './scene-extent.js';
import { SunShadowMap } from './sun-shadow-map.js';

/** The shadows of one view's directional lights. */
export class SunShadows {
  readonly #atlas: ShadowAtlas<SunShadowMap>;
  readonly #bySun = new WeakMap<Light, SunCascades>();
  readonly #receivers = new ReceiverExtent();

  constructor(device: Device) {
    this.#atlas = new ShadowAtlas(device, SunShadowMap);
  }

  /** Near to far, as of the last plan that had this sun. */
  cascadesOf(sun: Light): readonly SunCascade[] {
    return this.#bySun.get(sun)!.cascades;
  }

  /** Lays out the cascades and plans those that must be drawn. Returns their atlas, or `null` if none is needed. */
  plan(view: ViewPlan, suns: readonly Light[]): ImageHandle | null {
    measureReceivers(view.state, this.#receivers);
    if (view.shadowedAir > 0) includeAir(this.#receivers, view.camera, view.shadowedAir);
    const cascades = suns.flatMap((sun) => {
      if (!this.#bySun.has(sun)) this.#bySun.set(sun, new SunCascades());
      this.#bySun.get(sun)!.plan(sun, view.state, this.#receivers);
      return this.cascadesOf(sun);
    });
    if (cascades.length === 0) return null;

    const texture = this.#atlas.reserve(mapSize(view), cascades.length);
    const atlas = view.graph.importImage(texture);
    this.#assignMaps(cascades);
    for (const cascade of cascades) cascade.map!.plan(view, atlas, cascade.aim, cascade);
    return atlas;
  }

  forgetScene(): void {
    this.#atlas.forgetScene();
  }

  destroy(): void {
    this.#atlas.destroy();
  }

  /** A cascade keeps the same map from frame to frame, so that the map's contents can be reused. */
  #assignMaps(cascades: readonly SunCascade[]): void {
    const free = new Set(this.#atlas.maps);
    for (const cascade of cascades) {
      if (cascade.map && !free.delete(cascade.map)) cascade.map = null;
    }
    const spare = free.values();
    for (const cascade of cascades) cascade.map ??= spare.next().value!;
  }
}

/** A multiple of 128, so that a cascade's snapping step is a whole number of periods of the 4 x 4 dither pattern. */
function mapSize({ height, services, view: { shadowQuality: quality } }: ViewPlan): number {
  let size = services.screen.isDense ? 1024 : 1536;
  if (height <= 300) size = height <= 96 ? 512 : 1024;
  return 128 * Math.max(Math.round((size * quality) / 128), 4);
}

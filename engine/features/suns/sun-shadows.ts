import { EngineError } from '../../core/errors.js';
import type { Device } from '../../gpu/device.js';
import type { Problems } from '../../core/problems.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import type { Cascade } from '../../render/view-shadows.js';
import { CASCADES_IN_A_VIEW } from '../../render/view/view-uniforms.js';
import type { Light } from '../lighting/light.js';
import { CASCADES_OF_A_SUN, SunCascades, type SunCascade } from './cascades.js';
import { measureReceivers, ReceiverExtent } from './scene-extent.js';
import { ShadowAtlas } from '../shadows/shadow-atlas.js';

/** The shadows of one view's directional lights. */
export class SunShadows {
  readonly atlas: ShadowAtlas;
  readonly #plans = new WeakMap<Light, SunCascades>();
  readonly #receivers = new ReceiverExtent();
  /** This frame's. */
  readonly #suns: Light[] = [];
  readonly #cascades: SunCascade[] = [];

  constructor(device: Device) {
    this.atlas = new ShadowAtlas(device);
  }

  cascadesOf(sun: Light): readonly Cascade[] | undefined {
    return this.#suns.includes(sun) ? this.#plans.get(sun)!.cascades : undefined;
  }

  plan(state: RenderState, height: number, problems: Problems): void {
    const cascades = this.#cascades;
    while (cascades.length > 0) cascades.pop();
    this.#listSuns(state, problems);
    if (this.#suns.length === 0) return this.atlas.destroy();
    measureReceivers(state, this.#receivers);
    for (const sun of this.#suns) {
      if (!this.#plans.has(sun)) this.#plans.set(sun, new SunCascades());
      const plan = this.#plans.get(sun)!;
      plan.plan(sun, state, this.#receivers);
      for (const cascade of plan.cascades) cascades.push(cascade);
    }
    if (cascades.length === 0) return;

    this.atlas.reserve(mapSize(height, state.view.shadowQuality), cascades.length);
    this.#assignMaps();
  }

  draw(frame: ViewFrame): void {
    for (const cascade of this.#cascades) cascade.map!.update(frame, cascade.aim, cascade);
  }

  #listSuns(state: RenderState, problems: Problems): void {
    const { items, length } = state._selection.suns;
    const most = CASCADES_IN_A_VIEW / CASCADES_OF_A_SUN;
    while (this.#suns.length > 0) this.#suns.pop();
    for (let i = 0; i < length; i++) {
      const sun = state._scene._store.nodes[items[i]] as Light;
      if (!sun.shadows) continue;
      if (this.#suns.length < most) {
        this.#suns.push(sun);
      } else {
        const message = `${sun}: at most ${most} directional lights in a view can have shadows. Turn some off.`;
        problems.report(sun, new EngineError('LIMIT_EXCEEDED', message));
      }
    }
  }

  /** A cascade keeps its map from frame to frame, so that the map's image can last. */
  #assignMaps(): void {
    const { maps } = this.atlas;
    let taken = 0;
    for (const cascade of this.#cascades) {
      const { map } = cascade;
      if (map && maps[map.layer] === map && !(taken & (1 << map.layer))) taken |= 1 << map.layer;
      else cascade.map = null;
    }
    let free = 0;
    for (const cascade of this.#cascades) {
      if (cascade.map) continue;
      while (taken & (1 << free)) free++;
      cascade.map = maps[free++];
    }
  }
}

/** A multiple of 128, so that a step of a map is a whole number of the 4-texel stipple's periods. */
function mapSize(height: number, quality: number): number {
  let size = 1536;
  if (height <= 300) size = height <= 96 ? 512 : 1024;
  return 128 * Math.max(Math.round((size * quality) / 128), 4);
}

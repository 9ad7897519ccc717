import type { Device } from '../../gpu/device.js';
import { GpuCache } from '../../render/cache/gpu-cache.js';
import type { Pass } from '../../render/pass.js';
import type { Renderer } from '../../render/renderer.js';
import type { Cascade, LampMaps, ViewShadows } from '../../render/view-shadows.js';
import type { Lamp } from '../../scene/lamp.js';
import { Light } from '../../scene/light.js';
import { LampShadows } from './lamp-shadows.js';
import { SunShadows } from './sun-shadows.js';

/** Brings the view's shadow maps up to date. */
export const shadowsPass: Pass = {
  name: 'shadows',
  reads: [],
  writes: ['shadows'],
  applies({ state }): boolean {
    for (const light of state._scene._store.group(Light)) if (light.shadows) return true;
    return false;
  },
  run(frame): void {
    const shadows = frame.renderer
      .part(ShadowsByView)
      .use(frame.state.view._driver?.shadowKey ?? frame.state.view);
    shadows.suns.update(frame);
    shadows.lamps.update(frame);
    frame.shadows = shadows;
    frame.textures.scSunShadows = shadows.suns.atlas.texture ?? frame.textures.scSunShadows;
    frame.textures.scLampShadows = shadows.lamps.atlas.texture ?? frame.textures.scLampShadows;
  },
};

class Shadows implements ViewShadows {
  readonly suns: SunShadows;
  readonly lamps: LampShadows;

  constructor(device: Device) {
    this.suns = new SunShadows(device);
    this.lamps = new LampShadows(device);
  }

  cascadesOf(sun: Light): readonly Cascade[] | undefined {
    return this.suns.cascadesOf(sun);
  }

  mapsOf(lamp: Lamp): LampMaps | undefined {
    return this.lamps.slots.slotOf(lamp);
  }

  destroy(): void {
    this.suns.atlas.destroy();
    this.lamps.atlas.destroy();
  }
}

class ShadowsByView extends GpuCache<object, Shadows> {
  constructor({ collector, device }: Renderer) {
    super(collector, () => new Shadows(device));
  }
}

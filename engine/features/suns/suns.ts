import sunsChunk from '../../../shaders/suns/suns.glsl';
import { EngineError } from '../../core/errors.js';
import type { Problems } from '../../core/problems.js';
import { UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import { GroupKey } from '../../scene/node-group.js';
import { addChunks } from '../../shader/chunks.js';
import type { Light } from '../lighting/light.js';
import { warmUpCasters } from '../shadows/shadow-map.js';
import { ShadowPool } from '../shadows/shadow-pool.js';
import { CASCADES_OF_A_SUN, type SunCascade } from './cascades.js';
import { SUN_SHADOW_PASS, type SunShadowMap } from './sun-shadow-map.js';
import { SunShadows } from './sun-shadows.js';

addChunks({
  'hooks/light-functions': sunsChunk,
  'hooks/shadows': 'scFindSunlight();',
  'hooks/direct-light': 'light += scLightOfSuns();',
});

export const SUNS = /* @__PURE__ */ new GroupKey<Light>();

const SHADOW_CODE = optionalCode('SC_NO_SUN_SHADOWS');
const SECOND_SHADOW_CODE = optionalCode('SC_NO_SECOND_SUN_SHADOW');
/** As in suns/suns.glsl. */
const MOST_SUNS = 16;
const MOST_SHADOWED_SUNS = 4;
const WORDS_PER_SUN = 12;
const WORDS_PER_CASCADE = 8;
const FIRST_SUN = 8;
const FIRST_CASCADE = FIRST_SUN + WORDS_PER_SUN * MOST_SUNS;
/** Stands in for infinity, which a GPU need not handle. */
const ENDLESS = 1e30;

/** Directional lights, and their cascaded shadow maps. */
export class Suns implements Feature {
  readonly #problems: Problems;
  readonly #shadows: ShadowPool<SunShadows>;

  constructor(services: RenderServices) {
    this.#problems = services.problems;
    this.#shadows = new ShadowPool(services, SunShadows);
  }

  plan(view: ViewPlan): void {
    const { bindings } = view;
    const suns = view.nodesOf(SUNS).filter(({ intensity }) => intensity > 0);
    bindings.ScSunBlock = bindings.scSunShadows = null;
    // Suns that are hidden count too, since one may be shown at any time.
    const casting = view.store.group(SUNS).nodes.filter((sun) => sun.shadows).length;
    if (casting > 0) view.needCode(SHADOW_CODE);
    if (casting > 1) view.needCode(SECOND_SHADOW_CODE);
    if (suns.length === 0) return;
    if (suns.splice(MOST_SUNS).length > 0) {
      const message = `${view.scene}: a view can have at most ${MOST_SUNS} directional lights. Hide or remove the rest.`;
      this.#problems.report(view.scene, new EngineError('LIMIT_EXCEEDED', message));
    }
    const shadowed = suns.filter((sun) => sun.shadows && view.view.shadows);
    for (const sun of shadowed.splice(MOST_SHADOWED_SUNS)) {
      const message = `${sun}: at most ${MOST_SHADOWED_SUNS} directional lights in a view can have shadows. Turn some off.`;
      this.#problems.report(sun, new EngineError('LIMIT_EXCEEDED', message));
    }
    const shadows = shadowed.length > 0 ? this.#shadows.use(view) : null;
    const atlas = shadows && shadows.plan(view, shadowed);

    const block = view.retained(SunBlock);
    block.begin(view.camera, atlas?.width ?? 0);
    const cascadesOf = (sun: Light): readonly SunCascade[] =>
      shadowed.includes(sun) ? shadows!.cascadesOf(sun) : [];
    for (const sun of suns.sort((a, b) => cascadesOf(b).length - cascadesOf(a).length))
      block.add(sun, cascadesOf(sun));
    block.upload();
    bindings.ScSunBlock = block;
    bindings.scSunShadows = atlas;
  }

  warmUp(warmUp: WarmUp): void {
    warmUpCasters(warmUp, SUN_SHADOW_PASS, warmUp.store.group(SUNS).nodes);
  }
}

/** A view's suns and their cascades, as suns/suns.glsl reads them. */
class SunBlock extends UniformBlock {
  #viewer!: CameraState;
  #mapSize = 0;
  #cascadeCount = 0;
  readonly #vector = new Float64Array(3);

  constructor(device: Device) {
    super(device, FIRST_CASCADE + WORDS_PER_CASCADE * CASCADES_OF_A_SUN * MOST_SHADOWED_SUNS);
  }

  begin(viewer: CameraState, mapSize: number): void {
    this.#viewer = viewer;
    this.#mapSize = mapSize;
    this.ints[0] = this.ints[1] = this.#cascadeCount = 0;
    this.floats[4] = 1 / Math.max(mapSize, 1);
  }

  add(sun: Light, cascades: readonly SunCascade[]): void {
    const { floats } = this;
    const at = FIRST_SUN + WORDS_PER_SUN * this.ints[0]++;
    const forward = sun._worldForward(this.#vector);
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] = -forward[axis];
      floats[at + 4 + axis] = sun.color[axis] * sun.intensity * sun._transmittance[axis];
    }
    floats[at + 3] = this.#cascadeCount;
    floats[at + 7] = cascades.length;
    if (cascades.length === 0) return;
    this.ints[1]++;
    for (let axis = 0; axis < 3; axis++) floats[at + 8 + axis] = cascades[0].map!.camera.axes[axis];
    floats[at + 11] = cascades[0].focus;
    for (const { map, reach } of cascades) this.#addCascade(map!, reach);
  }

  #addCascade({ camera, layer }: SunShadowMap, reach: number): void {
    const { floats } = this;
    const at = FIRST_CASCADE + WORDS_PER_CASCADE * this.#cascadeCount++;
    const eye = camera.toOwnSpace(this.#vector, this.#viewer.position);
    const texelsPerMetre = this.#mapSize / (2 * camera.halfWidth);
    floats[at] = this.#mapSize / 2 + texelsPerMetre * eye[0];
    floats[at + 1] = this.#mapSize / 2 - texelsPerMetre * eye[1];
    floats[at + 2] = texelsPerMetre;
    floats[at + 3] = Math.min(reach, ENDLESS);
    floats[at + 4] = camera.zOffset + camera.zSlope * eye[2];
    floats[at + 5] = camera.zSlope;
    floats[at + 6] = layer;
    // Without EXT_clip_control, depths have been rounded to about 24 bits, so the comparison needs a bias.
    floats[at + 7] = this.device.capabilities.zeroToOneDepth ? 0 : 2 ** -22;
  }
}

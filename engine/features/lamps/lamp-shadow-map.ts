import type { UintList } from '../../core/growable.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { DEPTH_VARIANT } from '../../render/draw/mesh-shaders.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { StandardMaterial } from '../lighting/standard-material.js';
import { ShadowMap, shadowPass } from '../shadows/shadow-map.js';

export const LAMP_SHADOW_PASS = /* @__PURE__ */ shadowPass({ ...DEPTH_VARIANT, defines: ['SC_LAMP_DEPTH'] });

/** The radius of the largest mesh that can be a lamp's bulb, in metres. */
const LARGEST_BULB = 2;

/** A spot's map, or one face of a cube. A small glowing mesh around the lamp is its bulb, and casts no shadow in it. */
class LampShadowMap extends ShadowMap {
  protected readonly meshPass = LAMP_SHADOW_PASS;
  /** The materials of the meshes that would be bulbs if they glowed, and whether each did. */
  #bulbs: { material: Material; glowed: boolean }[] = [];

  plan(outer: ViewPlan, atlas: ImageHandle, aim: CameraState): void {
    const haveBulbsChanged = this.#bulbs.some(({ material, glowed }) => glows(material) !== glowed);
    this.planIfChanged(
      outer,
      atlas,
      aim,
      !this.hasImageFor(outer) || !this.isAimedAs(aim) || haveBulbsChanged,
    );
  }

  protected fit(camera: CameraState, selection: Selection, store: SceneStore): void {
    this.#dropBulbs(camera.position, selection, store);
    // The far plane was needed only for culling. With an infinite one, the stored depth is simply near / z.
    camera.far = Infinity;
  }

  protected admits(casters: UintList, camera: CameraState, { octree }: SceneStore): boolean {
    return !casters.used.some((slot) => isBulbShaped(octree.spheres, 4 * slot, camera.position));
  }

  #dropBulbs(lamp: Float64Array, selection: Selection, { octree: { spheres }, meshes }: SceneStore): void {
    const casters = selection.opaque;
    let kept = 0;
    this.#bulbs = [];
    for (let i = 0; i < casters.length; i++) {
      const slot = casters.items[i];
      if (isBulbShaped(spheres, 4 * slot, lamp)) {
        const material = meshes.materials.items[meshes.materialIds[slot]]!;
        this.#bulbs.push({ material, glowed: glows(material) });
        if (glows(material)) continue;
      }
      casters.items[kept++] = slot;
    }
    if (kept < casters.length) selection.forgetTally();
    casters.length = kept;
  }
}

function isBulbShaped(spheres: Float64Array, at: number, lamp: Float64Array): boolean {
  const distance2 =
    (spheres[at] - lamp[0]) ** 2 + (spheres[at + 1] - lamp[1]) ** 2 + (spheres[at + 2] - lamp[2]) ** 2;
  return spheres[at + 3] <= LARGEST_BULB && distance2 < (0.5 * spheres[at + 3]) ** 2;
}

function glows(material: Material): boolean {
  return !(material instanceof StandardMaterial) || material.emissive.some(Boolean);
}

/** As in lamps/lamp-shadows.glsl. */
export function tileSizeOf(layerSize: number): number {
  return Math.floor(layerSize / 3);
}

/** A layer of the lamps' atlas. It holds one whole map, or the six faces of a cube as tiles. */
export class LampLayer {
  readonly #layer: number;
  readonly #size: number;
  readonly #whole: LampShadowMap;
  readonly #tiles: LampShadowMap[] = [];

  constructor(layer: number, size: number) {
    this.#layer = layer;
    this.#size = size;
    this.#whole = new LampShadowMap(layer, size);
  }

  whole(): LampShadowMap {
    for (const tile of this.#tiles) tile.forgetImage();
    return this.#whole;
  }

  tile(face: number): LampShadowMap {
    const size = tileSizeOf(this.#size);
    this.#whole.forgetImage();
    return (this.#tiles[face] ??= new LampShadowMap(
      this.#layer,
      size,
      size * (face % 3),
      size * Math.floor(face / 3),
    ));
  }

  forgetImage(): void {
    this.whole().forgetImage();
  }
}

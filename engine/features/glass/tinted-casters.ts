import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Affine } from '../../math/transform.enums.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { isShown } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import type { Mesh } from '../../scene/mesh.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import type { Node } from '../../scene/node.js';

/** A weaker hue does not show. */
const NEARLY_GREY = 0.98;

/** What a material that transmits has. */
interface GlassMaterial extends Material {
  readonly thickness: number;
  readonly attenuationColor: readonly number[];
  readonly attenuationDistance: number;
}

/** What a sun or a lamp has. The lighting feature imports this one, so its classes cannot be named here. */
interface Light extends Node {
  readonly _isMetered?: boolean;
  readonly shadows: boolean;
  readonly intensity: number;
  _worldForward(out: Float64Array): Float64Array;
  _rangeAt?(exposure: number): number;
}

/** Coloured glass in the way of one light that has shadows. */
export interface TintedCaster {
  readonly slot: number;
  /** A lamp's position and range, or a sun's direction and infinity. */
  readonly light: Float64Array;
  /** The colour that its material's factors give to light, with the brightest channel at 1. */
  readonly hue: number[];
}

/** Where there are more than `most`, it gives those that look largest. */
export function findTintedCasters(view: ViewPlan, most: number): TintedCaster[] {
  const { store, camera } = view;
  const { meshes, flags, batchKeys, octree } = store;
  const materials = meshes.materials.items;
  const lights = materials.some((material) => material?._transmits) ? shadowedLightsOf(view) : [];
  if (lights.length === 0) return [];
  const casters: (TintedCaster & { size: number })[] = [];
  for (let slot = 0; slot < store.nodes.length; slot++) {
    if (!batchKeys.bySlot[slot] || !materials[meshes.materialIds[slot]]?._transmits) continue;
    if (!(flags[slot] & Flag.CastsShadows) || !isShown(store, slot, view.view.layers)) continue;
    const { geometry, material } = store.nodes[slot] as Mesh;
    const hue = hueOf(store, slot);
    if (!material.map && !material.surface && !geometry.colors && Math.min(...hue) > NEARLY_GREY) continue;
    const sphere = octree.spheres.subarray(4 * slot, 4 * slot + 4);
    const size = sphere[3] / Math.max(vec3.distance(sphere, camera.position), 1e-9);
    for (const light of lights) {
      if (size > 0 && vec3.distance(sphere, light) < sphere[3] + light[3])
        casters.push({ slot, light, hue, size });
    }
  }
  // In the order of their slots, they keep their pictures as the viewer moves.
  return casters
    .sort((a, b) => b.size - a.size)
    .slice(0, most)
    .sort((a, b) => a.slot - b.slot);
}

function shadowedLightsOf(view: ViewPlan): Float64Array[] {
  const groups = [...view.store.groups].filter(
    ([, { nodes }]) => (nodes[0] as Light | undefined)?._isMetered,
  );
  const lights = groups.flatMap(([key]) => view.nodesOf(key as GroupKey<Light>));
  return lights
    .filter(({ shadows, intensity }) => shadows && intensity > 0)
    .map((light) => {
      const place = Float64Array.of(0, 0, 0, Infinity);
      if (light._rangeAt) place.set([...light.getWorldPosition(), light._rangeAt(view.camera.exposure)]);
      else light._worldForward(place);
      return place;
    });
}

function hueOf(store: SceneStore, slot: number): number[] {
  const { material, tint } = store.nodes[slot] as Mesh;
  const { color, thickness, attenuationColor, attenuationDistance } = material as GlassMaterial;
  const world = store.worldOf(slot).subarray(Affine.Size * slot);
  const volume = [0, 3, 6].reduce((product, axis) => product * vec3.length(world.subarray(axis)), 1);
  const depth = (thickness * Math.cbrt(volume)) / attenuationDistance;
  const passed = color.map((channel, i) => channel * tint[i] * attenuationColor[i] ** depth + 1e-9);
  return passed.map((channel) => channel / Math.max(...passed));
}

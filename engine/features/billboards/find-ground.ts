/*
 * Finds the ground under a billboard light. A ray along the lamp's -Y may hit its pole, the block that the
 * pole stands on, and the road. A surface counts as ground if it is reflective and extends further sideways
 * than a support would.
 */
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { aimBasis } from '../../math/transform.js';
import type { Material } from '../../resources/material.js';
import { StandardMaterial } from '../lighting/standard-material.js';
import { raycast, type Hit, type QueryOptions } from '../../scene/queries.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** The largest radius of a support, such as a pole's base, in metres. */
export const WIDEST_SUPPORT = 3;
const MOST_SURFACES = 6;
const PROBES = 8;
/** A second ground, such as a road below a platform, counts if it is at least this many times as far as the first. */
const DISTINCT = 1.15;

interface Finding {
  /** Nearest first, and at most two. `distance` is from the lamp. */
  readonly grounds: Hit[];
  readonly hasSupport: boolean;
}

export function reflects(material: Material): material is StandardMaterial {
  return (
    material instanceof StandardMaterial &&
    (material.specular > 0 || material.metallic > 0 || material.clearcoat > 0 || !!material.surface)
  );
}

export function findGrounds(
  store: SceneStore,
  lamp: Float64Array,
  down: Float64Array,
  range: number,
): Finding {
  const hits = surfacesAlong(store, lamp, down, range);
  const shiny = hits.filter(({ mesh }) => reflects(mesh.material));
  const grounds: Hit[] = [];
  for (const hit of shiny) {
    if (grounds.length === 2 || hit.distance < DISTINCT * (grounds[0]?.distance ?? 0)) continue;
    if (hit === hits.at(-1) || goesOn(store, hit)) grounds.push(hit);
  }
  // A lamp that stands on a matte surface, or beyond the edge of a track, is still reflected in the road beside it.
  const verge = hits.at(-1);
  const aside =
    grounds.length === 0 ? shinyAround(store, lamp, down, verge?.distance ?? WIDEST_SUPPORT, range) : null;
  const fallback = aside ?? verge;
  if (grounds.length === 0 && fallback) grounds.push(fallback);
  return { grounds, hasSupport: hits.length > 0 && hits[0].distance < 0.5 * (grounds.at(-1)?.distance ?? 0) };
}

const SOLID: QueryOptions = { filter: ({ material }) => material._isSolid };

/** The opaque surfaces along the ray that face the lamp, nearest first. */
function surfacesAlong(store: SceneStore, lamp: Float64Array, down: Float64Array, range: number): Hit[] {
  const hits: Hit[] = [];
  let start = 0;
  while (hits.length < MOST_SURFACES && start < range) {
    const origin = vec3.scaleAndAdd(new Float64Array(3), lamp, down, start) as Float64Array;
    const hit = raycast(store, origin, down, { ...SOLID, maxDistance: range - start });
    if (!hit) break;
    hits.push({ ...hit, distance: start + hit.distance });
    start += hit.distance + 1e-3;
  }
  return hits;
}

/** The points of a ring about `center`, perpendicular to `axis`. */
function* ringAround(
  center: ArrayLike<number>,
  axis: ArrayLike<number>,
  radius: number,
): Generator<Float64Array> {
  const axes = aimBasis(new Float64Array(9), Float64Array.from(axis), Float64Array.of(0, 1, 0));
  for (let probe = 0; probe < PROBES; probe++) {
    const angle = (2 * Math.PI * probe) / PROBES;
    yield Float64Array.from(
      center,
      (value, i) => value + radius * (Math.cos(angle) * axes[i] + Math.sin(angle) * axes[3 + i]),
    );
  }
}

function goesOn(store: SceneStore, { point, normal, distance }: Hit): boolean {
  const radius = Math.max(WIDEST_SUPPORT, distance);
  const slack = 0.1 * distance + 0.03 * radius;
  const inwards = Float64Array.from(normal, (value) => -value);
  for (const probe of ringAround(point, normal, radius)) {
    vec3.scaleAndAdd(probe, probe, inwards, -slack);
    if (raycast(store, probe, inwards, { ...SOLID, maxDistance: 2 * slack })) return true;
  }
  return false;
}

function shinyAround(
  store: SceneStore,
  lamp: Float64Array,
  down: Float64Array,
  height: number,
  range: number,
): Hit | null {
  for (const probe of ringAround(lamp, down, Math.max(WIDEST_SUPPORT, height))) {
    const hit = raycast(store, probe, down, { ...SOLID, maxDistance: range });
    if (hit && reflects(hit.mesh.material)) return hit;
  }
  return null;
}

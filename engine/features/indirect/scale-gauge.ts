import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Mesh } from '../../scene/mesh.js';
import type { Scene } from '../../scene/scene.js';
import { RATIO, spacingOf } from './probe-grid.js';

const RAYS = 24;
/** The finest probes are about so many times closer together than the farther of the things around the camera are from it. */
const PROBES_TO_A_WALL = 3.5;
/** In levels. It keeps a camera that walks about a room from changing the level to and fro. */
const HYSTERESIS = 0.35;
const [FINEST_LEVEL, COARSEST_LEVEL] = [-6, 12];

const isSolid = ({ material, skin }: Mesh): boolean => material._isSolid && !skin;

/** Where a view's probes are densest: at the eye or, for an orthographic view, just before what is in its middle. */
export function focusOf({ scene, camera, view }: ViewPlan): number[] {
  const { position, axes, orthographic, halfHeight } = camera;
  const forward = Array.from(axes.subarray(6), (part) => -part);
  const hit = orthographic
    ? scene.raycast(position, forward, { layers: view.layers, filter: isSolid })
    : null;
  const distance = hit ? hit.distance - halfHeight / 4 : 0;
  return forward.map((part, axis) => position[axis] + distance * part);
}

/** Chooses the spacing of probes from how far things are from the camera, so that a doll's house and a street both get enough. */
export class ScaleGauge {
  level = 0;
  /** By ray: how far it went, or 0 if it met nothing. */
  readonly #distances = new Float64Array(RAYS);
  readonly #place = [NaN, NaN, NaN];
  #next = 0;
  #raysLeft = 0;

  /** For an orthographic view, which has no near and far things. */
  fit(halfHeight: number): void {
    this.#choose(halfHeight, true);
  }

  /** The scene has changed. */
  measureAgain(): void {
    this.#raysLeft = RAYS;
  }

  /** After a small move it casts one ray in each call. After a jump, or with `atOnce`, it casts all. */
  update(scene: Scene, place: ArrayLike<number>, layers: number, atOnce: boolean): void {
    const moved = Math.hypot(...this.#place.map((value, axis) => value - place[axis]));
    const hasJumped = atOnce || !(moved < 20 * spacingOf(this.level));
    if (hasJumped || moved > spacingOf(this.level)) {
      for (let axis = 0; axis < 3; axis++) this.#place[axis] = place[axis];
      this.#raysLeft = RAYS;
    }
    if (this.#raysLeft === 0) return;
    do this.#cast(scene, place, layers);
    while (--this.#raysLeft > 0 && hasJumped);

    const found = this.#distances.filter((distance) => distance > 0).sort();
    if (found.length > 0) this.#choose(found[Math.floor(0.7 * found.length)], !hasJumped);
  }

  #choose(distance: number, isGradual: boolean): void {
    const exact = Math.log(distance / PROBES_TO_A_WALL / spacingOf(0)) / Math.log(RATIO);
    const isNearEnough = isGradual && exact > this.level - HYSTERESIS && exact < this.level + 1 + HYSTERESIS;
    if (!isNearEnough) this.level = Math.min(Math.max(Math.floor(exact), FINEST_LEVEL), COARSEST_LEVEL);
  }

  /** Goes round a Fibonacci lattice. */
  #cast(scene: Scene, place: ArrayLike<number>, layers: number): void {
    const ray = (this.#next = (this.#next + 1) % RAYS);
    const y = 1 - (2 * ray + 1) / RAYS;
    const [around, level] = [2.399963 * ray, Math.sqrt(1 - y * y)];
    const direction = [level * Math.cos(around), y, level * Math.sin(around)];
    this.#distances[ray] = scene.raycast(place, direction, { layers, filter: isSolid })?.distance ?? 0;
  }
}

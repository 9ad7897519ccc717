import { nextVersion } from '../../core/version.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { CasterSet } from './caster-set.js';

/** Keeping still casters apart takes a copy of the map, which so many triangles must pay for. Scrolling takes two each time. */
const LEAST_STILL_TRIANGLES = 4096;
const LEAST_SCROLLED_TRIANGLES = 100_000;
/** It is not tried if more than this share of the scene's meshes have changed, or of the map's casters are movers. */
const MOST_CHANGED_SHARE = 0.25;
const MOST_MOVING_SHARE = 0.5;
/** A caster counts as a mover for up to twice this many plans after its last change. */
const PLANS_TO_SETTLE = 120;
/** A map that is aimed anew more often than this would not use its copy, unless it can scroll. */
const PLANS_TO_BE_STEADY = 6;

/** Judges whether it pays for one shadow map to keep its still casters apart from its movers. Times are counted in its plans. */
export class CachingPolicy {
  /** What has changed after this version counts as a mover. */
  settledVersion = 0;
  /** Set when most movers have come to rest, so that they join the still casters at the next change. */
  wantsMerge = false;
  #nextSettledVersion = 0;
  #plans = 0;
  /** When the map was last aimed anew, and the time before that. */
  #aimedAt = -Infinity;
  #aimedBefore = -Infinity;
  #refusedUntil = 0;

  /** Call it once for each plan. */
  tick({ slotVersions }: SceneStore, moving: CasterSet): void {
    if (++this.#plans % PLANS_TO_SETTLE !== 0) return;
    this.settledVersion = this.#nextSettledVersion;
    this.#nextSettledVersion = nextVersion();
    const resting = moving.slots.used.filter((slot) => slotVersions[slot] <= this.settledVersion);
    this.wantsMerge =
      moving.triangles > LEAST_STILL_TRIANGLES && resting.length > MOST_MOVING_SHARE * moving.slots.length;
  }

  /** All that is in a new map's first picture counts as still. */
  restart(): void {
    this.settledVersion = this.#nextSettledVersion = nextVersion();
  }

  noteAim(): void {
    this.#aimedBefore = this.#aimedAt;
    this.#aimedAt = this.#plans;
  }

  /** `changes` is how many meshes have changed since the last plan. */
  maySplit(still: CasterSet, { meshes }: SceneStore, changes: number): boolean {
    const areFew = changes <= Math.max(MOST_CHANGED_SHARE * meshes.count, 1);
    return areFew && this.#plans >= this.#refusedUntil && still.triangles >= LEAST_STILL_TRIANGLES;
  }

  mayScroll(still: CasterSet): boolean {
    return still.triangles >= LEAST_SCROLLED_TRIANGLES;
  }

  isSteady(isAimedAnew: boolean): boolean {
    const lastRest = isAimedAnew ? 0 : this.#aimedAt - this.#aimedBefore;
    return this.#plans - this.#aimedAt >= PLANS_TO_BE_STEADY || lastRest >= PLANS_TO_BE_STEADY;
  }

  /** Whether the movers are few enough. If not, the map is drawn whole for a while. */
  accepts(movers: number, stillCasters: number): boolean {
    const areFew = movers <= MOST_MOVING_SHARE * (movers + stillCasters);
    if (!areFew) this.#refusedUntil = this.#plans + PLANS_TO_SETTLE;
    return areFew;
  }
}

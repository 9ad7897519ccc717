import type { Hit, Mesh } from 'scengine-ts';
import type { Course } from '../courses/course.js';
import type { Vec3 } from '../maths/vector.js';
import { collidersOf, LAYER, type Colliders } from './colliders.js';
import type { RaceEvent } from './state.js';

const IN_THE_WAY = LAYER.solid | LAYER.fragile;

/** A course's colliders as one race sees them, which is without the rocks that it has shattered. */
export class Obstacles {
  readonly #colliders: Colliders;
  readonly #shattered = new Set<Mesh>();
  readonly #isWhole = (mesh: Mesh): boolean => !this.#shattered.has(mesh);

  constructor(course: Course) {
    this.#colliders = collidersOf(course);
  }

  road(origin: Vec3, down: Vec3, maxDistance: number): Hit | null {
    return this.#colliders.scene.raycast(origin, down, { maxDistance, layers: LAYER.road });
  }

  ray(origin: Vec3, way: Vec3, maxDistance: number): Hit | null {
    const options = { maxDistance, layers: IN_THE_WAY, filter: this.#isWhole, backFaces: true };
    return this.#colliders.scene.raycast(origin, way, options);
  }

  sweep(origin: Vec3, way: Vec3, radius: number, maxDistance: number, layers = IN_THE_WAY): Hit | null {
    return this.#colliders.scene.sweepSphere(origin, way, radius, {
      maxDistance,
      layers,
      filter: this.#isWhole,
    });
  }

  /** Breaks a mesh if it is a small rock, and says whether it was. */
  shatter(mesh: Mesh, events: RaceEvent[]): boolean {
    const rock = this.#colliders.fragile.get(mesh);
    if (rock === undefined) return false;
    this.#shattered.add(mesh);
    events.push({ type: 'shatter', rock });
    return true;
  }
}

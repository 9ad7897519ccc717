import * as vec3 from 'gl-matrix/esm/vec3.js';
import { nextVersion } from '../../core/version.js';
import { Affine } from '../../math/transform.enums.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { MOST_PARTICLES, SHAPES } from './particle-options.js';
import { scaleOf } from './point-bounds.js';

/** A particle's position is a cell of this many metres and an offset. particle-vertex.glsl has it too. */
export const CELL_SIZE = 16;

/** Offsets in words into an emission's texels, as particles/particle-state.glsl reads them. */
const AT = {
  /** Three texels each, with a vector in their fourth words. */
  lastBasis: 0,
  cell: 3,
  firstBasis: 12,
  offset: 15,
  travel: 24,
  scale: 27,
  inherited: 28,
  spread: 31,
  direction: 32,
  shape: 35,
  shapeSize: 36,
  foldedAge: 39,
  speeds: 40,
  lifetimes: 42,
  oldestAge: 44,
  interval: 45,
  perDuration: 46,
  /** Gravity and drag. */
  birthForces: 48,
  /** What earlier forces did: a vector that is added, then a factor of the first velocity. */
  foldedPlace: 52,
  foldedVelocity: 56,
} as const;
export const EMISSION_TEXELS = 15;
/** The word that a table's copy fills with the first particle's random seed. */
export const SEED_WORD = 47;

/** A coordinate's cell, as a whole number that float32 holds exactly. */
export function cellOf(coordinate: number): number {
  return Math.fround(Math.round(coordinate / CELL_SIZE));
}

/** The particles of one burst or one frame: all that the GPU needs to make them, at any later time. */
export class Emission {
  readonly words = new Float32Array(4 * EMISSION_TEXELS);
  /** Rises when the words change. */
  version = 0;
  /** The emitter's position at the start and at the end of the emission. */
  readonly places = new Float64Array(6);
  next: Emission | null = null;
  /** An emitter numbers its particles in order of birth. */
  first = 0;
  count = 0;
  /** When it ended, by the emitter's clock. It is `Infinity` until the next frame sets it. */
  time = Infinity;
  /** The maximum of each of these over its particles. */
  lifetime = 0;
  speed = 0;
  scale = 0;
  shapeWidth = 0;
  /** The extremes of gravity and drag while this was the newest emission. They acted on the older ones too. */
  mostGravity = 0;
  leastDrag = Infinity;

  /** Records the emitter's present options, for particles that are born while it moves between two poses. */
  describe(emitter: ParticleEmitter, from: Float64Array, to: Float64Array): void {
    const { words, places } = this;
    const { direction, lifetime, speed } = emitter;
    words.fill(0);
    for (let i = 0; i < Affine.Translation; i++) {
      const at = i + Math.floor(i / 3);
      words[AT.lastBasis + at] = to[i];
      words[AT.firstBasis + at] = from[i];
    }
    for (let axis = 0; axis < 3; axis++) {
      places[axis] = from[Affine.Translation + axis];
      const last = (places[3 + axis] = to[Affine.Translation + axis]);
      words[AT.cell + 4 * axis] = cellOf(last);
      words[AT.offset + 4 * axis] = last - CELL_SIZE * cellOf(last);
      words[AT.travel + axis] = last - places[axis];
      words[AT.direction + axis] = direction[axis] / vec3.length(direction);
    }
    words.set(emitter.shapeSize, AT.shapeSize);
    words.set(speed, AT.speeds);
    words.set(lifetime, AT.lifetimes);
    words[AT.foldedVelocity + 3] = 1;
    words[AT.spread] = Math.cos(emitter.spread);
    words[AT.shape] = SHAPES.indexOf(emitter.shape);
    words[AT.scale] = this.scale = scaleOf(to);
    this.lifetime = lifetime[1];
    this.speed = speed[1] * this.scale;
    this.shapeWidth = vec3.length(emitter.shapeSize);
    this.mostGravity = 0;
    this.leastDrag = this.time = Infinity;
  }

  recordForces({ gravity, drag }: ParticleEmitter): void {
    this.mostGravity = Math.max(this.mostGravity, vec3.length(gravity));
    this.leastDrag = Math.min(this.leastDrag, drag);
  }

  /** Spaces the births out, over a frame that took `duration`. */
  stagger(youngestAge: number, interval: number, duration: number): void {
    this.words[AT.oldestAge] = youngestAge + (this.count - 1) * interval;
    this.words[AT.interval] = interval;
    this.words[AT.perDuration] = 1 / duration;
  }

  /**
   * Takes in what `forces` have done up to `time`, before they change. Motion is linear in the first velocity, so eight numbers hold
   * the history of all its particles.
   */
  fold(time: number, forces: Float64Array): void {
    const { words } = this;
    const seconds = time - this.time - words[AT.foldedAge];
    const drag = forces[3];
    const isFree = drag * seconds < 1e-6;
    const coasting = isFree ? seconds : -Math.expm1(-drag * seconds) / drag;
    const falling = isFree ? seconds ** 2 / 2 : (seconds - coasting) / drag;
    for (let i = 0; i < 4; i++) {
      const gravity = i < 3 ? forces[i] : 0;
      const velocity = words[AT.foldedVelocity + i];
      words[AT.foldedPlace + i] += velocity * coasting + gravity * falling;
      words[AT.foldedVelocity + i] += (gravity - drag * velocity) * coasting;
    }
    words[AT.foldedAge] += seconds;
    this.version = nextVersion();
  }

  /** Sets its time, the forces at its birth, and the velocity that its particles inherit from the emitter. */
  release(time: number, forces: Float64Array, velocity: Float64Array, share: number): void {
    this.time = time;
    this.version = nextVersion();
    this.words.set(forces, AT.birthForces);
    for (let axis = 0; axis < 3; axis++) this.words[AT.inherited + axis] = share * velocity[axis];
    this.speed += share * vec3.length(velocity);
  }
}

const IDENTITY = /* @__PURE__ */ new Float64Array([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);

let logsMade = 0;

/**
 * An emitter's emissions that may still have living particles, oldest first. The log holds nothing per
 * particle. The vertex shader works each particle out from it.
 */
export class EmissionLog {
  /** Keeps emitters from repeating each other's random numbers. */
  readonly seed = Math.imul(++logsMade, 0x9e3779b1);
  oldest: Emission | null = null;
  /** The number of the next particle. */
  end = 0;
  /** The particles of bursts that were made while the emitter was in no scene. */
  unplaced = 0;
  /** Gravity and drag, as of the last frame. */
  readonly forces = new Float64Array(4);
  readonly #emitter: ParticleEmitter;
  readonly #lastPose = new Float64Array(Affine.Size);
  readonly #velocity = new Float64Array(3);
  #hasLastPose = false;
  #newest: Emission | null = null;
  #firstUnreleased: Emission | null = null;
  #spare: Emission | null = null;
  /** The fraction of a particle that is carried over to the next frame. */
  #owed = 0;

  constructor(emitter: ParticleEmitter) {
    this.#emitter = emitter;
  }

  /** The number of the oldest particle. */
  get start(): number {
    return this.oldest?.first ?? this.end;
  }

  /** The number after the last particle that has been born. A burst waits for the next frame. */
  get releasedEnd(): number {
    return this.#firstUnreleased?.first ?? this.end;
  }

  /** The emitter's transform in the space of its particles. */
  pose(): Float64Array {
    return this.#emitter.space === 'local' ? IDENTITY : this.#emitter._pose();
  }

  /** The pose of the last frame, or the present one if there was none. */
  lastPose(): Float64Array {
    return this.#hasLastPose ? this.#lastPose : this.pose();
  }

  burst(count: number): void {
    if (count === 0) return;
    if (this.#emitter._store) this.#append(count).describe(this.#emitter, this.pose(), this.pose());
    else this.unplaced = Math.min(this.unplaced + count, MOST_PARTICLES);
  }

  /** Emits for the `step` seconds up to `now`, and drops what has died. */
  advance(now: number, step: number): void {
    const from = this.lastPose();
    const to = this.pose();
    this.#adoptForces(now - step);
    if (step > 0) {
      for (let axis = 0; axis < 3; axis++)
        this.#velocity[axis] = (to[Affine.Translation + axis] - from[Affine.Translation + axis]) / step;
    }
    if (step > 0 && this.#hasLastPose) this.#stream(from, to, step);
    this.burst(this.unplaced);
    this.unplaced = 0;
    for (let emission = this.#firstUnreleased; emission; emission = emission.next)
      emission.release(now, this.forces, this.#velocity, this.#emitter.inheritVelocity);
    this.#firstUnreleased = null;
    this.#newest?.recordForces(this.#emitter);
    while (this.oldest && now - this.oldest.time >= this.oldest.lifetime) this.#dropOldest();
    // If no time has passed, as when a second engine draws the scene, the old pose is kept so that the next
    // step covers the move.
    if (step > 0 || !this.#hasLastPose) this.#lastPose.set(to);
    this.#hasLastPose = true;
  }

  clear(): void {
    while (this.oldest) this.#dropOldest();
    this.#hasLastPose = false;
    this.#velocity.fill(0);
    this.#owed = this.unplaced = 0;
  }

  #adoptForces(since: number): void {
    const { gravity, drag } = this.#emitter;
    if (vec3.exactEquals(gravity, this.forces) && drag === this.forces[3]) return;
    for (let emission = this.oldest; emission && emission !== this.#firstUnreleased; emission = emission.next)
      emission.fold(since, this.forces);
    this.forces.set([...gravity, drag]);
  }

  #stream(from: Float64Array, to: Float64Array, step: number): void {
    const { rate, lifetime } = this.#emitter;
    this.#owed += rate * step;
    const due = Math.floor(this.#owed);
    if (due === 0) return;
    this.#owed -= due;
    // After a long pause, only the particles of the last lifetime would still be alive.
    const emission = this.#append(Math.min(due, Math.ceil(rate * lifetime[1])));
    emission.describe(this.#emitter, from, to);
    emission.stagger(this.#owed / rate, 1 / rate, step);
  }

  #append(count: number): Emission {
    // Dead particles count until their whole emission has died, so a stream at the limit needs extra room.
    while (this.oldest && this.end + count - this.start > 2 * MOST_PARTICLES) this.#dropOldest();
    const emission = this.#spare ?? new Emission();
    this.#spare = emission.next;
    emission.next = null;
    emission.first = this.end;
    emission.count = count;
    this.end += count;
    if (this.#newest) this.#newest.next = emission;
    this.oldest ??= emission;
    this.#firstUnreleased ??= emission;
    return (this.#newest = emission);
  }

  #dropOldest(): void {
    const emission = this.oldest!;
    this.oldest = emission.next;
    if (emission === this.#newest) this.#newest = null;
    if (emission === this.#firstUnreleased) this.#firstUnreleased = emission.next;
    emission.next = this.#spare;
    this.#spare = emission;
  }
}

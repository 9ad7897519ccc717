import { Affine } from '../../math/transform.enums.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { SHAPES } from './particle-options.js';
import { lengthOf, scaleOf } from './point-bounds.js';

/** A particle's position is a cell of this many metres and an offset. particle-vertex.glsl has it too. */
export const CELL_SIZE = 16;

/** Offsets in words into `scEmission` in particle-step.glsl. */
const AT = {
  lastBasis: 0,
  firstBasis: 9,
  cell: 18,
  offset: 21,
  travel: 24,
  inherited: 27,
  direction: 30,
  shapeSize: 33,
  speeds: 36,
  spread: 38,
  lifetimes: 39,
  shape: 41,
  oldestAge: 42,
  interval: 43,
  perDuration: 44,
  scale: 45,
  end: 48,
} as const;

/** A coordinate's cell, as a whole number that float32 holds exactly. */
export function cellOf(coordinate: number): number {
  return Math.fround(Math.round(coordinate / CELL_SIZE));
}

/** The particles of one burst or one frame: all that the GPU needs to make them, at any later time. */
export class Emission {
  readonly words = new Float32Array(AT.end);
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
      words[AT.lastBasis + i] = to[i];
      words[AT.firstBasis + i] = from[i];
    }
    for (let axis = 0; axis < 3; axis++) {
      places[axis] = from[Affine.Translation + axis];
      const last = (places[3 + axis] = to[Affine.Translation + axis]);
      words[AT.cell + axis] = cellOf(last);
      words[AT.offset + axis] = last - CELL_SIZE * cellOf(last);
      words[AT.travel + axis] = last - places[axis];
      words[AT.direction + axis] = direction[axis] / lengthOf(direction);
    }
    words.set(emitter.shapeSize, AT.shapeSize);
    words.set(speed, AT.speeds);
    words.set(lifetime, AT.lifetimes);
    words[AT.spread] = Math.cos(emitter.spread);
    words[AT.shape] = SHAPES.indexOf(emitter.shape);
    words[AT.scale] = this.scale = scaleOf(to);
    this.lifetime = lifetime[1];
    this.speed = speed[1] * this.scale;
    this.shapeWidth = lengthOf(emitter.shapeSize);
    this.mostGravity = 0;
    this.leastDrag = this.time = Infinity;
  }

  feel({ gravity, drag }: ParticleEmitter): void {
    this.mostGravity = Math.max(this.mostGravity, lengthOf(gravity));
    this.leastDrag = Math.min(this.leastDrag, drag);
  }

  /** Spaces the births out, over a frame that took `duration`. */
  stagger(youngestAge: number, interval: number, duration: number): void {
    this.words[AT.oldestAge] = youngestAge + (this.count - 1) * interval;
    this.words[AT.interval] = interval;
    this.words[AT.perDuration] = 1 / duration;
  }

  /** Sets its time, and the velocity that its particles inherit from the emitter. */
  release(time: number, velocity: Float64Array, share: number): void {
    this.time = time;
    for (let axis = 0; axis < 3; axis++) this.words[AT.inherited + axis] = share * velocity[axis];
    this.speed += share * lengthOf(velocity);
  }
}

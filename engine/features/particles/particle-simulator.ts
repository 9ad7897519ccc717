import fragmentSource from '../../../shaders/particles/no-fragment.glsl';
import stepSource from '../../../shaders/particles/particle-step.glsl';
import type { Device } from '../../gpu/device.js';
import { FeedbackBuffer } from '../../gpu/feedback-buffer.js';
import { createPipeline, type Pipeline } from '../../gpu/pipeline.js';
import type { GpuProgram } from '../../gpu/program.js';
import { GpuTarget } from '../../gpu/target.js';
import { GpuTexture } from '../../gpu/texture.js';
import { assemble } from '../../shader/chunks.js';
import { Revision, type Stages } from '../../shader/shader.js';
import type { SourceLine } from '../../shader/source-line.js';
import { setNumber } from './fading-program.js';
import type { ParticleEmitter } from './particle-emitter.js';

const RECORD = ['cellAndScale', 'offsetAndAge', 'velocityAndLifetime'];
const LEAST_CAPACITY = 64;

/** One engine's copy of an emitter's particles, oldest first. */
export class GpuParticles {
  current: FeedbackBuffer | null = null;
  spare: FeedbackBuffer | null = null;
  /** It holds those numbered from `start` up to `end`, as they are at `time` on the emitter's clock. */
  start = 0;
  end = 0;
  time = 0;
  map: GpuTexture | null = null;

  destroy(): void {
    this.current?.destroy();
    this.spare?.destroy();
  }
}

/**
 * Brings particles up to date by transform feedback. Each step copies the survivors to the front of a second buffer
 * and appends the newborn, so they stay in order of age, and the buffers can change size at any step.
 */
export class ParticleSimulator {
  readonly #device: Device;
  readonly #revision: Revision;
  /** Feedback draws nothing, and still needs something to draw into. */
  readonly #target: GpuTarget;
  #pipeline: Pipeline | null = null;

  constructor(device: Device, helpers: SourceLine[]) {
    this.#device = device;
    this.#target = new GpuTarget(device, {
      color: new GpuTexture(device, { width: 1, height: 1, format: 'rgba8' }),
    });
    this.#revision = new Revision(device, {
      uniforms: [],
      captured: RECORD,
      stages: (): Stages => ({
        vertex: assemble('nodes/particle-step.glsl', [], helpers, stepSource),
        fragment: assemble('nodes/no-fragment.glsl', [], [], fragmentSource),
      }),
    });
    this.#revision.start('color');
  }

  catchUp(particles: GpuParticles, emitter: ParticleEmitter): void {
    const { _log: log, _clock: clock } = emitter;
    const { start, releasedEnd: end } = log;
    if (particles.start === start && particles.end === end && particles.time === clock.now) return;
    if (end > start) this.#step(particles, emitter, start, end);
    particles.start = start;
    particles.end = end;
    particles.time = clock.now;
  }

  /** Makes both kinds of step, and gives a buffer of one particle for the caller to destroy. */
  warmUp(): FeedbackBuffer {
    const [first, second] = [0, 1].map(() => new FeedbackBuffer(this.#device, 1, RECORD.length));
    this.#bind();
    first.begin();
    first.append(null, 0, 1);
    first.end();
    second.begin();
    second.append(first, 0, 1);
    second.end();
    first.destroy();
    return second;
  }

  #step(particles: GpuParticles, emitter: ParticleEmitter, start: number, end: number): void {
    const { _log: log, _clock: clock } = emitter;
    const next = this.#fitted(particles.spare, end - start, emitter);
    const program = this.#bind();
    program.setUniform('scGravity', emitter.gravity);
    setNumber(program, 'scDrag', emitter.drag);
    next.begin();
    if (particles.end > start) {
      setNumber(program, 'scIsBirth', 0);
      setNumber(program, 'scElapsed', clock.now - particles.time);
      next.append(particles.current, start - particles.start, particles.end - start);
    }
    setNumber(program, 'scIsBirth', 1);
    for (let emission = log.oldest; emission && emission.first < end; emission = emission.next) {
      if (emission.first < particles.end) continue;
      program.setUniform('scEmission', emission.words);
      setNumber(program, 'scFirstSeed', (log.seed + emission.first) | 0);
      setNumber(program, 'scElapsed', clock.now - emission.time);
      next.append(null, 0, emission.count);
    }
    next.end();
    particles.spare = particles.current;
    particles.current = next;
  }

  /** A buffer with room for `count`, and for the emitter's steady stream, but not for many times that. */
  #fitted(buffer: FeedbackBuffer | null, count: number, emitter: ParticleEmitter): FeedbackBuffer {
    const wanted = Math.max(count, emitter.rate * emitter.lifetime[1], LEAST_CAPACITY);
    if (buffer && buffer.capacity >= count && buffer.capacity <= 8 * wanted) return buffer;
    buffer?.destroy();
    return new FeedbackBuffer(this.#device, Math.ceil(1.25 * wanted), RECORD.length);
  }

  #bind(): GpuProgram {
    this.#pipeline ??= createPipeline(this.#revision.program('color'));
    this.#device.beginPass(this.#target);
    this.#device.setPipeline(this.#pipeline);
    return this.#pipeline.program;
  }
}

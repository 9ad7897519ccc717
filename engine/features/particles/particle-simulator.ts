import fragmentSource from '../../../shaders/particles/no-fragment.glsl';
import random from '../../../shaders/particles/random.glsl';
import stepSource from '../../../shaders/particles/particle-step.glsl';
import type { Device } from '../../gpu/device.js';
import type { RenderPass } from '../../gpu/encoder.js';
import { REPLACE } from '../../gpu/state-cache.js';
import { FeedbackBuffer } from '../../gpu/transform-feedback.js';
import { NO_VERTICES, type VertexArray } from '../../gpu/vertex-array.js';
import { addChunks } from '../../shader/chunks.js';
import { programFromChunks, type ShaderProgram } from '../../shader/shader.js';
import type { ParticleEmitter } from './particle-emitter.js';

addChunks({
  'particles/random.glsl': random,
  'particles/particle-step.glsl': stepSource,
  'particles/no-fragment.glsl': fragmentSource,
});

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
  readonly #program: ShaderProgram;

  constructor(device: Device) {
    this.#device = device;
    this.#program = programFromChunks(
      device,
      'particles/particle-step.glsl',
      'particles/no-fragment.glsl',
      RECORD,
    );
  }

  /** Simulates up to the emitter's present time. Nothing is rasterised, but transform feedback needs an open pass. */
  catchUp(pass: RenderPass, particles: GpuParticles, emitter: ParticleEmitter): void {
    const { _log: log, _clock: clock } = emitter;
    const { start, releasedEnd: end } = log;
    if (particles.start === start && particles.end === end && particles.time === clock.now) return;
    if (end > start) this.#step(pass, particles, emitter, start, end);
    particles.start = start;
    particles.end = end;
    particles.time = clock.now;
  }

  /** Warms up the birth and update pipelines. Returns a buffer of one particle, which the caller destroys. */
  warmUp(pass: RenderPass): FeedbackBuffer {
    const [first, second] = [0, 1].map(() => new FeedbackBuffer(this.#device, 1, RECORD.length));
    this.#setPipeline(pass, null);
    first.capture(() => pass.draw('points', null, 1));
    this.#setPipeline(pass, first.asVertices);
    second.capture(() => pass.draw('points', first.asVertices, 1));
    first.destroy();
    return second;
  }

  #step(
    pass: RenderPass,
    particles: GpuParticles,
    emitter: ParticleEmitter,
    start: number,
    end: number,
  ): void {
    const { _log: log, _clock: clock } = emitter;
    const next = this.#fitted(particles.spare, end - start, emitter);
    this.#setPipeline(pass, null);
    pass.setUniforms({ scGravity: emitter.gravity, scDrag: emitter.drag });
    next.capture(() => {
      if (particles.end > start) {
        const survivors = particles.current!.asVertices;
        this.#setPipeline(pass, survivors);
        pass.setUniforms({ scIsBirth: false, scElapsed: clock.now - particles.time });
        pass.draw('points', survivors, particles.end - start, 1, start - particles.start);
      }
      this.#setPipeline(pass, null);
      for (let emission = log.oldest; emission && emission.first < end; emission = emission.next) {
        if (emission.first < particles.end) continue;
        const scFirstSeed = (log.seed + emission.first) | 0;
        pass.setUniforms({
          scIsBirth: true,
          scEmission: emission.words,
          scFirstSeed,
          scElapsed: clock.now - emission.time,
        });
        pass.draw('points', null, emission.count);
      }
    });
    particles.spare = particles.current;
    particles.current = next;
  }

  /** Reuses `buffer`, unless it is too small for `count` or far larger than the emitter's steady state needs. */
  #fitted(buffer: FeedbackBuffer | null, count: number, emitter: ParticleEmitter): FeedbackBuffer {
    const wanted = Math.max(count, emitter.rate * emitter.lifetime[1], LEAST_CAPACITY);
    if (buffer && buffer.capacity >= count && buffer.capacity <= 8 * wanted) return buffer;
    buffer?.destroy();
    return new FeedbackBuffer(this.#device, Math.ceil(1.25 * wanted), RECORD.length);
  }

  #setPipeline(pass: RenderPass, vertices: VertexArray | null): void {
    pass.setPipeline(this.#program.linked().pipeline(REPLACE, pass.formats, vertices?.layout ?? NO_VERTICES));
  }
}

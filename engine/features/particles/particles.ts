import vertexSource from '../../../shaders/particles/particle-vertex.glsl';
import randomSource from '../../../shaders/particles/random.glsl';
import type { GpuProgram } from '../../gpu/program.js';
import type { GpuTarget } from '../../gpu/target.js';
import { Affine } from '../../math/transform.enums.js';
import { GpuCache } from '../../gpu/cache.js';
import type { Renderer } from '../../render/view/renderer.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import { CELL_SIZE, cellOf } from './emission.js';
import { FadingProgram, linesOf, setNumber } from './fading-program.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { GpuParticles, ParticleSimulator } from './particle-simulator.js';
import { scaleOf } from './point-bounds.js';

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];

const basis = /* @__PURE__ */ new Float32Array(IDENTITY.length);
const originCell = /* @__PURE__ */ new Int32Array(3);
const shift = /* @__PURE__ */ new Float32Array(3);

/** Keeps an engine's particles, and draws each emitter's at once. */
export class ParticleDrawer {
  readonly #renderer: Renderer;
  readonly #particles: GpuCache<ParticleEmitter, GpuParticles>;
  readonly #simulator: ParticleSimulator;
  readonly #program: FadingProgram;

  constructor(renderer: Renderer) {
    const random = linesOf('nodes/random.glsl', randomSource);
    this.#renderer = renderer;
    this.#particles = new GpuCache(renderer.collector, () => new GpuParticles());
    this.#simulator = new ParticleSimulator(renderer.device, random);
    this.#program = new FadingProgram(renderer, 'nodes/particle-vertex.glsl', vertexSource, random);
  }

  ready(emitter: ParticleEmitter): void {
    const particles = this.#particles.use(emitter);
    particles.map = emitter.map && this.#renderer.textures.get(emitter.map, 'premultiplied');
    this.#simulator.catchUp(particles, emitter);
  }

  draw(frame: ViewFrame, emitter: ParticleEmitter): void {
    const { current, start, end, map } = this.#particles.use(emitter);
    if (end <= start) return;
    const program = this.#program.bind(frame, emitter, emitter.size, map);
    placeBeforeEye(program, emitter, frame.state._camera.position);
    setNumber(program, 'scFirstSeed', (emitter._log.seed + start) | 0);
    setNumber(program, 'scSizeVariation', emitter.sizeVariation);
    setNumber(program, 'scSpin', emitter.spin);
    setNumber(program, 'scStretch', emitter.stretch);
    setNumber(program, 'scSoftness', frame.depth ? emitter.softness : 0);
    this.#renderer.device.draw('triangles', current!.asInstances, 6, end - start);
    this.#renderer.services.counters.triangles += 2 * (end - start);
  }

  warmUp(emitter: ParticleEmitter, target: GpuTarget): void {
    if (emitter.map) this.#renderer.textures.get(emitter.map, 'premultiplied');
    const buffer = this.#simulator.warmUp();
    this.#program.beginWarmUp(target);
    this.#renderer.device.draw('triangles', buffer.asInstances, 6);
    buffer.destroy();
  }
}

function placeBeforeEye(program: GpuProgram, emitter: ParticleEmitter, eye: Float64Array): void {
  const pose = emitter.space === 'local' ? emitter._pose() : null;
  for (let axis = 0; axis < 3; axis++) {
    originCell[axis] = pose ? 0 : cellOf(eye[axis]);
    shift[axis] = (pose ? pose[Affine.Translation + axis] : CELL_SIZE * originCell[axis]) - eye[axis];
  }
  program.setUniform('scOriginCell', originCell);
  program.setUniform('scShift', shift);
  for (let i = 0; pose && i < basis.length; i++) basis[i] = pose[i];
  program.setUniform('scBasis', pose ? basis : IDENTITY);
  setNumber(program, 'scScale', pose ? scaleOf(pose) : 1);
}

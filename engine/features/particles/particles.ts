import vertexStage from '../../../shaders/particles/particle-vertex.glsl';
import { GpuCache } from '../../gpu/cache.js';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import type { UniformValue } from '../../gpu/program.js';
import type { FeedbackBuffer } from '../../gpu/transform-feedback.js';
import type { Handle, ImageHandle } from '../../graph/frame-graph.js';
import { Affine } from '../../math/transform.enums.js';
import type { TextureSet } from '../../render/draw/texture-inputs.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GroupKey } from '../../scene/node-group.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { addChunks } from '../../shader/chunks.js';
import { Prepasses } from '../prepass/prepass.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { CELL_SIZE, cellOf } from './emission.js';
import { FadingProgram, lookUniforms } from './fading-program.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { GpuParticles, ParticleSimulator } from './particle-simulator.js';
import { scaleOf } from './point-bounds.js';

addChunks({ 'particles/particle-vertex.glsl': vertexStage });

export const EMITTERS = /* @__PURE__ */ new GroupKey<ParticleEmitter>();

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const SIMULATION_FORMAT = 'rgba8';

/** The pass that brings the particles of a view's emitters up to date, before its scene is drawn. */
class SimulationPass {
  /** The emitters to step, with their buffers. */
  readonly emitters = new Map<ParticleEmitter, GpuParticles>();
  readonly buffers: Handle<Map<ParticleEmitter, GpuParticles>>;

  constructor({ graph, services }: ViewPlan) {
    const { simulator } = services.feature(ParticlePrograms);
    this.buffers = graph.import(this.emitters);
    graph.addPass({
      name: 'simulation',
      color: [graph.createImage({ width: 1, height: 1, format: SIMULATION_FORMAT })],
      writes: [this.buffers],
      draw: (pass) =>
        this.buffers.resource.forEach((particles, emitter) => simulator.catchUp(pass, particles, emitter)),
    });
  }
}

/** The programs for particles, compiled when an engine first meets an emitter. */
class ParticlePrograms {
  readonly simulator: ParticleSimulator;
  readonly drawing: FadingProgram;

  constructor({ device }: RenderServices) {
    this.simulator = new ParticleSimulator(device);
    this.drawing = new FadingProgram(device, 'particles/particle-vertex.glsl');
  }
}

/** Keeps an engine's particles on the GPU, and draws each emitter in one instanced draw. */
export class Particles implements Feature {
  readonly #services: RenderServices;
  readonly #particles: GpuCache<ParticleEmitter, GpuParticles>;

  constructor(services: RenderServices) {
    this.#services = services;
    this.#particles = new GpuCache(services.collector, () => new GpuParticles());
  }

  advance(store: SceneStore): void {
    for (const emitter of store.group(EMITTERS).nodes) emitter._advance(this.#services.frame);
  }

  keepHeld(store: SceneStore): void {
    for (const { map } of store.group(EMITTERS).nodes) if (map) this.#services.textures.keepTexture(map);
  }

  planDraw(view: ViewPlan, emitter: ParticleEmitter): NodeDraw {
    const { emitters, buffers } = view.part(SimulationPass);
    emitters.set(emitter, this.#particles.use(emitter));
    // Only the opaque meshes write the depth that soft particles fade against.
    const isSoft = emitter.softness > 0 && view.opaque.list.batches.count > 0;
    const depth = isSoft ? view.part(Prepasses).depth : null;
    const textures = mapOf(emitter, depth);
    const look = lookUniforms(emitter, emitter.size);
    const shape = {
      ...placeBeforeEye(emitter, view.camera.position),
      scSizeVariation: emitter.sizeVariation,
      scSpin: emitter.spin,
      scStretch: emitter.stretch,
      scSoftness: isSoft ? emitter.softness : 0,
    };
    const { drawing } = this.#services.feature(ParticlePrograms);
    const draw = (pass: RenderPass, slab?: Bindings): void => {
      const { current, start, end } = buffers.resource.get(emitter)!;
      if (end <= start) return;
      drawing.setPipeline(pass, slab ? 'SC_SLAB' : 'SC_WHOLE', current!.asInstances);
      pass.setBindings(BindGroup.Draws, { ...textures.bindings, ...slab });
      pass.setUniforms(look);
      pass.setUniforms(shape);
      pass.setUniforms({ scFirstSeed: (emitter._log.seed + start) | 0, scHasMap: !!textures.bindings.scMap });
      pass.draw('triangles', current!.asInstances, 6, end - start);
      this.#services.counters.triangles += 2 * (end - start);
    };
    return { reads: depth ? [buffers, depth] : [buffers], textures, draw };
  }

  warmUp(warmUp: WarmUp): void {
    const emitters = warmUp.store.group(EMITTERS).nodes;
    if (emitters.length === 0) return;
    for (const emitter of emitters) if (emitter.map) this.#services.textures.bind(mapOf(emitter, null));
    const { simulator, drawing } = this.#services.feature(ParticlePrograms);
    drawing.start('SC_SLAB');
    let particle: FeedbackBuffer;
    warmUp.draw(
      { color: [SIMULATION_FORMAT], hasDepth: false },
      (pass) => (particle = simulator.warmUp(pass)),
    );
    warmUp.draw(warmUp.sceneFormats, (pass) => {
      for (const purpose of ['SC_WHOLE', 'SC_SLAB'] as const) {
        drawing.setPipeline(pass, purpose, particle.asInstances);
        pass.draw('triangles', particle.asInstances, 6);
      }
      particle.destroy();
    });
  }
}

function mapOf({ map }: ParticleEmitter, depth: ImageHandle | null): TextureSet {
  return {
    inputs: map ? [{ sampler: 'scMap', texture: map, usage: 'premultiplied' }] : [],
    bindings: { scMap: null, scDepth: depth },
  };
}

/** The uniforms that take particles from their own space to positions relative to the eye. */
function placeBeforeEye(emitter: ParticleEmitter, eye: Float64Array): Record<string, UniformValue> {
  const pose = emitter.space === 'local' ? emitter._pose() : null;
  const scOriginCell = [0, 1, 2].map((axis) => (pose ? 0 : cellOf(eye[axis])));
  const scShift = scOriginCell.map(
    (cell, axis) => (pose ? pose[Affine.Translation + axis] : CELL_SIZE * cell) - eye[axis],
  );
  return {
    scOriginCell,
    scShift,
    scBasis: IDENTITY.map((value, i) => pose?.[i] ?? value),
    scScale: pose ? scaleOf(pose) : 1,
  };
}

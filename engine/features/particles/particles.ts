import stateChunk from '../../../shaders/particles/particle-state.glsl';
import vertexStage from '../../../shaders/particles/particle-vertex.glsl';
import randomChunk from '../../../shaders/particles/random.glsl';
import { RangeAllocator } from '../../core/range-allocator.js';
import { GpuCache } from '../../gpu/cache.js';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import { Affine } from '../../math/transform.enums.js';
import type { TextureSet } from '../../render/draw/texture-inputs.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GroupKey } from '../../scene/node-group.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { addChunks } from '../../shader/chunks.js';
import { Prepasses } from '../prepass/prepass.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { QuadList } from '../transparency/quad-list.js';
import { QuadProgram } from '../transparency/quad-program.js';
import { CELL_SIZE, cellOf, EMISSION_TEXELS, SEED_WORD, type Emission } from './emission.js';
import { addLook, FADING_STAGE } from './fading-look.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { scaleOf } from './point-bounds.js';

addChunks({
  'particles/particle-vertex.glsl': vertexStage,
  'particles/particle-state.glsl': stateChunk,
  'particles/random.glsl': randomChunk,
});

export const EMITTERS = /* @__PURE__ */ new GroupKey<ParticleEmitter>();

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];
/** How many texels of the view's list describe an emitter. The texels of its look follow them. */
const EMITTER_TEXELS = 6;

/** Where an emitter's emissions lie in the engine's table. It reuses its `Emission` objects, so each keeps its place. */
class Places extends Map<Emission, { address: number; version: number }> {
  readonly #free: (address: number) => void;

  constructor(free: (address: number) => void) {
    super();
    this.#free = free;
  }

  destroy(): void {
    for (const { address } of this.values()) this.#free(address);
  }
}

/** Draws particles. Neighbouring emitters with the same map share a draw. */
export class Particles implements Feature {
  readonly #services: RenderServices;
  readonly #emissions: MirroredTable;
  readonly #ranges = new RangeAllocator();
  readonly #places: GpuCache<ParticleEmitter, Places>;
  #program: QuadProgram | undefined;

  constructor(services: RenderServices) {
    this.#services = services;
    this.#emissions = new MirroredTable(services.device);
    this.#places = new GpuCache(services.collector, () => new Places((address) => this.#free(address)));
  }

  advance(store: SceneStore): void {
    for (const emitter of store.group(EMITTERS).nodes) emitter._advance(this.#services.frame);
  }

  keepHeld(store: SceneStore): void {
    for (const { map } of store.group(EMITTERS).nodes) if (map) this.#services.textures.keepTexture(map);
  }

  planDraw(view: ViewPlan, emitters: readonly ParticleEmitter[]): NodeDraw | null {
    const list = view.part(QuadList);
    // Only the opaque meshes write the depth that soft particles fade against.
    const maySoften = view.opaque.list.batches.count > 0;
    for (const emitter of emitters)
      this.#addEmissions(list, emitter, describe(list, emitter, view.camera.position, maySoften));
    const run = list.endRun();
    const depth =
      maySoften && emitters.some(({ softness }) => softness > 0) ? view.part(Prepasses).depth : null;
    const textures = mapOf(emitters[0]);
    const program = this.#startProgram();
    this.#emissions.upload();
    const draw = (pass: RenderPass, slab?: Bindings): void => {
      const bindings = {
        ...textures.bindings,
        ...slab,
        scDepth: depth,
        scList: list.table,
        scEmissions: this.#emissions,
      };
      pass.setBindings(BindGroup.Draws, bindings);
      program.draw(pass, slab ? 'SC_SLAB' : 'SC_WHOLE', run, { scHasMap: !!textures.bindings.scMap });
      this.#services.counters.triangles += 2 * run.quads;
    };
    return { reads: depth ? [depth] : [], textures, draw };
  }

  warmUp(warmUp: WarmUp): void {
    const emitters = warmUp.store.group(EMITTERS).nodes;
    for (const emitter of emitters) if (emitter.map) this.#services.textures.bind(mapOf(emitter));
    if (emitters.length > 0) this.#startProgram().warmUp(warmUp, ['SC_WHOLE', 'SC_SLAB']);
  }

  #addEmissions(list: QuadList, emitter: ParticleEmitter, nodeWord: number): void {
    const { _log: log, _clock: clock } = emitter;
    const places = this.#places.use(emitter);
    const table = this.#emissions;
    for (let emission = log.oldest; emission && emission.first < log.releasedEnd; emission = emission.next) {
      let place = places.get(emission);
      if (!place)
        places.set(emission, (place = { address: this.#ranges.allocate(EMISSION_TEXELS), version: 0 }));
      const { address } = place;
      if (place.version !== emission.version) {
        table.reserve(address + EMISSION_TEXELS);
        table.touch(address, address + EMISSION_TEXELS);
        table.floats.set(emission.words, 4 * address);
        table.ints[4 * address + SEED_WORD] = log.seed + emission.first;
        place.version = emission.version;
      }
      list.addItem(emission.count, nodeWord, address, clock.now - emission.time);
    }
  }

  #free(address: number): void {
    this.#ranges.free(address, EMISSION_TEXELS);
    if (this.#ranges.end === 0) this.#emissions.destroy();
  }

  #startProgram(): QuadProgram {
    return (this.#program ??= new QuadProgram(
      this.#services.device,
      'particles/particle-vertex.glsl',
      FADING_STAGE,
    ));
  }
}

function mapOf({ map }: ParticleEmitter): TextureSet {
  return {
    inputs: map ? [{ sampler: 'scMap', texture: map, usage: 'premultiplied' }] : [],
    bindings: { scMap: null },
  };
}

/** Appends an emitter's texels, as particles/particle-vertex.glsl reads them, and returns their first word. */
function describe(list: QuadList, emitter: ParticleEmitter, eye: Float64Array, maySoften: boolean): number {
  const at = list.allocate(EMITTER_TEXELS);
  const { floats } = list.table;
  const pose = emitter.space === 'local' ? emitter._pose() : null;
  for (let axis = 0; axis < 3; axis++) {
    const cell = pose ? 0 : cellOf(eye[axis]);
    for (let i = 0; i < 3; i++) floats[at + 4 * axis + i] = (pose ?? IDENTITY)[3 * axis + i];
    floats[at + 4 * axis + 3] = (pose ? pose[Affine.Translation + axis] : CELL_SIZE * cell) - eye[axis];
    floats[at + 12 + axis] = cell;
  }
  floats[at + 15] = pose ? scaleOf(pose) : 1;
  floats[at + 16] = emitter.sizeVariation;
  floats[at + 17] = emitter.spin;
  floats[at + 18] = emitter.stretch;
  floats[at + 19] = maySoften ? emitter.softness : 0;
  floats.set(emitter._log.forces, at + 20);
  addLook(list, emitter, emitter.size);
  return at;
}

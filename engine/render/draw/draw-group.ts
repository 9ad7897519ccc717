import { EngineError } from '../../core/errors.js';
import { createPipeline, type FixedState, type Pipeline } from '../../gpu/pipeline.js';
import type { GpuTexture } from '../../gpu/texture.js';
import { MAP_NAMES } from '../../resources/map-transforms.js';
import type { Material } from '../../resources/material.js';
import type { Texture } from '../../resources/texture.js';
import type { TextureUsage } from '../../features/textures/texture-cache.js';
import { samplerOf, usageOf } from '../programs/material-features.js';
import type { Revision } from '../../shader/shader.js';
import type { Renderer } from '../view/renderer.js';

export interface TextureInput {
  readonly sampler: string;
  readonly texture: Texture;
  readonly usage: TextureUsage;
}

/** What a mesh is drawn for. */
export type Purpose = 'color' | 'sunlit' | 'depth' | 'surfaces' | 'sunShadow' | 'lampShadow';

const VARIANT_FOR = {
  depth: 'depth',
  surfaces: 'surfaces',
  sunShadow: 'depth',
  lampShadow: 'lampDepth',
} as const;

const BLENDINGS = { opaque: 'none', alpha: 'over', additive: 'over', multiply: 'multiply' } as const;

const PLAIN_STATE: FixedState = {
  blending: 'none',
  depthTest: true,
  depthWrite: true,
  cullBackFaces: false,
  alphaToCoverage: false,
};

/** All that materials must have in common to share a draw: a shader, textures and fixed state. */
export class DrawGroup {
  readonly revision: Revision;
  readonly state: FixedState;
  readonly inputs: readonly TextureInput[];
  /** By sampler name, as of the last {@link fetchTextures}. */
  readonly textures: Record<string, GpuTexture> = {};
  /** Its place among the scene's groups in the opaque pass. The plain casters have 0. */
  rank = 0;
  /** The last visit that listed it. */
  visit = 0;
  /** The last sweep that found a material using it. */
  sweep = 0;
  /** Whether its depth depends on more than the geometry. For a shadow, blending counts: glass casts a faint one. */
  readonly shapesDepth: boolean;
  readonly #plain: Revision;
  readonly #pipelines: Partial<Record<Purpose, Pipeline>> = {};

  constructor(revision: Revision, plain: Revision, state: FixedState, inputs: readonly TextureInput[]) {
    this.revision = revision;
    this.#plain = plain;
    this.state = state;
    this.inputs = inputs;
    this.shapesDepth = !!revision.recipe.shapesDepth || state.blending !== 'none';
  }

  pipeline(purpose: Purpose): Pipeline {
    return (this.#pipelines[purpose] ??= this.#createPipeline(purpose));
  }

  /** Brings its textures up to date. Call it outside a pass. `drawn` has the pictures of nested views. */
  fetchTextures(
    { textures, blanks, services }: Renderer,
    drawn?: ReadonlyMap<Texture, GpuTexture | null>,
  ): void {
    for (let i = 0; i < this.inputs.length; i++) {
      const { sampler, texture, usage } = this.inputs[i];
      let fetched: GpuTexture | null = null;
      try {
        fetched = drawn?.get(texture) ?? textures.get(texture, usage);
      } catch (error) {
        services.problems.report(texture, error);
      }
      if (texture._isCube) this.textures[sampler] = fetched ?? blanks.cube;
      else if (sampler.endsWith('NormalMap')) this.textures[sampler] = fetched ?? blanks.flatNormal;
      else this.textures[sampler] = fetched ?? (sampler === 'scEmissiveMap' ? blanks.black : blanks.white);
    }
  }

  #createPipeline(purpose: Purpose): Pipeline {
    if (purpose === 'color' || purpose === 'sunlit') {
      return createPipeline(
        this.revision.program(this.revision.has(purpose) ? purpose : 'color'),
        this.state,
      );
    }
    // Both sides cast, so that a sheet has a shadow whichever way it faces.
    const cullBackFaces = !purpose.endsWith('Shadow') && this.state.cullBackFaces;
    const revision = this.shapesDepth || purpose === 'surfaces' ? this.revision : this.#plain;
    const program = revision.program(VARIANT_FOR[purpose]);
    return createPipeline(program, { depthTest: true, depthWrite: true, cullBackFaces });
  }
}

/** The groups of one scene, each made once. */
export class DrawGroups {
  readonly #byKey = new Map<string, DrawGroup>();
  readonly #ids = new WeakMap<object, number>();
  #idCount = 0;
  #sweeps = 0;
  #ranked = true;
  readonly #plain: Revision;
  /** The one group in which all casters that do not shape their depth are drawn. */
  readonly plainCasters: DrawGroup;

  constructor(plain: Revision) {
    this.#plain = plain;
    this.plainCasters = new DrawGroup(plain, plain, PLAIN_STATE, []);
  }

  /** `samplers` are the textures of the material's own sampler uniforms. */
  groupOf(material: Material, revision: Revision, samplers: readonly TextureInput[]): DrawGroup {
    const state = fixedStateOf(material);
    const inputs = [...mapInputsOf(material), ...samplers];
    const textureKeys = inputs.map(({ texture, usage }) => `${this.#idOf(texture)}${usage}`);
    // Keys sort into drawing order: cut-outs last, since they defeat early depth tests, and like programs together.
    const key = `${state.alphaToCoverage} ${this.#idOf(revision)} ${Object.values(state)} ${textureKeys}`;
    let group = this.#byKey.get(key);
    if (!group) {
      this.#byKey.set(key, (group = new DrawGroup(revision, this.#plain, state, inputs)));
      this.#ranked = false;
    }
    return group;
  }

  /** Brings every group's `rank` up to date, and returns a number above them all. */
  rank(): number {
    if (!this.#ranked) {
      [...this.#byKey.keys()].sort().forEach((key, rank) => (this.#byKey.get(key)!.rank = rank + 1));
      this.#ranked = true;
    }
    return this.#byKey.size + 1;
  }

  /** Lets go of the groups, and so of the textures, that no material uses any more. */
  keepOnly(users: readonly ({ readonly lastGroup: DrawGroup | null } | undefined)[]): void {
    const sweep = ++this.#sweeps;
    let used = 0;
    for (let i = 0; i < users.length; i++) {
      const group = users[i]?.lastGroup;
      if (!group || group.sweep === sweep) continue;
      group.sweep = sweep;
      used++;
    }
    if (used === this.#byKey.size) return;
    for (const [key, group] of this.#byKey) {
      if (group.sweep === sweep) continue;
      this.#byKey.delete(key);
      this.#ranked = false;
    }
  }

  #idOf(object: object): number {
    if (!this.#ids.has(object)) this.#ids.set(object, this.#idCount++);
    return this.#ids.get(object)!;
  }
}

function fixedStateOf(material: Material): FixedState {
  return {
    blending: BLENDINGS[material._blend],
    depthTest: material.depthTest,
    depthWrite: material.depthWrite,
    cullBackFaces: !material.doubleSided,
    alphaToCoverage: material._blend === 'opaque' && material.alphaCutoff > 0,
  };
}

export function mapInputsOf(material: Material): TextureInput[] {
  const inputs: TextureInput[] = [];
  const cutsOut = material.alphaCutoff > 0;
  for (const name of MAP_NAMES) {
    const texture = material._maps[name];
    if (!texture) continue;
    if (texture._isCube) {
      throw new EngineError(
        'INVALID_TEXTURE',
        `${material}: its ${name} is a cube texture. Give it a flat one.`,
      );
    }
    const alphaCounts = name === 'map' && (cutsOut || material._blend !== 'opaque');
    inputs.push({ sampler: samplerOf(name), texture, usage: alphaCounts ? 'premultiplied' : usageOf(name) });
    if (name === 'map' && cutsOut) inputs.push({ sampler: 'scSoftnessMap', texture, usage: 'softness' });
  }
  return inputs;
}

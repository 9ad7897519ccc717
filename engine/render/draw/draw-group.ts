import type { Bindings } from '../../gpu/encoder.js';
import type { FixedState } from '../../gpu/state-cache.js';
import type { Material } from '../../resources/material.js';
import type { ProgramVariants, ShaderProgram } from '../../shader/shader.js';
import { COLOR_VARIANT, type MeshPass, type MeshShaders, type MeshSource } from './mesh-shaders.js';
import type { TextureInput, TexturePage, TextureSet } from './texture-inputs.js';

export const WRITE_DEPTH: FixedState = { depthTest: true, depthWrite: true };

const BLENDINGS = { opaque: 'none', alpha: 'over', additive: 'over', multiply: 'multiply' } as const;

/** States are interned by value, since pipelines compare them by identity. */
const fixedStates: Record<string, FixedState> = {};

/** All that materials must have in common to share a draw: a shader, textures and fixed state. */
export class DrawGroup implements TextureSet {
  /** `null` for the shared depth-only group. */
  readonly variants: ProgramVariants<MeshSource> | null;
  readonly state: FixedState;
  readonly inputs: readonly TextureInput[];
  readonly pages: readonly TexturePage[];
  readonly bindings: Bindings;
  /** Whether a depth pass needs the material's own shader. Blending counts, since a depth pass may dither by alpha. */
  readonly shapesDepth: boolean;
  /**
   * Its sort order among the scene's groups, for queues that may be drawn in any order. The shared depth-only
   * group has 0.
   */
  rank = 0;
  readonly #shaders: MeshShaders;

  constructor(
    shaders: MeshShaders,
    variants: ProgramVariants<MeshSource> | null,
    state: FixedState,
    inputs: readonly TextureInput[] = [],
    pages: Readonly<Record<string, TexturePage>> = {},
  ) {
    this.#shaders = shaders;
    this.variants = variants;
    this.state = state;
    this.inputs = inputs;
    this.pages = Object.values(pages);
    this.bindings = { ...pages };
    this.shapesDepth = !!variants && (variants.source.shapesDepth || state.blending !== 'none');
  }

  /** Its program for a mesh pass. It starts compiling, unless that has been done. */
  program(pass: MeshPass, isStatic: boolean, isWarmUp = false): ShaderProgram {
    const { plain, programs } = this.#shaders;
    const variants = pass.isDepthOnly && !this.shapesDepth ? plain.linked('Engine') : this.variants!;
    return programs.choose(variants, pass, isStatic, isWarmUp);
  }

  /** While the frame must not wait for a program, one that is ready and will do for a moment. Otherwise `null`. */
  standInFor({ program }: ShaderProgram, pass: MeshPass): ShaderProgram | null {
    const { plain, programs } = this.#shaders;
    if (programs.mayWait || program.isFinished || program.isReady) return null;
    // A caster with the plain shader is solid, and keeps its shape at rest.
    if (pass.hasStandIn) return programs.choose(plain.linked('Engine'), pass, false, false);
    return pass.variant === COLOR_VARIANT ? this.variants!.start(COLOR_VARIANT) : null;
  }

  stateFor(pass: MeshPass): FixedState {
    return pass.state?.(this.state) ?? this.state;
  }
}

/** The groups of one scene, each made once. */
export class DrawGroups {
  /** Replaces every group without `shapesDepth`, in a depth pass that culls no faces. */
  readonly plainDepth: DrawGroup;
  readonly #byKey = new Map<string, DrawGroup>();
  readonly #ids = new WeakMap<object, number>();
  readonly #shaders: MeshShaders;
  #idCount = 0;
  #isRanked = true;

  constructor(shaders: MeshShaders) {
    this.#shaders = shaders;
    this.plainDepth = new DrawGroup(shaders, null, WRITE_DEPTH);
  }

  /** `pages` are by sampler, and `inputs` are the material's other textures. */
  groupOf(
    material: Material,
    variants: ProgramVariants<MeshSource>,
    inputs: readonly TextureInput[],
    pages: Readonly<Record<string, TexturePage>>,
  ): DrawGroup {
    const state = fixedStateOf(material);
    const textureKeys = inputs.map(
      ({ sampler, texture, usage }) => `${this.#idOf(texture)}${usage}${sampler}`,
    );
    for (const sampler in pages) textureKeys.push(`${this.#idOf(pages[sampler])}${sampler}`);
    // Keys sort into drawing order: cut-outs last, since they defeat early-Z, and equal programs together.
    const key = `${state.alphaToCoverage} ${this.#idOf(variants)} ${Object.values(state)} ${textureKeys}`;
    let group = this.#byKey.get(key);
    if (!group) {
      this.#byKey.set(key, (group = new DrawGroup(this.#shaders, variants, state, inputs, pages)));
      this.#isRanked = false;
    }
    return group;
  }

  /** Brings every group's `rank` up to date, and returns a number above them all. */
  rank(): number {
    if (!this.#isRanked) {
      [...this.#byKey.keys()].sort().forEach((key, rank) => (this.#byKey.get(key)!.rank = rank + 1));
      this.#isRanked = true;
    }
    return this.#byKey.size + 1;
  }

  /** Drops all other groups, which releases their textures. */
  keepOnly(used: ReadonlySet<DrawGroup>): void {
    for (const [key, group] of this.#byKey) {
      if (used.has(group)) continue;
      this.#byKey.delete(key);
      this.#isRanked = false;
    }
  }

  #idOf(object: object): number {
    if (!this.#ids.has(object)) this.#ids.set(object, this.#idCount++);
    return this.#ids.get(object)!;
  }
}

function fixedStateOf(material: Material): FixedState {
  const state: FixedState = {
    blending: BLENDINGS[material._blend],
    depthTest: !!material.depthTest,
    depthWrite: !!material.depthWrite,
    cull: material.doubleSided ? undefined : 'back',
    alphaToCoverage: material._blend === 'opaque' && material.alphaCutoff > 0,
  };
  return (fixedStates[`${Object.values(state)}`] ??= state);
}

/*
 * Chooses among the variants of a mesh shader. The general one can draw anything, and is linked first. The others leave
 * out the lighting that no view has needed, and the vertex code that a static mesh does not need, so they take fewer
 * registers. They are linked only in `prepare` and in a shader's first frame. After that, whatever they cannot draw falls
 * back on the general one, so that adding a lamp never stalls.
 */
import type { ProgramVariants, ShaderProgram, Variant } from '../../shader/shader.js';
import type { MeshPass, MeshSource } from './mesh-shaders.js';

export const OMISSIONS: string[] = [];
const PREPARED = -1;

/** Declares GLSL that a feature has put under `#ifndef <define>`. It is left out until {@link MeshPrograms.need} is called. */
export function optionalCode(define: string): string {
  OMISSIONS.push(define);
  return define;
}

export class MeshPrograms {
  /** `false` in the frames of `engine.run` once `prepare` has been called, which says that the game wants no stalls. */
  mayWait = true;
  readonly #frame: { readonly index: number };
  readonly #needed = new Set<string>();
  /** Variants are compared by identity, so each is made once. */
  readonly #variants = new Map<string, Variant>();
  /** By general variant, for the present needs: itself, then lean, static, and both. */
  readonly #choices = new Map<Variant, Variant[]>();
  #omissionCount = 0;
  readonly #firstFrames = new WeakMap<ProgramVariants, number>();

  constructor(frame: { readonly index: number }) {
    this.#frame = frame;
  }

  /** From now on, lit meshes are drawn with this optional code. */
  need(define: string): void {
    if (this.#needed.has(define)) return;
    this.#needed.add(define);
    this.#choices.clear();
  }

  /** The lightest program that will do. It starts compiling, unless that has been done. */
  choose(
    variants: ProgramVariants<MeshSource>,
    pass: MeshPass,
    isStatic: boolean,
    isWarmUp: boolean,
  ): ShaderProgram {
    const choices = this.#choicesFor(pass.variant);
    const lean = pass.shades && variants.source.isLit ? 1 : 0;
    const [general, anyMesh] = [pass.variant, choices[lean]];
    // Passes that must agree on depth to the last bit keep one vertex stage.
    const best = isStatic && pass.hasStaticVariant ? choices[lean + 2] : anyMesh;
    if (isWarmUp) this.#firstFrames.set(variants, PREPARED);
    else if (variants.has(best)) return variants.start(best);
    if (!this.#firstFrames.has(variants)) this.#firstFrames.set(variants, this.#frame.index);
    if (isWarmUp || this.#firstFrames.get(variants) === this.#frame.index) {
      variants.start(anyMesh);
      return variants.start(best);
    }
    return variants.start(variants.has(general) && !variants.has(anyMesh) ? general : anyMesh);
  }

  #choicesFor(general: Variant): Variant[] {
    if (this.#omissionCount !== OMISSIONS.length) this.#choices.clear();
    this.#omissionCount = OMISSIONS.length;
    let choices = this.#choices.get(general);
    if (choices) return choices;
    const omitted = OMISSIONS.filter((define) => !this.#needed.has(define));
    choices = [[], omitted, ['SC_STATIC'], [...omitted, 'SC_STATIC']].map((added) => {
      if (added.length === 0) return general;
      const variant = { stage: general.stage, defines: [...general.defines, ...added] };
      const key = `${variant.stage} ${variant.defines}`;
      if (!this.#variants.has(key)) this.#variants.set(key, variant);
      return this.#variants.get(key)!;
    });
    this.#choices.set(general, choices);
    return choices;
  }
}

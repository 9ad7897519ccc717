import type { Owner } from '../core/checks.js';
import { Problems } from '../core/problems.js';
import { nextVersion } from '../core/version.js';
import type { UniformDeclaration } from './declarations.js';
import type { ProgramVariants, Shader, ShaderSource, ShaderUser } from './shader.js';
import type { UniformSources } from './uniform-sources.js';

/** How a plan gets at what users supply: the values of their uniforms, and the programs of their code. */
export interface UserInputs {
  /** Unique to each plan, so that a material's uniforms are read once however many views draw it. */
  readonly version: number;
  /** Collects the errors of users' code. */
  readonly problems: Problems;
  /** Calls the function that feeds a uniform, if it is one. */
  evaluate(source: object | null, name: string): void;
  /** The uniform's value, or `undefined` if it is not known during warm-up. */
  value(owner: Owner, source: object | null, uniform: UniformDeclaration): unknown;
  numbers(
    owner: Owner,
    source: object | null,
    uniform: UniformDeclaration,
    isDisplayed?: boolean,
  ): number[] | undefined;
  /**
   * Given a `user`, it keeps the last good programs after a reload that does not suit that user.
   * @throws ShaderError if the code is known not to compile.
   */
  programs<Source extends ShaderSource>(
    shader: Shader<Source>,
    owner: Owner,
    user?: ShaderUser<Source>,
  ): ProgramVariants<Source>;
}

/** The inputs of a real frame. */
export class LiveInputs implements UserInputs {
  readonly version = nextVersion();
  readonly problems: Problems;
  readonly #sources: UniformSources;

  constructor(sources: UniformSources, problems: Problems) {
    this.#sources = sources;
    this.problems = problems;
  }

  evaluate(source: object | null, name: string): void {
    this.#sources.evaluate(source, name);
  }

  value(owner: Owner, source: object | null, uniform: UniformDeclaration): unknown {
    // A function that returns nothing is an error, and must not be taken for "not known".
    return this.#sources.read(owner, source, uniform) ?? null;
  }

  numbers(owner: Owner, source: object | null, uniform: UniformDeclaration, isDisplayed?: boolean): number[] {
    return this.#sources.readNumbers(owner, source, uniform, isDisplayed);
  }

  programs<Source extends ShaderSource>(
    shader: Shader<Source>,
    owner: Owner,
    user?: ShaderUser<Source>,
  ): ProgramVariants<Source> {
    return user ? shader.linkedFor(owner, user) : shader.linked(owner);
  }
}

/**
 * The inputs of `prepare`'s warm-up, when a game's state may not exist yet. It calls no uniform function,
 * knows only the samplers that are given a texture directly, and starts compiling shaders without waiting for
 * them.
 */
export class WarmUpInputs implements UserInputs {
  readonly version = nextVersion();
  readonly problems = new Problems(() => {});
  /** The shaders that were asked for, each with the owner that its errors should name. */
  readonly shaders = new Map<Shader, Owner>();
  readonly #sources: UniformSources;

  constructor(sources: UniformSources) {
    this.#sources = sources;
  }

  evaluate(): void {}

  value(_owner: Owner, source: object | null, { name }: UniformDeclaration): unknown {
    const value = this.#sources.peek(source, name);
    return typeof value === 'function' || value === null ? undefined : value;
  }

  numbers(): undefined {}

  programs<Source extends ShaderSource>(shader: Shader<Source>, owner: Owner): ProgramVariants<Source> {
    this.shaders.set(shader, owner);
    return shader.start() ?? shader.linked(owner);
  }
}

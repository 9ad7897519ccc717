import type { Owner } from '../core/checks.js';
import { ShaderError } from '../core/errors.js';
import type { Device } from '../gpu/device.js';
import { GpuProgram } from '../gpu/program.js';
import { compileError } from './compile-error.js';
import type { UniformDeclaration } from './declarations.js';
import type { FindFile } from './preprocess.js';
import { joinLines, type SourceLine } from './source-line.js';
import type { Renderer } from '../render/view/renderer.js';
import type { Size } from '../math/rectangle.js';

/** Which pass a program is for. `'sunlit'` is `'color'` without the code for lamps and screen-space occlusion. */
export type Variant = 'color' | 'sunlit' | 'depth' | 'lampDepth' | 'surfaces';

export type Stages = Record<'vertex' | 'fragment', SourceLine[]>;

/** Users' code with its includes expanded, from which programs are made. */
export interface Recipe {
  readonly uniforms: readonly UniformDeclaration[];
  /** Whether the code moves vertices or discards fragments, so that depth alone needs it too. */
  readonly shapesDepth?: boolean;
  /** Whether the code reads `frame`, so that it may give another result at any time. */
  readonly readsTime?: boolean;
  /** Whether a pixel function gives the same picture wherever in a target it is drawn, and whichever way up. */
  readonly ignoresItsTarget?: boolean;
  /** Whether it has a `sunlit` variant. */
  readonly isLit?: boolean;
  /** Whether it needs the normals of the scene. */
  readonly readsSurfaces?: boolean;
  stages(variant: Variant): Stages;
  /** The vertex outputs that transform feedback records. */
  readonly captured?: readonly string[];
  /** Whether its vertex stage takes the corners of a fullscreen triangle as an attribute. */
  readonly needsCorners?: boolean;
  /** Sets the uniforms that a dialect takes for granted. */
  feed?(program: GpuProgram, screen: Size): void;
}

/** The programs of a shader for one text of its files. */
export class Revision {
  readonly uniforms: readonly UniformDeclaration[];
  readonly #device: Device;
  readonly recipe: Recipe;
  readonly #programs = new Map<Variant, GpuProgram>();

  constructor(device: Device, recipe: Recipe) {
    this.#device = device;
    this.recipe = recipe;
    this.uniforms = recipe.uniforms;
  }

  get started(): GpuProgram[] {
    return [...this.#programs.values()];
  }

  has(variant: Variant): boolean {
    return this.#programs.has(variant);
  }

  /** Sets a variant compiling, if it is not already. */
  start(variant: Variant): GpuProgram {
    let program = this.#programs.get(variant);
    if (!program) {
      const { vertex, fragment } = this.recipe.stages(variant);
      program = new GpuProgram(this.#device, joinLines(vertex), joinLines(fragment), this.recipe.captured);
      this.#programs.set(variant, program);
    }
    return program;
  }

  /** Waits for a variant. @throws ShaderError if it does not compile. */
  program(variant: Variant): GpuProgram {
    const program = this.start(variant);
    const failure = program.finish();
    if (!failure) return program;
    throw compileError(
      failure.log,
      this.recipe.stages(variant)[failure.stage === 'vertex' ? 'vertex' : 'fragment'],
    );
  }

  destroy(): void {
    for (const program of this.#programs.values()) program.destroy();
  }
}

/** A shader that follows the files it includes, and keeps its last good revision when they break it. */
export class Shader {
  /** Why there is no revision to draw with. */
  error: ShaderError | null = null;
  readonly #renderer: Renderer;
  readonly #read: (find: FindFile) => Recipe;
  /** The text of each name that was looked up, or `undefined` if there was none. */
  readonly #included = new Map<string, string | undefined>();
  #libraryVersion = -1;
  #current: Revision | null = null;
  #pending: Revision | ShaderError | null = null;

  constructor(renderer: Renderer, read: (find: FindFile) => Recipe) {
    this.#renderer = renderer;
    this.#read = read;
  }

  /** Sets the shader compiling if it is new or its files have changed, and gives the revision that is. */
  start(): Revision | null {
    if (this.#isOutdated()) this.#begin();
    return this.#pending instanceof Revision ? this.#pending : this.#current;
  }

  /** The revision to draw with, waiting for the compiler if need be. Errors will name `owner`. */
  revision(owner: Owner): Revision | null {
    this.start();
    if (this.#pending) this.#finish(this.#pending, owner);
    return this.#current;
  }

  destroy(): void {
    this.#renderer.services.library._faults.delete(this);
    this.#current?.destroy();
    if (this.#pending instanceof Revision) this.#pending.destroy();
  }

  #isOutdated(): boolean {
    const { library } = this.#renderer.services;
    const seen = this.#libraryVersion;
    if (seen === library._version) return false;
    this.#libraryVersion = library._version;
    return seen < 0 || [...this.#included].some(([name, text]) => library.get(name) !== text);
  }

  #begin(): void {
    const { device, services } = this.#renderer;
    if (this.#pending instanceof Revision) this.#pending.destroy();
    this.#included.clear();
    try {
      const recipe = this.#read((name) => {
        this.#included.set(name, services.library.get(name));
        return this.#included.get(name);
      });
      this.#pending = new Revision(device, recipe);
      this.#pending.start('color');
      // The whole program is linked too, so that a first lamp links nothing.
      if (recipe.isLit && this.#renderer.isSunlit) this.#pending.start('sunlit');
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      this.#pending = error;
    }
  }

  #finish(pending: Revision | ShaderError, owner: Owner): void {
    const { library, problems } = this.#renderer.services;
    this.#pending = null;
    library._faults.delete(this);
    try {
      if (pending instanceof ShaderError) throw pending;
      pending.program('color');
      if (this.#current) this.#renderer.collector.retire(this.#current);
      this.#current = pending;
      this.error = null;
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      if (pending instanceof Revision) pending.destroy();
      error.message += `\n(in ${owner})`;
      if (this.#current) {
        library._faults.set(this, error);
        problems.announce(error);
      } else {
        this.error = error;
      }
    }
  }
}

import type { Owner } from '../core/checks.js';
import { ShaderError } from '../core/errors.js';
import type { Problems } from '../core/problems.js';
import type { Device } from '../gpu/device.js';
import { GpuProgram } from '../gpu/program.js';
import { assemble, hooksVersion } from './chunks.js';
import { compileError } from './compile-error.js';
import type { UniformDeclaration } from './declarations.js';
import type { FindFile } from './preprocess.js';
import type { ShaderLibrary } from './shader-library.js';
import { joinLines, type SourceLine } from './source-line.js';

export type Stages = Record<'vertex' | 'fragment', SourceLine[]>;

/** A program whose compile errors name the file and line at fault. Making one starts the compiler. */
export class ShaderProgram {
  readonly program: GpuProgram;
  readonly #stages: () => Stages;

  constructor(device: Device, stages: () => Stages) {
    const { vertex, fragment } = stages();
    this.program = GpuProgram.of(device, joinLines(vertex), joinLines(fragment));
    this.#stages = stages;
  }

  /** Waits for the compiler. @throws ShaderError if it does not compile. */
  linked(): GpuProgram {
    const failure = this.program.finish();
    if (!failure) return this.program;
    throw compileError(failure.log, this.#stages()[failure.stage === 'vertex' ? 'vertex' : 'fragment']);
  }
}

/** A program of the engine's own, from the names of two chunks. */
export function programFromChunks(device: Device, vertex: string, fragment: string): ShaderProgram {
  return new ShaderProgram(device, () => ({ vertex: assemble(vertex), fragment: assemble(fragment) }));
}

/** Selects a program variant of a shader: the chunk of its fragment stage, and its defines. */
export interface Variant {
  readonly stage: string;
  readonly defines: readonly string[];
}

/** Users' code with its includes expanded, from which programs are made. */
export interface ShaderSource {
  readonly uniforms: readonly UniformDeclaration[];
  /** The variant that is linked at once, and tells whether the code compiles. */
  readonly firstVariant: Variant;
  stages(variant: Variant): Stages;
}

/** The program variants of a shader for one version of its source. Each is linked on first use. */
export class ProgramVariants<Source extends ShaderSource = ShaderSource> {
  readonly source: Source;
  readonly #device: Device;
  readonly #programs = new Map<Variant, ShaderProgram>();

  constructor(device: Device, source: Source) {
    this.#device = device;
    this.source = source;
  }

  has(variant: Variant): boolean {
    return this.#programs.has(variant);
  }

  /** Starts compiling a variant, unless that has been done. */
  start(variant: Variant): ShaderProgram {
    let program = this.#programs.get(variant);
    if (!program) {
      program = new ShaderProgram(this.#device, () => this.source.stages(variant));
      this.#programs.set(variant, program);
    }
    return program;
  }

  destroy(): void {
    for (const { program } of this.#programs.values()) program.release();
  }
}

/** A material or effect that draws with a shader. A reload may compile, and yet ask for what this one cannot give. */
export interface ShaderUser<Source extends ShaderSource = ShaderSource> {
  /** The same object in every frame. */
  readonly key: object;
  /** @throws ShaderError if it cannot draw with this source, as when it has no value for a uniform. */
  check(source: Source): void;
}

/** What shaders need of an engine. */
export interface ShaderHost {
  readonly device: Device;
  readonly library: ShaderLibrary;
  readonly problems: Problems;
}

/** Rises whenever a file or chunk changes that a shader could include. */
export function includesVersion(library: ShaderLibrary): number {
  return Math.max(library._version, hooksVersion);
}

/** A shader that reloads when the files it includes change, and keeps its last good programs when an edit breaks it. */
export class Shader<Source extends ShaderSource = ShaderSource> {
  readonly #host: ShaderHost;
  readonly #read: (find: FindFile) => Source;
  /** The text of each name that was looked up, or `undefined` if there was none. */
  readonly #included = new Map<string, string | undefined>();
  #seenVersion = -1;
  #current: ProgramVariants<Source> | null = null;
  /** The variants or the error from the newest source, until they have been checked with the compiler. */
  #pending: ProgramVariants<Source> | ShaderError | null = null;
  /** Why there are no programs to draw with. */
  #error: ShaderError | null = null;
  /** The last good programs before the current ones, for users that those do not suit. */
  #fallback: ProgramVariants<Source> | null = null;
  /** Whether the current programs suit their users, and so are to be the fallback after the next reload. */
  #suitsUsers = false;
  /** By a user's key: the last programs that suited it, and the error that was listed for it. */
  readonly #suited = new WeakMap<object, ProgramVariants<Source>>();
  readonly #refusals = new WeakMap<object, ShaderError>();

  constructor(host: ShaderHost, read: (find: FindFile) => Source) {
    this.#host = host;
    this.#read = read;
  }

  /** The variants of the newest source that could be preprocessed, or `null`. It compiles nothing. */
  newest(): ProgramVariants<Source> | null {
    if (this.#isOutdated()) this.#readAgain();
    return this.#pending instanceof ProgramVariants ? this.#pending : this.#current;
  }

  /** As {@link newest}, and starts compiling them. */
  start(): ProgramVariants<Source> | null {
    const variants = this.newest();
    if (variants && variants === this.#pending) variants.start(variants.source.firstVariant);
    return variants;
  }

  /** Whether {@link linked} would return without waiting. It starts compiling. */
  get isReady(): boolean {
    const variants = this.start();
    return (
      !variants || variants !== this.#pending || variants.start(variants.source.firstVariant).program.isReady
    );
  }

  /** The programs to draw with, waiting for the compiler if need be. @throws ShaderError, naming `owner`, if there are none. */
  linked(owner: Owner): ProgramVariants<Source> {
    this.start();
    if (this.#pending) this.#finish(this.#pending, owner);
    if (!this.#current) throw this.#error;
    return this.#current;
  }

  /** As {@link linked}, but a reload that does not suit `user` counts as failed until it does. */
  linkedFor(owner: Owner, user: ShaderUser<Source>): ProgramVariants<Source> {
    const current = this.linked(owner);
    const canReload = this.#included.size > 0 || this.#fallback !== null;
    if (!canReload || this.#suited.get(user.key) === current) return current;

    const { library, problems } = this.#host;
    const refusal = refusalOf(user, current);
    if (!refusal) {
      this.#suited.set(user.key, current);
      this.#suitsUsers = true;
      if (library._faults.get(this) === this.#refusals.get(user.key)) library._faults.delete(this);
      return current;
    }
    // With no last good picture to keep, the user meets the error when it draws.
    if (!this.#suited.has(user.key) || !this.#fallback || refusalOf(user, this.#fallback)) return current;
    this.#suitsUsers = false;
    if (!library._faults.has(this)) {
      library._faults.set(this, refusal);
      this.#refusals.set(user.key, refusal);
      problems.announce(refusal);
    }
    return this.#fallback;
  }

  destroy(): void {
    this.#host.library._faults.delete(this);
    this.#fallback?.destroy();
    this.#current?.destroy();
    if (this.#pending instanceof ProgramVariants) this.#pending.destroy();
  }

  #isOutdated(): boolean {
    const { library } = this.#host;
    const seen = this.#seenVersion;
    this.#seenVersion = includesVersion(library);
    if (seen === this.#seenVersion) return false;
    return seen < hooksVersion || [...this.#included].some(([name, text]) => library.get(name) !== text);
  }

  #readAgain(): void {
    const { device, library } = this.#host;
    if (this.#pending instanceof ProgramVariants) this.#pending.destroy();
    this.#included.clear();
    try {
      const source = this.#read((name) => {
        this.#included.set(name, library.get(name));
        return this.#included.get(name);
      });
      this.#pending = new ProgramVariants(device, source);
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      this.#pending = error;
    }
  }

  #finish(pending: ProgramVariants<Source> | ShaderError, owner: Owner): void {
    const { library, problems } = this.#host;
    this.#pending = null;
    library._faults.delete(this);
    try {
      if (pending instanceof ShaderError) throw pending;
      pending.start(pending.source.firstVariant).linked();
      this.#replaceCurrent(pending);
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      if (pending instanceof ProgramVariants) pending.destroy();
      error.message += `\n(in ${owner})`;
      this.#error = error;
      if (!this.#current) return;
      library._faults.set(this, error);
      problems.announce(error);
    }
  }

  #replaceCurrent(variants: ProgramVariants<Source>): void {
    if (this.#suitsUsers) {
      this.#fallback?.destroy();
      this.#fallback = this.#current;
    } else {
      this.#current?.destroy();
    }
    this.#current = variants;
    this.#suitsUsers = false;
  }
}

function refusalOf<Source extends ShaderSource>(
  user: ShaderUser<Source>,
  { source }: ProgramVariants<Source>,
): ShaderError | null {
  try {
    user.check(source);
    return null;
  } catch (error) {
    if (error instanceof ShaderError) return error;
    throw error;
  }
}

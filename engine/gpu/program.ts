import { copyIfDifferent } from './buffer.js';
import { GpuObject, type Device } from './device.js';
import type { FixedState } from './state-cache.js';
import { uniformKind, type UniformKind, type UniformStorage } from './uniform-kinds.js';

interface ProgramFailure {
  readonly stage: 'vertex' | 'fragment' | 'link';
  readonly log: string;
}

/** A sampler or uniform block that a program reads. */
export interface ProgramInput {
  readonly name: string;
  /** Its texture unit, or a block's binding point. */
  readonly slot: number;
  readonly kind: 'flat' | 'array' | 'volume' | 'cube' | 'depthArray' | 'table' | 'block';
}

/**
 * Everything that a draw needs except its bindings. Drivers may recompile the program for each pipeline, at
 * its first draw.
 */
export interface Pipeline {
  readonly program: GpuProgram;
  readonly state: FixedState;
  /** The formats of the attachments that it draws into: see `RenderPass.formats`. */
  readonly formats: string;
  /** The layout of the vertex arrays that it reads: see `VertexArray.layout`. */
  readonly layout: string;
}

export type UniformValue = number | boolean | ArrayLike<number>;

interface ActiveUniform {
  readonly location: WebGLUniformLocation;
  readonly kind: UniformKind;
  /** Made when it is first set. */
  copy: UniformCopy | null;
}

/** A uniform's numbers. They are compared by their bits, whatever their type. */
interface UniformCopy {
  readonly numbers: UniformStorage;
  readonly bits: Int32Array;
  /** The bits that were last sent. GL keeps uniform values for each program. */
  readonly sentBits: Int32Array;
}

const COMPLETION_STATUS = 0x91b1;

/** A linked program. Making one only starts the work, so that many can compile at once; {@link finish} waits. */
export class GpuProgram extends GpuObject {
  readonly handle: WebGLProgram;
  /** The active samplers and blocks, known after {@link finish}. */
  readonly inputs: ProgramInput[] = [];
  readonly #pipelines: Pipeline[] = [];
  readonly #uniforms = new Map<string, ActiveUniform>();
  #drawConstants: WebGLUniformLocation | null = null;
  #stages: WebGLShader[];
  #failure: ProgramFailure | null = null;
  readonly #vertex: string;
  readonly #fragment: string;
  #users = 0;

  /** The device's program for this text, so that none is linked twice. */
  static of(device: Device, vertex: string, fragment: string): GpuProgram {
    const known = ([...device.programs] as GpuProgram[]).find(
      (program) => program.#vertex === vertex && program.#fragment === fragment,
    );
    const program = known ?? new GpuProgram(device, vertex, fragment);
    program.#users++;
    return program;
  }

  private constructor(device: Device, vertex: string, fragment: string) {
    super(device, 0);
    device.programs.add(this);
    this.#vertex = vertex;
    this.#fragment = fragment;
    const { gl } = device;
    this.handle = gl.createProgram();
    this.#stages = [];
    this.#attach(gl.VERTEX_SHADER, vertex);
    this.#attach(gl.FRAGMENT_SHADER, fragment);
    gl.linkProgram(this.handle);
  }

  /** Undoes one call of {@link GpuProgram.of}. */
  release(): void {
    if (--this.#users > 0) return;
    this.device.programs.delete(this);
    this.destroy();
  }

  /** Whether {@link finish} would return without waiting, as far as the browser tells. */
  get isReady(): boolean {
    const { gl, capabilities } = this.device;
    return !capabilities.parallelCompile || gl.getProgramParameter(this.handle, COMPLETION_STATUS) !== false;
  }

  /** Waits for the compiler. A lost context is no failure, since nothing is drawn with it. */
  finish(): ProgramFailure | null {
    if (this.isFinished) return this.#failure;
    const { gl } = this.device;
    if (gl.getProgramParameter(this.handle, gl.LINK_STATUS)) this.#reflect();
    else if (!gl.isContextLost()) this.#failure = this.#diagnose();
    this.#deleteStages();
    return this.#failure;
  }

  get isFinished(): boolean {
    return this.#stages.length === 0;
  }

  reads(name: string): boolean {
    return this.inputs.some((input) => input.name === name);
  }

  /** The cached pipeline for this program and these settings. States are compared by identity. */
  pipeline(state: FixedState, formats: string, layout: string): Pipeline {
    for (let i = 0; i < this.#pipelines.length; i++) {
      const known = this.#pipelines[i];
      if (known.state === state && known.formats === formats && known.layout === layout) return known;
    }
    const pipeline = { program: this, state, formats, layout };
    this.#pipelines.push(pipeline);
    return pipeline;
  }

  /** For the encoder, while the program is in use. It skips a uniform that is unchanged or was optimised out. */
  setUniform(name: string, value: UniformValue): void {
    const uniform = this.#uniforms.get(name);
    if (!uniform) return;
    const isList = typeof value === 'object';
    const { numbers, bits, sentBits } = (uniform.copy ??= copyFor(uniform.kind, isList ? value.length : 1));
    if (isList) numbers.set(value);
    else numbers[0] = Number(value);
    if (copyIfDifferent(sentBits, bits)) uniform.kind.send(this.device.gl, uniform.location, numbers);
  }

  /** For the encoder, while the program is in use. */
  setDrawConstants(x: number, y: number, z: number, w: number): void {
    this.device.gl.uniform4i(this.#drawConstants, x, y, z, w);
  }

  protected delete(gl: WebGL2RenderingContext): void {
    this.#deleteStages();
    gl.deleteProgram(this.handle);
  }

  #attach(type: number, source: string): void {
    const { gl } = this.device;
    const shader = gl.createShader(type);
    if (!shader) return;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(this.handle, shader);
    this.#stages.push(shader);
  }

  #deleteStages(): void {
    for (const shader of this.#stages) this.device.gl.deleteShader(shader);
    this.#stages = [];
  }

  #diagnose(): ProgramFailure {
    const { gl } = this.device;
    const failed = this.#stages.findIndex((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    if (failed < 0) return { stage: 'link', log: gl.getProgramInfoLog(this.handle) ?? '' };
    return {
      stage: failed === 0 ? 'vertex' : 'fragment',
      log: gl.getShaderInfoLog(this.#stages[failed]) ?? '',
    };
  }

  #reflect(): void {
    const { gl, state } = this.device;
    const samplerKinds = new Map<number, ProgramInput['kind']>([
      [gl.SAMPLER_2D, 'flat'],
      [gl.SAMPLER_2D_ARRAY, 'array'],
      [gl.SAMPLER_3D, 'volume'],
      [gl.SAMPLER_CUBE, 'cube'],
      [gl.SAMPLER_2D_ARRAY_SHADOW, 'depthArray'],
      [gl.INT_SAMPLER_2D, 'table'],
    ]);
    state.useProgram(this.handle);
    for (let i = gl.getProgramParameter(this.handle, gl.ACTIVE_UNIFORMS) - 1; i >= 0; i--) {
      const info = gl.getActiveUniform(this.handle, i);
      const location = info && gl.getUniformLocation(this.handle, info.name);
      // The members of a uniform block have no location.
      if (!location) continue;
      const name = info.name.replace(/\[0\]$/, '');
      const kind = samplerKinds.get(info.type);
      if (name === 'scBatch') {
        this.#drawConstants = location;
      } else if (kind) {
        const taken = this.inputs.map(({ slot }) => slot);
        const slot = state.unitFor(name, taken);
        gl.uniform1i(location, slot);
        this.inputs.push({ name, slot, kind });
      } else {
        this.#uniforms.set(name, { location, kind: uniformKind(gl, info.type), copy: null });
      }
    }
    for (let i = gl.getProgramParameter(this.handle, gl.ACTIVE_UNIFORM_BLOCKS) - 1; i >= 0; i--) {
      const name = gl.getActiveUniformBlockName(this.handle, i) ?? '';
      const slot = state.bindingPointFor(name);
      gl.uniformBlockBinding(this.handle, i, slot);
      this.inputs.push({ name, slot, kind: 'block' });
    }
  }
}

function copyFor({ Storage }: UniformKind, count: number): UniformCopy {
  const numbers = new Storage(count);
  return { numbers, bits: new Int32Array(numbers.buffer), sentBits: new Int32Array(count) };
}

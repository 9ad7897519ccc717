import type { Device } from './device.js';
import { GpuObject } from './gpu-object.js';
import { uniformKind, type UniformKind, type UniformStorage } from './uniform-kinds.js';

interface ProgramFailure {
  readonly stage: 'vertex' | 'fragment' | 'link';
  readonly log: string;
}

interface ProgramSampler {
  readonly name: string;
  readonly unit: number;
  readonly kind: 'flat' | 'cube' | 'shadows' | 'table';
}

interface ActiveUniform {
  readonly location: WebGLUniformLocation;
  readonly kind: UniformKind;
  /** Made when it is first set. */
  copy: UniformCopy | null;
}

/** Numbers are compared by their bits, in one kind of array, since V8 allocates in a loop that meets many kinds. */
interface UniformCopy {
  readonly numbers: UniformStorage;
  readonly bits: Int32Array;
  /** What was last sent, which a program keeps. */
  readonly sentBits: Int32Array;
}

const COMPLETION_STATUS = 0x91b1;

/**
 * A linked program. Making one only starts the work, so that many can compile at once; {@link finish} waits.
 * Its one uniform block reads binding 0, the default.
 */
export class GpuProgram extends GpuObject {
  readonly handle: WebGLProgram;
  /** The samplers that survived compiling, each on a unit of its own. */
  readonly samplers: ProgramSampler[] = [];
  readonly #uniforms = new Map<string, ActiveUniform>();
  #batch: WebGLUniformLocation | null = null;
  #stages: WebGLShader[];
  #failure: ProgramFailure | null = null;

  /** `captured` names the vertex outputs that transform feedback records, interleaved. */
  constructor(device: Device, vertex: string, fragment: string, captured?: readonly string[]) {
    super(device, 0);
    const { gl } = device;
    this.handle = gl.createProgram();
    this.#stages = [];
    this.#attach(gl.VERTEX_SHADER, vertex);
    this.#attach(gl.FRAGMENT_SHADER, fragment);
    if (captured) gl.transformFeedbackVaryings(this.handle, captured, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(this.handle);
  }

  /** Whether {@link finish} would return without waiting, as far as the browser tells. */
  get isReady(): boolean {
    const { gl, capabilities } = this.device;
    return !capabilities.parallelCompile || gl.getProgramParameter(this.handle, COMPLETION_STATUS) !== false;
  }

  /** Waits for the compiler. A lost context is no failure, since nothing is drawn with it. */
  finish(): ProgramFailure | null {
    if (this.#stages.length === 0) return this.#failure;
    const { gl } = this.device;
    if (gl.getProgramParameter(this.handle, gl.LINK_STATUS)) this.#reflect();
    else if (!gl.isContextLost()) this.#failure = this.#diagnose();
    this.#deleteStages();
    return this.#failure;
  }

  /** Sends all of a uniform's numbers, unless it has them or was optimised out. */
  setUniform(name: string, values: ArrayLike<number>): void {
    const uniform = this.#uniforms.get(name);
    if (!uniform) return;
    const { numbers, bits, sentBits } = (uniform.copy ??= copyFor(uniform.kind, values.length));
    numbers.set(values);
    let differences = 0;
    for (let i = 0; i < bits.length; i++) {
      differences |= bits[i] ^ sentBits[i];
      sentBits[i] = bits[i];
    }
    if (differences === 0) return;
    this.device.state.useProgram(this.handle);
    uniform.kind.send(this.device.gl, uniform.location, numbers);
  }

  /** Sets `scBatch` of the program in use. It differs for nearly every draw, so it has this short way. */
  setBatch(x: number, y: number, z: number, w: number): void {
    this.device.gl.uniform4i(this.#batch, x, y, z, w);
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
    const samplerKinds = new Map<number, ProgramSampler['kind']>([
      [gl.SAMPLER_2D, 'flat'],
      [gl.SAMPLER_CUBE, 'cube'],
      [gl.SAMPLER_2D_ARRAY_SHADOW, 'shadows'],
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
        this.#batch = location;
      } else if (kind) {
        const unit = state.unitFor(
          name,
          this.samplers.map((sampler) => sampler.unit),
        );
        gl.uniform1i(location, unit);
        this.samplers.push({ name, unit, kind });
      } else {
        this.#uniforms.set(name, { location, kind: uniformKind(gl, info.type), copy: null });
      }
    }
  }
}

function copyFor({ Storage }: UniformKind, count: number): UniformCopy {
  const numbers = new Storage(count);
  return { numbers, bits: new Int32Array(numbers.buffer), sentBits: new Int32Array(count) };
}

import { GpuObject, type Device, type MemoryKind } from './device.js';

type BufferKind = 'vertex' | 'index' | 'uniform';
type BufferUsage = 'STATIC_DRAW' | 'DYNAMIC_DRAW';
type BufferData = Int32Array | Float32Array | Uint16Array | Uint32Array;

export class GpuBuffer extends GpuObject {
  readonly handle: WebGLBuffer;
  readonly #kind: BufferKind;

  constructor(device: Device, kind: BufferKind, bytes: number, usage: BufferUsage = 'STATIC_DRAW') {
    super(device, bytes);
    const { gl } = device;
    this.handle = gl.createBuffer();
    this.#kind = kind;
    // The first binding fixes a buffer's type, and binding indices would change the current vertex array.
    if (kind === 'index') device.state.bindVertexArray(null);
    const target = kind === 'index' ? gl.ELEMENT_ARRAY_BUFFER : gl.COPY_WRITE_BUFFER;
    gl.bindBuffer(target, this.handle);
    gl.bufferData(target, bytes, gl[usage]);
    gl.bindBuffer(target, null);
  }

  get resource(): this {
    return this;
  }

  override get memoryKind(): MemoryKind {
    return this.#kind === 'uniform' ? 'tables' : 'geometry';
  }

  /** Uploads `data[start]` up to `data[end]`, to where they belong if the whole array lay at `byteOffset`. */
  write(byteOffset: number, data: BufferData, start = 0, end = data.length): void {
    // WebGL reads a length of 0 as "all the rest".
    if (end <= start) return;
    const { gl, counts } = this.device;
    const target = this.#kind === 'uniform' ? gl.UNIFORM_BUFFER : gl.COPY_WRITE_BUFFER;
    gl.bindBuffer(target, this.handle);
    gl.bufferSubData(target, byteOffset + start * data.BYTES_PER_ELEMENT, data, start, end - start);
    if (this.#kind !== 'uniform') counts.uploadedBytes += (end - start) * data.BYTES_PER_ELEMENT;
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteBuffer(this.handle);
  }
}

/** A uniform buffer with a copy of its contents on the CPU, in std140 layout. */
export class UniformBlock extends GpuBuffer {
  /** Two views of the same words. */
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  readonly #sent: Int32Array;

  constructor(device: Device, words: number) {
    super(device, 'uniform', 4 * words, 'DYNAMIC_DRAW');
    this.floats = new Float32Array(words);
    this.ints = new Int32Array(this.floats.buffer);
    this.#sent = new Int32Array(words);
  }

  /** Sends the words if any has changed. */
  upload(): void {
    if (copyIfDifferent(this.#sent, this.ints)) this.write(0, this.ints);
  }
}

/** A block of one vector. */
export class Vec4Block extends UniformBlock {
  constructor(device: Device) {
    super(device, 4);
  }
}

/** Copies `words` into `sent`, and returns whether any of them differed. */
export function copyIfDifferent(sent: Int32Array, words: Int32Array): boolean {
  let first = 0;
  while (first < words.length && sent[first] === words[first]) first++;
  if (first < words.length) sent.set(words);
  return first < words.length;
}

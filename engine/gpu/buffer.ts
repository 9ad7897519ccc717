import type { Device } from './device.js';
import { GpuObject } from './gpu-object.js';

type BufferKind = 'vertex' | 'index' | 'uniform';
type BufferData = Float32Array | Uint16Array | Uint32Array;

export class GpuBuffer extends GpuObject {
  readonly handle: WebGLBuffer;
  readonly #kind: BufferKind;

  constructor(device: Device, kind: BufferKind, bytes: number, changesOften = false) {
    super(device, bytes);
    const { gl } = device;
    this.handle = gl.createBuffer();
    this.#kind = kind;
    // The first binding fixes a buffer's type, and binding indices would change the current vertex array.
    if (kind === 'index') device.state.bindVertexArray(null);
    const target = kind === 'index' ? gl.ELEMENT_ARRAY_BUFFER : gl.COPY_WRITE_BUFFER;
    gl.bindBuffer(target, this.handle);
    gl.bufferData(target, bytes, changesOften ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
    gl.bindBuffer(target, null);
  }

  /** Uploads `data[start]` up to `data[end]`, to where they belong if the whole array lay at `byteOffset`. */
  write(byteOffset: number, data: BufferData, start = 0, end = data.length): void {
    // WebGL reads a length of 0 as "all the rest".
    if (end <= start) return;
    const { gl, state, counts } = this.device;
    const target = this.#kind === 'uniform' ? gl.UNIFORM_BUFFER : gl.COPY_WRITE_BUFFER;
    // A block is written just before it is drawn with, so one binding serves both.
    if (this.#kind === 'uniform') state.bindUniformBuffer(this.handle);
    else gl.bindBuffer(target, this.handle);
    gl.bufferSubData(target, byteOffset + start * data.BYTES_PER_ELEMENT, data, start, end - start);
    if (this.#kind !== 'uniform') counts.uploadedBytes += (end - start) * data.BYTES_PER_ELEMENT;
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteBuffer(this.handle);
  }
}

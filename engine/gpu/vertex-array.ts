import type { GpuBuffer } from './buffer.js';
import type { Device } from './device.js';
import { GpuObject } from './gpu-object.js';

/** A tightly packed run of floats in a buffer. */
export interface VertexAttribute {
  readonly location: number;
  readonly size: number;
  readonly byteOffset: number;
}

export class VertexArray extends GpuObject {
  readonly handle: WebGLVertexArrayObject;
  /** The index buffer is part of a vertex array's state. */
  boundIndices: GpuBuffer | null = null;

  constructor(device: Device, buffer: GpuBuffer, attributes: readonly VertexAttribute[]) {
    super(device, 0);
    const { gl } = device;
    this.handle = gl.createVertexArray();
    device.state.bindVertexArray(this.handle);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer.handle);
    for (const { location, size, byteOffset } of attributes) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, byteOffset);
    }
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteVertexArray(this.handle);
  }
}

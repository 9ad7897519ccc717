import type { GpuBuffer } from './buffer.js';
import { GpuObject, type Device } from './device.js';

/** A float attribute in a vertex buffer. */
export interface VertexAttribute {
  readonly location: number;
  readonly size: number;
  readonly byteOffset: number;
}

/** The layout of a draw whose shader makes its own vertices from `gl_VertexID`. */
export const NO_VERTICES = '';

export class VertexArray extends GpuObject {
  readonly handle: WebGLVertexArrayObject;
  /** The locations, sizes, stride and divisor, as a key. Vertex arrays with equal keys can share a pipeline. */
  readonly layout: string;
  /** The index buffer is part of a vertex array's state. */
  boundIndices: GpuBuffer | null = null;

  /** A `stride` of 0 is tightly packed. With a `divisor` of 1, the attributes advance by instance. */
  constructor(
    device: Device,
    buffer: GpuBuffer,
    attributes: readonly VertexAttribute[],
    stride = 0,
    divisor = 0,
  ) {
    super(device, 0);
    const { gl } = device;
    this.handle = gl.createVertexArray();
    this.layout = [stride, divisor, ...attributes.map(({ location, size }) => `${location}:${size}`)].join();
    device.state.bindVertexArray(this.handle);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer.handle);
    for (const { location, size, byteOffset } of attributes) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, byteOffset);
      if (divisor > 0) gl.vertexAttribDivisor(location, divisor);
    }
  }

  protected delete(gl: WebGL2RenderingContext): void {
    gl.deleteVertexArray(this.handle);
  }
}

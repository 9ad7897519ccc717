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
  /** The locations and sizes, as a key. Vertex arrays with equal keys can share a pipeline. */
  readonly layout: string;
  /** The index buffer is part of a vertex array's state. */
  boundIndices: GpuBuffer | null = null;

  constructor(device: Device, buffer: GpuBuffer, attributes: readonly VertexAttribute[]) {
    super(device, 0);
    const { gl } = device;
    this.handle = gl.createVertexArray();
    this.layout = attributes.map(({ location, size }) => `${location}:${size}`).join();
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

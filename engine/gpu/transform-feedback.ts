import { GpuBuffer } from './buffer.js';
import type { Device } from './device.js';
import { VertexArray } from './vertex-array.js';

const BYTES_PER_VECTOR = 16;

/** Records of `vec4`s that a vertex shader writes by transform feedback, and others read from location 0 on. */
export class FeedbackBuffer {
  readonly capacity: number;
  /** One record for each vertex. */
  readonly asVertices: VertexArray;
  /** One record for each instance. */
  readonly asInstances: VertexArray;
  readonly #buffer: GpuBuffer;

  constructor(device: Device, capacity: number, vectorsPerRecord: number) {
    const stride = BYTES_PER_VECTOR * vectorsPerRecord;
    const attributes = Array.from({ length: vectorsPerRecord }, (_, location) => ({
      location,
      size: 4,
      byteOffset: BYTES_PER_VECTOR * location,
    }));
    this.capacity = capacity;
    this.#buffer = new GpuBuffer(device, 'vertex', capacity * stride, 'DYNAMIC_COPY');
    this.asVertices = new VertexArray(device, this.#buffer, attributes, stride);
    this.asInstances = new VertexArray(device, this.#buffer, attributes, stride, 1);
  }

  /**
   * Fills it from the front with a record for each point that `draw` draws, in a pass that rasterises nothing.
   * The pipeline must be set beforehand, and keep its program throughout.
   */
  capture(draw: () => void): void {
    const { gl, state } = this.#buffer.device;
    // WebGL refuses to write a buffer that is bound anywhere else.
    state.bindVertexArray(null);
    gl.bindBuffer(gl.ARRAY_BUFFER, null);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, this.#buffer.handle);
    state.setSwitch(gl.RASTERIZER_DISCARD, true);
    gl.beginTransformFeedback(gl.POINTS);
    draw();
    gl.endTransformFeedback();
    state.setSwitch(gl.RASTERIZER_DISCARD, false);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
  }

  destroy(): void {
    this.asVertices.destroy();
    this.asInstances.destroy();
    this.#buffer.destroy();
  }
}

import type { GpuBuffer } from './buffer.js';
import { enableCapabilities, type Capabilities } from './capabilities.js';
import type { Format } from './formats.js';
import type { GpuObject } from './gpu-object.js';
import type { Pipeline } from './pipeline.js';
import { StateCache, type Rectangle } from './state-cache.js';
import type { GpuTarget } from './target.js';
import type { GpuTexture } from './texture.js';
import type { VertexArray } from './vertex-array.js';

type Primitive = 'triangles' | 'lines' | 'points';

const FARTHEST_DEPTH = [0];

/** One life of a WebGL2 context: its objects, its state, and the commands of a pass. */
export class Device {
  /** For `engine/gpu` alone. */
  readonly gl: WebGL2RenderingContext;
  readonly capabilities: Capabilities;
  readonly state: StateCache;
  readonly objects = new Set<GpuObject>();
  readonly counts = { drawCalls: 0, uploadedBytes: 0, gpuBytes: 0 };
  /** The format for linear light. sRGB bytes stand in where there are no float targets. */
  readonly hdrFormat: Format;
  textureVersions = 0;
  readonly #attachments: number[];
  #hasDepth = false;
  #isDepthRangeWhole = true;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.capabilities = enableCapabilities(gl);
    this.state = new StateCache(gl);
    this.hdrFormat = this.capabilities.floatTargets ? 'rgba16f' : 'srgba8';
    this.#attachments = [gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT];
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.disable(gl.DITHER);
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  /** The browser may give less than the canvas asks for. */
  get canvasWidth(): number {
    return this.gl.drawingBufferWidth;
  }

  get canvasHeight(): number {
    return this.gl.drawingBufferHeight;
  }

  /** Directs drawing and clearing at a target, or with `null` at the canvas, whose row 0 is its bottom. */
  beginPass(target: GpuTarget | null, area: Rectangle | null = null): void {
    const { gl, state } = this;
    state.bindFramebuffer(target && target.handle);
    this.#hasDepth = !!target?.hasDepth;
    this.setDepthRange(0, 1);
    if (area) {
      state.setViewport(area.x, area.y, area.width, area.height);
      state.setScissor(area);
    } else {
      state.setViewport(0, 0, target?.width ?? this.canvasWidth, target?.height ?? this.canvasHeight);
      state.setSwitch(gl.SCISSOR_TEST, false);
    }
  }

  /** Keeps the rest of the open pass within `area`. */
  clip(area: Rectangle): void {
    this.state.setScissor(area);
  }

  clearColor(red: number, green: number, blue: number, alpha: number): void {
    this.gl.clearColor(red, green, blue, alpha);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  clearDepth(): void {
    this.state.setDepthWrite(true);
    this.gl.clearBufferfv(this.gl.DEPTH, 0, FARTHEST_DEPTH);
  }

  /** Where in the depth buffer's range the clip volume's depths go, for the rest of the open pass. */
  setDepthRange(from: number, to: number): void {
    const isWhole = from === 0 && to === 1;
    if (!isWhole || !this.#isDepthRangeWhole) this.gl.depthRange(from, to);
    this.#isDepthRangeWhole = isWhole;
  }

  setPipeline(pipeline: Pipeline): void {
    this.state.setPipeline(pipeline, this.#hasDepth);
  }

  setFrontFace(clockwise: boolean): void {
    this.state.setFrontFace(clockwise);
  }

  setTexture(unit: number, texture: GpuTexture): void {
    this.state.bindTexture(unit, texture);
  }

  setUniformBlock(buffer: GpuBuffer): void {
    this.state.bindUniformBuffer(buffer.handle);
  }

  /** What an attribute reads where a vertex array has no data for it. */
  setAttributeDefault(location: number, x: number, y: number, z: number, w: number): void {
    this.gl.vertexAttrib4f(location, x, y, z, w);
  }

  /** With no `vertices`, the shader makes its own from `gl_VertexID`. */
  draw(primitive: Primitive, vertices: VertexArray | null, count: number, instances = 1): void {
    this.state.bindVertexArray(vertices && vertices.handle);
    const mode = this.#startDraw(primitive);
    if (instances === 1) this.gl.drawArrays(mode, 0, count);
    else this.gl.drawArraysInstanced(mode, 0, count, instances);
  }

  /** `wide` indices take 32 bits. */
  drawIndexed(
    primitive: Primitive,
    vertices: VertexArray,
    indices: GpuBuffer,
    wide: boolean,
    first: number,
    count: number,
    instances: number,
  ): void {
    const { gl } = this;
    this.state.bindVertexArray(vertices.handle);
    if (vertices.boundIndices !== indices) gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.handle);
    vertices.boundIndices = indices;
    const type = wide ? gl.UNSIGNED_INT : gl.UNSIGNED_SHORT;
    gl.drawElementsInstanced(this.#startDraw(primitive), count, type, first * (wide ? 4 : 2), instances);
  }

  /** Averages a multisampled target's colour into one of the same size. */
  resolve(from: GpuTarget, to: GpuTarget): void {
    const { gl } = this;
    const { width, height } = from;
    this.beginPass(to);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from.handle);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    // A tiled GPU then need not write the samples out to memory.
    gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, this.#attachments);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }

  /** Copies an area of a target, or with `null` of the canvas, to the start of a texture of its format. */
  copy(from: GpuTarget | null, area: Rectangle, to: GpuTexture): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from && from.handle);
    this.state.bindForEditing(to);
    gl.copyTexSubImage2D(to.target, 0, 0, 0, area.x, area.y, area.width, area.height);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }

  /** Fills an `r32f` texture with the bytes of an `rgba8` target of its size, without their leaving the GPU. */
  copyBytes(from: GpuTarget, to: GpuTexture): void {
    const { gl } = this;
    const { width, height } = to;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * width * height, gl.STREAM_COPY);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from.handle);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
    this.state.bindForEditing(to);
    gl.texSubImage2D(to.target, 0, 0, 0, width, height, gl.RED, gl.FLOAT, 0);
    // That unbinds it too.
    gl.deleteBuffer(buffer);
  }

  destroy(): void {
    // A program that is in use is only marked for deletion.
    this.gl.useProgram(null);
    for (const object of this.objects) object.destroy();
  }

  #startDraw(primitive: Primitive): number {
    this.counts.drawCalls++;
    if (primitive === 'triangles') return this.gl.TRIANGLES;
    return primitive === 'lines' ? this.gl.LINES : this.gl.POINTS;
  }
}

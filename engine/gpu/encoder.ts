import { misuse } from '../core/errors.js';
import { grown } from '../core/growable.js';
import type { Rectangle } from '../math/rectangle.js';
import { GpuBuffer } from './buffer.js';
import type { Device } from './device.js';
import type { BindGroup } from './encoder.enums.js';
import { FramebufferObject, type Attachments } from './framebuffer.js';
import type { GpuProgram, Pipeline, ProgramInput, UniformValue } from './program.js';
import { readFrom, readIntoBuffer } from './read-back.js';
import { GpuTexture, solidTexture, type GpuImage } from './texture.js';
import { NO_VERTICES, type VertexArray } from './vertex-array.js';

/** A texture or uniform buffer, or a handle to one. `null` reads as white, or as zeros in a block. */
export interface Bindable {
  readonly resource: GpuImage | GpuBuffer | null;
}

/** By the name of the sampler or uniform block. */
export type Bindings = Record<string, Bindable | null>;

/** What an attachment holds when a pass begins. A tiled GPU need not read in what is cleared or discarded. */
export type LoadAction = 'load' | 'clear' | 'discard';
/** Whether its contents are needed after the pass. A tiled GPU need not write out what is discarded. */
export type StoreAction = 'store' | 'discard';

export interface PassDescriptor extends Attachments {
  /** The defaults are `'load'` and `'store'`. */
  readonly colorLoad?: LoadAction;
  readonly colorStore?: StoreAction;
  readonly depthLoad?: LoadAction;
  readonly depthStore?: StoreAction;
  /** Default zeros. Depth is cleared to 0, the farthest. */
  readonly clearColor?: readonly number[];
  /** The MSAA resolve target of the first colour attachment, written when the pass ends. */
  readonly resolveTo?: GpuImage | null;
  /** By default, the whole area of the attachments. */
  readonly viewport?: Rectangle;
  /** Limits drawing and clearing. Default the viewport. */
  readonly scissor?: Rectangle;
  /** Bind group 0, which holds for the whole pass. */
  readonly bindings?: Bindings;
  /** Binds a blank for all that is not bound. Its draws only make the driver build their pipelines. */
  readonly isWarmUp?: boolean;
}

type Primitive = 'triangles' | 'lines' | 'points';
type Blanks = Record<ProgramInput['kind'], GpuImage | GpuBuffer>;

const ZEROS = [0, 0, 0, 0];
/** The largest uniform block that WebGL2 guarantees. */
const BLOCK_BYTES = 16384;

/** The one way to draw: open a pass, then set a pipeline and bindings, and draw. */
export class Encoder {
  readonly device: Device;
  /**
   * Default resources that are bound in place of `null`, since WebGL needs one of the right type for every
   * sampler and block.
   */
  readonly #blanks: Blanks;
  #isInPass = false;

  constructor(device: Device) {
    this.device = device;
    const depthArray = new GpuTexture(device, { width: 1, height: 1, format: 'depth32f', layers: 1 });
    depthArray.setSampling('compare', 'clamp');
    this.#blanks = {
      flat: solidTexture(device, [255, 255, 255, 255]),
      array: solidTexture(device, [255, 255, 255, 255], 1),
      volume: new GpuTexture(device, { width: 1, height: 1, format: 'rgba8', layers: 1, isVolume: true }),
      cube: new GpuTexture(device, { width: 1, height: 1, format: 'rgba8', cube: true }),
      table: new GpuTexture(device, { width: 1, height: 1, format: 'rgba32i' }),
      depthArray,
      block: new GpuBuffer(device, 'uniform', BLOCK_BYTES),
    };
  }

  /** Runs the load actions, then `draw`, then the resolve and the store actions. */
  pass(descriptor: PassDescriptor, draw?: (pass: RenderPass) => void): void {
    if (this.#isInPass) throw misuse('a pass was opened inside another');
    const { gl, state } = this.device;
    const { viewport, clearColor = ZEROS } = descriptor;
    const framebuffer = FramebufferObject.of(descriptor);
    state.bindFramebuffer(framebuffer && framebuffer.handle);
    state.setViewport(viewport ?? framebuffer?.area ?? { x: 0, y: 0, ...this.device.canvasSize });
    state.setScissor(descriptor.scissor ?? viewport);
    state.setDepthRange(0, 1);
    state.setDepthBias(0, 0);
    state.setColorMask(false);
    if (framebuffer) {
      const stale = discardedPoints(gl, framebuffer, descriptor.colorLoad, descriptor.depthLoad);
      if (stale.length > 0) gl.invalidateFramebuffer(gl.DRAW_FRAMEBUFFER, stale);
    }
    if (descriptor.colorLoad === 'clear') {
      gl.clearColor(clearColor[0], clearColor[1], clearColor[2], clearColor[3]);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
    if (descriptor.depthLoad === 'clear') {
      state.setDepthWrite(true);
      gl.clearBufferfv(gl.DEPTH, 0, ZEROS);
    }
    this.#isInPass = true;
    try {
      draw?.(new RenderPass(this.device, this.#blanks, framebuffer?.formats ?? 'canvas', descriptor));
    } finally {
      this.#isInPass = false;
    }
    if (framebuffer) this.#store(framebuffer, descriptor);
  }

  /** Copies an area of a colour attachment to the start of a texture of its format, or of one of its layers. */
  copy(from: Attachments, { x, y, width, height }: Rectangle, to: GpuTexture, layer = 0): void {
    readFrom(this.device, from, (gl) => {
      this.device.state.bindForEditing(to);
      if (to.layers) gl.copyTexSubImage3D(to.target, 0, 0, 0, layer, x, y, width, height);
      else gl.copyTexSubImage2D(to.target, 0, 0, 0, x, y, width, height);
    });
  }

  /** Copies an area of a depth attachment into another, where its corner goes to `x` and `y`. */
  copyDepth(from: Attachments, area: Rectangle, to: Attachments, x: number, y: number): void {
    const { state } = this.device;
    const { width, height } = area;
    readFrom(this.device, from, (gl) => {
      state.bindFramebuffer(FramebufferObject.of(to)!.handle);
      state.setScissor(undefined);
      gl.blitFramebuffer(
        area.x,
        area.y,
        area.x + width,
        area.y + height,
        x,
        y,
        x + width,
        y + height,
        gl.DEPTH_BUFFER_BIT,
        gl.NEAREST,
      );
    });
  }

  /** Reinterprets the bytes of an `rgba8` image as an `r32f` texture of the same size, with no read-back to the CPU. */
  copyBytes(from: GpuImage, to: GpuTexture): void {
    const { gl, state } = this.device;
    const buffer = readIntoBuffer(this.device, { color: [from] }, to, gl.STREAM_COPY);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
    state.bindForEditing(to);
    gl.texSubImage2D(to.target, 0, 0, 0, to.width, to.height, gl.RED, gl.FLOAT, 0);
    // Deleting the buffer also unbinds it.
    gl.deleteBuffer(buffer);
  }

  #store(
    framebuffer: FramebufferObject,
    { resolveTo, viewport, colorStore, depthStore }: PassDescriptor,
  ): void {
    const { gl, state } = this.device;
    // On Metal the blit ends the render pass, and what is invalidated after that has been stored already.
    const discarded = discardedPoints(gl, framebuffer, resolveTo ? 'store' : colorStore, depthStore);
    if (discarded.length > 0) gl.invalidateFramebuffer(gl.DRAW_FRAMEBUFFER, discarded);
    if (!resolveTo) return;
    const { width, height } = viewport ?? resolveTo;
    state.bindFramebuffer(FramebufferObject.of({ color: [resolveTo] })!.handle);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer.handle);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    if (colorStore === 'discard') gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, framebuffer.colorPoints);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }
}

function discardedPoints(
  gl: WebGL2RenderingContext,
  { colorPoints }: FramebufferObject,
  color: LoadAction | StoreAction | undefined,
  depth: LoadAction | StoreAction | undefined,
): number[] {
  const points = color === 'discard' ? [...colorPoints] : [];
  if (depth === 'discard') points.push(gl.DEPTH_ATTACHMENT);
  return points;
}

/** The draws of one multi-draw. Each has a range of indices, and a number of instances. */
export class DrawRanges {
  length = 0;
  counts: Int32Array = new Int32Array(0);
  byteOffsets: Int32Array = new Int32Array(0);
  instances: Int32Array = new Int32Array(0);

  push(byteOffset: number, count: number, instances: number): void {
    const at = this.length++;
    if (at === this.counts.length) {
      this.counts = grown(this.counts, at + 1);
      this.byteOffsets = grown(this.byteOffsets, at + 1);
      this.instances = grown(this.instances, at + 1);
    }
    this.counts[at] = count;
    this.byteOffsets[at] = byteOffset;
    this.instances[at] = instances;
  }
}

/** The commands of an open pass. */
export class RenderPass {
  /** The attachment formats that a pipeline must have to draw in this pass. */
  readonly formats: string;
  readonly #device: Device;
  readonly #blanks: Blanks;
  readonly #hasDepth: boolean;
  readonly #isWarmUp: boolean;
  readonly #bindGroups: (Bindings | undefined)[];
  /** The lowest bind group that has changed since the last draw. */
  #firstChanged = 0;
  #pipeline: Pipeline | null = null;

  constructor(
    device: Device,
    blanks: Blanks,
    formats: string,
    { depth, bindings, isWarmUp = false }: PassDescriptor,
  ) {
    this.formats = formats;
    this.#device = device;
    this.#blanks = blanks;
    this.#hasDepth = !!depth;
    this.#isWarmUp = isWarmUp;
    this.#bindGroups = [bindings];
  }

  setPipeline(pipeline: Pipeline): void {
    if (pipeline === this.#pipeline) return;
    if (pipeline.formats !== this.formats) {
      throw misuse(`a pipeline for ${pipeline.formats} was set in a pass that draws into ${this.formats}`);
    }
    if (pipeline.program !== this.#pipeline?.program) this.#firstChanged = 0;
    this.#pipeline = pipeline;
    this.#device.state.useProgram(pipeline.program.handle);
    this.#device.state.setFixedState(pipeline.state, this.#hasDepth);
  }

  /**
   * Sets a bind group, and drops those above it. A higher group overrides a lower one. Only that group is rebound,
   * so a name that it no longer has keeps its old binding until the program changes.
   */
  setBindings(group: BindGroup, bindings: Bindings): void {
    this.#bindGroups.fill(undefined, group + 1);
    this.#bindGroups[group] = bindings;
    this.#firstChanged = Math.min(this.#firstChanged, group);
  }

  /** Sets plain uniforms of the pipeline's program, by name. The program keeps them. */
  setUniforms(values: Readonly<Record<string, UniformValue>>): void {
    for (const name in values) this.#pipeline!.program.setUniform(name, values[name]);
  }

  /** Sets `uniform ivec4 scBatch`, the quick way to give each draw a few numbers, as push constants do. */
  setDrawConstants(x: number, y: number, z: number, w: number): void {
    this.#pipeline!.program.setDrawConstants(x, y, z, w);
  }

  setFrontFace(clockwise: boolean): void {
    this.#device.state.setFrontFace(clockwise);
  }

  /** Sets the viewport's depth range, for the rest of the pass. */
  setDepthRange(from: number, to: number): void {
    this.#device.state.setDepthRange(from, to);
  }

  /**
   * Moves triangles towards the eye in depth, for the rest of the pass: by `slope` times their change of depth over a
   * pixel, plus so many of the depth format's smallest `steps`.
   */
  setDepthBias(slope: number, steps: number): void {
    this.#device.state.setDepthBias(slope, steps);
  }

  /** With no `vertices`, the shader makes its own from `gl_VertexID`. */
  draw(primitive: Primitive, vertices: VertexArray | null, count: number, instances = 1): void {
    const mode = this.#startDraw(primitive, vertices);
    if (instances === 1) this.#device.gl.drawArrays(mode, 0, count);
    else this.#device.gl.drawArraysInstanced(mode, 0, count, instances);
  }

  /** `wide` indices take 32 bits. More than one range needs `capabilities.multiDraw`, and `gl_DrawID` tells them apart. */
  drawIndexed(
    primitive: Primitive,
    vertices: VertexArray,
    indices: GpuBuffer,
    wide: boolean,
    ranges: DrawRanges,
  ): void {
    const { gl, capabilities } = this.#device;
    const { counts, byteOffsets, instances, length } = ranges;
    const mode = this.#startDraw(primitive, vertices);
    if (vertices.boundIndices !== indices) gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.handle);
    vertices.boundIndices = indices;
    const type = wide ? gl.UNSIGNED_INT : gl.UNSIGNED_SHORT;
    if (length === 1) gl.drawElementsInstanced(mode, counts[0], type, byteOffsets[0], instances[0]);
    else
      capabilities.multiDraw!.multiDrawElementsInstancedWEBGL(
        mode,
        counts,
        0,
        type,
        byteOffsets,
        0,
        instances,
        0,
        length,
      );
  }

  #startDraw(primitive: Primitive, vertices: VertexArray | null): number {
    const { gl, state, counts } = this.#device;
    if (this.#pipeline?.layout !== (vertices ? vertices.layout : NO_VERTICES)) {
      throw misuse("a draw has no pipeline for its vertices' layout");
    }
    if (this.#firstChanged < this.#bindGroups.length) this.#bind(this.#pipeline.program);
    state.bindVertexArray(vertices && vertices.handle);
    counts.drawCalls++;
    if (primitive === 'triangles') return gl.TRIANGLES;
    return primitive === 'lines' ? gl.LINES : gl.POINTS;
  }

  #bind({ inputs }: GpuProgram): void {
    const { state } = this.#device;
    const groups = this.#bindGroups;
    for (let i = 0; i < inputs.length; i++) {
      const { name, slot, kind } = inputs[i];
      let bound: Bindable | null | undefined = undefined;
      for (let group = groups.length - 1; bound === undefined && group >= this.#firstChanged; group--) {
        bound = groups[group]?.[name];
      }
      if (bound === undefined && this.#firstChanged > 0) continue;
      if (bound === undefined && !this.#isWarmUp)
        throw misuse(`a shader reads "${name}", which its pass does not bind`);
      const resource = bound?.resource ?? this.#blanks[kind];
      if (kind === 'block') state.bindUniformBuffer(slot, (resource as GpuBuffer).handle);
      else state.bindTexture(slot, resource as GpuTexture);
    }
    this.#firstChanged = groups.length;
  }
}

import type { Size } from '../math/rectangle.js';
import { enableCapabilities, type Capabilities } from './capabilities.js';
import type { Format } from './formats.js';
import { StateCache } from './state-cache.js';

/**
 * What GPU memory holds. `tables` are transforms, materials, draw lists and the smallest geometries, and `targets` are the
 * images that views and effects draw into.
 * @category Engine
 */
export type MemoryKind = 'textures' | 'geometry' | 'shadows' | 'targets' | 'tables';

/** A WebGL2 context from its creation or restoration until its loss, with its objects and its state. */
export class Device {
  /** For `engine/gpu` alone. */
  readonly gl: WebGL2RenderingContext;
  readonly capabilities: Capabilities;
  readonly state: StateCache;
  readonly objects = new Set<GpuObject>();
  readonly programs = new Set<{ readonly isReady: boolean }>();
  readonly counts = { drawCalls: 0, uploadedBytes: 0, gpuBytes: 0 };
  /** The format for linear light. sRGB bytes stand in where there are no float targets. */
  readonly hdrFormat: Format;
  /** While this is not null, destroyed objects are queued here, since a planned pass may still use them. */
  deferredDeletions: GpuObject[] | null = null;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.capabilities = enableCapabilities(gl);
    this.state = new StateCache(gl);
    this.hdrFormat = this.capabilities.floatTargets ? 'rgba16f' : 'srgba8';
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.disable(gl.DITHER);
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  get memory(): Partial<Record<MemoryKind, number>> {
    const memory: Partial<Record<MemoryKind, number>> = {};
    for (const { memoryKind, bytes } of this.objects) memory[memoryKind] = (memory[memoryKind] ?? 0) + bytes;
    return memory;
  }

  /** The browser may give less than the canvas asks for. */
  get canvasSize(): Size {
    return { width: this.gl.drawingBufferWidth, height: this.gl.drawingBufferHeight };
  }

  /** Sets all four components that an attribute reads where a vertex array has no data for it. */
  setAttributeDefault(location: number, value: number): void {
    this.gl.vertexAttrib4f(location, value, value, value, value);
  }

  destroy(): void {
    // A program that is in use is only marked for deletion.
    this.gl.useProgram(null);
    for (const object of this.objects) object.destroy();
  }
}

/** Something that holds GPU memory. The device knows them all, so that it can count and delete them. */
export abstract class GpuObject {
  readonly device: Device;
  readonly bytes: number;

  constructor(device: Device, bytes: number) {
    this.device = device;
    this.bytes = bytes;
    device.objects.add(this);
    device.counts.gpuBytes += bytes;
  }

  get memoryKind(): MemoryKind {
    return 'targets';
  }

  destroy(): void {
    const { deferredDeletions, objects, counts, gl } = this.device;
    if (deferredDeletions) {
      deferredDeletions.push(this);
    } else if (objects.delete(this)) {
      counts.gpuBytes -= this.bytes;
      this.delete(gl);
    }
  }

  protected abstract delete(gl: WebGL2RenderingContext): void;
}

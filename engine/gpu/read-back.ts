import { EngineError } from '../core/errors.js';
import type { Size } from '../math/rectangle.js';
import type { Device } from './device.js';
import { FramebufferObject, type Attachments } from './framebuffer.js';
import type { GpuImage } from './texture.js';

/** Resolves once `isDone` returns true. WebGL updates such statuses only between tasks, so it is asked on a timer. */
export async function poll(isDone: () => boolean): Promise<void> {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 1));
}

/** Resolves once the GPU has done all that it has been given: to `false` if the context was lost first. */
export async function drain({ gl }: Device): Promise<boolean> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  // `isSync` is false after a context loss, even once the context is restored.
  await poll(() => !gl.isSync(fence) || gl.getSyncParameter(fence!, gl.SYNC_STATUS) === gl.SIGNALED);
  if (!gl.isSync(fence)) return false;
  gl.deleteSync(fence);
  return true;
}

/** Calls `read` while a colour attachment is bound for reading. */
export function readFrom(
  device: Device,
  from: Attachments,
  read: (gl: WebGL2RenderingContext) => void,
): void {
  const { gl } = device;
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, FramebufferObject.of(from)?.handle ?? null);
  read(gl);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
}

/** Starts a copy of an RGBA8 attachment into a new buffer, which the caller deletes. */
export function readIntoBuffer(
  device: Device,
  from: Attachments,
  { width, height }: Size,
  usage: number,
): WebGLBuffer {
  const buffer = device.gl.createBuffer();
  readFrom(device, from, (gl) => {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * width * height, usage);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  });
  return buffer;
}

/**
 * Reads an RGBA8 image, or with `null` the canvas, as it is now, row 0 first. The copy goes through a buffer
 * and a fence, so the main thread does not wait for the GPU.
 */
export async function readBack(
  device: Device,
  image: GpuImage | null,
): Promise<Uint8ClampedArray<ArrayBuffer>> {
  const { gl } = device;
  const size = image ?? device.canvasSize;
  const pixels = new Uint8ClampedArray(4 * size.width * size.height);
  const buffer = readIntoBuffer(device, { color: [image] }, size, gl.STREAM_READ);
  if (!(await drain(device))) throw contextLost('readPixels');
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, pixels);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.deleteBuffer(buffer);
  if (device.isLost) throw contextLost('readPixels');
  return pixels;
}

export function contextLost(call: string): EngineError {
  const message = `Engine: ${call} failed because the WebGL context is lost. Try again after "contextrestored".`;
  return new EngineError('CONTEXT_LOST', message);
}

/**
 * RGBA8, top row first, with colour premultiplied by alpha as a canvas holds it.
 * @category Engine
 */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

export async function readCanvas(device: Device): Promise<Pixels> {
  const { width, height } = device.canvasSize;
  const bottomUp = await readBack(device, null);
  const data = new Uint8ClampedArray(bottomUp.length);
  for (let row = 0; row < height; row++) {
    data.set(bottomUp.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  }
  return { width, height, data };
}

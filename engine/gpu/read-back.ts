import { EngineError } from '../core/errors.js';
import type { Device } from './device.js';
import type { GpuTarget } from './target.js';

/** Resolves once `isDone`, which is asked between tasks, since WebGL changes such answers only there. */
export async function poll(isDone: () => boolean): Promise<void> {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 1));
}

/** Resolves once the GPU has done all that it has been given: to `false` if the context was lost first. */
export async function drain({ gl }: Device): Promise<boolean> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  // `isSync` is false after a loss, even once the context is back.
  await poll(() => !gl.isSync(fence) || gl.getSyncParameter(fence!, gl.SYNC_STATUS) === gl.SIGNALED);
  if (!gl.isSync(fence)) return false;
  gl.deleteSync(fence);
  return true;
}

/**
 * Reads an RGBA8 target, or with `null` the canvas, as it is now, row 0 first. The copy goes through a buffer
 * and a fence, so the main thread does not wait for the GPU.
 */
export async function readBack(
  device: Device,
  target: GpuTarget | null,
): Promise<Uint8ClampedArray<ArrayBuffer>> {
  const { gl } = device;
  const width = target?.width ?? device.canvasWidth;
  const height = target?.height ?? device.canvasHeight;
  const pixels = new Uint8ClampedArray(4 * width * height);
  const buffer = gl.createBuffer();
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target && target.handle);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, pixels.length, gl.STREAM_READ);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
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

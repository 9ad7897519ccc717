import toneMapSource from '../../shaders/post/tone-map.glsl';
import { readBack } from '../gpu/read-back.js';
import type { Framebuffer } from '../resources/framebuffer.js';
import type { Renderer } from './view/renderer.js';

/**
 * RGBA8, top row first, with colour premultiplied by alpha as a canvas holds it.
 * @category Engine
 */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

const ENCODE_ONLY = { curve: 0, exposure: 1, opaque: false };

export async function readCanvas({ device }: Renderer): Promise<Pixels> {
  const { canvasWidth: width, canvasHeight: height } = device;
  const bottomUp = await readBack(device, null);
  const data = new Uint8ClampedArray(bottomUp.length);
  for (let row = 0; row < height; row++) {
    data.set(bottomUp.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  }
  return { width, height, data };
}

export async function readFramebuffer(renderer: Renderer, framebuffer: Framebuffer): Promise<Pixels> {
  const { device, framebuffers, targets, fullscreen } = renderer;
  const { width, height } = framebuffer;
  const stored = framebuffers.targetOf(framebuffer);
  if (!framebuffer.hdr) return { width, height, data: await readBack(device, stored) };

  // The copy is for the face of a cube, which cannot be sampled as a flat image.
  const light = targets.borrow(width, height, device.hdrFormat);
  const encoded = targets.borrow(width, height, 'rgba8');
  device.copy(stored, { x: 0, y: 0, width, height }, light.texture);
  const flip = [framebuffer._cube ? 1 : 0, 0];
  fullscreen.draw(toneMapSource, ENCODE_ONLY, light.texture, { target: encoded.target, flip });
  light.inUse = encoded.inUse = false;
  return { width, height, data: await readBack(device, encoded.target) };
}

import type { GpuTexture } from '../../gpu/texture.js';
import type { RenderedImage } from '../../resources/rendered-image.js';
import type { PixelData, TextureSource } from '../../resources/texture.js';

/** A source whose pixels the CPU has. */
export type UploadedSource = Exclude<TextureSource, RenderedImage>;

/** In pixels; 0 while an image or video is still loading. */
export function widthOf(source: UploadedSource): number {
  if ('videoWidth' in source) return source.readyState >= source.HAVE_CURRENT_DATA ? source.videoWidth : 0;
  if ('naturalWidth' in source) return source.complete ? source.naturalWidth : 0;
  return source.width;
}

export function heightOf(source: UploadedSource): number {
  if ('videoHeight' in source) return source.videoHeight;
  return 'naturalHeight' in source ? source.naturalHeight : source.height;
}

/** Differs when a source has changed by itself: a video's time, an image's address. */
export function contentMark(source: UploadedSource): number | string {
  if ('currentTime' in source) return source.currentTime;
  return 'currentSrc' in source ? source.currentSrc : 0;
}

export function holdsFloats(source: UploadedSource): boolean {
  return 'data' in source && source.data instanceof Float32Array;
}

export function upload(source: UploadedSource, texture: GpuTexture): void {
  if ('data' in source) texture.write(0, 0, source.width, source.height, typedPixels(source));
  else texture.writeImage(source);
}

function typedPixels({ data }: PixelData): ArrayBufferView {
  // A half float would hold anything brighter as infinity.
  if (data instanceof Float32Array) return data.map((value) => Math.min(value, 65000));
  return data instanceof Uint8Array || data instanceof Uint8ClampedArray ? data : new Uint8ClampedArray(data);
}

import type { ImageSource, PixelData } from '../../resources/texture.js';

/** In pixels; 0 while an image or video is still loading. */
export function widthOf(source: ImageSource): number {
  if ('videoWidth' in source) return source.readyState >= source.HAVE_CURRENT_DATA ? source.videoWidth : 0;
  if ('naturalWidth' in source) return source.complete ? source.naturalWidth : 0;
  return source.width;
}

export function heightOf(source: ImageSource): number {
  if ('videoHeight' in source) return source.videoHeight;
  return 'naturalHeight' in source ? source.naturalHeight : source.height;
}

/** What can change in a source by itself: its size, and a video's time or an image's address. */
export function contentMark(source: ImageSource): unknown[] {
  const { currentTime, currentSrc } = source as Partial<HTMLVideoElement>;
  return [widthOf(source), heightOf(source), currentTime ?? currentSrc];
}

export function holdsFloats(source: ImageSource): boolean {
  return 'data' in source && source.data instanceof Float32Array;
}

export function pixelsOf(source: ImageSource): TexImageSource | ArrayBufferView {
  return 'data' in source ? typedPixels(source) : source;
}

function typedPixels({ data }: PixelData): ArrayBufferView {
  // A half float would hold anything brighter as infinity.
  if (data instanceof Float32Array) return data.map((value) => Math.min(value, 65000));
  return data instanceof Uint8Array || data instanceof Uint8ClampedArray ? data : new Uint8ClampedArray(data);
}

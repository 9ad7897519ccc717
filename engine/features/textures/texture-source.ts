import { BRIGHTEST_HALF } from '../../gpu/formats.js';
import type { CompressedImage } from '../../resources/compressed-image.js';
import type { ImageSource, PixelData, Texture } from '../../resources/texture.js';

/** Any more would round a sky of ordinary brightness to black. */
const MOST_HALVINGS = 16;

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

/** What can change in a source by itself: its size and address, a video's picture, and whether it has failed. */
export function contentMark(source: ImageSource): unknown[] {
  const picture = 'videoWidth' in source ? pictureOf(source) : [];
  return [
    widthOf(source),
    heightOf(source),
    (source as HTMLImageElement).currentSrc,
    faultOf(source),
    ...picture,
  ];
}

const pictures = /* @__PURE__ */ new WeakMap<HTMLVideoElement, { count: number; isAwaited: boolean }>();

/**
 * A playing video's time changes in every frame, and its picture less often. The time stands in until the browser has told
 * of a picture, and while a paused video seeks.
 */
function pictureOf(video: HTMLVideoElement): unknown[] {
  const seen = pictures.get(video) ?? { count: 0, isAwaited: false };
  pictures.set(video, seen);
  if (!seen.isAwaited)
    video.requestVideoFrameCallback?.(() => Object.assign(seen, { count: seen.count + 1, isAwaited: false }));
  seen.isAwaited = true;
  return [seen.count, video.seeking, (video.paused || seen.count === 0) && video.currentTime];
}

export function holdsFloats(source: ImageSource): boolean {
  return 'data' in source && source.data instanceof Float32Array;
}

/** Floats are divided by `scale`. */
export function pixelsOf(
  source: Exclude<ImageSource, CompressedImage>,
  scale = 1,
): TexImageSource | ArrayBufferView {
  if ('data' in source) return typedPixels(source, scale);
  const isSizedApart =
    'videoWidth' in source ||
    ('srcset' in source && (source.srcset !== '' || source.currentSrc !== source.src));
  return isSizedApart ? asShown(source) : source;
}

const canvases = /* @__PURE__ */ new WeakMap<object, OffscreenCanvas>();

/** WebGL takes a source's stored pixels, but a video's or a `srcset` image's size is that at which it is shown. */
function asShown(source: HTMLVideoElement | HTMLImageElement): OffscreenCanvas {
  const [width, height] = [widthOf(source), heightOf(source)];
  let canvas = canvases.get(source);
  if (canvas?.width !== width || canvas.height !== height)
    canvases.set(source, (canvas = new OffscreenCanvas(width, height)));
  const context = canvas.getContext('2d')!;
  context.globalCompositeOperation = 'copy';
  context.drawImage(source, 0, 0, width, height);
  return canvas;
}

export function isClosed(source: unknown): boolean {
  return source instanceof ImageBitmap && source.width === 0;
}

/** Why a source that has no pixels never will, or `null` if it may still be loading. */
export function faultOf(source: ImageSource): string | null {
  if (isClosed(source))
    return 'its bitmap was closed, and the GPU has no copy of it. Keep the bitmap open for as long as the texture is in use.';
  const hasFailed =
    'videoWidth' in source
      ? source.error
      : 'naturalWidth' in source && source.complete && source.naturalWidth === 0 && source.src;
  const { currentSrc, src } = source as HTMLImageElement;
  return hasFailed
    ? `${(currentSrc || src).slice(0, 200)} could not be loaded. Check its address, and that the browser can read its format.`
    : null;
}

function typedPixels({ data }: PixelData, scale: number): ArrayBufferView {
  // A half float would hold anything brighter as infinity.
  if (data instanceof Float32Array) return data.map((value) => Math.min(value / scale, BRIGHTEST_HALF));
  return data instanceof Uint8Array || data instanceof Uint8ClampedArray ? data : new Uint8ClampedArray(data);
}

const lightScales = /* @__PURE__ */ new WeakMap<Texture, { version: number; scale: number }>();

/** The power of two by which a sky's light is divided on the GPU, so that half floats hold its sun. */
export function lightScaleOf(texture: Texture): number {
  const known = lightScales.get(texture);
  if (known?.version === texture._version) return known.scale;
  let brightest = BRIGHTEST_HALF;
  for (const source of [texture._source].flat() as Partial<PixelData>[]) {
    if (!(source.data instanceof Float32Array)) continue;
    for (const value of source.data) if (value > brightest && value < Infinity) brightest = value;
  }
  const scale = 2 ** Math.min(Math.ceil(Math.log2(brightest / BRIGHTEST_HALF)), MOST_HALVINGS);
  lightScales.set(texture, { version: texture._version, scale });
  return scale;
}

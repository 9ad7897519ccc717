import { linearToSrgb } from '../../core/color.js';
import type { DecodedImage, Pixels } from './image-format.js';

/** Enough pixels to tell what an image is for. */
const SAMPLE_SIZE = 128;

/** Reads a bitmap at another size. Each pixel is one of the originals unless `smooth`. */
function drawn(image: ImageBitmap, width: number, height: number, smooth: boolean): Pixels {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingEnabled = smooth;
  context.drawImage(image, 0, 0, width, height);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

/** The factor that scales the image's values to the range 0 to 255. */
function byteScale({ data }: Pixels): number {
  return data instanceof Float32Array ? 255 : 1;
}

/** The share of an image's pixels that pass a test, from a sample of them. Full values are 255. */
export function shareOf(
  image: DecodedImage,
  test: (red: number, green: number, blue: number, alpha: number) => boolean,
): number {
  const pixels = 'data' in image ? image : drawn(image, SAMPLE_SIZE, SAMPLE_SIZE, false);
  const { width, height, data } = pixels;
  const scale = byteScale(pixels);
  const byte = (at: number): number => Math.min(scale * data[at], 255);
  let passed = 0;
  for (let y = 0.5; y < SAMPLE_SIZE; y++) {
    const row = Math.floor((y * height) / SAMPLE_SIZE);
    for (let x = 0.5; x < SAMPLE_SIZE; x++) {
      const at = 4 * (row * width + Math.floor((x * width) / SAMPLE_SIZE));
      if (test(byte(at), byte(at + 1), byte(at + 2), byte(at + 3))) passed++;
    }
  }
  return passed / SAMPLE_SIZE ** 2;
}

/** One channel of an image: 0 is red and 3 is alpha. */
export interface Channel {
  image: DecodedImage;
  channel: number;
  /** As bytes, colour is sRGB and all else is linear. */
  isColor?: boolean;
}

/** Builds an image, as large as the largest source, from four channels. One that is left out is 255. */
export function packChannels(channels: (Channel | undefined)[]): Pixels {
  const images = new Set(channels.flatMap((channel) => (channel ? [channel.image] : [])));
  const width = Math.max(...[...images].map((image) => image.width));
  const height = Math.max(...[...images].map((image) => image.height));
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (const image of images) {
    const source = 'data' in image ? image : drawn(image, width, height, true);
    channels.forEach((channel, target) => {
      if (channel?.image === image) copyChannel(source, channel, { width, height, data }, target);
    });
  }
  return { width, height, data };
}

/** Stretches one channel over another image's, with bilinear filtering. Needs no canvas, so it runs in Node. */
function copyChannel(source: Pixels, { channel, isColor }: Channel, target: Pixels, into: number): void {
  const { width, height, data } = source;
  const scale = byteScale(source);
  if (scale === 1 && data.length === target.data.length) {
    for (let at = 0; at < data.length; at += 4) target.data[at + into] = data[at + channel];
    return;
  }
  const isLinearColor = isColor && data instanceof Float32Array;
  const mix = (a: number, b: number, share: number): number => a + (b - a) * share;
  const inRow = (row: number, x: number): number => {
    const at = 4 * row * width + channel;
    return mix(data[at + 4 * Math.floor(x)], data[at + 4 * Math.ceil(x)], x - Math.floor(x));
  };
  for (let row = 0, to = into; row < target.height; row++) {
    const y = placeIn(height, row, target.height);
    for (let column = 0; column < target.width; column++, to += 4) {
      const x = placeIn(width, column, target.width);
      const value = mix(inRow(Math.floor(y), x), inRow(Math.ceil(y), x), y - Math.floor(y));
      target.data[to] = scale * (isLinearColor ? linearToSrgb(value) : value);
    }
  }
}

/** Where the centre of pixel `index` of `count` lies among the centres of `length` pixels. */
function placeIn(length: number, index: number, count: number): number {
  return Math.min(Math.max(((index + 0.5) * length) / count - 0.5, 0), length - 1);
}

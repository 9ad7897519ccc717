import type { DecodedImage, Pixels } from './image-format.js';

/** Enough pixels to tell what an image is for. */
const SAMPLE_SIZE = 128;

/** The image's pixels at another size. Each is one of the originals unless `smooth`. */
function pixelsOf(image: DecodedImage, width: number, height: number, smooth: boolean): Pixels {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingEnabled = smooth;
  context.drawImage('data' in image ? canvasOf(image) : image, 0, 0, width, height);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

function canvasOf({ width, height, data }: Pixels): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return canvas;
}

/** The share of an image's pixels that pass a test, from a sample of them. */
export function shareOf(
  image: DecodedImage,
  test: (red: number, green: number, blue: number, alpha: number) => boolean,
): number {
  const { data } = pixelsOf(image, SAMPLE_SIZE, SAMPLE_SIZE, false);
  let passed = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (test(data[at], data[at + 1], data[at + 2], data[at + 3])) passed++;
  }
  return passed / SAMPLE_SIZE ** 2;
}

/** One channel of an image: 0 is red and 3 is alpha. */
export interface Channel {
  image: DecodedImage;
  channel: number;
}

/** Builds an image, as large as the largest source, from four channels. One that is left out is 255. */
export function packChannels(channels: (Channel | undefined)[]): Pixels {
  const images = new Set(channels.flatMap((channel) => (channel ? [channel.image] : [])));
  const width = Math.max(...[...images].map((image) => image.width));
  const height = Math.max(...[...images].map((image) => image.height));
  const data = new Uint8Array(width * height * 4).fill(255);
  for (const image of images) {
    const source = pixelsOf(image, width, height, true).data;
    channels.forEach((channel, target) => {
      if (channel?.image !== image) return;
      for (let at = 0; at < data.length; at += 4) data[at + target] = source[at + channel.channel];
    });
  }
  return { width, height, data };
}

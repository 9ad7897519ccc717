import { ascii, packetsOf } from './image-support.js';

export const HDR_HEADER = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n';

const SCANLINES = {
  flat: (pixels) => pixels.flat(),
  old: (pixels, random) =>
    packetsOf(pixels, 1000, random).flatMap(({ isRun, items }) => {
      if (!isRun) return items.flat();
      const bytes = [...items[0]];
      for (let repeats = items.length - 1; repeats > 0; repeats >>= 8) bytes.push(1, 1, 1, repeats & 255);
      return bytes;
    }),
  new: (pixels, random) => {
    if (pixels.length < 8) return pixels.flat();
    const planes = [0, 1, 2, 3].map((channel) => pixels.map((pixel) => pixel[channel]));
    const packets = planes.flatMap((plane) => packetsOf(plane, 127, random));
    const bytes = packets.flatMap(({ isRun, items }) =>
      isRun ? [128 + items.length, items[0]] : [items.length, ...items],
    );
    return [2, 2, pixels.length >> 8, pixels.length & 255, ...bytes];
  },
};

/** A Radiance file of RGBE `pixels`, given in rows from the top left. Scanlines take the `encodings` in turn. */
export function encodeHDR(width, pixels, options = {}) {
  const { axes = ['-Y', '+X'], encodings = ['flat'], header = HDR_HEADER, lineEnd = '\n' } = options;
  const height = pixels.length / width;
  const [outer, inner] = axes.map((axis) => {
    const places = [...Array(axis[1] === 'X' ? width : height).keys()];
    return axis[0] === '+' ? places : places.reverse();
  });
  const scanlines = outer.flatMap((a, line) => {
    const places = inner.map((b) => (axes[0][1] === 'X' ? [a, b] : [b, a]));
    const scanline = places.map(([x, up]) => pixels[(height - 1 - up) * width + x]);
    return SCANLINES[encodings[line % encodings.length]](scanline, options.random);
  });
  const text = `${header}${axes[0]} ${outer.length} ${axes[1]} ${inner.length}\n${options.gap ?? ''}`;
  return Uint8Array.from([...ascii(text.replaceAll('\n', lineEnd)), ...scanlines]);
}

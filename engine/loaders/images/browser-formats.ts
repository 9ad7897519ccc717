import { ImageFault } from './image-errors.js';
import { hasText, type ImageFormat } from './image-format.js';

// The browser decodes these. Their headers are read here so that a huge image is refused before it is decoded.

function decode(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  if (typeof createImageBitmap === 'undefined') {
    throw new ImageFault('there is no createImageBitmap here', 'Load it in a browser.');
  }
  // Texels must arrive as stored: many of them are data, not colour.
  return createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
}

export const png: ImageFormat = {
  name: 'PNG',
  size: (view) => (hasText(view, 0, '\x89PNG') ? [view.getUint32(16), view.getUint32(20)] : undefined),
  decode,
};

export const jpeg: ImageFormat = {
  name: 'JPEG',
  size(view) {
    if (!hasText(view, 0, '\xff\xd8')) return undefined;
    for (let at = 2; ; at += 2 + view.getUint16(at + 2)) {
      // Padding may come before a marker.
      while (view.getUint8(at) !== 0xff || view.getUint8(at + 1) === 0xff) at++;
      const marker = view.getUint8(at + 1);
      const startsFrame = marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
      if (startsFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    }
  },
  decode,
};

export const webp: ImageFormat = {
  name: 'WebP',
  size(view) {
    if (!hasText(view, 0, 'RIFF') || !hasText(view, 8, 'WEBP')) return undefined;
    if (hasText(view, 12, 'VP8X')) {
      return [(view.getUint32(23, true) >>> 8) + 1, (view.getUint32(26, true) >>> 8) + 1];
    }
    if (hasText(view, 12, 'VP8L')) {
      const bits = view.getUint32(21, true);
      return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
    }
    return [view.getUint16(26, true) & 0x3fff, view.getUint16(28, true) & 0x3fff];
  },
  decode,
};

/** The boxes of an AVIF file that lead to its sizes, each with the bytes that come before its children. */
const AVIF_CONTAINERS = { meta: 12, iprp: 8, ipco: 8 };

export const avif: ImageFormat = {
  name: 'AVIF',
  size(view) {
    if (!hasText(view, 4, 'ftyp')) return undefined;
    const brands = new TextDecoder().decode(
      new Uint8Array(view.buffer, view.byteOffset, Math.min(view.byteLength, 64)),
    );
    if (!/avi[fs]/.test(brands)) return undefined;
    // Thumbnails and tiles have sizes too, so the largest counts.
    let largest: [number, number] = [0, 0];
    for (let at = 0; at + 8 <= view.byteLength && !hasText(view, at + 4, 'mdat');) {
      if (hasText(view, at + 4, 'ispe')) {
        const [width, height] = [view.getUint32(at + 12), view.getUint32(at + 16)];
        if (width * height > largest[0] * largest[1]) largest = [width, height];
      }
      const container = Object.entries(AVIF_CONTAINERS).find(([name]) => hasText(view, at + 4, name));
      at += container?.[1] ?? (view.getUint32(at) < 8 ? Infinity : view.getUint32(at));
    }
    if (largest[0] === 0) throw new ImageFault('its header is cut off or gives no size');
    return largest;
  },
  decode,
};

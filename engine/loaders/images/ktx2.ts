import type { Decoders } from '../load-options.js';
import { ImageFault } from './image-errors.js';
import { hasText, type ImageFormat, type Pixels } from './image-format.js';

/** KTX2, as RGBA from the user's own transcoder. */
export function ktx2({ basis }: Decoders): ImageFormat {
  return {
    name: 'KTX2',
    size: (view) =>
      hasText(view, 0, '\xabKTX 20') ? [view.getUint32(20, true), view.getUint32(24, true)] : undefined,
    async decode(bytes): Promise<Pixels> {
      if (!basis)
        throw new ImageFault(
          'only glTF and loadTexture bring a transcoder',
          'Pass one as the option decoders.basis.',
        );
      // A copy, since the transcoder may hand it to a worker.
      const { width, height, data } = (await basis(bytes.slice())) ?? {};
      const hasSize = [width, height].every((side) => Number.isInteger(side) && side > 0);
      if (!hasSize || data?.length !== 4 * width * height) {
        throw new ImageFault('decoders.basis gave no RGBA pixels', 'Return { width, height, data }.');
      }
      return { width, height, data: 'buffer' in data ? data : new Uint8Array(data) };
    },
  };
}

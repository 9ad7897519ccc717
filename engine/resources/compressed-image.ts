/** The block formats that images are transcoded to. Each has blocks of 4 x 4 texels. */
export type BlockFormat = 'bc1' | 'bc3' | 'bc7' | 'etc1' | 'etc2' | 'astc';

/**
 * The source of a texture from a KTX2 file, where the device has a block format. Its texels cannot be read.
 * @category Resources
 */
export class CompressedImage {
  readonly width: number;
  readonly height: number;
  /** @internal */
  readonly _format: BlockFormat;
  /** @internal The blocks of each mip level, largest first. */
  readonly _levels: readonly Uint8Array[];

  /** @internal */
  constructor(width: number, height: number, format: BlockFormat, levels: readonly Uint8Array[]) {
    this.width = width;
    this.height = height;
    this._format = format;
    this._levels = levels;
  }

  get [Symbol.toStringTag](): string {
    return 'CompressedImage';
  }
}

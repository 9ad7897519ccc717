/** The part of Basis Universal's transcoder that the loader uses. */
export interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => KTX2File;
}

interface KTX2File {
  isValid(): boolean;
  isETC1S(): boolean;
  isUASTC(): boolean;
  getHasAlpha(): boolean;
  getWidth(): number;
  getHeight(): number;
  getLevels(): number;
  startTranscoding(): boolean;
  getImageTranscodedSizeInBytes(level: number, layer: number, face: number, format: number): number;
  transcodeImage(
    to: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    flags: number,
    firstChannel: number,
    secondChannel: number,
  ): boolean;
}

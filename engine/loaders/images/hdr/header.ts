import { shown } from '../../../core/checks.js';
import { LIMITS } from '../../limits.js';
import { cutOff, ImageFault } from '../image-errors.js';

/** One direction in which the file runs through the image. */
export interface Axis {
  length: number;
  /** From one pixel to the next, as an index into rows that run from the top left. */
  step: number;
}

export interface HdrHeader {
  width: number;
  height: number;
  /** From one scanline to the next. A scanline is a row or a column. */
  across: Axis;
  /** Within a scanline. */
  along: Axis;
  /** The offset of the first scanline, in bytes. */
  start: number;
}

const SIZE_LINE = /^([+-])([XY])\s*(\d+)\s*([+-])([XY])\s*(\d+)$/i;

/** Reads the lines of text that a Radiance file starts with. Of its variables, only FORMAT matters. */
export function readHeader(file: DataView): HdrHeader {
  const length = Math.min(file.byteLength, LIMITS.hdrHeaderBytes);
  // One character for each byte, so that places in the text are places in the file.
  const text = new TextDecoder('latin1').decode(new Uint8Array(file.buffer, file.byteOffset, length));
  let isAfterBlank = false;
  for (const { 0: whole, index } of text.matchAll(/[^\r\n]*(\r?\n|\r)/gy)) {
    const line = whole.trim();
    const isRemark = line === '' || line.startsWith('#') || /^\w+\s*=/.test(line);
    if (SIZE_LINE.test(line) || (isAfterBlank && !isRemark)) return readSize(line, index + whole.length);
    const format = /^FORMAT\s*=\s*(\S*)/i.exec(line);
    if (format) checkFormat(format[1]);
    isAfterBlank ||= line === '';
  }
  if (length === file.byteLength) throw cutOff('in its header');
  throw new ImageFault(`its header does not end within the limit of ${length.toLocaleString('en-US')} bytes`);
}

function checkFormat(format: string): void {
  if (format.toLowerCase() === '32-bit_rle_rgbe') return;
  // Writers of XYZE disagree on its white point and on its units, by a factor of 179.
  const kind = /xyze$/i.test(format) ? 'XYZE' : shown(format);
  throw new ImageFault(`its format is ${kind}, not RGBE`, 'Save it with RGB colours.');
}

function readSize(line: string, start: number): HdrHeader {
  const match = SIZE_LINE.exec(line.toUpperCase());
  if (!match || match[2] === match[5]) {
    throw new ImageFault(`it has ${shown(line)} where a size such as "-Y 512 +X 1024" belongs`);
  }
  const [first, second] = [match.slice(1, 4), match.slice(4, 7)];
  const [width, height] = (first[1] === 'X' ? [first, second] : [second, first]).map(([, , n]) => Number(n));
  if (width === 0 || height === 0) throw new ImageFault(`its size is ${width} × ${height}`);

  // X points right and Y points up.
  const axisOf = ([sign, name, length]: string[]): Axis => ({
    length: Number(length),
    step: (sign === '+' ? 1 : -1) * (name === 'X' ? 1 : -width),
  });
  return { width, height, across: axisOf(first), along: axisOf(second), start };
}

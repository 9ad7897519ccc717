/* Colour look-up tables in the .cube format of Adobe and of DaVinci Resolve. */
import { LoadError } from '../../core/errors.js';
import type { PixelData } from '../../resources/texture.js';
import { limitError, LIMITS } from '../limits.js';
import type { Download } from '../load-session.js';

const SIZE_LINE = /^[ \t\ufeff]*LUT_[13]D_SIZE\b/im;
/** The side of the table that is made of a file with curves, or with a domain of its own. */
const RESAMPLED_SIZE = 64;
const KEYWORDS = /^(DOMAIN_M(IN|AX)|LUT_[13]D_(SIZE|INPUT_RANGE))$/;

/** One table of a file: RGB rows, and the inputs that its first and last rows stand for. */
interface Table {
  readonly size: number;
  readonly rows: readonly number[];
  readonly min: readonly number[];
  readonly max: readonly number[];
}

export function isCubeLut({ bytes, url }: Download): boolean {
  return /\.cube([?#]|$)/i.test(url) || SIZE_LINE.test(new TextDecoder().decode(bytes.slice(0, 4096)));
}

/** Gives a volume over the inputs from 0 to 1, with red across, green down, and blue through its slices. */
export function readCubeLut({ bytes, url }: Download): PixelData {
  if (bytes.length > LIMITS.lutBytes)
    throw limitError(LIMITS.lutBytes, 'bytes', { url }, 'Export a smaller table.');
  const { header, rows } = readLines(new TextDecoder().decode(bytes), url);
  const fault = (cause: string): LoadError => new LoadError('LOAD_MALFORMED', cause, { url });
  const [curveSize, cubeSize] = ['LUT_1D_SIZE', 'LUT_3D_SIZE'].map(
    (keyword) => header.get(keyword)?.[0] ?? 0,
  );
  if (curveSize + cubeSize === 0)
    throw fault('It has no LUT_3D_SIZE line, so it is no .cube table. Export it again.');
  const wanted = curveSize + cubeSize ** 3;
  if (rows.length !== 3 * wanted)
    throw fault(
      `Its size calls for ${wanted} rows of colours, but it has ${rows.length / 3}. Export it again.`,
    );

  const tableOf = (kind: string, size: number, own: number[]): Table | null => {
    const [low, high] = header.get(`LUT_${kind}_INPUT_RANGE`) ?? [0, 1];
    const min = header.get('DOMAIN_MIN') ?? [low, low, low];
    const max = header.get('DOMAIN_MAX') ?? [high, high, high];
    if (min.some((value, axis) => value >= max[axis]))
      throw fault('Its domain ends before it starts. Export it again.');
    return size > 0 ? { size, rows: own, min, max } : null;
  };
  const curves = tableOf('1D', curveSize, rows.slice(0, 3 * curveSize));
  const cube = tableOf('3D', cubeSize, rows.slice(3 * curveSize));
  const isPlain = !curves && `${cube!.min} ${cube!.max}` === '0,0,0 1,1,1';
  const size = isPlain ? cubeSize : RESAMPLED_SIZE;
  const data = new Float32Array(4 * size ** 3).fill(1);
  for (let texel = 0; texel < size ** 3; texel++) {
    let color = [1, size, size * size].map((stride) => (Math.floor(texel / stride) % size) / (size - 1));
    if (curves) color = throughCurves(curves, color);
    if (cube) color = isPlain ? rows.slice(3 * texel, 3 * texel + 3) : throughCube(cube, color);
    data.set(color, 4 * texel);
  }
  return { width: size, height: size, depth: size, data };
}

function readLines(text: string, url: string): { header: Map<string, number[]>; rows: number[] } {
  const header = new Map<string, number[]>();
  const rows: number[] = [];
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const words = line.split('#', 1)[0].trim().toUpperCase().split(/\s+/);
    const keyword = KEYWORDS.test(words[0]) ? words.shift()! : '';
    const place = { url, line: index + 1 };
    if (/^LUT_(IN|OUT)_VIDEO_RANGE$/.test(words[0]))
      throw new LoadError(
        'LOAD_MALFORMED',
        'The table is for video levels. Export it for the full range.',
        place,
      );
    const isRemark = !keyword && rows.length === 0 && /^(TITLE|[A-Z]+_)/.test(words[0]);
    if (words[0] === '' || isRemark) return;
    const numbers = words.map(Number);
    const count = keyword.endsWith('SIZE') ? 1 : keyword.endsWith('RANGE') ? 2 : 3;
    if (numbers.length !== count || !numbers.map(Math.fround).every(Number.isFinite)) {
      const cause = text.includes('\0')
        ? 'The file is not UTF-8 text. Save it as that.'
        : `Expected ${count === 1 ? 'one number' : `${count} numbers`}${keyword && ` after ${keyword}`}, with a point for decimals, but found "${line.trim().slice(0, 60)}".`;
      throw new LoadError('LOAD_MALFORMED', cause, place);
    }
    if (count === 1) checkSize(keyword, numbers[0], place);
    if (keyword) header.set(keyword, numbers);
    else rows.push(...numbers);
  });
  return { header, rows };
}

function checkSize(keyword: string, size: number, place: { url: string; line: number }): void {
  if (!Number.isInteger(size) || size < 2)
    throw new LoadError(
      'LOAD_MALFORMED',
      `${keyword} must be a whole number, 2 or more, not ${size}.`,
      place,
    );
  if (keyword === 'LUT_3D_SIZE' && size > LIMITS.lutSize)
    throw limitError(LIMITS.lutSize, 'steps a side', place, 'Export a smaller table.');
}

/** The row before an input on one axis, and how far the input lies towards the next. */
function placeIn({ size, min, max }: Table, input: number, axis: number): [row: number, share: number] {
  const place = (size - 1) * Math.min(Math.max((input - min[axis]) / (max[axis] - min[axis]), 0), 1);
  const row = Math.min(Math.floor(place), size - 2);
  return [row, place - row];
}

function throughCurves(table: Table, color: number[]): number[] {
  return color.map((input, axis) => {
    const [row, share] = placeIn(table, input, axis);
    return (1 - share) * table.rows[3 * row + axis] + share * table.rows[3 * row + 3 + axis];
  });
}

function throughCube(table: Table, color: number[]): number[] {
  const places = color.map((input, axis) => placeIn(table, input, axis));
  const result = [0, 0, 0];
  for (let corner = 0; corner < 8; corner++) {
    let [index, weight] = [0, 1];
    for (let axis = 2; axis >= 0; axis--) {
      const [row, share] = places[axis];
      const step = (corner >> axis) & 1;
      index = index * table.size + row + step;
      weight *= step ? share : 1 - share;
    }
    for (let channel = 0; channel < 3; channel++) result[channel] += weight * table.rows[3 * index + channel];
  }
  return result;
}

import { unquoted, withoutComment } from './names.js';

/** One material, as lines that `MaterialLibrary` reads rightly. */
interface MaterialBlock {
  name: string;
  /** The arguments of each statement, by its keyword in the usual spelling. */
  statements: Map<string, string>;
}

const COLORS = ['Ka', 'Kd', 'Ks', 'Ke'];
const NUMBERS = ['d', 'Tr', 'Ns', 'illum', 'Pr', 'Pm'];
const MAPS = [
  'map_Kd',
  'map_Ks',
  'map_Ke',
  'map_Ns',
  'map_d',
  'bump',
  'norm',
  'map_Pr',
  'map_Pm',
  'map_refl',
];
const SYNONYMS = {
  map_bump: 'bump',
  map_norm: 'norm',
  map_normal: 'norm',
  map_kn: 'norm',
  map_opacity: 'map_d',
  refl: 'map_refl',
};

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** The most values that each option of a map takes. */
const NUMBER_OPTIONS = { o: 3, s: 3, t: 3, mm: 2, bm: 1, boost: 1, texres: 1 };
const WORD_OPTION = /^-(blendu|blendv|cc|clamp|imfchan|type|colorspace)$/i;

/**
 * Splits an MTL file into materials, keeping the statements that we use, each in one spelling with single blanks.
 * One that cannot be read is left out and reported.
 */
export function normaliseMTL(text: string, report: (line: number, message: string) => void): MaterialBlock[] {
  const keywords = new Map(Object.entries(SYNONYMS));
  for (const keyword of [...COLORS, ...NUMBERS, ...MAPS]) keywords.set(keyword.toLowerCase(), keyword);

  const blocks: MaterialBlock[] = [];
  for (const [line, statement] of statementsOf(text)) {
    const [word] = statement.split(/\s/, 1);
    const rest = withoutComment(statement.slice(word.length));
    if (word.toLowerCase() === 'newmtl') blocks.push({ name: rest, statements: new Map() });
    const keyword = keywords.get(word.toLowerCase());
    if (!keyword) continue;

    const isMap = MAPS.includes(keyword);
    const values = isMap ? mapArguments(rest) : numberArguments(rest, COLORS.includes(keyword) ? 3 : 1);
    if (blocks.length === 0) report(line, `Skipped ${word}. Put it after a newmtl.`);
    else if (values) blocks.at(-1)!.statements.set(keyword, values);
    // Exporters write a map with no file for an empty slot.
    else if (!isMap)
      report(line, `Skipped ${word}. Write its value as plain numbers, with a point for decimals.`);
  }
  return blocks;
}

/** Each statement with the number of its first line. */
function* statementsOf(text: string): Generator<[number, string]> {
  const lines = text.split(/\r\n?|\n/);
  for (let i = 0; i < lines.length; i++) {
    const first = i + 1;
    let statement = '';
    let line = lines[i].trim();
    // A blank must come before the backslash, since `map_Kd maps\` is an empty slot.
    while (/\s\\$/.test(line) && !line.includes('#') && i + 1 < lines.length) {
      statement += line.slice(0, -1);
      line = lines[++i].trim();
    }
    yield [first, statement + line];
  }
}

function isNumber(word: string | undefined): boolean {
  return word !== undefined && NUMBER.test(word) && Number.isFinite(Math.fround(Number(word)));
}

/** `count` numbers, or one that stands for all. None is negative. */
function numberArguments(text: string, count: number): string | undefined {
  const words = text
    .split('#')[0]
    .replace(/^-halo/i, '')
    .trim()
    .split(/\s+/)
    .slice(0, count);
  if (!words.every(isNumber) || (words.length !== 1 && words.length !== count)) return undefined;
  return words.map((word) => Math.max(Number(word), 0)).join(' ');
}

/** The file's path, escaped into one word, then each option as one word such as `o,-0.25,0.5`. */
function mapArguments(text: string): string | undefined {
  // Words are at even places, and the blanks between them at odd ones, so a name keeps its own spacing.
  const pieces = text.split(/(\s+)/);
  const options: string[] = [];
  let path = '';
  let hasExtension = false;
  for (let at = 0; at < pieces.length; at += 2) {
    const values = optionValues(pieces, at);
    if (values.length > 0) {
      options.push([pieces[at].slice(1), ...values].join().toLowerCase());
      at += 2 * values.length;
    } else if (hasExtension && pieces[at].startsWith('#')) {
      break;
    } else {
      path += path === '' ? pieces[at] : pieces[at - 1] + pieces[at];
      hasExtension = /\.\w+"?$/.test(pieces[at]);
    }
  }
  path = unquoted(path);
  if (/(^\.*|[\\/])$/.test(path)) return undefined;
  return [encodeURIComponent(path).replaceAll('-', '%2D'), ...options].join(' ');
}

/** The values of the option at `at`, or none if that word is no option. */
function optionValues(pieces: string[], at: number): string[] {
  if (WORD_OPTION.test(pieces[at])) return pieces.slice(at + 2, at + 3);
  const name = pieces[at].slice(1).toLowerCase();
  if (!pieces[at].startsWith('-') || !Object.hasOwn(NUMBER_OPTIONS, name)) return [];
  const most = NUMBER_OPTIONS[name as keyof typeof NUMBER_OPTIONS];
  const values: string[] = [];
  for (let next = at + 2; values.length < most && isNumber(pieces[next]); next += 2)
    values.push(pieces[next]);
  return values;
}

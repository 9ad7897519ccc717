/* The browser's fonts, through a 2D canvas. All lengths are in ems. */

/** Text is measured at this size, in pixels, where hinting does not show. */
const MEASURED_EM = 200;
/** The caches start again when they reach these sizes. */
const MOST_FONTS = 64;
const MOST_PIECES = 8192;
const MOST_PAIRS = 32_768;

const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|math|emoji|ui-[a-z-]+)$/i;

/** What the browser shapes by itself: a letter, or a word of a script whose letters join or change places. */
export interface Piece {
  readonly font: Font;
  readonly text: string;
  readonly advance: number;
  /** Where it has ink, from the start of its baseline, with y down. */
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

const fonts = /* @__PURE__ */ new Map<string, Font>();
let measurer: OffscreenCanvasRenderingContext2D | undefined;
let loadedFaces = new Set<FontFace>();

/** Rises when a web font has come or gone, so that text must be laid out again. */
export let fontsVersion = 0;

/** Those of the page or the worker. */
function webFonts(): FontFaceSet {
  return globalThis.document?.fonts ?? (globalThis as unknown as { fonts: FontFaceSet }).fonts;
}

/** The names in a CSS list of font families. */
export function familiesOf(list: string): string[] {
  const names = list.match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g) ?? [];
  return names.map((name) =>
    name
      .replace(/["'\\]/g, '')
      .trim()
      .replace(/\s+/g, ' '),
  );
}

export function fontOf(families: string, weight: number, italic: boolean): Font {
  const key = `${weight} ${italic} ${families}`;
  if (!fonts.has(key)) {
    if (fonts.size === MOST_FONTS) fonts.clear();
    fonts.set(key, new Font(families, weight, italic));
  }
  return fonts.get(key)!;
}

/** Catches up with the web fonts, and returns those that have failed. No event tells of a font that is added once it has loaded. */
export function checkWebFonts(): FontFace[] {
  const faces = [...webFonts()];
  const loaded = faces.filter(({ status }) => status === 'loaded');
  if (loaded.length !== loadedFaces.size || !loaded.every((face) => loadedFaces.has(face))) {
    loadedFaces = new Set(loaded);
    fonts.clear();
    fontsVersion++;
  }
  return faces.filter(({ status }) => status === 'error');
}

export class Font {
  /** How far the baseline lies below the middle of a line. */
  readonly baseline: number;
  readonly #style: string;
  readonly #families: string;
  readonly #pieces = new Map<string, Piece>();
  readonly #kernings = new Map<Piece, Map<Piece, number>>();
  #pairCount = 0;

  constructor(families: string, weight: number, italic: boolean) {
    // A name such as Press Start 2P is valid only in quotes.
    const quoted = familiesOf(families).map((name) => (GENERIC_FAMILY.test(name) ? name : `"${name}"`));
    this.#families = [...quoted, 'sans-serif'].join();
    this.#style = `${italic ? 'italic' : ''} ${weight}`;
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = this.#measure('x');
    this.baseline = (fontBoundingBoxAscent - fontBoundingBoxDescent) / (2 * MEASURED_EM);
  }

  /** Resolves once the web fonts that the text needs have loaded or failed. */
  async load(text: string): Promise<void> {
    const css = this.#css(MEASURED_EM);
    // A failure is found by `checkWebFonts`.
    if (!webFonts().check(css, text))
      await webFonts()
        .load(css, text)
        .catch(() => {});
  }

  applyTo(context: OffscreenCanvasRenderingContext2D, em: number): void {
    context.font = this.#css(em);
    context.direction = 'ltr';
    context.textRendering = 'geometricPrecision';
  }

  pieceOf(text: string): Piece {
    let piece = this.#pieces.get(text);
    if (piece) return piece;
    if (this.#pieces.size === MOST_PIECES) this.#pieces.clear();
    void this.load(text);
    const metrics = this.#measure(text);
    piece = {
      font: this,
      text,
      advance: metrics.width / MEASURED_EM,
      left: -metrics.actualBoundingBoxLeft / MEASURED_EM,
      right: metrics.actualBoundingBoxRight / MEASURED_EM,
      top: -metrics.actualBoundingBoxAscent / MEASURED_EM,
      bottom: metrics.actualBoundingBoxDescent / MEASURED_EM,
    };
    this.#pieces.set(text, piece);
    return piece;
  }

  /** What to add to the first letter's advance when the second follows it. */
  kerning(first: Piece, second: Piece): number {
    const known = this.#kernings.get(first)?.get(second);
    if (known !== undefined) return known;
    if (this.#pairCount++ % MOST_PAIRS === 0) this.#kernings.clear();
    const kerning =
      this.#measure(first.text + second.text).width / MEASURED_EM - first.advance - second.advance;
    this.#kernings.set(first, (this.#kernings.get(first) ?? new Map<Piece, number>()).set(second, kerning));
    return kerning;
  }

  #css(em: number): string {
    return `${this.#style} ${em}px ${this.#families}`;
  }

  #measure(text: string): TextMetrics {
    measurer ??= new OffscreenCanvas(1, 1).getContext('2d')!;
    this.applyTo(measurer, MEASURED_EM);
    return measurer.measureText(text);
  }
}

import { checkChoice, checkNumber, checkPositive, invalid } from '../../core/checks.js';
import { BLACK, toColor, type Color, type ColorInput } from '../../core/color.js';
import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import { Affine } from '../../math/transform.enums.js';
import { transformSphere } from '../../math/transform.js';
import { registerFeature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { UnlitNode, type UnlitNodeOptions } from '../transparency/unlit-node.js';
import { checkWebFonts, fontOf, fontsVersion, type Font } from './font.js';
import { Layout } from './layout.js';
import { Texts, TEXTS } from './texts.js';

registerFeature(Texts);

/** @category Text, lines and decals */
export interface TextOutline {
  /** Default black. */
  color?: ColorInput;
  /** As a share of `size`, up to 0.15. Default 0.06. */
  width?: number;
}

/** @category Text, lines and decals */
export interface TextOptions extends UnlitNodeOptions {
  /** At most 100,000 characters. A line end starts a new line. Default none. */
  text?: string | number;
  /** A CSS font family, or a list of them: one of the system's, or a web font of the page. Default `'sans-serif'`. */
  font?: string;
  /** As in CSS: 400, the default, is regular, and 700 is bold. */
  weight?: number;
  /** Default `false`. */
  italic?: boolean;
  /** The em, in metres. Default 1. */
  size?: number;
  /** A colour, `true` for black, or a colour and a width. Default `null`. */
  outline?: TextOutline | ColorInput | boolean | null;
  /** Which part of each line lies at the node's origin. Default `'center'`. */
  align?: 'left' | 'center' | 'right';
  /** Which part of the block of lines lies at the node's origin. Default `'middle'`. */
  verticalAlign?: 'top' | 'middle' | 'bottom';
  /** Lines are wrapped to this many metres. Default `Infinity`. */
  maxWidth?: number;
  /** From one line to the next, in ems. Default 1.2. */
  lineHeight?: number;
  /** Turns it to each view's camera, as a sprite is. Default `false`. */
  faceCamera?: boolean;
}

const LONGEST_TEXT = 100_000;
const WIDEST_OUTLINE = 0.15;
const SHARES_BEFORE_ORIGIN = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };

/**
 * Text in the node's XY plane, facing +Z, which stays sharp at any size. Every one of the {@link TextOptions} is also a
 * writable property, and may change in every frame.
 *
 * @example
 * enemy.add(new Text({ text: 'Goblin', size: 0.3, outline: '#000', faceCamera: true, position: [0, 2, 0] }));
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Text, lines and decals
 */
export class Text extends UnlitNode {
  /** @internal */
  static override readonly _kind: string = 'Text';
  #text = '';
  #font = '';
  #weight = 400;
  #italic = false;
  #size = 1;
  #outline: { readonly color: Color; readonly width: number } | null = null;
  #align: 'left' | 'center' | 'right' = 'center';
  #verticalAlign: 'top' | 'middle' | 'bottom' = 'middle';
  #maxWidth = Infinity;
  #lineHeight = 1.2;
  #faceCamera = false;
  #layout: Layout | null = null;
  #fontsVersion = 0;

  constructor(options: TextOptions = {}) {
    const {
      text = '',
      font = 'sans-serif',
      weight = 400,
      italic = false,
      size = 1,
      outline = null,
      align = 'center',
      verticalAlign = 'middle',
      maxWidth = Infinity,
      lineHeight = 1.2,
      faceCamera = false,
      ...rest
    } = optionsOf(new.target._kind, options);
    super(rest);
    Object.assign(this, {
      text,
      font,
      weight,
      italic,
      size,
      outline,
      align,
      verticalAlign,
      maxWidth,
      lineHeight,
      faceCamera,
    });
  }

  get text(): string {
    return this.#text;
  }
  set text(text: string | number) {
    if (typeof text !== 'string' && typeof text !== 'number')
      throw invalid(this, 'text', 'a string or a number', text);
    const string = String(text);
    if (string.length > LONGEST_TEXT)
      throw invalid(this, "the text's length", `at most ${LONGEST_TEXT}`, string.length);
    this.#text = this.#relaidIfNew(this.#text, string);
  }

  get font(): string {
    return this.#font;
  }
  set font(font: string) {
    if (
      typeof font !== 'string' ||
      !/[^\s,"']/.test(font) ||
      /\d(px|pt|r?em)\b|\.(woff2?|[ot]tf)$/i.test(font)
    )
      throw invalid(
        this,
        'font',
        "the name of a font family, such as 'Georgia, serif', with no size or URL",
        font,
      );
    this.#font = this.#relaidIfNew(this.#font, font);
  }

  get weight(): number {
    return this.#weight;
  }
  set weight(weight: number) {
    this.#weight = this.#relaidIfNew(this.#weight, checkNumber(this, 'weight', weight, 1, 1000));
  }

  get italic(): boolean {
    return this.#italic;
  }
  set italic(italic: boolean) {
    this.#italic = this.#relaidIfNew(this.#italic, !!italic);
  }

  get size(): number {
    return this.#size;
  }
  set size(size: number) {
    checkPositive(this, 'size', size);
    this.#size = this.#maxWidth < Infinity ? this.#relaidIfNew(this.#size, size) : size;
  }

  get outline(): { readonly color: Color; readonly width: number } | null {
    return this.#outline;
  }
  set outline(outline: TextOutline | ColorInput | boolean | null) {
    if (outline === null || outline === false) {
      this.#outline = null;
      return;
    }
    const isColor = typeof outline !== 'object' || 'length' in outline;
    const {
      color = BLACK,
      width = 0.06,
      ...rest
    } = (isColor ? { color: outline === true ? BLACK : outline } : outline) as TextOutline;
    rejectUnknownOptions(`${this}, outline`, rest);
    this.#outline = Object.freeze({
      color: toColor(this, 'outline', color),
      width: checkNumber(this, "the outline's width, as a share of size,", width, 0, WIDEST_OUTLINE),
    });
  }

  get align(): 'left' | 'center' | 'right' {
    return this.#align;
  }
  set align(align: 'left' | 'center' | 'right') {
    this.#align = this.#relaidIfNew(
      this.#align,
      checkChoice(this, 'align', align, ['left', 'center', 'right']),
    );
  }

  get verticalAlign(): 'top' | 'middle' | 'bottom' {
    return this.#verticalAlign;
  }
  set verticalAlign(align: 'top' | 'middle' | 'bottom') {
    checkChoice(this, 'verticalAlign', align, ['top', 'middle', 'bottom']);
    this.#verticalAlign = this.#relaidIfNew(this.#verticalAlign, align);
  }

  get maxWidth(): number {
    return this.#maxWidth;
  }
  set maxWidth(maxWidth: number) {
    if (maxWidth !== Infinity) checkPositive(this, 'maxWidth', maxWidth);
    this.#maxWidth = this.#relaidIfNew(this.#maxWidth, maxWidth);
  }

  get lineHeight(): number {
    return this.#lineHeight;
  }
  set lineHeight(lineHeight: number) {
    this.#lineHeight = this.#relaidIfNew(this.#lineHeight, checkPositive(this, 'lineHeight', lineHeight));
  }

  get faceCamera(): boolean {
    return this.#faceCamera;
  }
  set faceCamera(faceCamera: boolean) {
    this.#faceCamera = !!faceCamera;
    this._store?.setFlag(this._slot, Flag.FacesCamera, this.#faceCamera);
  }

  /** Of its longest line, in metres. It needs a browser, and changes when a web font arrives. */
  get width(): number {
    checkWebFonts();
    return this.#size * this._layout.width;
  }

  /** Of all its lines, in metres. */
  get height(): number {
    return this.#size * this._layout.height;
  }

  protected override copy(): Node {
    const {
      text,
      font,
      weight,
      italic,
      size,
      outline,
      align,
      verticalAlign,
      maxWidth,
      lineHeight,
      faceCamera,
    } = this;
    return new Text({
      ...this._options(),
      text,
      font,
      weight,
      italic,
      size,
      outline,
      align,
      verticalAlign,
      maxWidth,
      lineHeight,
      faceCamera,
    });
  }

  /** @internal */
  get _font(): Font {
    return fontOf(this.#font, this.#weight, this.#italic);
  }

  /** @internal */
  get _layout(): Layout {
    if (this.#layout && this.#fontsVersion === fontsVersion) return this.#layout;
    this.#fontsVersion = fontsVersion;
    return (this.#layout = new Layout(this.#text, {
      font: this._font,
      maxWidth: this.#maxWidth / this.#size,
      lineHeight: this.#lineHeight,
      left: SHARES_BEFORE_ORIGIN[this.#align],
      above: SHARES_BEFORE_ORIGIN[this.#verticalAlign],
    }));
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return TEXTS;
  }

  /** @internal */
  override get _blends(): boolean {
    return true;
  }

  /** @internal */
  override _writeSphere(out: Float64Array, at: number): void {
    const [left, top, right, bottom] = this._layout.bounds;
    const size = this.#size;
    const [x, y] = [(size * (left + right)) / 2, (-size * (top + bottom)) / 2];
    const radius = size * (Math.hypot(right - left, bottom - top) / 2 + (this.#outline?.width ?? 0));
    out.set(this.#faceCamera ? [0, 0, 0, radius + Math.hypot(x, y)] : [x, y, 0, radius], at);
    transformSphere(out, at, this._store!.worldOf(this._slot), Affine.Size * this._slot);
  }

  /** @internal */
  override _writeBox(box: Float64Array): void {
    const { bounds } = this._layout;
    const world = this._store!.worldOf(this._slot).subarray(Affine.Size * this._slot);
    for (let axis = 0; axis < 3; axis++) {
      const halfEms = axis < 2 ? (bounds[2 + axis] - bounds[axis]) / 2 + (this.#outline?.width ?? 0) : 0;
      // The axis need not have unit length here, since only its product with the half-extent counts.
      box.set(world.subarray(3 * axis, 3 * axis + 3), 3 + 4 * axis);
      box[6 + 4 * axis] = this.#size * halfEms;
    }
  }

  /** @internal */
  get _drawKey(): object {
    return this.depthTest ? TEXTS : Text;
  }

  /** @internal */
  _planDraw(view: ViewPlan, texts: readonly Text[]): NodeDraw {
    return view.services.feature(Texts).planDraw(view, texts);
  }

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.setFlag(this._slot, Flag.FacesCamera, this.#faceCamera);
  }

  #relaidIfNew<T>(old: T, value: T): T {
    if (value !== old) this.#layout = null;
    return value;
  }
}

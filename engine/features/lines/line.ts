import { checkChoice, checkPositive, invalid } from '../../core/checks.js';
import { optionsOf } from '../../core/options.js';
import { nextVersion } from '../../core/version.js';
import { Affine } from '../../math/transform.enums.js';
import { transformSphere } from '../../math/transform.js';
import { registerFeature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { UnlitNode, type UnlitNodeOptions } from '../transparency/unlit-node.js';
import { Lines, LINES } from './lines.js';

registerFeature(Lines);

/** @category Text, lines and decals */
export interface LineOptions extends UnlitNodeOptions {
  /** Flat xyz, in metres. A line that ends on its first point is closed. Default none. */
  points?: ArrayLike<number>;
  /** In CSS pixels. Default 1. */
  width?: number;
  /** The lengths of a dash and of a gap, or one length for both, in the metres of `points`. Default `null`, which is solid. */
  dash?: number | ArrayLike<number> | null;
  /** `'segments'` joins the points in pairs. Default `'polyline'`. */
  mode?: 'polyline' | 'segments';
  /** Linear RGB or RGBA for each point, which multiplies `color` and `opacity`. Default `null`. */
  colors?: ArrayLike<number> | null;
}

/**
 * A line of a steady width on screen, with round joins and ends. Every one of the {@link LineOptions} is also a writable
 * property, and `points` may get another length in every frame.
 *
 * @example
 * scene.add(new Line({ points: [0, 0, 0, 2, 1, 0, 4, 0, 0], width: 3, color: '#fc3', dash: [0.3, 0.1] }));
 * @throws `INVALID_ARGUMENT` for a number that is not finite, or an option of the wrong kind.
 * @category Text, lines and decals
 */
export class Line extends UnlitNode {
  /** @internal */
  static override readonly _kind: string = 'Line';
  /** @internal */
  _points: Float64Array = new Float64Array(0);
  /** @internal */
  _colors: Float64Array | null = null;
  /** @internal Around its points, in its own space. */
  readonly _sphere = new Float64Array(4);
  /** @internal Rises when its points, colours or mode change. */
  _version = 0;
  /** @internal Half its width. */
  override _screenMargin = 0.5;
  #dash: readonly number[] | null = null;
  #mode: 'polyline' | 'segments' = 'polyline';
  /** Whether no colour has an alpha below 1. It is found when first asked for. */
  #hasSolidColors: boolean | undefined;

  constructor(options: LineOptions = {}) {
    const {
      points = [],
      width = 1,
      dash = null,
      mode = 'polyline',
      colors = null,
      ...rest
    } = optionsOf(new.target._kind, options);
    super(rest);
    this.points = points;
    this.width = width;
    this.dash = dash;
    this.mode = mode;
    this.colors = colors;
  }

  /** A frozen copy. */
  get points(): readonly number[] {
    return Object.freeze([...this._points]);
  }
  set points(points: ArrayLike<number>) {
    if (points?.length % 3 !== 0)
      throw invalid(this, 'points', 'a flat array of x, y, z for each point', points);
    this._points = this.#finiteCopy('points', points);
    writeSphereAround(this._sphere, this._points);
    this.#markEdited();
  }

  /** A frozen copy. */
  get colors(): readonly number[] | null {
    return this._colors && Object.freeze([...this._colors]);
  }
  set colors(colors: ArrayLike<number> | null) {
    if (colors !== null && typeof colors !== 'object')
      throw invalid(this, 'colors', 'a flat array, or null', colors);
    this._colors = colors && this.#finiteCopy('colors', colors);
    this.#markEdited();
  }

  get mode(): 'polyline' | 'segments' {
    return this.#mode;
  }
  set mode(mode: 'polyline' | 'segments') {
    this.#mode = checkChoice(this, 'mode', mode, ['polyline', 'segments']);
    this.#markEdited();
  }

  get width(): number {
    return 2 * this._screenMargin;
  }
  set width(width: number) {
    this._screenMargin = checkPositive(this, 'width', width) / 2;
  }

  get dash(): readonly number[] | null {
    return this.#dash;
  }
  set dash(dash: number | ArrayLike<number> | null) {
    const lengths = typeof dash === 'number' ? [dash, dash] : Array.from(dash ?? []);
    const fits = lengths.length === 2 && lengths.every((length) => Number.isFinite(length) && length >= 0);
    if (dash !== null && !fits)
      throw invalid(this, 'dash', 'a length or [dash, gap], each 0 or more, or null', dash);
    this.#dash = lengths[1] > 0 ? Object.freeze(lengths) : null;
  }

  protected override copy(): Node {
    const { _points: points, _colors: colors, width, dash, mode } = this;
    return new Line({ ...this._options(), points, colors, width, dash, mode });
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return LINES;
  }

  /** @internal A solid line writes depth, and so needs no place in the transparent order. */
  override get _blends(): boolean {
    const hasAlphas = (this._colors?.length ?? 0) > this._points.length;
    this.#hasSolidColors ??= !hasAlphas || this._colors!.every((value, i) => i % 4 < 3 || value >= 1);
    return !this.#hasSolidColors || this.opacity < 1 || !this.depthTest || this.renderOrder !== 0;
  }

  /** @internal */
  override _writeSphere(out: Float64Array, at: number): void {
    out.set(this._sphere, at);
    transformSphere(out, at, this._store!.worldOf(this._slot), Affine.Size * this._slot);
  }

  /** @internal */
  get _drawKey(): object {
    return this.depthTest ? LINES : Line;
  }

  /** @internal */
  _planDraw(view: ViewPlan, lines: readonly Line[]): NodeDraw | null {
    return view.services.feature(Lines).planDraw(view, lines);
  }

  #markEdited(): void {
    this._version = nextVersion();
    this.#hasSolidColors = undefined;
  }

  #finiteCopy(property: string, values: ArrayLike<number>): Float64Array {
    for (let i = 0; i < values.length; i++) {
      const isFinite = typeof values[i] === 'number' && Number.isFinite(Math.fround(values[i]));
      if (!isFinite) throw invalid(this, `${property}[${i}]`, 'a finite number, in a flat array', values[i]);
    }
    return new Float64Array(values);
  }
}

function writeSphereAround(sphere: Float64Array, points: Float64Array): void {
  sphere.fill(0);
  for (let axis = 0; axis < 3 && points.length > 0; axis++) {
    let [least, most] = [Infinity, -Infinity];
    for (let at = axis; at < points.length; at += 3) {
      least = Math.min(least, points[at]);
      most = Math.max(most, points[at]);
    }
    sphere[axis] = (least + most) / 2;
    sphere[3] = Math.hypot(sphere[3], (most - least) / 2);
  }
}

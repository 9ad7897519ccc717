import type { Size } from '../../math/rectangle.js';

/** A denser screen is a phone's, whose pixels are too small to be worth their memory. */
const MOST_DEFAULT_RATIO = 2;
/** On a phone, the ratio also keeps to this many pixels, each of which takes about 80 bytes, unless that would look soft. */
const PHONE_PIXELS = 950_000;
const LEAST_PHONE_RATIO = 1.5;

/** Keeps a canvas's pixels in step with its size on the page. */
export class CanvasSizer {
  autoResize: boolean;
  /** Device pixels for each CSS pixel; `undefined` follows the screen. */
  pixelRatio: number | undefined;
  readonly #canvas: HTMLCanvasElement | OffscreenCanvas;
  readonly #onResize: (size: Size) => void;
  #size: Size;
  /** What the wanted size was last worked out from. */
  readonly #layout = { width: 0, height: 0, ratio: 0 };

  constructor(
    canvas: HTMLCanvasElement | OffscreenCanvas,
    autoResize: boolean,
    onResize: (size: Size) => void,
  ) {
    this.#canvas = canvas;
    this.autoResize = autoResize;
    this.#onResize = onResize;
    this.#size = { width: canvas.width, height: canvas.height };
  }

  get ratio(): number {
    if (!this.isDense)
      return this.pixelRatio ?? Math.min(globalThis.devicePixelRatio ?? 1, MOST_DEFAULT_RATIO);
    const { clientWidth = 0, clientHeight = 0 } = this.#canvas as Partial<HTMLCanvasElement>;
    const affordable = Math.sqrt(PHONE_PIXELS / (clientWidth * clientHeight));
    return Math.min(Math.max(affordable, LEAST_PHONE_RATIO), MOST_DEFAULT_RATIO);
  }

  /** Whether it follows a screen that is denser than it draws. */
  get isDense(): boolean {
    return (
      this.autoResize && this.pixelRatio === undefined && globalThis.devicePixelRatio > MOST_DEFAULT_RATIO
    );
  }

  /** As the canvas is now, whoever has sized it. It is 1 off the page, unless `pixelRatio` is set. */
  get pixelsPerCssPixel(): number {
    const { width, clientWidth } = this.#canvas as Partial<HTMLCanvasElement>;
    return clientWidth ? width! / clientWidth : (this.pixelRatio ?? 1);
  }

  measure(): Size {
    const canvas = this.#canvas;
    if (this.autoResize && 'style' in canvas) this.#follow(canvas);
    if (canvas.width !== this.#size.width || canvas.height !== this.#size.height) {
      this.#size = { width: canvas.width, height: canvas.height };
      this.#onResize(this.#size);
    }
    return canvas;
  }

  #follow(canvas: HTMLCanvasElement): void {
    const { clientWidth, clientHeight } = canvas;
    const { ratio } = this;
    const layout = this.#layout;
    const isSame = clientWidth === layout.width && clientHeight === layout.height && ratio === layout.ratio;
    // A hidden or detached canvas has no size to follow.
    if (isSame || clientWidth === 0 || clientHeight === 0) return;
    Object.assign(layout, { width: clientWidth, height: clientHeight, ratio });

    const style = getComputedStyle(canvas);
    const width = Math.max(Math.round(ratio * contentLength(style, 'width', 'left', 'right')), 1);
    const height = Math.max(Math.round(ratio * contentLength(style, 'height', 'top', 'bottom')), 1);
    if (width === canvas.width && height === canvas.height) return;
    freezeNaturalSize(canvas, style);
    canvas.width = width;
    canvas.height = height;
  }
}

/** In CSS pixels, with the fraction that `clientWidth` rounds away. */
function contentLength(style: CSSStyleDeclaration, length: string, start: string, end: string): number {
  const read = (property: string): number => parseFloat(style.getPropertyValue(property));
  const edge = (side: string): number => read(`padding-${side}`) + read(`border-${side}-width`);
  return read(length) - (style.boxSizing === 'border-box' ? edge(start) + edge(end) : 0);
}

/** A canvas with no CSS size takes its layout size from its pixel size. Without this, each resize would cause another. */
function freezeNaturalSize(canvas: HTMLCanvasElement, computed: CSSStyleDeclaration): void {
  if (canvas.style.containIntrinsicSize) return;
  if (computed.aspectRatio.startsWith('auto'))
    canvas.style.aspectRatio = `${canvas.width} / ${canvas.height}`;
  canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
  canvas.style.contain = 'size';
}

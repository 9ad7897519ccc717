/**
 * The user's gestures. Lengths are in heights of the element, with +y down. Each method returns whether it
 * handled the gesture.
 */
interface OrbitGestures {
  rotate(x: number, y: number): boolean;
  pan(x: number, y: number): boolean;
  /** `amount` is the logarithm of the factor by which the distance changes. */
  zoom(amount: number): boolean;
}

interface Point {
  x: number;
  y: number;
}

/** For `WheelEvent.deltaMode`: pixels, lines, pages. */
const WHEEL_PIXELS = [1, 33, 400];
const ZOOM_PER_PIXEL = 0.0015;
/** A touchpad's pinch comes as small steps of the wheel with Ctrl. A real wheel's steps are larger than this. */
const PINCH_PIXELS = 30;
const PINCH_ZOOM_PER_PIXEL = 0.01;
const KEY_STEP = 1 / 32;
const KEY_ZOOM = 0.15;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: 1, y: 0 },
  ArrowRight: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': -1, '=': -1, '-': 1, _: 1 };

/** Turns an element's pointer, wheel and key events into gestures. */
export class OrbitInput {
  readonly #element: HTMLElement;
  readonly #gestures: OrbitGestures;
  readonly #pointers = new Map<number, Point>();
  readonly #listening = new AbortController();

  constructor(element: HTMLElement, gestures: OrbitGestures) {
    this.#element = element;
    this.#gestures = gestures;
    const options = { signal: this.#listening.signal, passive: false };
    element.addEventListener('pointerdown', (event) => this.#press(event), options);
    element.addEventListener('wheel', (event) => this.#wheel(event), options);
    element.addEventListener('keydown', (event) => this.#key(event), options);
    element.addEventListener('contextmenu', (event) => this.#openMenu(event), options);
    // Capturing the pointer would take clicks from the element's children, so drags are followed on the document.
    const page = element.ownerDocument;
    page.addEventListener('pointermove', (event) => this.#move(event), options);
    page.addEventListener('pointerup', (event) => this.#pointers.delete(event.pointerId), options);
    page.addEventListener('pointercancel', (event) => this.#pointers.delete(event.pointerId), options);
    this.#claimTouchesAndKeys();
  }

  get isHeld(): boolean {
    return this.#pointers.size > 0;
  }

  destroy(): void {
    this.#listening.abort();
    this.#pointers.clear();
  }

  /** Sets `touch-action` and `tabindex`, unless the page has set them itself. */
  #claimTouchesAndKeys(): void {
    const element = this.#element;
    const { signal } = this.#listening;
    if (['', 'auto'].includes(getComputedStyle(element).touchAction)) {
      const before = element.style.touchAction;
      element.style.touchAction = 'none';
      signal.addEventListener('abort', () => (element.style.touchAction = before));
    }
    if (!element.hasAttribute('tabindex')) {
      element.tabIndex = 0;
      signal.addEventListener('abort', () => element.removeAttribute('tabindex'));
    }
  }

  #press(event: PointerEvent): void {
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }

  #move(event: PointerEvent): void {
    const point = this.#pointers.get(event.pointerId);
    if (!point) return;
    // A menu or another window can swallow the release.
    if (event.buttons === 0) return void this.#pointers.delete(event.pointerId);

    const height = this.#element.getBoundingClientRect().height || 1;
    const x = (event.clientX - point.x) / height;
    const y = (event.clientY - point.y) / height;
    const spreadBefore = this.#spread();
    point.x = event.clientX;
    point.y = event.clientY;

    const fingers = this.#pointers.size;
    if (fingers > 1) {
      this.#gestures.pan(x / fingers, y / fingers);
      this.#gestures.zoom(Math.log(spreadBefore / this.#spread()));
    } else if (event.buttons !== 1 || event.shiftKey || event.ctrlKey || event.metaKey) {
      this.#gestures.pan(x, y);
    } else {
      this.#gestures.rotate(x, y);
    }
  }

  /** The pixels between the first two fingers, and at least 1. */
  #spread(): number {
    const [first, second = first] = this.#pointers.values();
    return Math.max(Math.hypot(first.x - second.x, first.y - second.y), 1);
  }

  #wheel(event: WheelEvent): void {
    const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode];
    const isPinch = event.ctrlKey && Math.abs(pixels) < PINCH_PIXELS;
    if (this.#gestures.zoom(pixels * (isPinch ? PINCH_ZOOM_PER_PIXEL : ZOOM_PER_PIXEL)))
      event.preventDefault();
  }

  #key(event: KeyboardEvent): void {
    // Shortcuts belong to the browser, and keys typed in a child to that child.
    if (event.ctrlKey || event.metaKey || event.altKey || event.target !== this.#element) return;
    const arrow = ARROWS[event.key];
    const zoom = ZOOM_KEYS[event.key];
    const gesture = event.shiftKey ? 'pan' : 'rotate';
    if (arrow && this.#gestures[gesture](KEY_STEP * arrow.x, KEY_STEP * arrow.y)) event.preventDefault();
    if (zoom && this.#gestures.zoom(KEY_ZOOM * zoom)) event.preventDefault();
  }

  /** Suppresses the context menu while panning is on, since the right button pans. */
  #openMenu(event: Event): void {
    if (this.#gestures.pan(0, 0)) event.preventDefault();
  }
}

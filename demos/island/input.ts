/** Radians for each CSS pixel of a drag, and for each second of an arrow key. */
const DRAG_TURN = 0.006;
const KEY_TURN = 2.2;
/** The drag, in CSS pixels, that asks for full speed. */
const STICK = 50;
const KEYS = /^(Key[WASDF]|Space|Arrow\w+|Shift\w+)$/;

/** What the player asks for in one frame. */
export interface Intent {
  /** To the right and ahead, as the camera sees it. At most 1 long. */
  move: number[];
  /** To the right and down, in radians. */
  look: number[];
  jumps: boolean;
  fires: boolean;
}

/** The keyboard, drags on the canvas, and the buttons that stand for keys on a touch screen. */
export class Input {
  readonly #held = new Set<string>();
  /** Pressed since the last frame, so that a tap between two slow frames still counts. */
  readonly #tapped = new Set<string>();
  #stick: { pointerId: number; from: number[]; to: number[] } | null = null;
  #dragged = [0, 0];

  constructor(canvas: HTMLCanvasElement) {
    addEventListener('keydown', (event) => {
      const isForPage =
        event.ctrlKey || event.metaKey || (event.target as Element).closest('button, input, a');
      if (isForPage || !KEYS.test(event.code)) return;
      event.preventDefault();
      this.#press(event.code);
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('blur', () => this.#held.clear());
    for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) {
      button.addEventListener('pointerdown', () => this.#press(button.dataset.key!));
      button.addEventListener('lostpointercapture', () => this.#held.delete(button.dataset.key!));
    }
    canvas.addEventListener('pointerdown', ({ pointerId, pointerType, offsetX, offsetY }) => {
      canvas.setPointerCapture(pointerId);
      if (pointerType === 'touch' && offsetX < canvas.clientWidth / 2)
        this.#stick = { pointerId, from: [offsetX, offsetY], to: [offsetX, offsetY] };
    });
    canvas.addEventListener('pointermove', ({ pointerId, offsetX, offsetY, movementX, movementY }) => {
      if (pointerId === this.#stick?.pointerId) this.#stick.to = [offsetX, offsetY];
      else if (canvas.hasPointerCapture(pointerId))
        this.#dragged = [this.#dragged[0] + movementX, this.#dragged[1] + movementY];
    });
    canvas.addEventListener('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.#stick?.pointerId) this.#stick = null;
    });
  }

  read(delta: number): Intent {
    const isDown = (code: string): boolean => this.#held.has(code) || this.#tapped.has(code);
    const axis = (less: string, more: string): number => Number(isDown(more)) - Number(isDown(less));
    const stick = this.#stick;
    const move = stick
      ? [(stick.to[0] - stick.from[0]) / STICK, (stick.from[1] - stick.to[1]) / STICK]
      : [axis('KeyA', 'KeyD'), axis('KeyS', 'KeyW')];
    const pace = (isDown('ShiftLeft') || isDown('ShiftRight') ? 0.25 : 1) / Math.max(Math.hypot(...move), 1);
    const turning = [axis('ArrowLeft', 'ArrowRight'), 0.5 * axis('ArrowUp', 'ArrowDown')];
    const intent = {
      move: move.map((share) => share * pace),
      look: turning.map((share, i) => KEY_TURN * delta * share + DRAG_TURN * this.#dragged[i]),
      jumps: isDown('Space'),
      fires: isDown('KeyF'),
    };
    this.#tapped.clear();
    this.#dragged = [0, 0];
    return intent;
  }

  #press(code: string): void {
    this.#held.add(code);
    this.#tapped.add(code);
  }
}

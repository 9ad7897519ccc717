import { clamp } from '../maths/scalar.js';
import { pastDeadZone, type Intent } from './intent.js';

/** CSS pixels from where the thumb lands to a full turn. */
const REACH = 52;
const DEAD_ZONE = 0.08;

/** A stick that appears under the left thumb, and buttons for the right. Each finger is followed by itself. */
export class TouchControls {
  readonly #stick: HTMLElement;
  readonly #buttons: HTMLElement[];
  readonly #pressed = new Map<number, HTMLElement | undefined>();
  #thumb: { id: number; x: number; y: number; right: number; up: number } | null = null;

  constructor(root: HTMLElement) {
    this.#stick = root.querySelector('.stick')!;
    this.#buttons = [...root.querySelectorAll<HTMLElement>('[data-hold]')];
    root.addEventListener('pointerdown', (event) => this.#press(event));
    root.addEventListener('pointermove', (event) => this.#move(event));
    root.addEventListener('contextmenu', (event) => event.preventDefault());
    addEventListener('pointerup', (event) => this.#lift(event.pointerId));
    addEventListener('pointercancel', (event) => this.#lift(event.pointerId));
    addEventListener('blur', () => {
      for (const id of this.#pressed.keys()) this.#lift(id);
      if (this.#thumb) this.#lift(this.#thumb.id);
    });
  }

  get intent(): Partial<Intent> {
    const held = [...this.#pressed.values()].flatMap((button) => (button ? [[button.dataset.hold, 1]] : []));
    return {
      ...Object.fromEntries(held),
      right: pastDeadZone(this.#thumb?.right ?? 0, DEAD_ZONE),
      up: pastDeadZone(this.#thumb?.up ?? 0, DEAD_ZONE),
    };
  }

  #press(event: PointerEvent): void {
    const { pointerId: id, clientX: x, clientY: y, target } = event;
    if (!(target as Element).closest('.stick-zone')) return this.#hold(id, this.#buttonUnder(event));
    if (this.#thumb) return;
    this.#thumb = { id, x, y, right: 0, up: 0 };
    this.#showStick();
  }

  #move(event: PointerEvent): void {
    // A thumb may slide from one button to the next.
    if (this.#pressed.has(event.pointerId)) return this.#hold(event.pointerId, this.#buttonUnder(event));
    if (this.#thumb?.id !== event.pointerId) return;
    this.#thumb.right = clamp((event.clientX - this.#thumb.x) / REACH, -1);
    this.#thumb.up = clamp((this.#thumb.y - event.clientY) / REACH, -1);
    this.#showStick();
  }

  #lift(id: number): void {
    this.#hold(id, undefined);
    this.#pressed.delete(id);
    if (this.#thumb?.id !== id) return;
    this.#thumb = null;
    this.#showStick();
  }

  #buttonUnder({ clientX, clientY }: PointerEvent): HTMLElement | undefined {
    const element = document.elementFromPoint(clientX, clientY);
    return this.#buttons.find((button) => button.contains(element));
  }

  #hold(id: number, button: HTMLElement | undefined): void {
    const held = [...this.#pressed.set(id, button).values()];
    for (const each of this.#buttons) each.classList.toggle('is-held', held.includes(each));
  }

  #showStick(): void {
    const { style, classList } = this.#stick;
    classList.toggle('is-held', !!this.#thumb);
    if (!this.#thumb) return this.#stick.removeAttribute('style');
    const { x, y, right, up } = this.#thumb;
    style.left = `${x}px`;
    style.top = `${y}px`;
    style.setProperty('--knob', `${right * REACH}px ${-up * REACH}px`);
  }
}

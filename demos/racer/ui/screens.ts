import type { Direction } from '../input/gamepads.js';
import type { Command } from '../input/input.js';
import { find, findAll } from './dom.js';

export type Screen =
  'menu' | 'loading' | 'race' | 'paused' | 'restart' | 'resign' | 'results' | 'settings' | 'controls';

const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** Shows one of the page's sections at a time, and moves the focus within it. */
export class Screens {
  current: Screen = 'menu';
  /** Where `close` goes back to. */
  #opener: { screen: Screen; focus: Element | null } | null = null;

  /** The screen that matters to the game: the one beneath the settings or the controls, if those are open. */
  get base(): Screen {
    return this.#opener?.screen ?? this.current;
  }

  show(screen: Screen): void {
    this.#opener = null;
    this.current = document.body.dataset.screen = screen;
    for (const section of findAll('.screen')) section.hidden = section.id !== screen;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.#first()?.focus({ preventScroll: true });
  }

  open(screen: Screen): void {
    const opener = { screen: this.current, focus: document.activeElement };
    this.show(screen);
    this.#opener = opener;
  }

  /** Says whether there was anything to close. */
  close(): boolean {
    if (!this.#opener) return false;
    const { screen, focus } = this.#opener;
    this.show(screen);
    if (focus instanceof HTMLElement) focus.focus();
    return true;
  }

  navigate(command: Command): void {
    if (command === 'accept') (this.#focused() ?? this.#first())?.click();
    if (command in WAYS) this.#moveFocus(command as Direction);
  }

  /** Goes to the nearest control that way, or moves a slider. */
  #moveFocus(direction: Direction): void {
    const from = this.#focused();
    if (!from) return (this.#first() ?? this.#controls()[0])?.focus();
    const [right, down] = WAYS[direction];
    if (from instanceof HTMLInputElement && right) {
      from.stepUp(right);
      from.dispatchEvent(new Event('input', { bubbles: true }));
      return;
    }
    const costs = this.#controls().map((to) => costOfMove(from, to, right, down));
    const least = Math.min(...costs);
    if (least < Infinity) this.#controls()[costs.indexOf(least)].focus();
  }

  #controls(): HTMLElement[] {
    return findAll('a, button:enabled, input', find(`#${this.current}`)).filter(
      (control) => control.offsetParent,
    );
  }

  #focused(): HTMLElement | undefined {
    return this.#controls().find((control) => control === document.activeElement);
  }

  #first(): HTMLElement | null {
    return this.#controls().find((control) => 'first' in control.dataset) ?? null;
  }
}

/** The gap between two controls. Going sideways counts for more, and what is not that way is out of reach. */
function costOfMove(from: Element, to: Element, right: number, down: number): number {
  const a = from.getBoundingClientRect();
  const b = to.getBoundingClientRect();
  const gapX = Math.max(b.left - a.right, a.left - b.right);
  const gapY = Math.max(b.top - a.bottom, a.top - b.bottom);
  const [ahead, aside] = right ? [gapX, gapY] : [gapY, gapX];
  const isThatWay = ahead > -1 && right * (b.left - a.left) + down * (b.top - a.top) > 0;
  // The last term settles ties in favour of what starts level with it.
  const offset = Math.abs(right ? b.top - a.top : b.left - a.left);
  return isThatWay ? ahead + 3 * Math.max(aside, 0) + offset / 100 : Infinity;
}

import type { Controls } from '../sim/state.js';
import { outlet } from '../ui/dom.js';
import { Gamepads, type Direction, type PadCommand } from './gamepads.js';
import { controlsFrom, type Scheme } from './intent.js';
import { isChord, isFlyingKey, Keyboard } from './keyboard.js';
import { TouchControls } from './touch.js';

/** What is asked of the game, rather than of a ship. */
export type Command = PadCommand | 'escape' | 'pause' | 'restart' | 'mute';

const ARROWS: Record<string, Direction> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};
const SHORTCUTS: Record<string, Command> = {
  Escape: 'escape',
  KeyP: 'pause',
  Backspace: 'restart',
  KeyM: 'mute',
};

const useDevice = outlet<'keyboard' | 'gamepad' | 'touch'>(
  (device) => (document.body.dataset.device = device),
);
const showPads = outlet<number>((count) => (document.body.dataset.pads = String(count)));
const showKeyboard = outlet<boolean>((isThere) => (document.body.dataset.keyboard = String(isThere)));

/** All devices as one. The one last used is the body's `data-device`, which picks the hints and touch controls. */
export class Input {
  /** While it is not, the keys work the menus. */
  isFlying = false;
  readonly #keyboard = new Keyboard(window);
  readonly #gamepads = new Gamepads(() => navigator.getGamepads());
  readonly #touch: TouchControls;
  #hasKeyboard = matchMedia('(any-pointer: fine)').matches;
  readonly #onCommand: (command: Command) => void;

  constructor(touchRoot: HTMLElement, onCommand: (command: Command) => void) {
    this.#touch = new TouchControls(touchRoot);
    this.#onCommand = onCommand;
    useDevice(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
    addEventListener('pointerdown', (event) =>
      useDevice(event.pointerType === 'mouse' ? 'keyboard' : 'touch'),
    );
    addEventListener('keydown', (event) => this.#onKey(event));
  }

  /** A touch screen has controls for only one. */
  get hasRoomForTwo(): boolean {
    return this.#hasKeyboard || this.#gamepads.count > 0;
  }

  get #isShared(): boolean {
    return this.isFlying && document.body.dataset.players === '2';
  }

  beginFrame(): void {
    for (const command of this.#gamepads.poll()) {
      if (command !== 'unplugged') this.#useUnlessShared('gamepad');
      this.#onCommand(command);
    }
    const { count } = this.#gamepads;
    showPads(count);
    showKeyboard(this.#hasKeyboard);
    // The first player's pad may have started the race, and the second has nothing but the screen.
    if (this.#isShared && !this.#hasKeyboard && count < 2) useDevice('touch');
  }

  controls(player: number, players: number, scheme: Scheme): Controls {
    // Of two views, the thumbs are over the lower one.
    const hasTouch = player === players - 1 && document.body.dataset.device === 'touch';
    const intents = [
      ...this.#keyboard.intents(player, players, scheme.isSpace),
      ...this.#gamepads.intents(player, players),
      hasTouch ? this.#touch.intent : {},
    ];
    // Two thumbs leave none for a throttle.
    return controlsFrom(intents, { ...scheme, autoAccelerate: scheme.autoAccelerate || hasTouch });
  }

  endFrame(): void {
    this.#keyboard.endFrame();
  }

  /** One player's keys or pad must not take away the other's touch controls. */
  #useUnlessShared(device: 'keyboard' | 'gamepad'): void {
    if (!this.#isShared) useDevice(device);
  }

  #onKey(event: KeyboardEvent): void {
    if (isChord(event)) return;
    const { code, repeat } = event;
    this.#hasKeyboard = true;
    this.#useUnlessShared('keyboard');
    if (code in SHORTCUTS) {
      if (!repeat) this.#onCommand(SHORTCUTS[code]);
    } else if (
      isFlyingKey(code) &&
      (this.isFlying || (repeat && !(event.target instanceof HTMLInputElement)))
    ) {
      // A key still held from the race must not work the menu that follows it.
      event.preventDefault();
    } else if (code in ARROWS) {
      event.preventDefault();
      this.#onCommand(ARROWS[code]);
    }
  }
}

import type { Intent } from './intent.js';

/** By `code`, so a key is a place on the keyboard in any layout. Holding Shift, Ctrl or Alt would wake the system. */
// prettier-ignore
const KEY_SETS = [
  {
    up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD', brakeLeft: 'KeyQ', brakeRight: 'KeyE',
    boost: 'Space', fire: 'KeyF', respawn: 'KeyX',
  },
  {
    up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', brakeLeft: 'Comma', brakeRight: 'Period',
    boost: 'Slash', fire: 'KeyL', respawn: 'KeyK',
  },
];

const FLYING_KEYS = new Set(KEY_SETS.flatMap((set) => Object.values(set)));

export function isFlyingKey(code: string): boolean {
  return FLYING_KEYS.has(code);
}

/** The browser's own shortcuts, such as Ctrl+R, are left to it. */
export function isChord(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.altKey || event.metaKey;
}

export class Keyboard {
  readonly #held = new Set<string>();
  /** Pressed since the last frame, so that a tap between two slow frames still counts. */
  readonly #tapped = new Set<string>();

  constructor(target: Pick<Window, 'addEventListener'>) {
    target.addEventListener('keydown', (event) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (event.metaKey) this.#release();
      if (isChord(event)) return;
      this.#held.add(event.code);
      this.#tapped.add(event.code);
    });
    target.addEventListener('keyup', (event) => this.#held.delete(event.code));
    target.addEventListener('blur', () => this.#release());
    target.addEventListener('contextmenu', () => this.#release());
  }

  /** A player who is alone has both sets. */
  intents(player: number, players: number, isSpace: boolean): Intent[] {
    const at = (code: string): number => Number(this.#held.has(code) || this.#tapped.has(code));
    return (players === 1 ? KEY_SETS : [KEY_SETS[player]]).map((keys) => ({
      right: at(keys.right) - at(keys.left),
      up: at(keys.up) - at(keys.down),
      isUpKeyed: Math.max(at(keys.up), at(keys.down)),
      thrust: at(keys.up),
      brake: isSpace ? 0 : at(keys.down),
      brakeLeft: at(keys.brakeLeft),
      brakeRight: at(keys.brakeRight),
      boost: at(keys.boost),
      fire: at(keys.fire),
      respawn: at(keys.respawn),
    }));
  }

  endFrame(): void {
    this.#tapped.clear();
  }

  #release(): void {
    this.#held.clear();
    this.#tapped.clear();
  }
}

import { pastDeadZone, type Intent } from './intent.js';

export type Direction = 'up' | 'down' | 'left' | 'right';
export type PadCommand = Direction | 'accept' | 'back' | 'start' | 'unplugged';

/** The standard mapping. */
// prettier-ignore
const BUTTON = {
  a: 0, b: 1, x: 2, y: 3, leftBumper: 4, rightBumper: 5, leftTrigger: 6, rightTrigger: 7, start: 9,
  up: 12, down: 13, left: 14, right: 15,
};
const STICK_DEAD_ZONE = 0.15;
const TRIGGER_DEAD_ZONE = 0.05;
/** How far a stick must go to move through a menu. */
const FLICK = 0.55;

export class Gamepads {
  readonly #list: () => readonly (Gamepad | null)[];
  /** A pad keeps its seat while it is plugged in, so that losing the first does not hand its ship to the second. */
  #seats: (Gamepad | undefined)[] = [];
  #held = new Set<PadCommand>();

  constructor(list: () => readonly (Gamepad | null)[]) {
    this.#list = list;
  }

  /** Once a frame. Gives what has been pressed since the last call. */
  poll(): PadCommand[] {
    const pads = this.#connected();
    const seats = this.#seats.map((seated) => pads.find((pad) => pad.index === seated?.index));
    const isUnplugged = seats.some((pad, seat) => !pad && this.#seats[seat]);
    for (const pad of pads.filter((pad) => !seats.includes(pad))) {
      const free = seats.indexOf(undefined);
      seats[free < 0 ? seats.length : free] = pad;
    }
    this.#seats = seats;

    const held = new Set(pads.flatMap(commandsOf));
    const pressed = [...held].filter((command) => !this.#held.has(command));
    this.#held = held;
    return isUnplugged ? [...pressed, 'unplugged'] : pressed;
  }

  get count(): number {
    return this.#seats.filter(Boolean).length;
  }

  /** A player who is alone has every pad. */
  intents(player: number, players: number): Intent[] {
    const pads = players === 1 ? this.#seats : [this.#seats[player]];
    return pads.flatMap((pad) => (pad ? [intentOf(pad)] : []));
  }

  #connected(): Gamepad[] {
    try {
      return this.#list().filter((pad): pad is Gamepad => !!pad?.connected && pad.mapping === 'standard');
    } catch {
      // A page's permissions policy can forbid gamepads.
      return [];
    }
  }
}

function intentOf(pad: Gamepad): Intent {
  const at = (button: number): number => pastDeadZone(pad.buttons[button]?.value ?? 0, TRIGGER_DEAD_ZONE);
  return {
    right: stick(pad.axes[0]) + at(BUTTON.right) - at(BUTTON.left),
    up: at(BUTTON.up) - at(BUTTON.down) - stick(pad.axes[1]),
    isUpKeyed: 0,
    thrust: at(BUTTON.rightTrigger),
    brake: at(BUTTON.leftTrigger),
    brakeLeft: at(BUTTON.leftBumper),
    brakeRight: at(BUTTON.rightBumper),
    boost: at(BUTTON.a),
    fire: Math.max(at(BUTTON.rightTrigger), at(BUTTON.x)),
    respawn: at(BUTTON.y),
  };
}

/** Gentler near the middle, for small corrections at speed. */
function stick(axis: number): number {
  const value = pastDeadZone(axis, STICK_DEAD_ZONE);
  return (value * (1 + Math.abs(value))) / 2;
}

function commandsOf({ axes: [x, y], buttons }: Gamepad): PadCommand[] {
  const isDown = (button: number): boolean => buttons[button]?.pressed;
  const commands = {
    up: isDown(BUTTON.up) || y < -FLICK,
    down: isDown(BUTTON.down) || y > FLICK,
    left: isDown(BUTTON.left) || x < -FLICK,
    right: isDown(BUTTON.right) || x > FLICK,
    accept: isDown(BUTTON.a),
    back: isDown(BUTTON.b),
    start: isDown(BUTTON.start),
  };
  return (Object.keys(commands) as (keyof typeof commands)[]).filter((name) => commands[name]);
}

import { clamp } from '../maths/scalar.js';
import type { Controls } from '../sim/state.js';

/** What one device asks for, before the mode and the settings give it a meaning. Buttons run from 0 to 1. */
export interface Intent {
  /** From -1 to 1, as is `up`. */
  right: number;
  up: number;
  /** Whether `up` comes from a key, as 0 or 1. */
  isUpKeyed: number;
  thrust: number;
  brake: number;
  brakeLeft: number;
  brakeRight: number;
  boost: number;
  fire: number;
  respawn: number;
}

export interface Scheme {
  isSpace: boolean;
  invertPitch: boolean;
  autoAccelerate: boolean;
}

/** Adds up a player's devices. In space the engine is always on, which frees up and down for the nose. */
export function controlsFrom(intents: readonly Partial<Intent>[], scheme: Scheme): Controls {
  const total = (name: keyof Intent): number =>
    clamp(
      intents.reduce((sum, intent) => sum + (intent[name] ?? 0), 0),
      -1,
    );
  const { isSpace, invertPitch, autoAccelerate } = scheme;
  const brakeLeft = Math.max(total('brakeLeft'), total('brake'));
  const brakeRight = Math.max(total('brakeRight'), total('brake'));
  return {
    throttle: isSpace || autoAccelerate ? 1 - Math.min(brakeLeft, brakeRight) : total('thrust'),
    steer: total('right'),
    pitch: isSpace ? total('up') * (invertPitch ? -1 : 1) : 0,
    isPitchKeyed: isSpace && total('isUpKeyed') > 0 && total('up') !== 0,
    brakeLeft,
    brakeRight,
    boost: total('boost') > 0.5,
    fire: isSpace && total('fire') > 0.5,
    respawn: total('respawn') > 0.5,
  };
}

/** Zero within `zone` of the middle, and from there smoothly up to 1. */
export function pastDeadZone(value: number, zone: number): number {
  return Math.sign(value) * clamp((Math.abs(value) - zone) / (1 - zone));
}

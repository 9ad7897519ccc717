import type { Command } from '../input/input.js';
import type { Screen } from '../ui/screens.js';

/** The values of the buttons' `data-action`. */
export type Action =
  | 'start'
  | 'championship'
  | 'giveUp'
  | 'askGiveUp'
  | 'restart'
  | 'askRestart'
  | 'next'
  | 'quit'
  | 'pause'
  | 'resume'
  | 'settings'
  | 'controls'
  | 'back';

const CLOSE = { escape: 'back', back: 'back', start: 'back' } as const;

/** What the keys and the gamepad's buttons do on each screen. */
export const ACTIONS: Record<Screen, Partial<Record<Command, Action>>> = {
  menu: { start: 'start' },
  loading: { escape: 'quit', back: 'quit' },
  race: { escape: 'pause', pause: 'pause', start: 'pause', unplugged: 'pause', restart: 'askRestart' },
  paused: { escape: 'resume', pause: 'resume', start: 'resume', back: 'resume', restart: 'askRestart' },
  restart: { escape: 'resume', back: 'resume', start: 'resume', pause: 'resume' },
  results: { escape: 'quit', back: 'quit', start: 'next' },
  resign: CLOSE,
  settings: CLOSE,
  controls: CLOSE,
};

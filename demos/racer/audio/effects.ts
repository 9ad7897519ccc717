/** A tone or filtered noise that slides from one pitch to another as it dies away. */
export interface Note {
  wave: OscillatorType | 'noise';
  /** In hertz. For noise, where its filter cuts. */
  from: number;
  to?: number;
  seconds: number;
  gain: number;
  delay?: number;
  /** The seconds that it takes to swell. By default it starts at once. */
  attack?: number;
  /** In hertz, where a tone's filter cuts. */
  brightness?: number;
}

function tune(pitches: number[], beat: number): Note[] {
  return pitches.map((from, i) => ({ wave: 'triangle', from, seconds: 0.5, gain: 0.3, delay: i * beat }));
}

export const EFFECTS = {
  click: [{ wave: 'triangle', from: 880, to: 1320, seconds: 0.08, gain: 0.2 }],
  count: [{ wave: 'square', from: 440, seconds: 0.35, gain: 0.2 }],
  go: [
    { wave: 'square', from: 880, seconds: 1, gain: 0.18 },
    { wave: 'triangle', from: 1320, seconds: 1, gain: 0.2 },
  ],
  checkpoint: tune([988, 1319], 0.06),
  lap: tune([659, 831, 988, 1319], 0.08),
  finish: tune([523, 659, 784, 1047, 784, 1047, 1319, 1568], 0.11),
  pad: [
    { wave: 'sawtooth', from: 180, to: 1300, seconds: 0.5, gain: 0.22 },
    { wave: 'noise', from: 700, to: 7000, seconds: 0.7, gain: 0.5 },
  ],
  shot: [{ wave: 'sawtooth', from: 1700, to: 190, seconds: 0.17, gain: 0.2 }],
  hit: [
    { wave: 'noise', from: 5000, to: 500, seconds: 0.28, gain: 0.8 },
    { wave: 'triangle', from: 150, to: 45, seconds: 0.22, gain: 0.7 },
  ],
  impact: [{ wave: 'noise', from: 3200, to: 800, seconds: 0.12, gain: 0.4 }],
  land: [
    { wave: 'sine', from: 110, to: 36, seconds: 0.35, gain: 0.8 },
    { wave: 'noise', from: 900, to: 150, seconds: 0.25, gain: 0.5 },
  ],
  shatter: [{ wave: 'noise', from: 2000, to: 110, seconds: 0.8, gain: 0.9 }],
  wreck: [
    { wave: 'noise', from: 3500, to: 60, seconds: 1.8, gain: 1 },
    { wave: 'sine', from: 100, to: 25, seconds: 1.1, gain: 0.9 },
  ],
  respawn: [{ wave: 'triangle', from: 180, to: 1100, seconds: 0.55, gain: 0.3 }],
} satisfies Record<string, Note[]>;

export type Effect = keyof typeof EFFECTS;

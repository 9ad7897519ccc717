import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { ShipState } from '../sim/state.js';
import type { Synth } from './synth.js';

/** Seconds that a change takes, so that frames are not heard as steps. */
const GLIDE = 0.06;
/** Two saws that beat against each other, an octave under them, and a turbine's whine. */
const PARTIALS: { wave: OscillatorType; ratio: number; gain: number }[] = [
  { wave: 'sawtooth', ratio: 1, gain: 0.4 },
  { wave: 'sawtooth', ratio: 1.012, gain: 0.4 },
  { wave: 'triangle', ratio: 0.5, gain: 0.7 },
  { wave: 'sine', ratio: 6.03, gain: 0.12 },
];

/** One engine, with the rush of air and of its boost. It is made once, and lent to whichever ship is to be heard. */
export class EngineVoice {
  readonly #context: AudioContext;
  readonly #tones: OscillatorNode[];
  readonly #brightness: BiquadFilterNode;
  readonly #rushPitch: BiquadFilterNode;
  readonly #rush: GainNode;
  readonly #level: GainNode;
  readonly #panner: StereoPannerNode;

  constructor(synth: Synth) {
    const context = (this.#context = synth.context);
    const amplifier = (gain: number): GainNode => {
      const node = context.createGain();
      node.gain.value = gain;
      return node;
    };
    this.#level = amplifier(0);
    this.#panner = context.createStereoPanner();
    this.#level.connect(this.#panner).connect(synth.output);

    this.#brightness = context.createBiquadFilter();
    this.#brightness.connect(this.#level);
    this.#tones = PARTIALS.map(({ wave, gain }) => {
      const tone = synth.tone(wave);
      tone.connect(amplifier(gain)).connect(this.#brightness);
      tone.start();
      return tone;
    });

    this.#rushPitch = Object.assign(context.createBiquadFilter(), { type: 'bandpass' });
    this.#rush = amplifier(0);
    const noise = synth.noise();
    noise.connect(this.#rushPitch).connect(this.#rush).connect(this.#level);
    noise.start();
  }

  /** `doppler` multiplies the pitch. */
  follow(ship: ShipState, loudness: number, pan: number, doppler: number): void {
    const { boost, controls, isWrecked, team } = ship;
    const pace = vec3.length(ship.velocity) / 100;
    const pitch = (52 + 2 * team + 85 * pace + 14 * controls.throttle + 30 * boost) * doppler;
    this.#tones.forEach((tone, i) => this.#glide(tone.frequency, pitch * PARTIALS[i].ratio));
    this.#glide(this.#brightness.frequency, 300 + 700 * controls.throttle + 500 * pace + 1800 * boost);
    this.#glide(this.#rushPitch.frequency, 400 + 700 * pace + 1400 * boost);
    this.#glide(this.#rush.gain, 0.35 * pace + 1.6 * boost);
    this.#glide(this.#level.gain, isWrecked ? 0 : loudness * (0.11 + 0.07 * controls.throttle));
    this.#glide(this.#panner.pan, pan);
  }

  rest(): void {
    this.#glide(this.#level.gain, 0);
  }

  #glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.#context.currentTime, GLIDE);
  }
}

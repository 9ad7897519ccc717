import { Random } from '../../common/random.js';
import type { Note } from './effects.js';

/** More than this at once is only noise. It also bounds what waits on a context that never starts. */
const MOST_NOTES = 44;
const ATTACK = 0.005;

/** The way to the speakers, and the short sounds, whose nodes last only as long as they play. */
export class Synth {
  readonly context: AudioContext;
  readonly output: GainNode;
  readonly #noise: AudioBuffer;
  #playing = 0;

  constructor(context: AudioContext) {
    this.context = context;
    this.output = context.createGain();
    this.output.connect(context.createDynamicsCompressor()).connect(context.destination);
    this.#noise = context.createBuffer(1, 2 * context.sampleRate, context.sampleRate);
    const random = new Random(1);
    const samples = this.#noise.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = random.between(-1, 1);
  }

  noise(): AudioBufferSourceNode {
    return Object.assign(this.context.createBufferSource(), { buffer: this.#noise, loop: true });
  }

  tone(type: OscillatorType): OscillatorNode {
    return Object.assign(this.context.createOscillator(), { type });
  }

  play(
    { wave, from, to = from, seconds, gain, delay = 0, attack = ATTACK, brightness = 5000 }: Note,
    loudness: number,
    pan: number,
  ): void {
    if (this.#playing >= MOST_NOTES) return;
    const { context } = this;
    const start = context.currentTime + delay;
    const end = start + seconds;
    const source = wave === 'noise' ? this.noise() : this.tone(wave);
    const filter = context.createBiquadFilter();
    const envelope = context.createGain();
    const panner = context.createStereoPanner();

    filter.frequency.value = brightness;
    const pitch = 'frequency' in source ? source.frequency : filter.frequency;
    pitch.setValueAtTime(from, start);
    pitch.exponentialRampToValueAtTime(to, end);
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain * loudness, start + attack);
    envelope.gain.exponentialRampToValueAtTime(gain * loudness * 0.005, end);
    panner.pan.value = pan;

    source.connect(filter).connect(envelope).connect(panner).connect(this.output);
    source.onended = (): void => {
      for (const node of [source, filter, envelope, panner]) node.disconnect();
      this.#playing--;
    };
    source.start(start);
    source.stop(end);
    this.#playing++;
  }
}

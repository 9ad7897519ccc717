import { range } from '../maths/scalar.js';
import type { Vec3 } from '../maths/vector.js';
import type { RaceEvent, RaceState } from '../sim/state.js';
import { EFFECTS, type Effect } from './effects.js';
import { EngineVoice } from './engine-voice.js';
import { hear } from './hearing.js';
import { moodOf, notesAt, secondsPerStep } from './score.js';
import { Synth } from './synth.js';

/** The players' engines, and those of the nearest rivals. */
const ENGINES = 4;
const FAINTEST = 0.04;
/** Seconds before an effect may sound again, as a scrape along a wall is a hit at every step. */
const REST = 0.07;
/** Music is scheduled so many seconds ahead, so that a slow frame does not break its beat. */
const LOOK_AHEAD = 0.25;

/** All that is heard. Until `wake`, and where there is no audio, it does nothing. */
export class Sound {
  #synth: Synth | null = null;
  #voices: EngineVoice[] = [];
  #volume = 0;
  /** The music's next step, and when that is due. */
  #step = 0;
  #stepTime = 0;
  readonly #last = new Map<Effect, { time: number; loudness: number }>();

  /** Call it on every gesture: browsers start audio only on one, and may stop it again for a phone call. */
  wake(): void {
    try {
      if (!this.#synth) {
        const synth = new Synth(new AudioContext());
        this.#voices = range(0, ENGINES).map(() => new EngineVoice(synth));
        this.#synth = synth;
      }
      this.#applyVolume();
    } catch {
      // The game is as good in silence.
    }
  }

  /** From 0 to 1. At 0 the audio thread rests. */
  set volume(volume: number) {
    if (volume === this.#volume) return;
    this.#volume = volume;
    this.#applyVolume();
  }

  play(effect: Effect, loudness = 1, pan = 0): void {
    if (!this.#synth || !this.#volume || loudness < FAINTEST) return;
    const time = this.#synth.context.currentTime;
    const last = this.#last.get(effect);
    if (last && time < last.time + REST && loudness < 2 * last.loudness) return;
    this.#last.set(effect, { time, loudness });
    for (const note of EFFECTS[effect]) this.#synth.play(note, loudness, pan);
  }

  react(event: RaceEvent, race: RaceState): void {
    const playAt = (effect: Effect, point: Vec3, gain = 1): void => {
      const { loudness, pan } = hear(race, point);
      this.play(effect, Math.min(gain * loudness, 1), pan);
    };
    switch (event.type) {
      case 'count':
        return this.play(event.left ? 'count' : 'go');
      case 'checkpoint':
      case 'lap':
      case 'finish':
      case 'respawn':
        if (event.ship < race.players) this.play(event.type);
        return;
      case 'hit':
        return playAt('hit', event.point, 0.25 + 0.75 * event.force);
      case 'impact':
        return playAt('impact', event.point, 2);
      case 'shatter':
        if (race.course.mode === 'space') playAt('shatter', race.course.rocks[event.rock].position, 3);
        return;
      case 'wreck':
        return playAt('wreck', race.ships[event.ship].pose.position, 3);
      case 'pad':
      case 'shot':
      case 'land':
        return playAt(event.type, race.ships[event.ship].pose.position);
    }
  }

  /** Once a frame of a race. */
  followEngines(race: RaceState): void {
    if (this.#synth?.context.state !== 'running') return;
    const loudest = race.ships
      .map((ship) => ({ ship, ...hear(race, ship.pose.position, ship.velocity) }))
      .sort((a, b) => b.loudness - a.loudness)
      .slice(0, ENGINES)
      // Hysteresis, so that two rivals do not swap voices as they pass each other.
      .sort((a, b) => a.ship.team - b.ship.team);
    loudest.forEach(({ ship, loudness, pan, doppler }, i) =>
      this.#voices[i].follow(ship, loudness ** 2, pan, doppler),
    );
  }

  /** Once a frame. With `null`, the music dies away. */
  followMusic(race: RaceState | null): void {
    if (!race || this.#synth?.context.state !== 'running') return;
    const now = this.#synth.context.currentTime;
    const mood = moodOf(race);
    const boost = Math.max(0, ...race.ships.slice(0, race.players).map((ship) => ship.boost));
    for (; this.#stepTime < now + LOOK_AHEAD; this.#stepTime += secondsPerStep(race.course.id, mood)) {
      this.#stepTime = Math.max(this.#stepTime, now);
      for (const note of notesAt(this.#step++, race.course.id, mood, boost))
        this.#synth.play({ ...note, delay: this.#stepTime - now }, 1, 0);
    }
  }

  restEngines(): void {
    for (const voice of this.#voices) voice.rest();
  }

  #applyVolume(): void {
    if (!this.#synth) return;
    const { context, output } = this.#synth;
    // Squared, so that the slider is even to the ear.
    output.gain.value = this.#volume ** 2;
    // They reject where there is no device to play on.
    (this.#volume ? context.resume() : context.suspend()).catch(() => {});
  }
}

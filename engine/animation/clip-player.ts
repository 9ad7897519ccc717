import { EventEmitter } from 'eventemitter3';
import { checkChoice, checkInstance, checkNumber, invalid } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { AnimationClip, type ClipEvent } from './clip.js';
import type { CrossFade } from './cross-fade.js';
import type { Mixer } from './mixer.js';
import type { Playback } from './playback.js';

/** @category Animation */
export interface PlayOptions {
  /** Default `true`. Otherwise the clip emits `end`, and holds its last pose. */
  loop?: boolean;
  /** 0 pauses, and below 0 plays backwards. Default 1. */
  speed?: number;
  /** The seconds that it takes to blend in from the present pose. Default 0. */
  fade?: number;
  /** Where to start, in seconds. Default 0 or, backwards, the clip's end. */
  time?: number;
}

/** @category Animation */
export interface BlendOptions {
  /** The seconds that it takes to reach these weights from the present ones. Default 0. */
  fade?: number;
  /** Of all the clips. By default it stays as it is, and starts as 1. */
  speed?: number;
}

/**
 * The events of an {@link AnimationPlayer} or an {@link AnimationLayer}, with their listeners.
 * @category Animation
 */
export interface AnimationEvents {
  /** The current clip, which does not loop, has reached its end. The listener may play another. */
  end: (clip: AnimationClip) => void;
  /** The current clip has passed one of its `events`. Of a blend, that is the clip that had the most weight as the cycle began. */
  event: (event: ClipEvent, clip: AnimationClip) => void;
}

/**
 * What {@link AnimationPlayer} and {@link AnimationLayer} share: both play, blend and stop clips.
 * @category Animation
 */
export abstract class ClipPlayer {
  /** The clips that {@link play} and {@link blend} find by name. */
  abstract readonly clips: readonly AnimationClip[];
  /** @internal */
  readonly _mixer: Mixer;
  /** @internal */
  readonly _layer: CrossFade;
  readonly #events = new EventEmitter<keyof AnimationEvents>();

  #speaker: Playback | null = null;

  /** @internal */
  constructor(mixer: Mixer, layer: CrossFade) {
    this._mixer = mixer;
    this._layer = layer;
    mixer.layers.push(layer);
  }

  /** The clip last played, also once it has ended, or a blend's heaviest. `null` before any, and after {@link stop}. */
  get clip(): AnimationClip | null {
    return this._layer.current?.clip ?? null;
  }

  /** Whether there is a clip that has not ended. */
  get playing(): boolean {
    return this._layer.current?.hasEnded === false;
  }

  /** The place in the clip, in seconds. Assigning it poses the nodes at once. */
  get time(): number {
    return this._layer.current?.time ?? 0;
  }
  set time(time: number) {
    const current = this.#current('time');
    current.time = checkNumber(this, 'time', time);
    current.wrap();
    current.hasEnded &&= current.isAtEnd();
    this._layer.follow(current);
    this._mixer.pose();
  }

  /** The clip's speed. 0 pauses it, and below 0 plays it backwards. */
  get speed(): number {
    return this._layer.current?.speed ?? 1;
  }
  set speed(speed: number) {
    const current = this.#current('speed');
    current.speed = checkNumber(this, 'speed', speed);
    current.hasEnded &&= speed === 0 || current.isAtEnd();
    this._layer.follow(current);
  }

  /**
   * Starts a clip in place of the current one, and poses the nodes at once. A clip that is looping already goes on
   * unless `time` is given, so a game may ask for it in every frame.
   * @throws `INVALID_ARGUMENT` for an unknown name, or a clip that does not fit the nodes under the root.
   */
  play(nameOrClip: string | AnimationClip, options: PlayOptions = {}): this {
    const clip = this.#find(nameOrClip);
    const { loop = true, speed = 1, fade = 0, time, ...rest } = optionsOf(this, options);
    rejectUnknownOptions(this, rest);
    checkChoice(this, 'loop', loop, [true, false]);
    checkNumber(this, 'speed', speed);
    checkNumber(this, 'fade', fade, 0);
    const start = checkNumber(this, 'time', time ?? (speed < 0 ? clip.duration : 0));

    const layer = this._layer;
    const looping = loop && time === undefined && this.#looping(clip);
    if (looping && looping.endWeight > 0) {
      if (options.speed !== undefined) this.speed = speed;
      if (looping.endWeight < 1) this.#fadeTo(new Map([[looping, 1]]), fade);
      return this;
    }
    const [playback] = this._mixer.bind([clip], layer);
    playback.loop = loop;
    playback.speed = speed;
    playback.time = start;
    playback.wrap();
    return this.#fadeTo(new Map([[playback, 1]]), fade);
  }

  /**
   * Loops clips in step with each other, so that their feet land together, and mixes them by weight. Only the weights'
   * proportions count. A clip that is looping already goes on, so a game may call it in every frame.
   *
   * @example
   * player.blend({ Walk: 1 - speed, Run: speed }, { fade: 0.2 });
   * @throws `INVALID_ARGUMENT` for an unknown name, a weight below 0, or a clip that does not fit the nodes under the root.
   */
  blend(weights: Readonly<Record<string, number>>, options: BlendOptions = {}): this {
    const { fade = 0, speed, ...rest } = optionsOf(this, options);
    rejectUnknownOptions(this, rest);
    checkNumber(this, 'fade', fade, 0);
    if (speed !== undefined) checkNumber(this, 'speed', speed);
    if (typeof weights !== 'object' || weights === null)
      throw invalid(this, 'the blend', 'weights by name, such as { Walk: 0.3, Run: 0.7 }', weights);
    const parts = Object.entries(weights)
      .map(([name, weight]) => ({
        clip: this.#find(name),
        weight: checkNumber(this, `the weight of ${name}`, weight, 0),
      }))
      .filter(({ weight }) => weight > 0);
    const total = parts.reduce((sum, { weight }) => sum + weight, 0);

    const layer = this._layer;
    const { current } = layer;
    const going = parts.map(({ clip }) => this.#looping(clip));
    const added = this._mixer.bind(
      parts.filter((_, index) => !going[index]).map(({ clip }) => clip),
      layer,
    );
    const playbacks = going.map((playback) => playback ?? added.shift()!);
    // The phase comes from what is in step already, or else from a clip that goes on. A single pose has none.
    const leader =
      [...layer.playbacks.filter(({ isInStep }) => isInStep), ...going].find(
        (playback) => playback?.clip.duration,
      ) ?? playbacks[0];
    layer.fadeTo(new Map(playbacks.map((playback, index) => [playback, parts[index].weight / total])), fade);
    for (const playback of playbacks) playback.isInStep = true;
    if (leader) {
      leader.speed = speed ?? (current?.isInStep || going.includes(current!) ? current!.speed : 1);
      layer.follow(leader);
    }
    this._mixer.pose();
    return this;
  }

  /** Lets go of the nodes over `fade` seconds, which returns them to rest or to the layers below. To hold a pose, set {@link speed} to 0. */
  stop(options: { fade?: number } = {}): this {
    const { fade = 0, ...rest } = optionsOf(this, options);
    rejectUnknownOptions(this, rest);
    checkNumber(this, 'fade', fade, 0);
    return this.#fadeTo(new Map(), fade);
  }

  /** Calls `listener` on every such event, from within the player's `update`. */
  on<Name extends keyof AnimationEvents>(name: Name, listener: AnimationEvents[Name]): this {
    this.#events.on(this.#eventName(name), listener);
    return this;
  }

  /** Calls `listener` on the next such event. */
  once<Name extends keyof AnimationEvents>(name: Name, listener: AnimationEvents[Name]): this {
    this.#events.once(this.#eventName(name), listener);
    return this;
  }

  /** Removes a listener. */
  off<Name extends keyof AnimationEvents>(name: Name, listener: AnimationEvents[Name]): this {
    this.#events.off(this.#eventName(name), listener);
    return this;
  }

  /** @internal Tells the listeners what a playback passed in its last step. */
  _emitEventsOf(playback: Playback | null): void {
    if (!playback) return;
    const { clip } = playback;
    const speaker = this.#speakerFor(playback);
    const passed =
      speaker.clip.events.length > 0 && this._layer.weight > 0 ? eventsPassedBy(speaker) : NO_EVENTS;
    const ends = !playback.hasEnded && playback.isAtEnd();
    playback.hasEnded ||= ends;
    for (let i = 0; i < passed.length; i++) this.#events.emit('event', passed[i], speaker.clip);
    if (ends) this.#events.emit('end', clip);
  }

  /** One clip has the events of a blend's whole cycle. Changing in the middle could repeat a footfall, or lose one. */
  #speakerFor(current: Playback): Playback {
    const last = this.#speaker;
    const speaker =
      current.isInStep && last?.isInStep && last.weight > 0 && last.clip.events.length > 0 ? last : current;
    const hasWrapped = (speaker.time - speaker.stepStart) * speaker.stepLength < 0;
    this.#speaker = hasWrapped ? current : speaker;
    return speaker;
  }

  /** The playback of a clip that can go on: the current one, or one of the blend. */
  #looping(clip: AnimationClip): Playback | undefined {
    const { current, playbacks } = this._layer;
    if (current?.clip === clip && current.loop) return current;
    return playbacks.find((playback) => playback.clip === clip && playback.isInStep);
  }

  #fadeTo(weights: Map<Playback, number>, seconds: number): this {
    this._layer.fadeTo(weights, seconds);
    this._mixer.pose();
    return this;
  }

  #eventName(name: keyof AnimationEvents): keyof AnimationEvents {
    return checkChoice(this, 'the event', name, ['end', 'event']);
  }

  #current(property: string): Playback {
    if (this._layer.current) return this._layer.current;
    throw new EngineError(
      'INVALID_ARGUMENT',
      `${this}: there is no clip to set the ${property} of. Play one first.`,
    );
  }

  #find(nameOrClip: string | AnimationClip): AnimationClip {
    if (typeof nameOrClip !== 'string') return checkInstance(this, 'the clip', nameOrClip, AnimationClip);
    const clip = this.clips.find(({ name }) => name === nameOrClip);
    if (clip) return clip;
    const names = this.clips.map(({ name }) => JSON.stringify(name)).join(', ');
    const remedy = names ? `Use one of ${names}.` : 'It has none: pass the clip itself, or the clips option.';
    throw new EngineError('INVALID_ARGUMENT', `${this}: there is no clip named "${nameOrClip}". ${remedy}`);
  }
}

const NO_EVENTS: readonly ClipEvent[] = [];

/** A step takes in its start and leaves out its end, so that no event comes twice. */
function eventsPassedBy(playback: Playback): ClipEvent[] {
  const direction = Math.sign(playback.stepLength);
  const events = [...playback.clip.events].sort((a, b) => direction * (a.time - b.time));
  return playback
    .spansOfStep()
    .flatMap(({ from, to, isClosed }) =>
      events.filter(
        ({ time }) => direction * (time - from) >= 0 && (isClosed || direction * (to - time) > 0),
      ),
    );
}

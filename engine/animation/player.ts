import { EventEmitter } from 'eventemitter3';
import { checkChoice, checkInstance, checkNumber, invalid } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { Node } from '../scene/node.js';
import { AnimationClip } from './clip.js';
import { Mixer, type Playback } from './mixer.js';

/** @category Animation */
export interface AnimationPlayerOptions {
  /** The clips that `play` finds by name. By default, the `animations` of the root, if it is a model. */
  clips?: readonly AnimationClip[];
}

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

/**
 * The events of an {@link AnimationPlayer}, with their listeners.
 * @category Animation
 */
export interface AnimationEvents {
  /** The current clip, which does not loop, has reached its end. The listener may play another. */
  end: (clip: AnimationClip) => void;
}

/**
 * Plays clips on one branch of the scene, such as a model or a clone of one.
 *
 * @example
 * const player = new AnimationPlayer(scene.add(fox.clone())).play('Walk');
 * engine.run(({ delta }) => {
 *   player.update(delta);
 *   engine.render(view);
 * });
 * player.play('Run', { fade: 0.3 });
 * @category Animation
 */
export class AnimationPlayer {
  /** @internal */
  static readonly _kind: string = 'AnimationPlayer';
  readonly root: Node;
  /** The clips that {@link play} finds by name. */
  clips: readonly AnimationClip[];
  readonly #mixer = new Mixer();
  readonly #events = new EventEmitter<AnimationEvents>();

  constructor(root: Node, options: AnimationPlayerOptions = {}) {
    this.root = checkInstance('AnimationPlayer', 'root', root, Node);
    const { animations = [] } = root as { animations?: AnimationClip[] };
    const { clips = animations, ...rest } = optionsOf(this, options);
    rejectUnknownOptions(this, rest);
    if (!Array.isArray(clips)) throw invalid(this, 'clips', 'an array', clips);
    this.clips = clips;
  }

  /** The clip last played, also once it has ended. `null` before any, and after {@link stop}. */
  get clip(): AnimationClip | null {
    return this.#mixer.current?.clip ?? null;
  }

  /** Whether there is a clip that has not ended. */
  get playing(): boolean {
    return this.#mixer.current?.hasEnded === false;
  }

  /** The place in the clip, in seconds. Assigning it poses the nodes at once. */
  get time(): number {
    return this.#mixer.current?.time ?? 0;
  }
  set time(time: number) {
    const current = this.#current('time');
    current.time = checkNumber(this, 'time', time);
    current.wrap();
    current.hasEnded &&= current.isAtEnd();
    this.#mixer.pose();
  }

  /** The clip's speed. 0 pauses it, and below 0 plays it backwards. */
  get speed(): number {
    return this.#mixer.current?.speed ?? 1;
  }
  set speed(speed: number) {
    const current = this.#current('speed');
    current.speed = checkNumber(this, 'speed', speed);
    current.hasEnded &&= speed === 0 || current.isAtEnd();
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

    const mixer = this.#mixer;
    if (mixer.current?.clip === clip && mixer.current.loop && loop && time === undefined) {
      if (options.speed !== undefined) mixer.current.speed = speed;
      return this;
    }
    const playback = mixer.bind(clip, this.root);
    playback.loop = loop;
    playback.speed = speed;
    playback.time = start;
    playback.wrap();
    mixer.fadeTo(playback, fade);
    mixer.pose();
    return this;
  }

  /** Returns the nodes to the pose that they had before, over `fade` seconds. To hold a pose, set {@link speed} to 0. */
  stop(options: { fade?: number } = {}): this {
    const { fade = 0, ...rest } = optionsOf(this, options);
    rejectUnknownOptions(this, rest);
    checkNumber(this, 'fade', fade, 0);
    if (!this.#mixer.current && fade > 0) return this;
    this.#mixer.fadeTo(null, fade);
    this.#mixer.pose();
    return this;
  }

  /** Moves on by `delta` seconds, and poses the nodes. Call it once a frame. */
  update(delta: number): void {
    if (!(delta >= 0 && delta < Infinity)) throw invalid(this, 'delta', 'in seconds, 0 or more', delta);
    const mixer = this.#mixer;
    const { current, playbacks } = mixer;
    mixer.fadeElapsed += delta;
    for (let i = 0; i < playbacks.length; i++) {
      playbacks[i].time += delta * playbacks[i].speed;
      playbacks[i].wrap();
    }
    mixer.pose();
    if (!current || current.hasEnded || !current.isAtEnd()) return;
    current.hasEnded = true;
    this.#events.emit('end', current.clip);
  }

  /** Calls `listener` on every such event, from within {@link update}. */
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

  /** How error messages name it. */
  toString(): string {
    return `AnimationPlayer of ${this.root}`;
  }

  #eventName(name: keyof AnimationEvents): keyof AnimationEvents {
    return checkChoice(this, 'the event', name, ['end']);
  }

  #current(property: string): Playback {
    if (this.#mixer.current) return this.#mixer.current;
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

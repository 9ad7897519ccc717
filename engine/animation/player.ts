import { checkChoice, checkInstance, checkNumber, invalid } from '../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { Node } from '../scene/node.js';
import { isInBranch } from '../scene/tree.js';
import { ClipPlayer } from './clip-player.js';
import type { AnimationClip } from './clip.js';
import { CrossFade } from './cross-fade.js';
import { AnimationLayer, type AnimationLayerOptions } from './layer.js';
import { Mixer } from './mixer.js';
import { moveRoot } from './root-motion.js';

/** @category Animation */
export interface AnimationPlayerOptions {
  /** The clips that `play` finds by name. By default, the `animations` of the root, if it is a model. */
  clips?: readonly AnimationClip[];
  /**
   * Takes a node's travel over the ground, and its turning about +Y, out of the clips, and moves the root by them. It is a
   * node under the root, its name, or `true` for the topmost one whose position a clip animates. Default `false`.
   */
  rootMotion?: Node | string | boolean;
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
export class AnimationPlayer extends ClipPlayer {
  /** @internal */
  static readonly _kind: string = 'AnimationPlayer';
  readonly root: Node;
  clips: readonly AnimationClip[];
  /** Itself, and then its layers. */
  readonly #players: ClipPlayer[] = [this];

  constructor(root: Node, options: AnimationPlayerOptions = {}) {
    super(new Mixer(checkInstance('AnimationPlayer', 'root', root, Node)), new CrossFade(null, false));
    this.root = root;
    const { animations = [] } = root as { animations?: AnimationClip[] };
    const { clips = animations, rootMotion = false, ...rest } = optionsOf(this, options);
    rejectUnknownOptions(this, rest);
    if (!Array.isArray(clips)) throw invalid(this, 'clips', 'an array', clips);
    this.clips = clips;
    this.rootMotion = rootMotion;
  }

  /** See {@link AnimationPlayerOptions.rootMotion}. */
  get rootMotion(): Node | boolean {
    return this._mixer.rootMotion;
  }
  set rootMotion(rootMotion: Node | string | boolean) {
    const node = typeof rootMotion === 'boolean' ? rootMotion : this.#findNode('rootMotion', rootMotion);
    if (node === this.root)
      throw invalid(this, 'rootMotion', 'a node under the root, which it moves', rootMotion);
    this._mixer.rootMotion = node;
  }

  /**
   * Adds a layer over the pose so far. Make each once, and keep it.
   * @throws `INVALID_ARGUMENT` if `from` is not under the root.
   */
  layer(options: AnimationLayerOptions = {}): AnimationLayer {
    const { from = null, weight = 1, additive = false, ...rest } = optionsOf(this, options);
    rejectUnknownOptions(this, rest);
    checkChoice(this, 'additive', additive, [true, false]);
    const fade = new CrossFade(from === null ? null : this.#findNode('from', from), additive);
    fade.weight = checkNumber(this, 'weight', weight, 0, 1);
    const layer = new AnimationLayer(this, fade);
    this.#players.push(layer);
    return layer;
  }

  /** Moves on by `delta` seconds, and poses the nodes. Call it once a frame. */
  update(delta: number): void {
    if (!(delta >= 0 && delta < Infinity)) throw invalid(this, 'delta', 'in seconds, 0 or more', delta);
    const { layers, rootMotion } = this._mixer;
    for (let i = 0; i < layers.length; i++) layers[i].advance(delta);
    if (rootMotion) moveRoot(this.root, this._layer.playbacks);
    this._mixer.pose();
    if (layers.length === 1) return this._emitEventsOf(this._layer.current);
    // A listener of one layer may start a clip on another.
    layers
      .map(({ current }) => current)
      .forEach((playback, index) => this.#players[index]._emitEventsOf(playback));
  }

  /** How error messages name it. */
  override toString(): string {
    return `AnimationPlayer of ${this.root}`;
  }

  #findNode(property: string, nodeOrName: Node | string): Node {
    const node = typeof nodeOrName === 'string' ? this.root.find(nodeOrName) : nodeOrName;
    if (node instanceof Node && isInBranch(node, this.root)) return node;
    throw invalid(this, property, 'a node under the root, or the name of one', nodeOrName);
  }
}

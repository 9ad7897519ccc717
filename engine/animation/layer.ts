import { checkNumber } from '../core/checks.js';
import type { Node } from '../scene/node.js';
import { ClipPlayer } from './clip-player.js';
import type { AnimationClip } from './clip.js';
import type { CrossFade } from './cross-fade.js';

/** @category Animation */
export interface AnimationLayerOptions {
  /** A node under the player's root, or its name. The layer moves only that node and those under it. By default it moves all. */
  from?: Node | string | null;
  /** From 0 to 1. Default 1. */
  weight?: number;
  /**
   * Adds how far each clip has moved from its first frame, in place of replacing the pose. For a clip that is one still pose,
   * it adds how far that is from rest. Default `false`.
   */
  additive?: boolean;
}

/**
 * Clips that are laid over a player's pose, and over its earlier layers. The player's `update` moves them.
 *
 * @example
 * const arms = player.layer({ from: 'Spine' }).play('Aim', { fade: 0.15 });
 * @category Animation
 */
export class AnimationLayer extends ClipPlayer {
  /** @internal */
  static readonly _kind: string = 'AnimationLayer';
  readonly #player: ClipPlayer;

  /** @internal */
  constructor(player: ClipPlayer, layer: CrossFade) {
    super(player._mixer, layer);
    this.#player = player;
  }

  get clips(): readonly AnimationClip[] {
    return this.#player.clips;
  }

  get from(): Node | null {
    return this._layer.from;
  }

  get additive(): boolean {
    return this._layer.additive;
  }

  /** From 0 to 1. It shows at the player's next `update`. */
  get weight(): number {
    return this._layer.weight;
  }
  set weight(weight: number) {
    this._layer.weight = checkNumber(this, 'weight', weight, 0, 1);
  }

  /** How error messages name it. */
  override toString(): string {
    return `A layer of the ${this.#player}`;
  }
}

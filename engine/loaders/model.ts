import type { AnimationClip } from '../animation/clip.js';
import { Node, type NodeOptions } from '../scene/node.js';

/** @category Loading */
export interface ModelOptions extends NodeOptions {
  warnings?: readonly string[];
}

/**
 * What a model loader gives: a node that holds the file's meshes.
 *
 * @example
 * const crate = scene.add(await loadOBJ('crate.obj'));
 * scene.add(crate.clone()).setPosition([2, 0, 0]); // shares its geometry and materials
 * @category Loading
 */
export class Model extends Node {
  /** What could not be loaded, such as a missing texture. Each names the file and the cause. */
  readonly warnings: string[];
  /** The file's clips, for an {@link AnimationPlayer}. Clones share them. An OBJ file has none. */
  readonly animations: AnimationClip[] = [];

  constructor({ warnings = [], ...rest }: ModelOptions = {}) {
    super(rest);
    this.warnings = [...warnings];
  }

  protected override copy(): Node {
    const copy = new Model({ warnings: this.warnings });
    copy.animations.push(...this.animations);
    return copy;
  }
}

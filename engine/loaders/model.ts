import type { AnimationClip } from '../animation/clip.js';
import { kindOf, shown } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { StandardMaterial } from '../features/lighting/standard-material.js';
import type { Material } from '../resources/material.js';
import { Mesh } from '../scene/mesh.js';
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
  /** @internal */
  static override readonly _kind: string = 'Model';
  /** What could not be loaded, such as a missing texture. Each names the file and the cause. */
  readonly warnings: string[];
  /** The file's clips, for an {@link AnimationPlayer}. Clones share them. An OBJ file has none. */
  readonly animations: AnimationClip[] = [];

  constructor({ warnings = [], ...rest }: ModelOptions = {}) {
    super(rest);
    this.warnings = [...warnings];
  }

  /** The materials of its meshes, each once. Clones share them. */
  get materials(): Material[] {
    const found = new Set<Material>();
    this.traverse((node) => node instanceof Mesh && found.add(node.material));
    return [...found];
  }

  /**
   * The first of its materials that has this name and class, by default `StandardMaterial`.
   *
   * @example
   * model.findMaterial('Paint').roughness = 0.2;
   * model.findMaterial('Dial', UnlitMaterial).color = '#f80';
   * @throws `INVALID_ARGUMENT`, with the names that there are, if it has none.
   */
  findMaterial(name: string): StandardMaterial;
  findMaterial<M extends Material>(name: string, type: abstract new () => M): M;
  findMaterial(name: string, type: abstract new () => Material = StandardMaterial): Material {
    const candidates = this.materials.filter((material) => material instanceof type);
    const found = candidates.find((material) => material.name === name);
    if (found) return found;
    const known = candidates.map((material) => shown(material.name)).join(', ') || 'none';
    throw new EngineError(
      'INVALID_ARGUMENT',
      `${this}: no ${kindOf(type)} is named ${shown(name)}. It has ${known}.`,
    );
  }

  protected override copy(): Node {
    const copy = new Model({ warnings: this.warnings });
    copy.animations.push(...this.animations);
    return copy;
  }
}

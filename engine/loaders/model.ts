import type { AnimationClip } from '../animation/clip.js';
import { checkChoice, kindOf, shown } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { StandardMaterial } from '../features/lighting/standard-material.js';
import type { Material } from '../resources/material.js';
import { Mesh } from '../scene/mesh.js';
import { Node, type NodeOptions } from '../scene/node.js';

/** @category Loading */
export interface ModelOptions extends NodeOptions {
  warnings?: readonly string[];
}

/** The materials that a mesh has with no variant, and by the index of each variant that changes it. */
interface MeshVariants {
  readonly standard: Material;
  readonly byVariant: ReadonlyMap<number, Material>;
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
  /** @internal */
  _variants: readonly string[] = [];
  /** @internal */
  _variantsOf = new Map<Mesh, MeshVariants>();
  #variant: string | null = null;

  constructor({ warnings = [], ...rest }: ModelOptions = {}) {
    super(rest);
    this.warnings = [...warnings];
  }

  /** The names of the file's material variants. */
  get variants(): string[] {
    return [...this._variants];
  }

  /**
   * The variant that is shown, or `null` for the file's own materials. A clone chooses for itself.
   * @throws `INVALID_ARGUMENT`, with the names that there are, for any other.
   */
  get variant(): string | null {
    return this.#variant;
  }
  set variant(variant: string | null) {
    this.#variant = checkChoice(this, 'variant', variant, [...this._variants, null]);
    const index = this._variants.indexOf(variant!);
    for (const [mesh, { standard, byVariant }] of this._variantsOf)
      mesh.material = byVariant.get(index) ?? standard;
  }

  /** The materials of its meshes and their variants, each once. Clones share them. */
  get materials(): Material[] {
    const found = new Set<Material>();
    this.traverse((node) => node instanceof Mesh && found.add(node.material));
    for (const { standard, byVariant } of this._variantsOf.values())
      for (const material of [standard, ...byVariant.values()]) found.add(material);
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
    copy._variants = this._variants;
    copy._variantsOf = this._variantsOf;
    copy.#variant = this.#variant;
    return copy;
  }

  /** @internal */
  override _relink(copies: Map<unknown, unknown>): void {
    const copied = [...this._variantsOf].filter(([mesh]) => copies.has(mesh));
    this._variantsOf = new Map(copied.map(([mesh, variants]) => [copies.get(mesh) as Mesh, variants]));
  }
}

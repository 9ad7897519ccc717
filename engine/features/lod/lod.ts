import { checkInstance, checkNumber, invalid } from '../../core/checks.js';
import { grown } from '../../core/growable.js';
import { optionsOf } from '../../core/options.js';
import { enclose } from '../../math/spheres.js';
import { NONE } from '../../scene/mesh-columns.js';
import { Node, type NodeOptions } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { following } from '../../scene/tree.js';
import { ViewLevels } from './view-levels.js';

/** @category Scene graph */
export interface LODLevel {
  readonly node: Node;
  /** It shows while the LOD spans at least this share of the view's height. Default 0. */
  readonly minSize?: number;
}

/** @category Scene graph */
export interface LODOptions extends NodeOptions {
  /** They become its children. Below the smallest `minSize`, nothing shows. */
  levels?: readonly LODLevel[];
  /** How far past a threshold the size must go before the level changes, as a share of it. Default 0.1. */
  hysteresis?: number;
}

let parts: Float64Array = /* @__PURE__ */ new Float64Array(0);

/**
 * Shows one of several versions of a thing, by the screen size of the finest level's bounding sphere. Each
 * view chooses for itself and for its shadow maps. Queries use the finest level.
 *
 * @example
 * scene.add(new LOD({ levels: [{ node: detailed, minSize: 0.2 }, { node: plain, minSize: 0.02 }, { node: sprite }] }));
 * @see {@link LODOptions} for the meaning and default of each option.
 * @category Scene graph
 */
export class LOD extends Node {
  /** @internal */
  static override readonly _kind: string = 'LOD';
  #levels: readonly Required<LODLevel>[] = [];
  #hysteresis = 0;

  constructor(options: LODOptions = {}) {
    const { levels = [], hysteresis = 0.1, ...rest } = optionsOf('LOD', options);
    super(rest);
    this.levels = levels;
    this.hysteresis = hysteresis;
  }

  /** Finest first. Assigning removes the nodes that are no longer levels. */
  get levels(): readonly Required<LODLevel>[] {
    return this.#levels;
  }
  set levels(levels: readonly LODLevel[]) {
    if (!Array.isArray(levels)) throw invalid(this, 'levels', 'an array of { node, minSize }', levels);
    const checked = levels.map(({ node, minSize = 0 }) =>
      Object.freeze({
        node: checkInstance(this, "a level's node", node, Node),
        minSize: checkNumber(this, 'minSize', minSize, 0),
      }),
    );
    if (new Set(checked.map(({ minSize }) => minSize)).size < checked.length) {
      throw invalid(
        this,
        'minSize',
        'different for each level',
        checked.map(({ minSize }) => minSize),
      );
    }
    for (const { node } of checked) if (node.parent !== this) this.add(node);
    for (const { node } of this.#levels) if (!checked.some((level) => level.node === node)) this.remove(node);
    this.#levels = Object.freeze(checked.sort((a, b) => b.minSize - a.minSize));
    this.#publish();
  }

  get hysteresis(): number {
    return this.#hysteresis;
  }
  set hysteresis(hysteresis: number) {
    this.#hysteresis = checkNumber(this, 'hysteresis', hysteresis, 0, 0.9);
    this.#publish();
  }

  protected override copy(): Node {
    const copy = new LOD({ hysteresis: this.#hysteresis });
    copy.#levels = this.#levels;
    return copy;
  }

  /** @internal */
  override get _alternatives(): readonly Node[] {
    return this.#levels.map(({ node }) => node);
  }

  /** @internal */
  override _relink(copies: Map<unknown, unknown>): void {
    // If a level's node has been moved out of this LOD, the clone gets an empty level and leaves that node alone.
    const copyOf = (node: Node): Node => (copies.get(node) as Node | undefined) ?? new Node();
    this.#levels = Object.freeze(
      this.#levels.map(({ node, minSize }) => Object.freeze({ node: copyOf(node), minSize })),
    );
  }

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.lods.Chooser = ViewLevels;
    this.#publish();
  }

  /** @internal The child's level, or -1 for a child that is not a level and always shows. */
  _levelOf(child: Node): number {
    let level = this.#levels.length - 1;
    while (level >= 0 && this.#levels[level].node !== child) level--;
    return level;
  }

  /** @internal A sphere around the finest level. */
  override _writeSphere(out: Float64Array, at: number): void {
    const { meshes, octree } = this._store!;
    let used = 0;
    // If the finest level's node has been removed, the next level that is still a child is used.
    for (let level = 0; used === 0 && level < this.#levels.length; level++) {
      const root = this.#levels[level].node;
      for (let node = root._parent === this ? root : null; node; node = following(node, root)) {
        if (meshes.geometryIds[node._slot] === NONE) continue;
        parts = grown(parts, used + 4);
        for (let i = 0; i < 4; i++) parts[used++] = octree.spheres[4 * node._slot + i];
      }
    }
    enclose(out, at, parts, used);
  }

  /**
   * @internal The level for a size on screen. `before` is the previous level, or -1 if there is none. Past
   * the last level, nothing shows.
   */
  _levelFor(size: number, before: number): number {
    let level = 0;
    while (size < this._threshold(level, before)) level++;
    return level;
  }

  /** @internal The size on screen below which a level gives way to the next, given the level that shows. */
  _threshold(level: number, shown: number): number {
    if (level < 0) return Infinity;
    if (level >= this.#levels.length) return 0;
    const leaning = level < shown ? this.#hysteresis : -this.#hysteresis;
    return this.#levels[level].minSize * (shown < 0 ? 1 : 1 + leaning);
  }

  #publish(): void {
    const store = this._store;
    if (!store) return;
    store.setFlag(this._slot, Flag.IsLod | Flag.Unmeasured, true);
    store.lods.markEdited(this._slot);
    this._moved(store);
  }
}

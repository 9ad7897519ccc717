import { BLACK, toColor, type Color, type ColorInput } from '../core/color.js';
import { Fog, type FogOptions } from './fog.js';
import type { Mesh } from './mesh.js';
import { Node, type NodeOptions } from './node.js';
import { querySphere, raycast, sweepSphere, type Hit, type QueryOptions } from './queries.js';
import { SceneStore } from './scene-store.js';

/** @category Scene graph */
export interface SceneOptions extends NodeOptions {
  /** A colour, or `null` to let earlier views and the page show through. Default black. */
  background?: ColorInput | null;
  /** The colour that a white matte surface shows with no other light. Default linear 0.3 grey. */
  ambient?: ColorInput;
  /** Default `null`. */
  fog?: FogOptions | null;
}

/**
 * One cell of a scene's octree.
 * @category Scene graph
 */
export interface OctreeCell {
  center: number[];
  /** The side of the cell, in metres. What it holds may reach half as far again on every side. */
  size: number;
  /** 0 for the root. */
  depth: number;
  /** The meshes in this very cell, not counting those in cells under it. */
  meshCount: number;
}

/**
 * The root of a scene graph. It needs no engine, so it can be built and queried in Node or a worker.
 *
 * @example
 * const scene = new Scene({ background: '#8fb4d9', fog: { color: '#8fb4d9', density: 0.002 } });
 * const ground = scene.raycast(ship.getWorldPosition(), [0, -1, 0], { maxDistance: 5 });
 * @category Scene graph
 */
export class Scene extends Node {
  /** @internal */
  declare _store: SceneStore;
  #background: Color | null = null;
  #ambient = BLACK;
  #fog: Fog | null = null;

  constructor({ background = BLACK, ambient = [0.3, 0.3, 0.3], fog = null, ...rest }: SceneOptions = {}) {
    super(rest);
    this._enter(new SceneStore());
    this.background = background;
    this.ambient = ambient;
    this.fog = fog;
  }

  get background(): Color | null {
    return this.#background;
  }
  set background(background: ColorInput | null) {
    this.#background = background === null ? null : toColor(this, 'background', background);
  }

  get ambient(): Color {
    return this.#ambient;
  }
  set ambient(ambient: ColorInput) {
    this.#ambient = toColor(this, 'ambient', ambient);
  }

  get fog(): Fog | null {
    return this.#fog;
  }
  set fog(fog: FogOptions | null) {
    this.#fog = fog ? new Fog(fog instanceof Fog ? { color: fog.color, density: fog.density } : fog) : null;
  }

  /** The nearest triangle that a ray meets, or `null`. Everything is in world space. */
  raycast(origin: ArrayLike<number>, direction: ArrayLike<number>, options: QueryOptions = {}): Hit | null {
    return raycast(this._store, origin, direction, options);
  }

  /** The first triangle that a moving sphere touches, or `null`. One that starts in contact gives distance 0. */
  sweepSphere(
    origin: ArrayLike<number>,
    direction: ArrayLike<number>,
    radius: number,
    options: QueryOptions = {},
  ): Hit | null {
    return sweepSphere(this._store, origin, direction, radius, options);
  }

  /** The meshes that touch a sphere or enclose it, in no set order. */
  querySphere(center: ArrayLike<number>, radius: number, options: QueryOptions = {}): Mesh[] {
    return querySphere(this._store, center, radius, options);
  }

  /** A snapshot of the octree, for debugging displays. */
  octreeCells(): OctreeCell[] {
    const cells: OctreeCell[] = [];
    this._store.refresh();
    this._store.octree.forEachCell((x, y, z, halfSize, depth, meshCount) => {
      cells.push({ center: [x, y, z], size: 2 * halfSize, depth, meshCount });
    });
    return cells;
  }

  protected override copy(): Node {
    return new Scene({ background: this.background, ambient: this.ambient, fog: this.fog });
  }
}

import { invalid } from '../../core/checks.js';
import { optionsOf } from '../../core/options.js';
import { ORDER, registerFeature } from '../../render/view/feature.js';
import { Geometry } from '../../resources/geometry.js';
import type { Material } from '../../resources/material.js';
import { box } from '../../resources/shapes/box.js';
import { Mesh, type MeshOptions } from '../../scene/mesh.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { Decals, DECALS } from './decals.js';

// Decals lie on the opaque meshes, under anything else that is drawn into the scene.
registerFeature(Decals, ORDER.normal - 1);

/** @category Text, lines and decals */
export interface DecalOptions<M extends Material = Material> extends Omit<
  MeshOptions,
  'castShadows' | 'receiveDecals' | 'faceOrder' | 'skin' | 'morphWeights'
> {
  /** Any material. Its maps span the box's X and Y, and its alpha always counts. */
  material: M;
  /** The box, in metres: one side, `[x, y]` with the smaller of those as its depth, or `[x, y, z]`. Default 1. */
  size?: number | ArrayLike<number>;
}

/** Decals that are made one after another mostly have one size, and so share this. */
let lastBox: { key: string; geometry: Geometry } | undefined;
let nothing: Geometry | undefined;

/**
 * A material projected along the node's -Z onto the opaque surfaces inside a box. Later decals lie on earlier ones, unless
 * `renderOrder` says otherwise. Queries do not see it.
 *
 * @example
 * const hole = scene.add(new Decal({ material, size: 0.2, position: hit.point }));
 * hole.lookAt(hit.point.map((value, axis) => value - hit.normal[axis]));
 * @see {@link DecalOptions} for the meaning and default of each option.
 * @category Text, lines and decals
 */
export class Decal<M extends Material = Material> extends Mesh<M> {
  /** @internal */
  static override readonly _kind: string = 'Decal';
  /** @internal */
  override readonly _followsLod = true;

  constructor(options: DecalOptions<M>) {
    const { material, size = 1, ...rest } = optionsOf(new.target._kind, options);
    super(boxOf(size), material, { ...rest, castShadows: false });
  }

  get size(): readonly number[] {
    return Object.freeze(Array.from(this.geometry._bounds.max, (half) => 2 * half));
  }
  set size(size: number | ArrayLike<number>) {
    this.geometry = boxOf(size);
  }

  protected override copy(): Node {
    return new Decal({ ...this._options(), material: this.material, size: this.size });
  }

  /** @internal */
  override get _shape(): Geometry {
    return (nothing ??= new Geometry({ positions: [] }));
  }

  /** @internal */
  override get _group(): GroupKey<Node> {
    return DECALS;
  }

  /** @internal It is a mesh, so the scene has written its sphere already. */
  override _writeSphere(): void {}

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.setFlag(this._slot, Flag.Unqueued, true);
  }
}

/** Its faces point inwards, so that the far ones are drawn, and the camera may be inside it. */
function boxOf(size: number | ArrayLike<number>): Geometry {
  const sides = typeof size === 'number' ? [size, size] : Array.from(size ?? []);
  if (sides.length === 2) sides.push(Math.min(...sides));
  if (sides.length !== 3 || !sides.every((side) => Number.isFinite(side) && side > 0))
    throw invalid('Decal', 'size', 'one, two or three numbers above 0', size);
  const key = `${sides}`;
  if (lastBox?.key !== key) {
    const { positions, indices } = box({ size: sides });
    lastBox = { key, geometry: new Geometry({ positions, indices: indices!.reverse() }) };
  }
  return lastBox.geometry;
}

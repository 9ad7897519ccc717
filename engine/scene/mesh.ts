import { checkChoice, checkInstance, checkNumber, frozenVector, invalid } from '../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../core/color.js';
import { unknownProperty } from '../core/options.js';
import { Geometry } from '../resources/geometry.js';
import { Material } from '../resources/material.js';
import { Node, type NodeOptions } from './node.js';
import { Poses, type Pose } from './poses.js';
import type { SceneStore } from './scene-store.js';
import { Skin } from './skin.js';
import { Flag } from './store.enums.js';

/** @category Scene graph */
export type FaceOrder = 'auto' | 'back-to-front' | 'front-to-back' | 'none';

/** @category Scene graph */
export interface MeshOptions extends NodeOptions {
  /** Default `true`. */
  castShadows?: boolean;
  /** Default `true`. */
  receiveShadows?: boolean;
  /** `false` keeps decals off it, as suits a character who walks through them. Default `true`. */
  receiveDecals?: boolean;
  /** Multiplies the material's colour for this mesh alone. Default white. */
  tint?: ColorInput;
  /** Four numbers for the material's `vertex` and `surface` functions. Default zeros. */
  custom?: ArrayLike<number>;
  /**
   * The order of the mesh's own triangles, worked out for each view. `'auto'`, the default, is back to front
   * wherever the order can change the picture.
   */
  faceOrder?: FaceOrder;
  /** Among things that blend, a lower one is drawn first, and equal ones go by depth. Default 0. */
  renderOrder?: number;
  /** Moves the vertices of a geometry that has `joints` and `weights`. */
  skin?: Skin | null;
  /** One for each of the geometry's morph targets. Default zeros. */
  morphWeights?: ArrayLike<number>;
}

const FACE_ORDERS = ['auto', 'back-to-front', 'front-to-back', 'none'] as const;
const ZEROS: readonly number[] = /* @__PURE__ */ Object.freeze([0, 0, 0, 0]);

/**
 * One object: a geometry drawn with a material. Make as many as you like, since the engine batches them.
 * Every one of the {@link MeshOptions} is also a writable property.
 *
 * @example
 * scene.add(new Mesh(box({ size: 2 }), new StandardMaterial({ color: '#c33' }), { position: [0, 1, 0] }));
 * @category Scene graph
 */
export class Mesh<M extends Material = Material> extends Node {
  /** @internal */
  static override readonly _kind: string = 'Mesh';
  /**
   * Without this, `instanceof Mesh` gives a `Mesh<any>`, whose material accepts any misspelt property.
   * @hidden
   */
  declare static [Symbol.hasInstance]: <Class extends { prototype: unknown }>(
    this: Class,
    value: unknown,
  ) => value is Class extends abstract new (...args: never) => infer Instance ? Instance : Class['prototype'];

  receiveDecals = true;
  #geometry: Geometry;
  #material: M;
  #castShadows = true;
  #receiveShadows = true;
  #tint = WHITE;
  #custom = ZEROS;
  #faceOrder: FaceOrder = 'auto';
  #renderOrder = 0;
  #skin: Skin | null = null;
  #pose: Pose | null = null;

  constructor(geometry: Geometry, material: M, options?: MeshOptions) {
    super(options && nodeOptionsOf(options));
    this.#geometry = checkInstance(this, 'geometry', geometry, Geometry);
    this.#material = checkInstance(this, 'material', material, Material);
    if (options?.skin || geometry.morphTargets.length > 0) this.skin = options?.skin ?? null;
    if (!options) return;
    const {
      castShadows = true,
      receiveShadows = true,
      receiveDecals = true,
      tint,
      custom,
      faceOrder,
      renderOrder,
      morphWeights,
    } = options;
    this.#castShadows = castShadows;
    this.#receiveShadows = receiveShadows;
    this.receiveDecals = receiveDecals;
    if (tint !== undefined) this.tint = tint;
    if (custom !== undefined) this.custom = custom;
    if (faceOrder !== undefined) this.faceOrder = faceOrder;
    if (renderOrder !== undefined) this.renderOrder = renderOrder;
    if (morphWeights !== undefined) this.morphWeights = morphWeights;
  }

  get geometry(): Geometry {
    return this.#geometry;
  }
  set geometry(geometry: Geometry) {
    this.#deform(checkInstance(this, 'geometry', geometry, Geometry), this.#skin);
    this.#publishResources();
  }

  get material(): M {
    return this.#material;
  }
  set material(material: M) {
    this.#material = checkInstance(this, 'material', material, Material);
    this.#publishResources();
  }

  get castShadows(): boolean {
    return this.#castShadows;
  }
  set castShadows(castShadows: boolean) {
    this.#castShadows = castShadows;
    this._publishFlags();
  }

  get receiveShadows(): boolean {
    return this.#receiveShadows;
  }
  set receiveShadows(receiveShadows: boolean) {
    this.#receiveShadows = receiveShadows;
    this._publishFlags();
  }

  get tint(): Color {
    return this.#tint;
  }
  set tint(tint: ColorInput) {
    this.#tint = toColor(this, 'tint', tint);
    this._publishFlags();
  }

  get custom(): readonly number[] {
    return this.#custom;
  }
  set custom(custom: ArrayLike<number>) {
    this.#custom = custom === ZEROS ? ZEROS : frozenVector(this, 'custom', custom, 4);
    // A `vertex` function may read it, so shadow maps may be out of date.
    this._store?.markChanged(this._slot);
    this._publishFlags();
  }

  get faceOrder(): FaceOrder {
    return this.#faceOrder;
  }
  set faceOrder(faceOrder: FaceOrder) {
    this.#faceOrder = checkChoice(this, 'faceOrder', faceOrder, FACE_ORDERS);
    this._publishFlags();
  }

  get renderOrder(): number {
    return this.#renderOrder;
  }
  set renderOrder(renderOrder: number) {
    this.#renderOrder = checkNumber(this, 'renderOrder', renderOrder);
    this._publishFlags();
  }

  get skin(): Skin | null {
    return this.#skin;
  }
  set skin(skin: Skin | null) {
    this.#deform(this.#geometry, skin ? checkInstance(this, 'skin', skin, Skin) : null);
  }

  get morphWeights(): readonly number[] {
    return Object.freeze(Array.from(this.#pose?.morphWeights ?? []));
  }
  set morphWeights(weights: ArrayLike<number>) {
    const count = this.#geometry.morphTargets.length;
    let fits = weights?.length === count;
    for (let i = 0; fits && i < count; i++) fits = Number.isFinite(weights[i]);
    if (!fits)
      throw invalid(this, 'morphWeights', `${count} finite numbers, one for each morph target`, weights);
    this.#pose?.morphWeights.set(weights);
    this._store?.markChanged(this._slot);
  }

  /** @internal The geometry that queries test against. */
  get _shape(): Geometry {
    return this.#pose?.shape ?? this.#geometry;
  }

  /** @internal The w component of its tint's texel: its pose's address in the pose table, or a sprite's roll. */
  get _extra(): number {
    return this.#pose?.address ?? 0;
  }

  /** @internal */
  set castShadow(_: never) {
    throw unknownProperty(this, 'castShadow');
  }

  /** @internal */
  set receiveShadow(_: never) {
    throw unknownProperty(this, 'receiveShadow');
  }

  protected override copy(): Node {
    return new Mesh(this.#geometry, this.#material, this._options());
  }

  /** @internal */
  _options(): MeshOptions {
    const {
      castShadows,
      receiveShadows,
      receiveDecals,
      tint,
      custom,
      faceOrder,
      renderOrder,
      skin,
      morphWeights,
    } = this;
    return {
      castShadows,
      receiveShadows,
      receiveDecals,
      tint,
      custom,
      faceOrder,
      renderOrder,
      skin,
      morphWeights,
    };
  }

  /** @internal */
  override _relink(copies: Map<unknown, unknown>): void {
    const skin = this.#skin;
    if (!skin?.joints.some((joint) => copies.has(joint))) return;
    const joints = skin.joints.map((joint) => (copies.get(joint) as Node | undefined) ?? joint);
    if (!copies.has(skin))
      copies.set(skin, new Skin({ joints, inverseBindMatrices: skin.inverseBindMatrices }));
    this.skin = copies.get(skin) as Skin;
  }

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    this.#publishResources();
    if (this.#pose) store.poses.add(this._slot, this.#pose);
    this._publishFlags();
  }

  #deform(geometry: Geometry, skin: Skin | null): void {
    if (skin && skin.joints.length < geometry._jointCount) {
      throw invalid(
        this,
        "the skin's joints",
        `at least the ${geometry._jointCount} that ${geometry} uses`,
        skin.joints.length,
      );
    }
    const isPosed = geometry.morphTargets.length > 0 || (!!skin && geometry._jointCount > 0);
    this.#geometry = geometry;
    this.#skin = skin;
    this.#pose = isPosed ? new Poses.Pose(this, this.#pose?.morphWeights ?? []) : null;
    this._store?.poses.remove(this._slot);
    if (this.#pose) this._store?.poses.add(this._slot, this.#pose);
    this._store?.markChanged(this._slot);
    this._publishFlags();
  }

  #publishResources(): void {
    this._store?.meshes.assign(this._slot, this.#geometry, this.#material);
    this._store?.markChanged(this._slot);
  }

  /** @internal */
  _publishFlags(): void {
    const store = this._store;
    if (!store) return;
    const before = store.flags[this._slot];
    const styled = this.#tint !== WHITE || this.#custom !== ZEROS || this._extra !== 0 || this.#pose !== null;
    if (styled) store.markRestyled(this._slot);
    store.setFlag(this._slot, Flag.Styled, styled);
    store.setFlag(this._slot, Flag.Posed, this.#pose !== null);
    store.setFlag(this._slot, Flag.CastsShadows, this.#castShadows);
    store.setFlag(this._slot, Flag.ReceivesShadows, this.#receiveShadows);
    store.hasRenderOrders ||= this.#renderOrder !== 0;
    store.setFlag(this._slot, Flag.OwnFaceOrder, this.#faceOrder !== 'auto');
    if (store.flags[this._slot] !== before) store.markChanged(this._slot);
  }
}

function nodeOptionsOf(options: MeshOptions): NodeOptions {
  /* eslint-disable @typescript-eslint/no-unused-vars -- They are named to be left out. */
  const {
    castShadows,
    receiveShadows,
    receiveDecals,
    tint,
    custom,
    faceOrder,
    renderOrder,
    skin,
    morphWeights,
    ...rest
  } = options;
  /* eslint-enable @typescript-eslint/no-unused-vars */
  return rest;
}

import { checkChoice, checkInstance, frozenVector } from '../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../core/color.js';
import { unknownProperty } from '../core/options.js';
import { Geometry } from '../resources/geometry.js';
import { Material } from '../resources/material.js';
import { Node, type NodeOptions } from './node.js';
import { CASTS_SHADOWS, OWN_FACE_ORDER, RECEIVES_SHADOWS, STYLED, type SceneStore } from './scene-store.js';

/** @category Scene graph */
export type FaceOrder = 'auto' | 'back-to-front' | 'front-to-back' | 'none';

/** @category Scene graph */
export interface MeshOptions extends NodeOptions {
  /** Default `true`. */
  castShadows?: boolean;
  /** Default `true`. */
  receiveShadows?: boolean;
  /** Multiplies the material's colour for this mesh alone. Default white. */
  tint?: ColorInput;
  /** Four numbers for the material's `vertex` and `surface` functions. Default zeros. */
  custom?: ArrayLike<number>;
  /**
   * The order of the mesh's own triangles, worked out for each view. `'auto'`, the default, is back to front
   * wherever the order can change the picture.
   */
  faceOrder?: FaceOrder;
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
  #geometry: Geometry;
  #material: M;
  #castShadows: boolean;
  #receiveShadows: boolean;
  #tint = WHITE;
  #custom = ZEROS;
  #faceOrder: FaceOrder = 'auto';

  constructor(geometry: Geometry, material: M, options: MeshOptions = {}) {
    const { castShadows = true, receiveShadows = true, tint, custom, faceOrder, ...rest } = options;
    super(rest);
    this.#geometry = checkInstance(this, 'geometry', geometry, Geometry);
    this.#material = checkInstance(this, 'material', material, Material);
    this.#castShadows = castShadows;
    this.#receiveShadows = receiveShadows;
    if (tint !== undefined) this.tint = tint;
    if (custom !== undefined) this.custom = custom;
    if (faceOrder !== undefined) this.faceOrder = faceOrder;
  }

  get geometry(): Geometry {
    return this.#geometry;
  }
  set geometry(geometry: Geometry) {
    this.#geometry = checkInstance(this, 'geometry', geometry, Geometry);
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
    this.#publishFlags();
  }

  get receiveShadows(): boolean {
    return this.#receiveShadows;
  }
  set receiveShadows(receiveShadows: boolean) {
    this.#receiveShadows = receiveShadows;
    this.#publishFlags();
  }

  get tint(): Color {
    return this.#tint;
  }
  set tint(tint: ColorInput) {
    this.#tint = toColor(this, 'tint', tint);
    this.#publishFlags();
  }

  get custom(): readonly number[] {
    return this.#custom;
  }
  set custom(custom: ArrayLike<number>) {
    this.#custom = custom === ZEROS ? ZEROS : frozenVector(this, 'custom', custom, 4);
    // It may move vertices, and so shadows.
    this._store?.markChanged(this._slot);
    this.#publishFlags();
  }

  get faceOrder(): FaceOrder {
    return this.#faceOrder;
  }
  set faceOrder(faceOrder: FaceOrder) {
    this.#faceOrder = checkChoice(this, 'faceOrder', faceOrder, FACE_ORDERS);
    this.#publishFlags();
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
    const { castShadows, receiveShadows, tint, custom, faceOrder } = this;
    return new Mesh(this.#geometry, this.#material, { castShadows, receiveShadows, tint, custom, faceOrder });
  }

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    this.#publishResources();
    this.#publishFlags();
  }

  #publishResources(): void {
    this._store?.meshes.assign(this._slot, this.#geometry, this.#material);
    this._store?.markChanged(this._slot);
  }

  #publishFlags(): void {
    const store = this._store;
    if (!store) return;
    const before = store.flags[this._slot];
    const styled = this.#tint !== WHITE || this.#custom !== ZEROS;
    if (styled) store.markRestyled(this._slot);
    store.setFlag(this._slot, STYLED, styled);
    store.setFlag(this._slot, CASTS_SHADOWS, this.#castShadows);
    store.setFlag(this._slot, RECEIVES_SHADOWS, this.#receiveShadows);
    store.setFlag(this._slot, OWN_FACE_ORDER, this.#faceOrder !== 'auto');
    if (store.flags[this._slot] !== before) store.markChanged(this._slot);
  }
}

import { checkNumber } from '../core/checks.js';
import type { ColorInput } from '../core/color.js';
import { optionsOf } from '../core/options.js';
import type { Geometry } from '../resources/geometry.js';
import type { Blend, Material } from '../resources/material.js';
import { icosphere } from '../resources/shapes/icosphere.js';
import { quad } from '../resources/shapes/quad.js';
import type { Texture } from '../resources/texture.js';
import { UnlitMaterial } from '../resources/unlit-material.js';
import { Mesh, type MeshOptions } from './mesh.js';
import type { Node } from './node.js';
import type { SceneStore } from './scene-store.js';
import { Flag } from './store.enums.js';

/** @category Scene graph */
export interface SpriteOptions extends MeshOptions {
  map?: Texture | null;
  /** Default white. */
  color?: ColorInput;
  /** Default 1. */
  opacity?: number;
  /** Default `'alpha'`. */
  blend?: Blend;
  /** Any material, in place of an unlit one made of the four options above. */
  material?: Material;
  /** Turns it counter-clockwise on screen, in radians. Default 0. */
  roll?: number;
}

const scale = /* @__PURE__ */ new Float64Array(3);
let square: Geometry | undefined;
let ball: Geometry | undefined;

/**
 * A square of 1 m that faces each view's camera. `scale` gives its width and height. Sprites with one map
 * share a draw, whatever their colours, and by default cast no shadows. Queries treat it as a sphere of its
 * size.
 *
 * @example
 * scene.add(new Sprite({ map: flare, color: '#ffd080', blend: 'additive', position: [0, 3, 0], scale: 2 }));
 * @see {@link SpriteOptions} for the meaning and default of each option.
 * @category Scene graph
 */
export class Sprite extends Mesh {
  /** @internal */
  static override readonly _kind: string = 'Sprite';
  #roll = 0;
  readonly #ownMaterial: Material | null;

  constructor(options: SpriteOptions = {}) {
    const {
      map,
      color,
      opacity,
      blend = 'alpha',
      material,
      roll = 0,
      ...rest
    } = optionsOf('Sprite', options);
    super((square ??= quad()), material ?? new UnlitMaterial({ map, color, opacity, blend }), {
      castShadows: false,
      ...rest,
    });
    this.#ownMaterial = material ? null : this.material;
    this.roll = roll;
    square._isOfSprite = true;
  }

  override get geometry(): Geometry {
    return super.geometry;
  }
  override set geometry(geometry: Geometry) {
    super.geometry = geometry;
    geometry._isOfSprite = true;
  }

  get map(): Texture | null {
    return this.material.map;
  }
  set map(map: Texture | null) {
    this.material.map = map;
  }

  get color(): readonly number[] {
    return this.material.color;
  }
  set color(color: ColorInput) {
    this.material.color = color;
  }

  get opacity(): number {
    return this.material.opacity;
  }
  set opacity(opacity: number) {
    this.material.opacity = opacity;
  }

  get blend(): Blend {
    return this.material.blend;
  }
  set blend(blend: Blend) {
    this.material.blend = blend;
  }

  get roll(): number {
    return this.#roll;
  }
  set roll(roll: number) {
    this.#roll = checkNumber(this, 'roll', roll);
    this._store?.markRestyled(this._slot);
    if (this.castShadows) this._store?.markChanged(this._slot);
    this._publishFlags();
  }

  /** @internal */
  override get _extra(): number {
    // The shader treats any mirroring as horizontal. A vertical flip is that plus half a turn.
    return this.getScale(scale)[1] < 0 ? this.#roll + Math.PI : this.#roll;
  }

  override setScale(factor: number | ArrayLike<number>, y?: never): this {
    const before = this._store && this._extra;
    super.setScale(factor, y);
    if (this._store && this._extra !== before) this.roll = this.#roll;
    return this;
  }

  /** @internal */
  override get _shape(): Geometry {
    return (ball ??= icosphere({ radius: 0.5, detail: 1 }));
  }

  protected override copy(): Node {
    const { map, color, opacity, blend, material, roll } = this;
    const look = material === this.#ownMaterial ? { map, color, opacity, blend } : { material };
    return new Sprite({ ...this._options(), ...look, roll });
  }

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.setFlag(this._slot, Flag.FacesCamera, true);
  }
}

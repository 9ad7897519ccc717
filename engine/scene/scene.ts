import { checkNumber, type Owner } from '../core/checks.js';
import { BLACK, toColor, type Color, type ColorInput } from '../core/color.js';
import { optionsOf } from '../core/options.js';
import type { CubeFramebuffer } from '../resources/framebuffer.js';
import { checkTexture, isTexture, textureOfSky } from '../resources/image-checks.js';
import type { Texture } from '../resources/texture.js';
import { toFog, type Fog, type FogOptions } from './fog.js';
import type { Mesh } from './mesh.js';
import { Node, type NodeOptions } from './node.js';
import { querySphere, raycast, sweepSphere, type Hit, type QueryOptions } from './queries.js';
import { SceneStore } from './scene-store.js';

/**
 * The surroundings at infinite distance: an equirectangular texture, a cube texture or a cube framebuffer. It
 * reads back as a texture.
 * @category Scene graph
 */
export type Sky = Texture | CubeFramebuffer;

export function toBackground(owner: Owner, background: ColorInput | Sky | null): Color | Texture | null {
  const value = textureOfSky(background);
  return value === null || isTexture(value) ? value : toColor(owner, 'background', value);
}

const DEFAULT_AMBIENT: Color = /* @__PURE__ */ Object.freeze([0.3, 0.3, 0.3]);

/** @category Scene graph */
export interface SceneOptions extends NodeOptions {
  /** A colour, a sky, or `null` to let earlier views and the page show through. Default black. */
  background?: ColorInput | Sky | null;
  /** Multiplies the background. Default 1. */
  backgroundIntensity?: number;
  /**
   * The colour that a white matte surface shows with no other light. By default it is linear 0.3 grey, or black
   * if there is an `environment`.
   */
  ambient?: ColorInput;
  /** Image-based lighting, diffuse and specular. Default `null`. */
  environment?: Sky | null;
  /** Multiplies the environment's light. Default 1. */
  environmentIntensity?: number;
  /** Turns the environment and a sky background about +Y, in radians, counter-clockwise from above. Default 0. */
  environmentRotation?: number;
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
 * @see {@link SceneOptions} for the meaning and default of each option.
 * @category Scene graph
 */
export class Scene extends Node {
  /** @internal */
  static override readonly _kind: string = 'Scene';
  /** @internal */
  declare _store: SceneStore;
  #background: Color | Texture | null = null;
  #ambient: Color | undefined;
  #environment: Texture | null = null;
  #environmentIntensity = 1;
  #environmentRotation = 0;
  #backgroundIntensity = 1;
  #fog: Fog | null = null;

  constructor(options: SceneOptions = {}) {
    const {
      background = BLACK,
      ambient,
      environment = null,
      environmentIntensity = 1,
      environmentRotation = 0,
      backgroundIntensity = 1,
      fog = null,
      ...rest
    } = optionsOf(new.target._kind, options);
    super(rest);
    this._enter(new SceneStore());
    this.background = background;
    if (ambient !== undefined) this.ambient = ambient;
    this.environment = environment;
    this.environmentIntensity = environmentIntensity;
    this.environmentRotation = environmentRotation;
    this.backgroundIntensity = backgroundIntensity;
    this.fog = fog;
  }

  get background(): Color | Texture | null {
    return this.#background;
  }
  set background(background: ColorInput | Sky | null) {
    this.#background = toBackground(this, background);
  }

  get backgroundIntensity(): number {
    return this.#backgroundIntensity;
  }
  set backgroundIntensity(intensity: number) {
    this.#backgroundIntensity = checkNumber(this, 'backgroundIntensity', intensity, 0);
  }

  get ambient(): Color {
    return this.#ambient ?? (this.#environment ? BLACK : DEFAULT_AMBIENT);
  }
  set ambient(ambient: ColorInput) {
    this.#ambient = toColor(this, 'ambient', ambient);
  }

  get environment(): Texture | null {
    return this.#environment;
  }
  set environment(environment: Sky | null) {
    const texture = textureOfSky(environment);
    this.#environment = checkTexture(this, 'environment', texture);
  }

  get environmentIntensity(): number {
    return this.#environmentIntensity;
  }
  set environmentIntensity(intensity: number) {
    this.#environmentIntensity = checkNumber(this, 'environmentIntensity', intensity, 0);
  }

  get environmentRotation(): number {
    return this.#environmentRotation;
  }
  set environmentRotation(angle: number) {
    this.#environmentRotation = checkNumber(this, 'environmentRotation', angle);
  }

  get fog(): Fog | null {
    return this.#fog;
  }
  set fog(fog: FogOptions | null) {
    this.#fog = toFog(fog);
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
    const { background, backgroundIntensity, environment, environmentIntensity, environmentRotation, fog } =
      this;
    return new Scene({
      background,
      backgroundIntensity,
      ambient: this.#ambient,
      environment,
      environmentIntensity,
      environmentRotation,
      fog,
    });
  }
}

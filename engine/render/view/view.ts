import {
  checkChoice,
  checkInstance,
  checkMask,
  checkNumber,
  frozenVector,
  invalid,
  label,
} from '../../core/checks.js';
import type { Color, ColorInput } from '../../core/color.js';
import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import { viewportArea, type Size } from '../../math/rectangle.js';
import type { Framebuffer } from '../../resources/framebuffer.js';
import { checkFramebuffer } from '../../resources/image-checks.js';
import type { Texture } from '../../resources/texture.js';
import { Camera } from '../../scene/camera.js';
import { toFog, type Fog, type FogOptions } from '../../scene/fog.js';
import type { LevelChooser, Viewpoint } from '../../scene/lod-columns.js';
import type { Hit, QueryOptions } from '../../scene/queries.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Scene, toBackground, type Sky } from '../../scene/scene.js';
import type { OutArray } from '../../scene/transformable.js';
import { CameraState } from '../visibility/camera-state.js';
import type { DepthSorter } from '../visibility/depth-sorter.js';
import type { Selection } from '../visibility/selection.js';
import type { Effect } from './effect.js';
import { ResolutionGovernor } from './resolution-governor.js';

/** @category Views */
export type ToneMapping = 'neutral' | 'aces' | 'none';

/** @category Views */
export interface ViewOptions {
  name?: string;
  scene: Scene;
  camera: Camera;
  /** Default `null`, the canvas. */
  framebuffer?: Framebuffer | null;
  /** `[x, y, width, height]` in fractions of the framebuffer, from its top left. Default `[0, 0, 1, 1]`. */
  viewport?: ArrayLike<number>;
  /** Each runs at its own stage of the frame; within a stage, in this order. */
  effects?: Effect[];
  /** Default `'neutral'`. */
  toneMapping?: ToneMapping;
  /** Multiplies all light, before effects and tone mapping. By default 1, unless the scene's lights are far too bright for that. */
  exposure?: number;
  /** 4 x MSAA. Default `true`. */
  antialias?: boolean;
  /** Draws at this fraction of the viewport's width and height, from 0.01 to 4, and scales. `'auto'` follows the frame time. Default 1. */
  resolutionScale?: number | 'auto';
  /** Replaces the scene's fog, unless it is `undefined`. `null` is none. */
  fog?: FogOptions | null;
  /** Replaces the scene's background, unless it is `undefined`. `null` lets earlier views and the page show through. */
  background?: ColorInput | Sky | null;
  /** `false` draws no shadows, whatever the lights say. Default `true`. */
  shadows?: boolean;
  /** Multiplies the resolution of shadow maps, which follows the view's size. From 0.25 to 2, default 1. */
  shadowQuality?: number;
  /** How far, in pixels, automatic levels of detail may stray from a mesh. Default 1, and 0 turns them off. */
  lodError?: number;
  /** `false` draws meshes even where others are sure to hide them. The picture is the same. Default `true`. */
  occlusionCulling?: boolean;
  /** A 32-bit mask: the view shows the nodes whose `layers` share a bit with it. Default all. */
  layers?: number;
}

/** Thirds and tenths do not add up to exactly 1. */
const VIEWPORT_SLACK = 1e-6;
const LEAST_EXPOSURE = 1e-20;

let queryCamera: CameraState | undefined;

/**
 * One camera looking at one scene into one framebuffer. Every one of the {@link ViewOptions} is also a writable
 * property.
 *
 * @example
 * const left = new View({ scene, camera: first, viewport: [0, 0, 0.5, 1] });
 * const right = new View({ scene, camera: second, viewport: [0.5, 0, 0.5, 1] });
 * engine.render(left, right);
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Views
 */
export class View {
  /** @internal */
  static readonly _kind: string = 'View';
  /** @internal features/lighting sets this. */
  static _lightMeter?: (store: SceneStore, layers: number) => number;
  name: string;
  antialias: boolean;
  occlusionCulling: boolean;
  shadows: boolean;
  /** @internal */
  _governor: ResolutionGovernor | null = null;
  /** @internal The canvas on which the view was last updated. */
  _canvas: Size = { width: 1024, height: 1024 };
  /**
   * @internal Set on a view that a feature makes for itself. It fills the camera and the selection, in place
   * of the usual culling.
   */
  _select: ((camera: CameraState, selection: Selection, sorter: DepthSorter) => void) | null = null;
  /** @internal `null` until it has seen a scene with an LOD. */
  _levels: LevelChooser | null = null;
  #layers = 0;
  #scene!: Scene;
  #camera!: Camera;
  #framebuffer: Framebuffer | null = null;
  #viewport!: readonly number[];
  #effects!: Effect[];
  #toneMapping!: ToneMapping;
  #exposure: number | undefined;
  #meteredExposure = 1;
  #resolutionScale = 1;
  #shadowQuality = 1;
  #lodError = 1;
  #fog: Fog | null | undefined;
  #background: Color | Texture | null | undefined;

  constructor(options: ViewOptions) {
    const {
      name = '',
      scene,
      camera,
      framebuffer = null,
      viewport = [0, 0, 1, 1],
      effects = [],
      toneMapping = 'neutral',
      exposure,
      antialias = true,
      resolutionScale = 1,
      fog,
      background,
      shadows = true,
      shadowQuality = 1,
      lodError = 1,
      occlusionCulling = true,
      layers = 0xffffffff,
      ...rest
    } = optionsOf(new.target._kind, options);
    this.name = name;
    rejectUnknownOptions(this, rest);
    this.scene = scene;
    this.camera = camera;
    this.framebuffer = framebuffer;
    this.viewport = viewport;
    this.effects = effects;
    this.toneMapping = toneMapping;
    this.exposure = exposure;
    this.antialias = antialias;
    this.resolutionScale = resolutionScale;
    this.fog = fog;
    this.background = background;
    this.shadows = shadows;
    this.shadowQuality = shadowQuality;
    this.lodError = lodError;
    this.occlusionCulling = occlusionCulling;
    this.layers = layers;
  }

  get scene(): Scene {
    return this.#scene;
  }
  set scene(scene: Scene) {
    this.#scene = checkInstance(this, 'scene', scene, Scene);
  }

  get camera(): Camera {
    return this.#camera;
  }
  set camera(camera: Camera) {
    this.#camera = checkInstance(this, 'camera', camera, Camera);
  }

  get framebuffer(): Framebuffer | null {
    return this.#framebuffer;
  }
  set framebuffer(framebuffer: Framebuffer | null) {
    this.#framebuffer = framebuffer ? checkFramebuffer(this, 'framebuffer', framebuffer) : null;
  }

  get viewport(): readonly number[] {
    return this.#viewport;
  }
  set viewport(viewport: ArrayLike<number>) {
    const fractions = frozenVector(this, 'viewport', viewport, 4);
    const [x, y, width, height] = fractions;
    if (Math.min(...fractions) < -VIEWPORT_SLACK || Math.max(x + width, y + height) > 1 + VIEWPORT_SLACK) {
      throw invalid(this, 'viewport', '[x, y, width, height] in fractions that stay within 0 to 1', viewport);
    }
    this.#viewport = fractions;
  }

  /** A live array. */
  get effects(): Effect[] {
    return this.#effects;
  }
  set effects(effects: Effect[]) {
    if (!Array.isArray(effects)) throw invalid(this, 'effects', 'an array', effects);
    this.#effects = effects;
  }

  get toneMapping(): ToneMapping {
    return this.#toneMapping;
  }
  set toneMapping(toneMapping: ToneMapping) {
    this.#toneMapping = checkChoice(this, 'toneMapping', toneMapping, ['neutral', 'aces', 'none']);
  }

  /** Until it is set, it gives that of the view's last update. Assign `undefined` to let the lights decide again. */
  get exposure(): number {
    return this.#exposure ?? this.#meteredExposure;
  }
  set exposure(exposure: number | undefined) {
    this.#exposure = exposure === undefined ? exposure : checkNumber(this, 'exposure', exposure, 0);
  }

  /** With `'auto'`, it gives the present scale. */
  get resolutionScale(): number {
    return this._governor?.scale ?? this.#resolutionScale;
  }
  set resolutionScale(scale: number | 'auto') {
    if (scale !== 'auto') this.#resolutionScale = checkNumber(this, 'resolutionScale', scale, 0.01, 4);
    this._governor = scale === 'auto' ? (this._governor ?? new ResolutionGovernor()) : null;
  }

  get fog(): Fog | null | undefined {
    return this.#fog;
  }
  set fog(fog: FogOptions | null | undefined) {
    this.#fog = fog === undefined ? fog : toFog(fog);
  }

  get background(): Color | Texture | null | undefined {
    return this.#background;
  }
  set background(background: ColorInput | Sky | null | undefined) {
    this.#background = background === undefined ? background : toBackground(this, background);
  }

  get shadowQuality(): number {
    return this.#shadowQuality;
  }
  set shadowQuality(shadowQuality: number) {
    this.#shadowQuality = checkNumber(this, 'shadowQuality', shadowQuality, 0.25, 2);
  }

  get lodError(): number {
    return this.#lodError;
  }

  set lodError(lodError: number) {
    this.#lodError = checkNumber(this, 'lodError', lodError, 0, 16);
  }

  get layers(): number {
    return this.#layers;
  }
  set layers(layers: number) {
    this.#layers = checkMask(this, 'layers', layers);
  }

  /**
   * The nearest triangle under a point given in fractions of the viewport, from its top left, or `null`.
   * The hit's distance is from the camera. Until the view is first drawn, the canvas counts as square.
   */
  pick(x: number, y: number, options: QueryOptions = {}): Hit | null {
    checkNumber(this, "pick's x", x);
    checkNumber(this, "pick's y", y);
    const { origin, direction, start, end } = this.#captureCamera().rayThrough(x, y);
    const maxDistance = Math.min(end, options.maxDistance ?? Infinity) - start;
    if (maxDistance < 0) return null;
    const hit = this.#scene.raycast(origin, direction, { layers: this.#layers, ...options, maxDistance });
    return hit && { ...hit, distance: hit.distance + start };
  }

  /**
   * Where a world point is in the view, as `[x, y, depth]`: fractions of the viewport from its top left, and metres along the
   * view's axis, which are negative behind the camera. Until the view is first drawn, the canvas counts as square.
   */
  project<T extends OutArray = number[]>(point: ArrayLike<number>, out: T = [] as OutArray as T): T {
    const camera = this.#captureCamera();
    const [right, up, back] = camera.toOwnSpace([0, 0, 0], frozenVector(this, 'the point', point, 3));
    // Behind the camera a point keeps its side, so that an arrow at the view's edge points the right way.
    const divisor = camera.orthographic ? 2 : 2 * Math.max(Math.abs(back), 1e-30);
    out[0] = 0.5 + right / (divisor * camera.halfWidth);
    out[1] = 0.5 - up / (divisor * camera.halfHeight);
    out[2] = -back;
    return out;
  }

  /** @internal The exposure that the user has set, or 1. */
  get _ownExposure(): number {
    return this.#exposure ?? 1;
  }

  /** @internal The exposure for this update. The scene must be refreshed. */
  _meter(): number {
    // A view that a feature makes for itself draws depth, or is given its outer view's exposure.
    if (this.#exposure === undefined && !this._select)
      this.#meteredExposure = View._lightMeter?.(this.#scene._store, this.#layers) ?? 1;
    // Mirrors and HDR framebuffers divide by it again.
    return this.exposure || (this.#framebuffer?.hdr ? 1 : LEAST_EXPOSURE);
  }

  /** @internal Its levels of detail, ready for a selection from `viewpoint`. */
  _levelsFrom(viewpoint: Viewpoint, store: SceneStore): LevelChooser | null {
    const { Chooser } = store.lods;
    if (Chooser) (this._levels ??= new Chooser()).begin(viewpoint, store);
    return this._levels;
  }

  /** How error messages name it. */
  toString(): string {
    return label(this, this.name);
  }

  #captureCamera(): CameraState {
    const camera = (queryCamera ??= new CameraState());
    camera.capture(this.#camera, viewportArea(this.#viewport, this.#framebuffer ?? this._canvas));
    return camera;
  }
}

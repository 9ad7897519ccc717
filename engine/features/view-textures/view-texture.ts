import { checkInteger } from '../../core/checks.js';
import type { FramePlan } from '../../render/view/frame-plan.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { View, type ViewOptions } from '../../render/view/view.js';
import type { Camera } from '../../scene/camera.js';
import type { Scene } from '../../scene/scene.js';
import { Framebuffer, Texture } from '../textures/public-classes.js';

/** @category Views */
export interface ViewTextureOptions extends Pick<
  ViewOptions,
  | 'name'
  | 'scene'
  | 'camera'
  | 'effects'
  | 'antialias'
  | 'layers'
  | 'fog'
  | 'background'
  | 'shadows'
  | 'shadowQuality'
> {
  /** In pixels. Default 512. */
  width?: number;
  /** In pixels. Default 512. */
  height?: number;
  /**
   * How many more times it is drawn in a frame when its own camera sees it, up to 8. Beyond that it shows its
   * last picture. Default 0.
   */
  recursion?: number;
}

/**
 * A texture that shows another camera, in linear HDR light. It is drawn once a frame, inside the first view that
 * sees it, and not at all while none does.
 *
 * @example
 * const map = new ViewTexture({ scene, camera: securityCamera, width: 640, height: 360 });
 * scene.add(new Mesh(quad({ size: [1.6, 0.9] }), new UnlitMaterial({ map })));
 * @see {@link ViewTextureOptions} for the meaning and default of each option.
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Views
 */
export class ViewTexture extends Texture {
  /** @internal */
  static override readonly _kind: string = 'ViewTexture';
  /** What it shows. Its `layers`, `effects` and `antialias` can be changed. */
  readonly view: View;
  readonly #framebuffer: Framebuffer;
  #recursion = 0;
  /** How often each plan has drawn it. */
  readonly #drawCounts = new WeakMap<FramePlan, number>();

  constructor({ width = 512, height = 512, recursion = 0, ...options }: ViewTextureOptions) {
    const framebuffer = new Framebuffer({ name: options.name, width, height, hdr: true });
    super(framebuffer, { name: options.name, wrap: 'clamp' });
    this.#framebuffer = framebuffer;
    this.view = new View({ ...options, framebuffer });
    this.recursion = recursion;
  }

  get scene(): Scene {
    return this.view.scene;
  }
  set scene(scene: Scene) {
    this.view.scene = scene;
  }

  get camera(): Camera {
    return this.view.camera;
  }
  set camera(camera: Camera) {
    this.view.camera = camera;
  }

  get width(): number {
    return this.#framebuffer.width;
  }
  set width(width: number) {
    this.#framebuffer.width = width;
  }

  get height(): number {
    return this.#framebuffer.height;
  }
  set height(height: number) {
    this.#framebuffer.height = height;
  }

  get recursion(): number {
    return this.#recursion;
  }
  set recursion(recursion: number) {
    this.#recursion = checkInteger(this, 'recursion', recursion, 0, 8);
  }

  /** @internal */
  _planFor(outer: ViewPlan): null {
    const count = this.#drawCounts.get(outer.frame) ?? 0;
    // Its picture is the same for every viewer, so it is drawn again only for recursion.
    if (count > (outer.depthOf(this.view) > 0 ? this.#recursion : 0)) return null;
    this.#drawCounts.set(outer.frame, count + 1);
    outer.nest(this.view);
    return null;
  }

  /** @internal */
  _viewToPrepare(): View {
    return this.view;
  }
}

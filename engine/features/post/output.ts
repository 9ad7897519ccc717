import composeSource from '../../../shaders/post/compose.glsl';
import copySource from '../../../shaders/post/copy.glsl';
import toneMapSource from '../../../shaders/post/tone-map.glsl';
import { BLEND_OVER, REPLACE } from '../../gpu/state-cache.js';
import type { GpuTexture } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { FullscreenPass, ViewPlan } from '../../render/view/view-plan.js';

const CURVES = { none: 0, neutral: 1, aces: 2 } as const;

type Target = Pick<FullscreenPass, 'color' | 'layer' | 'viewport' | 'flip' | 'alpha' | 'state'>;

/** The last steps of a view: tone mapping, and putting the picture in its destination. */
export class Output {
  /** The part of a fullscreen pass that makes it draw into the destination. */
  readonly #target: Target;
  /** The same for a picture that has been through filters, whose alpha may let the earlier views show. */
  readonly filteredTarget: Target;
  readonly #view: ViewPlan;
  /** Whether an earlier view of the same picture lies under this one. */
  readonly #liesOverAnother: boolean;

  constructor(view: ViewPlan) {
    const { image, layer, area, flip } = view.destination;
    const { composition } = view.frame;
    const framebuffer = view.state._framebuffer;
    this.#view = view;
    this.#target = {
      color: [image],
      layer,
      viewport: area,
      flip,
      alpha: view.isSeeThrough ? undefined : 'opaque',
    };
    const startsCanvas = !view.drawsIntoOuter && !framebuffer && !composition.hasViewOnCanvas;
    if (startsCanvas && (area.width < image.width || area.height < image.height)) {
      view.graph.addPass({ name: 'present', color: [image], clearColor: [0, 0, 0, 0] });
    }
    this.#liesOverAnother = !view.drawsIntoOuter && composition.add(view.view, framebuffer, area);
    this.filteredTarget = this.#liesOverAnother
      ? { ...this.#target, alpha: 'limiting', state: BLEND_OVER }
      : this.#target;
  }

  /** Turns linear light into displayed values, in `to` or else straight in the destination. */
  toneMap(screen: ImageHandle, to?: ImageHandle): void {
    const view = this.#view;
    const isResolved = view.samples > 1 && view.services.device.capabilities.floatTargets;
    const uniforms = { curve: CURVES[view.view.toneMapping], isResolved, opaque: !view.isSeeThrough };
    view.addFullscreen(toneMapSource, {
      name: 'toneMap',
      ...(to ? { color: [to] } : this.#target),
      ...view.readLight(screen),
      uniforms,
    });
  }

  /** Puts a finished picture in the destination. */
  present(screen: ImageHandle): void {
    const view = this.#view;
    const { hdr } = view.destination;
    if (view.isSeeThrough && !hdr) return this.#compose(screen);
    const state = view.isSeeThrough && this.#liesOverAnother ? BLEND_OVER : REPLACE;
    // An HDR framebuffer holds the scene's own light. A mirror's image stays exposed as its outer view is.
    const uniforms = { gain: hdr && !view.drawsIntoOuter ? 1 / view.camera.exposure : 1 };
    const target = hdr ? { ...this.#target, state } : this.filteredTarget;
    view.addFullscreen(copySource, { name: 'present', ...target, ...view.readLight(screen), uniforms });
  }

  /**
   * Hardware blending would mix sRGB-encoded values. To blend in linear light, the shader reads a copy of
   * what lies under the view.
   */
  #compose(screen: ImageHandle): void {
    const { graph, destination } = this.#view;
    const { image, area } = destination;
    const backdrop = this.#liesOverAnother ? graph.createImage({ ...area, format: 'rgba8' }) : null;
    if (backdrop) {
      graph.addPass({
        name: 'present',
        reads: [image],
        writes: [backdrop],
        run: (encoder) => encoder.copy({ color: [image.resource] }, area, backdrop.resource as GpuTexture),
      });
    }
    const uniforms = { hasBackdrop: !!backdrop, origin: [area.x, area.y] };
    this.#view.addFullscreen(composeSource, {
      name: 'present',
      ...this.#target,
      screen,
      uniforms,
      bindings: { backdrop },
    });
  }
}

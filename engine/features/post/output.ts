import composeSource from '../../../shaders/post/compose.glsl';
import copySource from '../../../shaders/post/copy.glsl';
import toneMapSource from '../../../shaders/post/tone-map.glsl';
import { BLEND_OVER, REPLACE } from '../../gpu/state-cache.js';
import type { GpuTexture } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { FullscreenPass, ViewPlan } from '../../render/view/view-plan.js';

const CURVES = { none: 0, neutral: 1, aces: 2 } as const;

/** The last steps of a view: tone mapping, and putting the picture in its destination. */
export class Output {
  /** The part of a fullscreen pass that makes it draw into the destination. */
  readonly target: Pick<FullscreenPass, 'color' | 'layer' | 'viewport' | 'flip' | 'opaque'>;
  readonly #view: ViewPlan;
  /** Whether an earlier view of the same picture lies under this one. */
  readonly #liesOverAnother: boolean;

  constructor(view: ViewPlan) {
    const { image, layer, area, flip } = view.destination;
    const { composition } = view.frame;
    const framebuffer = view.state._framebuffer;
    this.#view = view;
    this.target = { color: [image], layer, viewport: area, flip, opaque: !view.isSeeThrough };
    const startsCanvas = !view.drawsIntoOuter && !framebuffer && !composition.hasViewOnCanvas;
    if (startsCanvas && (area.width < image.width || area.height < image.height)) {
      view.graph.addPass({ name: 'present', color: [image], clearColor: [0, 0, 0, 0] });
    }
    this.#liesOverAnother = !view.drawsIntoOuter && composition.add(view.view, framebuffer, area);
  }

  /** Turns linear light into displayed values, in `to` or else straight in the destination. */
  toneMap(screen: ImageHandle, to?: ImageHandle): void {
    const view = this.#view;
    const { toneMapping, exposure } = view.view;
    const uniforms = { curve: CURVES[toneMapping], exposure, opaque: !view.isSeeThrough };
    view.addFullscreen(toneMapSource, {
      name: 'toneMap',
      ...(to ? { color: [to] } : this.target),
      screen,
      uniforms,
    });
  }

  /** Puts a finished picture in the destination. */
  present(screen: ImageHandle): void {
    const view = this.#view;
    if (view.isSeeThrough && !view.destination.hdr) return this.#compose(screen);
    const state = view.isSeeThrough && this.#liesOverAnother ? BLEND_OVER : REPLACE;
    view.addFullscreen(copySource, { name: 'present', ...this.target, screen, state });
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
      ...this.target,
      screen,
      uniforms,
      bindings: { backdrop },
    });
  }
}

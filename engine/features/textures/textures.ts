import toneMapSource from '../../../shaders/post/tone-map.glsl';
import relief from '../../../shaders/textures/relief.glsl';
import { EngineError } from '../../core/errors.js';
import { nextVersion } from '../../core/version.js';
import { transcodeFor } from '../../gpu/block-formats.js';
import type { Bindable, Bindings } from '../../gpu/encoder.js';
import { readBack, type Pixels } from '../../gpu/read-back.js';
import { GpuTexture, solidTexture } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { DrawGroup } from '../../render/draw/draw-group.js';
import type { TextureSet } from '../../render/draw/texture-inputs.js';
import type { Feature, RenderServices, TextureProvider } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import type { Framebuffer } from '../../resources/framebuffer.js';
import { RenderedImage } from '../../resources/rendered-image.js';
import { Texture, type ImageSource } from '../../resources/texture.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import { addChunks } from '../../shader/chunks.js';
import type { ArrayPage } from './array-page.js';
import { FramebufferCache } from './framebuffer-cache.js';
import { TextureCache } from './texture-cache.js';
import { TexturePages } from './texture-pages.js';
import { heightOf, widthOf } from './texture-source.js';

addChunks({ 'hooks/map-functions': relief });

const PLACEHOLDERS = { black: [0, 0, 0, 255], flatNormal: [128, 128, 255, 255] };
const MIPMAPPED_TEXEL_BYTES = 16 / 3;

/** A texture whose picture is another view. That view is drawn inside each view that sees the texture, and at no other time. */
export interface ViewSource {
  /**
   * Plans its view, if that is needed. Returns an image that is specific to `outer`, or `null` to show the
   * texture's own source.
   */
  _planFor(outer: ViewPlan): ImageHandle | null;
  /** A view with which `prepare` can warm up this texture's view. */
  _viewToPrepare(outer: View): View;
  /** What shaders need beside its image in that view. */
  _bindingsFor?(view: ViewPlan | undefined): Bindings;
}

/** Users' textures and framebuffers. */
export class Textures implements Feature, TextureProvider {
  readonly textures = this;
  readonly layers: TexturePages;
  readonly #services: RenderServices;
  readonly #framebuffers: FramebufferCache;
  readonly #cache: TextureCache;
  readonly #placeholders: Partial<Record<keyof typeof PLACEHOLDERS, GpuTexture>> = {};

  constructor(services: RenderServices) {
    const { device, collector } = services;
    this.#services = services;
    transcodeFor(device);
    this.#framebuffers = new FramebufferCache(device, collector);
    this.#cache = new TextureCache(services, this.#framebuffers);
    this.layers = new TexturePages(services);
  }

  extract(): void {
    this.layers.dropChanged();
  }

  keepHeld(store: SceneStore, groups: Iterable<DrawGroup>): void {
    for (const texture of texturesOf(store)) this.keepTexture(texture);
    for (const { inputs } of groups) for (const { texture } of inputs) this.keepTexture(texture);
  }

  bytesHeld(store: SceneStore): number {
    const images = new Set(texturesOf(store).flatMap(({ _source: source }) => source as ImageSource));
    return [...images].reduce(
      (sum, image) => sum + MIPMAPPED_TEXEL_BYTES * widthOf(image) * heightOf(image),
      0,
    );
  }

  keepTexture(texture: Texture): void {
    this.#cache.keep(texture);
    this.layers.keep(texture);
  }

  planPicture(texture: Texture & Partial<ViewSource>, view: ViewPlan): ImageHandle | null {
    return texture._planFor?.(view) ?? null;
  }

  viewToPrepare(texture: Texture & Partial<ViewSource>, outer: View): View | null {
    return texture._viewToPrepare?.(outer) ?? null;
  }

  uploadLayer({ pages = [] }: TextureSet): boolean {
    return (pages as readonly ArrayPage[]).some((page) => page.uploadLayer());
  }

  bind({ inputs, pages, bindings }: TextureSet, view?: ViewPlan): void {
    pages?.forEach((page) => page.upload());
    for (const { sampler, texture, usage, placeholder, slot, slices } of inputs) {
      let bound: Bindable | null = view?.pictures.get(texture) ?? null;
      try {
        if (view && texture._source instanceof RenderedImage) this.#checkFeedback(texture, view);
        bound ??= slices
          ? this.#cache.getSlices(texture, slices)
          : this.#cache.get(texture, usage, slot !== undefined);
      } catch (error) {
        this.#services.problems.report(texture, error);
      }
      Object.assign(bindings, (texture as Partial<ViewSource>)._bindingsFor?.(view));
      bindings[sampler] =
        bound ?? (placeholder && slot !== undefined ? this.#placeholder(placeholder) : null);
    }
  }

  versionOf(texture: Texture): number {
    return Math.max(this.#cache.contentVersion(texture), texture._samplingVersion);
  }

  imageOf(framebuffer: Framebuffer): GpuTexture {
    return this.#framebuffers.storageOf(framebuffer._cube ?? framebuffer).texture;
  }

  markDrawn(framebuffer: Framebuffer): void {
    this.#framebuffers.storageOf(framebuffer._cube ?? framebuffer).version = nextVersion();
  }

  async read(framebuffer: Framebuffer): Promise<Pixels> {
    const { device, encoder, fullscreen } = this.#services;
    const { width, height, hdr, _cube: cube } = framebuffer;
    const stored = this.imageOf(framebuffer);
    if (!hdr) return { width, height, data: await readBack(device, stored) };

    // The copy is needed for the face of a cube, which cannot be sampled as a 2D texture.
    const light = new GpuTexture(device, { width, height, format: device.hdrFormat });
    const encoded = new GpuTexture(device, { width, height, format: 'rgba8' });
    encoder.copy(
      { color: [stored], layer: cube?.faces.indexOf(framebuffer) },
      { x: 0, y: 0, width, height },
      light,
    );
    const uniforms = { curve: 0, opaque: false, isResolved: false };
    fullscreen.drawNow(
      encoder,
      toneMapSource,
      { color: [encoded] },
      { screen: light, uniforms, flip: [cube ? 1 : 0, 0] },
    );
    const reading = readBack(device, encoded);
    light.destroy();
    encoded.destroy();
    return { width, height, data: await reading };
  }

  #placeholder(name: keyof typeof PLACEHOLDERS): GpuTexture {
    return (this.#placeholders[name] ??= solidTexture(this.#services.device, PLACEHOLDERS[name], 1));
  }

  /** Emits `FEEDBACK`, once for each framebuffer, if a view samples a framebuffer that it or an outer view draws into. */
  #checkFeedback(texture: Texture, innermost: ViewPlan): void {
    const { problems } = this.#services;
    const { _source: source } = texture;
    // A view texture is allowed to see itself.
    if ('_planFor' in texture) return;
    for (let plan: ViewPlan | null = innermost; plan; plan = plan.outer) {
      const framebuffer = plan.state._framebuffer;
      if ((framebuffer?._cube ?? framebuffer) !== source || !problems.isFirstMention(source)) continue;
      const message =
        `${plan.view}: it draws into ${source}, which a mesh, shadow, background or effect of its own samples, and that ` +
        'gives the last picture. Leave the mesh out with layers, use a ViewTexture, or draw into two framebuffers in turn.';
      problems.announce(new EngineError('FEEDBACK', message));
    }
  }
}

function texturesOf({ meshes, nodes }: SceneStore): Texture[] {
  const { background, environment } = nodes[0] as Scene;
  const maps = meshes.materials.items.flatMap((material) => Object.values(material?._maps ?? {}));
  return [background, environment, ...maps].filter((texture) => texture instanceof Texture);
}

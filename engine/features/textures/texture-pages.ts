import { nextVersion } from '../../core/version.js';
import { GpuCache, type Collectable } from '../../gpu/cache.js';
import type { TextureInput, TextureLayers, TextureUsage } from '../../render/draw/texture-inputs.js';
import type { RenderServices } from '../../render/view/feature.js';
import { lastEdit } from '../../resources/last-edit.js';
import { RenderedImage } from '../../resources/rendered-image.js';
import { sharedPixels, type ImageSource, type Texture } from '../../resources/texture.js';
import { ArrayPage, PageLayer, type PageLayout } from './array-page.js';
import { contentMark, heightOf, holdsFloats, isClosed, widthOf } from './texture-source.js';
import { storedFormat } from './upload-image.js';

/** The layers that one texture has, and what they were made from. */
class Placement {
  readonly texture: WeakRef<Texture>;
  readonly byUsage = new Map<TextureUsage, PageLayer>();
  /** Those of its last sampling, if its bitmap is closed and they are the only copy. */
  readonly outgrown = new Map<TextureUsage, PageLayer>();
  version: number;
  samplingVersion: number;
  /** The `contentMark` of a source that can change with no setter. */
  mark: unknown[] | null;
  /** Whether its pixels have changed since they were placed. Each change would rebuild a whole page's mipmaps. */
  isDynamic = false;
  readonly #onDestroy: () => void;

  constructor(texture: Texture, onDestroy: () => void) {
    this.texture = new WeakRef(texture);
    this.version = texture._version;
    this.samplingVersion = texture._samplingVersion;
    this.mark = markOf(texture);
    this.#onDestroy = onDestroy;
  }

  destroy(): void {
    release(this.byUsage);
    release(this.outgrown);
    this.#onDestroy();
  }
}

/** Gives materials' maps their layers in shared array textures. An image that cannot change is held once, however many textures show it. */
export class TexturePages implements TextureLayers, Collectable {
  version = nextVersion();
  readonly #services: RenderServices;
  readonly #placements: GpuCache<Texture, Placement>;
  /** Those that are not dynamic. */
  readonly #watched = new Set<Placement>();
  readonly #layersOfImage = new WeakMap<object, PageLayer[]>();
  #pages: ArrayPage[] = [];
  #seenEdit = 0;

  constructor(services: RenderServices) {
    this.#services = services;
    this.#placements = new GpuCache(services.collector, (texture) => this.#watch(texture), {
      mustStay: ({ _source: source }): boolean => isClosed(source),
    });
    services.collector.watch(this);
  }

  layerOf({ texture, usage }: TextureInput): PageLayer | null {
    const source = texture._source as ImageSource;
    if (source instanceof RenderedImage || 'videoWidth' in source || holdsFloats(source)) return null;
    const placement = this.#placements.use(texture);
    this.#check(placement, texture);
    if (placement.isDynamic) return null;
    const layer = placement.byUsage.get(usage) ?? this.#place(texture, usage);
    if (layer) placement.byUsage.set(usage, layer);
    return layer;
  }

  keep(texture: Texture): void {
    this.#placements.keep(texture);
  }

  /** Takes the textures that have changed out of their pages. */
  dropChanged(): void {
    const wasEdited = this.#seenEdit !== lastEdit.texture;
    this.#seenEdit = lastEdit.texture;
    for (const placement of this.#watched) {
      const texture = (wasEdited || placement.mark) && placement.texture.deref();
      if (texture) this.#check(placement, texture);
    }
  }

  freeIdle(): void {
    for (const page of this.#pages) if (page.compact()) this.version = nextVersion();
    this.#pages = this.#pages.filter(({ isEmpty }) => !isEmpty);
  }

  #watch(texture: Texture): Placement {
    const placement: Placement = new Placement(texture, () => {
      this.#watched.delete(placement);
      this.version = nextVersion();
    });
    this.#watched.add(placement);
    return placement;
  }

  #check(placement: Placement, texture: Texture): void {
    if (placement.isDynamic) return;
    const mark = markOf(texture);
    const hasNewPixels =
      placement.version !== texture._version || !!mark?.some((part, i) => part !== placement.mark![i]);
    if (!hasNewPixels && placement.samplingVersion === texture._samplingVersion) return;
    if (isClosed(texture._source)) {
      for (const [usage, layer] of placement.byUsage) {
        placement.outgrown.get(usage)?.release();
        placement.outgrown.set(usage, layer);
      }
      placement.byUsage.clear();
    } else {
      // An image that has only now arrived had no layers.
      placement.isDynamic = hasNewPixels && placement.byUsage.size > 0;
      release(placement.byUsage);
      release(placement.outgrown);
    }
    if (placement.isDynamic) this.#watched.delete(placement);
    Object.assign(placement, { mark, version: texture._version, samplingVersion: texture._samplingVersion });
    this.version = nextVersion();
  }

  /** `null` for an image that is still loading, is broken, or is too large for the device. */
  #place(texture: Texture, usage: TextureUsage): PageLayer | null {
    const { device } = this.#services;
    const { filter, wrap } = texture;
    const source = texture._source as ImageSource;
    const samplesAlike = (layout: PageLayout): boolean =>
      layout.filter === filter && `${layout.wrap}` === `${wrap}`;

    const known = (this.#layersOfImage.get(source) ?? []).filter(({ users }) => users > 0);
    const ofUsage = known.filter((layer) => layer.usage === usage);
    const shared = ofUsage.find(({ page }) => samplesAlike(page.layout));
    if (shared) {
      shared.users++;
      return shared;
    }

    const copied = isClosed(source) ? ofUsage[0] : undefined;
    const { width, height } = copied?.page.layout ?? { width: widthOf(source), height: heightOf(source) };
    if (width === 0 || height === 0 || Math.max(width, height) > device.capabilities.maxTextureSize)
      return null;
    const format = storedFormat(device, source, usage);
    let page = this.#pages.find(
      ({ layout, hasRoom }) =>
        hasRoom &&
        layout.width === width &&
        layout.height === height &&
        layout.format === format &&
        samplesAlike(layout),
    );
    if (!page)
      this.#pages.push((page = new ArrayPage(this.#services, { width, height, format, filter, wrap })));
    const layer = new PageLayer(page, usage, copied ?? source);
    if (source instanceof ImageBitmap || sharedPixels.has(source))
      this.#layersOfImage.set(source, [...known, layer]);
    return layer;
  }
}

function markOf({ _source: source }: Texture): unknown[] | null {
  return 'getContext' in source || 'naturalWidth' in source ? contentMark(source) : null;
}

function release(layers: Map<TextureUsage, PageLayer>): void {
  for (const layer of layers.values()) layer.release();
  layers.clear();
}

import { nextVersion } from '../../core/version.js';
import { blockLayoutOf } from '../../gpu/block-formats.js';
import { GpuCache, type Collectable } from '../../gpu/cache.js';
import { fullMipCount } from '../../gpu/texture.js';
import type { TextureInput, TextureLayers, TextureUsage } from '../../render/draw/texture-inputs.js';
import type { RenderServices } from '../../render/view/feature.js';
import { lastEdit } from '../../resources/last-edit.js';
import { RenderedImage } from '../../resources/rendered-image.js';
import { sharedPixels, type ImageSource, type Texture } from '../../resources/texture.js';
import { ArrayPage, PageLayer, type PageLayout } from './array-page.js';
import { contentMark, heightOf, holdsFloats, isClosed, widthOf } from './texture-source.js';
import { staysCompressed, storedFormat } from './upload-image.js';

/** The layers that one texture has, and what they were made from. */
class Placement {
  readonly texture: WeakRef<Texture>;
  readonly byUsage = new Map<TextureUsage, PageLayer>();
  /** The layers that it had before its sampling changed. They are kept if its bitmap is closed, since no other copy exists. */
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
    this.#mergeResting();
    this.#pages = this.#pages.filter(({ isEmpty }) => !isEmpty);
  }

  /** Large maps that arrive in different frames start pages of their own. */
  #mergeResting(): void {
    const growing = this.#pages.filter(({ isGrowing }) => isGrowing);
    for (const page of growing) page.isGrowing = false;
    for (const [index, page] of this.#pages.entries()) {
      const isAlike = ({ layout, isEmpty }: ArrayPage): boolean => !isEmpty && areAlike(layout, page.layout);
      if (page.isEmpty || growing.some(isAlike)) continue;
      if (page.absorb(this.#pages.slice(index + 1).filter(isAlike))) this.version = nextVersion();
    }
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
    const { filter, wrap, mipmaps } = texture;
    const source = texture._source as ImageSource;
    const samplesAlike = (layout: PageLayout): boolean =>
      layout.filter === filter && layout.mipmaps === mipmaps && `${layout.wrap}` === `${wrap}`;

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
    const { levels, blocks } = staysCompressed(source, usage)
      ? blockLayoutOf(device, source, format === 'srgba8')
      : { levels: fullMipCount(width, height), blocks: undefined };
    const layout = { width, height, format, levels, blocks, filter, mipmaps, wrap };
    let page = this.#pages.find((each) => each.hasRoom && areAlike(each.layout, layout));
    if (!page) this.#pages.push((page = new ArrayPage(this.#services, layout)));
    const layer = new PageLayer(page, usage, copied ?? source);
    if (source instanceof ImageBitmap || texture._isCompressed || sharedPixels.has(source))
      this.#layersOfImage.set(source, [...known, layer]);
    return layer;
  }
}

function areAlike(a: PageLayout, b: PageLayout): boolean {
  const keyOf = ({ width, height, format, levels, blocks, filter, mipmaps, wrap }: PageLayout): string =>
    [width, height, format, levels, blocks?.internal, filter, mipmaps, wrap].join();
  return keyOf(a) === keyOf(b);
}

function markOf({ _source: source }: Texture): unknown[] | null {
  return 'getContext' in source || 'naturalWidth' in source ? contentMark(source) : null;
}

function release(layers: Map<TextureUsage, PageLayer>): void {
  for (const layer of layers.values()) layer.release();
  layers.clear();
}

import { FORMATS } from '../../gpu/formats.js';
import { GpuTexture, type BlockStorage, type ImageDescriptor } from '../../gpu/texture.js';
import type { TextureLayer, TexturePage, TextureUsage } from '../../render/draw/texture-inputs.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { ImageSource, Texture, TextureFilter } from '../../resources/texture.js';
import { uploadImage } from './upload-image.js';

/** WebGL2 guarantees so many layers. */
const MOST_LAYERS = 256;
/** A page is allocated for all that waits for it, up to this size. */
const MOST_BYTES = 2 ** 27;
/** To grow, a page is copied and its mipmaps are made again, so a large one does not. Such pages are merged once they rest. */
const MOST_BYTES_TO_GROW = 2 ** 24;
const TOLERATED_HOLES = 0.25;

/** What the layers of a page have in common. */
export interface PageLayout extends ImageDescriptor {
  readonly levels: number;
  readonly blocks?: BlockStorage;
  readonly filter: TextureFilter;
  readonly mipmaps: boolean;
  readonly wrap: Texture['wrap'];
}

/** One image in a page. Textures that have the same image share it. */
export class PageLayer implements TextureLayer {
  page: ArrayPage;
  readonly usage: TextureUsage;
  index = 0;
  /** How many textures use it. At 0 it is gone. */
  users = 1;
  /** What it is still to be filled from: an image, or another layer if the image was a bitmap that is now closed. */
  origin: ImageSource | PageLayer | null;

  constructor(page: ArrayPage, usage: TextureUsage, origin: ImageSource | PageLayer) {
    this.page = page;
    this.usage = usage;
    this.origin = origin;
    if (origin instanceof PageLayer) origin.users++;
    page.add(this);
  }

  release(): void {
    if (--this.users > 0) return;
    this.forgetOrigin();
    this.page.remove(this);
  }

  forgetOrigin(): void {
    if (this.origin instanceof PageLayer) this.origin.release();
    this.origin = null;
  }
}

export class ArrayPage implements TexturePage {
  readonly layout: PageLayout;
  resource: GpuTexture | null = null;
  readonly #services: RenderServices;
  /** A layer's place is not given out again before the next sweep, since a planned pass may still sample it. */
  #layers: (PageLayer | null)[] = [];
  readonly #waiting = new Set<PageLayer>();
  #needsMipmaps = false;
  /** Whether a layer has been added since the last sweep. */
  isGrowing = false;

  constructor(services: RenderServices, layout: PageLayout) {
    this.#services = services;
    this.layout = layout;
  }

  get isEmpty(): boolean {
    return this.#layers.length === 0;
  }

  get hasRoom(): boolean {
    const { length } = this.#layers;
    return (
      length < (this.resource?.layers ?? 0) ||
      length < this.#layersIn(this.resource ? MOST_BYTES_TO_GROW : MOST_BYTES)
    );
  }

  add(layer: PageLayer): void {
    this.isGrowing = true;
    layer.index = this.#layers.push(layer) - 1;
    this.#waiting.add(layer);
  }

  remove(layer: PageLayer): void {
    this.#layers[layer.index] = null;
    this.#waiting.delete(layer);
  }

  upload(): void {
    while (this.uploadLayer());
    if (this.#needsMipmaps) this.resource!.generateMipmaps();
    this.#needsMipmaps = false;
  }

  /** Returns whether any layer was waiting. */
  uploadLayer(): boolean {
    if (this.#waiting.size === 0) return false;
    const [layer] = this.#waiting;
    const { length } = this.#layers;
    const capacity = this.resource?.layers ?? 0;
    if (length > capacity) {
      const roomy = Math.min(Math.ceil(1.5 * capacity), this.#layersIn(MOST_BYTES_TO_GROW));
      this.#reallocate(Math.max(length, roomy), this.#layers);
    }
    this.#waiting.delete(layer);
    this.#needsMipmaps = true;
    try {
      this.#fill(layer);
    } catch (error) {
      this.#services.problems.report(layer, error);
    }
    // Blocks cannot be copied on the GPU, so a new array is filled from the images again.
    if (!this.layout.blocks) layer.forgetOrigin();
    return true;
  }

  /** Closes the holes if they are many, and returns whether it did. That moves layers, so it must run between frames. */
  compact(): boolean {
    const live = this.#layers.filter((layer) => layer !== null);
    if (live.length >= (1 - TOLERATED_HOLES) * this.#layers.length) return false;
    if (live.length > 0 && this.resource) {
      this.#reallocate(live.length, live);
    } else {
      this.resource?.destroy();
      this.resource = null;
      this.#needsMipmaps = false;
    }
    live.forEach((layer, index) => (layer.index = index));
    this.#layers = live;
    return true;
  }

  /** Takes in the layers of those of `others` that fit, and returns whether any did. It too must run between frames. */
  absorb(others: readonly ArrayPage[]): boolean {
    const layers = this.#layers.filter((layer) => layer !== null);
    const absorbed = others.filter((other) => {
      const fits = layers.length + other.#layers.length <= this.#layersIn(MOST_BYTES);
      if (fits) layers.push(...other.#layers.filter((layer) => layer !== null));
      return fits;
    });
    if (absorbed.length === 0 || layers.length === 0) return false;
    this.#reallocate(layers.length, layers);
    this.#layers = layers.map((layer, index) => Object.assign(layer, { page: this, index }));
    for (const other of absorbed) {
      for (const layer of other.#waiting) this.#waiting.add(layer);
      other.#waiting.clear();
      other.#layers = [];
      other.#needsMipmaps = false;
      other.resource?.destroy();
      other.resource = null;
    }
    return true;
  }

  #fill({ origin, usage, index }: PageLayer): void {
    if (!(origin instanceof PageLayer))
      return uploadImage(this.#services, { source: origin!, usage }, this.resource!, index);
    origin.page.upload();
    this.#copy(origin.page.resource!, origin.index, index);
  }

  /** Makes a new array, and copies each of `layers` that is uploaded to its place in that list. */
  #reallocate(capacity: number, layers: readonly (PageLayer | null)[]): void {
    const { filter, wrap, mipmaps, blocks } = this.layout;
    const old = this.resource;
    this.resource = new GpuTexture(this.#services.device, { ...this.layout, layers: capacity });
    this.resource.setSampling(filter, wrap, mipmaps);
    layers.forEach((layer, index) => {
      if (layer && blocks) this.#waiting.add(layer);
      else if (layer && !layer.origin)
        this.#copy(layer.page === this ? old! : layer.page.resource!, layer.index, index);
    });
    old?.destroy();
    this.#needsMipmaps = true;
  }

  #copy(from: GpuTexture, fromLayer: number, toLayer: number): void {
    const { width, height } = this.layout;
    this.#services.encoder.copy(
      { color: [from], layer: fromLayer },
      { x: 0, y: 0, width, height },
      this.resource!,
      toLayer,
    );
  }

  #layersIn(bytes: number): number {
    const { width, height, format, blocks } = this.layout;
    return Math.min(
      Math.floor(bytes / (width * height * (blocks ?? FORMATS[format]).texelBytes)),
      MOST_LAYERS,
    );
  }
}

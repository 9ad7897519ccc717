import source from '../../../shaders/indirect/thumbnail.glsl';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import { mapInputsOf } from '../../render/draw/texture-inputs.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { Material } from '../../resources/material.js';
import type { Texture } from '../../resources/texture.js';

export const THUMBNAIL_SIZE = 32;
/** Any further maps count as grey. */
const LAYERS = 256;
/** The first two layers are white and grey. */
const NO_MAP = 0;
const UNKNOWN_MAP = 1;

/** Small copies of the maps that colour a volume's bounced light, in one array texture. */
export class Thumbnails {
  readonly resource: GpuTexture;
  readonly #services: RenderServices;
  /** By the image, which the textures of many loads may have in common. */
  #layers = new WeakMap<object, { layer: number; version: number }>();
  #count = 2;
  #needsMipmaps = true;

  constructor(services: RenderServices) {
    const size = { width: THUMBNAIL_SIZE, height: THUMBNAIL_SIZE };
    this.#services = services;
    this.resource = new GpuTexture(services.device, {
      ...size,
      format: 'srgba8',
      layers: LAYERS,
      levels: fullMipCount(THUMBNAIL_SIZE, 1),
    });
    [255, 160].forEach((value, layer) =>
      this.resource.writeImage(new Uint8Array(4 * THUMBNAIL_SIZE ** 2).fill(value), layer),
    );
  }

  /** Call it before asking for all the layers anew. A full array then starts again, which drops the maps that have gone. */
  begin(): void {
    if (this.#count < LAYERS) return;
    this.#layers = new WeakMap();
    this.#count = 2;
  }

  /** It may draw, so no pass may be open. */
  layerOf(
    material: Material,
    sampler: 'scMap' | 'scEmissiveMap',
    texture: Texture | null | undefined,
  ): number {
    if (!texture) return NO_MAP;
    const { textures, fullscreen, encoder } = this.#services;
    const version = textures.versionOf(texture);
    const known = this.#layers.get(texture._source);
    if (known && known.version >= version) return known.layer;
    if (texture._isCube || texture.depth || (!known && this.#count === LAYERS)) return UNKNOWN_MAP;

    const input = mapInputsOf(material).find((each) => each.sampler === sampler)!;
    const place = textures.layers.layerOf(input);
    const set = {
      inputs: place ? [] : [input],
      pages: place ? [place.page] : [],
      bindings: { [sampler]: place?.page ?? null },
    };
    textures.bind(set);
    const layer = known?.layer ?? this.#count++;
    const uniforms = { layer: place?.index ?? 0, isPremultiplied: input.usage === 'premultiplied' };
    fullscreen.drawNow(
      encoder,
      source,
      { color: [this.resource], layer, bindings: { map: set.bindings[sampler] } },
      { uniforms },
    );
    this.#layers.set(texture._source, { layer, version });
    this.#needsMipmaps = true;
    return layer;
  }

  finish(): void {
    if (this.#needsMipmaps) this.resource.generateMipmaps();
    this.#needsMipmaps = false;
  }

  destroy(): void {
    this.resource.destroy();
  }
}

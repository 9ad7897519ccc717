import convertSource from '../../../shaders/textures/convert.glsl';
import { EngineError } from '../../core/errors.js';
import type { Format } from '../../gpu/formats.js';
import { GpuTarget } from '../../gpu/target.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import { RenderedImage } from '../../resources/rendered-image.js';
import { isFaceList, type ImageSource, type Texture } from '../../resources/texture.js';
import type { Renderer } from '../../render/view/renderer.js';
import { checkFeedback } from '../../render/cache/feedback.js';
import { GpuCache } from '../../gpu/cache.js';
import { shrinkage, shrinkImage } from './shrink-image.js';
import { contentMark, heightOf, holdsFloats, pixelsOf, widthOf } from './texture-source.js';

/**
 * What a slot wants of a texture: sRGB colour, colour premultiplied in linear light, raw values, or the
 * softness of its alpha (see cutout.glsl).
 */
export type TextureUsage = 'color' | 'premultiplied' | 'data' | 'softness';

const AS_IT_IS = 0;
const STRAIGHT = 1;
const DISPLAYED = 2;

/** One form of a texture on the GPU, and what it was made from. */
interface Form {
  texture: GpuTexture | null;
  /** If it is made by drawing. */
  target: GpuTarget | null;
  version: number;
  content: number | string;
}

class Forms {
  readonly byUsage: Partial<Record<TextureUsage, Form>> = {};

  /** What a pass has made of the texture, which lives as long as it does. */
  derived: { destroy(): void } | null = null;

  destroy(): void {
    this.derived?.destroy();
    for (const { texture, target } of Object.values(this.byUsage)) {
      target?.destroy();
      texture?.destroy();
    }
  }
}

/** Gives each texture to the GPU in the forms that its slots need. Call it outside a pass, as it may draw. */
export class TextureCache {
  readonly #renderer: Renderer;
  readonly #forms: GpuCache<Texture, Forms>;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#forms = new GpuCache(renderer.collector, () => new Forms());
  }

  /** `null` while its source is loading. */
  get(texture: Texture, usage: TextureUsage, mayFeedBack = false): GpuTexture | null {
    const { source } = texture;
    if (source instanceof RenderedImage && !mayFeedBack) checkFeedback(this.#renderer, texture);
    const form = (this.#forms.use(texture).byUsage[usage] ??= {
      texture: null,
      target: null,
      version: -1,
      content: 0,
    });
    let result: GpuTexture | null;
    if (source instanceof RenderedImage) result = this.#fromRendered(texture, source, usage, form);
    else if (isFaceList(source)) result = this.#fromFaces(texture, source, usage, form);
    else result = this.#fromUploaded(texture, source, usage, form);
    result?.setSampling(texture.filter, texture.wrap);
    return result;
  }

  /** The one thing that is derived from a texture, made on first use. */
  derivedFrom<T extends { destroy(): void }>(texture: Texture, Derived: new (renderer: Renderer) => T): T {
    return (this.#forms.use(texture).derived ??= new Derived(this.#renderer)) as T;
  }

  keep(texture: Texture): void {
    this.#forms.keep(texture);
  }

  #fromUploaded(texture: Texture, source: ImageSource, usage: TextureUsage, form: Form): GpuTexture | null {
    const { device } = this.#renderer;
    const factor = shrinkage(source, device.capabilities.maxTextureSize);
    const width = Math.ceil(widthOf(source) / factor);
    const height = Math.ceil(heightOf(source) / factor);
    const content = contentMark(source);
    // A bitmap that was closed after its upload has no size, and still has a picture here.
    if (width === 0 || height === 0) return form.texture;
    const isCurrent = form.version === texture._version && form.content === content;
    if (isCurrent && form.texture?.width === width && form.texture.height === height) return form.texture;

    const format = this.#storedFormat(source, usage, factor);
    if (usage === 'color' || usage === 'data') {
      this.#upload(source, usage, factor, this.#allocate(form, width, height, format));
    } else {
      const straight = new GpuTexture(device, { width, height, format });
      try {
        this.#upload(source, usage, factor, straight);
        this.#convert(straight, form, usage, STRAIGHT);
      } finally {
        straight.destroy();
      }
    }
    return this.#finish(form, texture, content);
  }

  #fromFaces(
    texture: Texture,
    faces: readonly ImageSource[],
    usage: TextureUsage,
    form: Form,
  ): GpuTexture | null {
    if (form.version === texture._version || faces.some((face) => widthOf(face) === 0)) return form.texture;
    const size = widthOf(faces[0]);
    const format = formatOf(faces[0], usage);
    if (
      faces.some(
        (face) => widthOf(face) !== size || heightOf(face) !== size || formatOf(face, usage) !== format,
      )
    ) {
      const sizes = faces.map((face) => `${widthOf(face)} x ${heightOf(face)}`).join(', ');
      const message = `${texture}: a cube's faces must be squares of one size and kind, but they are ${sizes}.`;
      throw new EngineError('INVALID_TEXTURE', message);
    }
    const factor = shrinkage(faces[0], this.#renderer.device.capabilities.maxCubeSize);
    const side = Math.ceil(size / factor);
    const cube = this.#allocate(form, side, side, this.#storedFormat(faces[0], usage, factor), true);
    faces.forEach((face, index) => this.#upload(face, usage, factor, cube, index));
    return this.#finish(form, texture, 0);
  }

  /** What is scaled down is drawn, which takes a format that the device can draw into. */
  #storedFormat(source: ImageSource, usage: TextureUsage, factor: number): Format {
    return factor > 1 && holdsFloats(source) ? this.#renderer.device.hdrFormat : formatOf(source, usage);
  }

  #upload(source: ImageSource, usage: TextureUsage, factor: number, to: GpuTexture, face = 0): void {
    if (factor === 1) to.writeImage(pixelsOf(source), face);
    else
      shrinkImage(
        this.#renderer,
        source,
        formatOf(source, usage),
        factor,
        to,
        face,
        usage === 'premultiplied',
      );
  }

  /** A flat image is copied, which gives it mipmaps, and lets a view texture show itself. */
  #fromRendered(texture: Texture, source: RenderedImage, usage: TextureUsage, form: Form): GpuTexture {
    if ((source as { _cube?: object | null })._cube) {
      const message = `${texture}: one face of a cube cannot be sampled. Use the CubeFramebuffer's own texture.`;
      throw new EngineError('INVALID_TEXTURE', message);
    }
    const storage = this.#renderer.framebuffers.storageOf(source);
    const isCurrent = form.version === texture._version && form.content === storage.version;
    if (source._isCube) {
      if (!isCurrent) storage.texture.generateMipmaps();
      form.version = texture._version;
      form.content = storage.version;
      return storage.texture;
    }
    if (isCurrent) return form.texture!;
    this.#convert(storage.texture, form, usage, source.hdr || usage === 'data' ? AS_IT_IS : DISPLAYED);
    return this.#finish(form, texture, storage.version);
  }

  #convert(from: GpuTexture, form: Form, usage: TextureUsage, encoding: number): void {
    const { device, fullscreen } = this.#renderer;
    let format: Format = from.format === 'rgba16f' ? device.hdrFormat : from.format;
    if (encoding === DISPLAYED) format = 'srgba8';
    if (usage === 'softness') format = 'r8';
    const color = this.#allocate(form, from.width, from.height, format);
    form.target ??= new GpuTarget(device, { color });
    fullscreen.draw(convertSource, { encoding, softness: usage === 'softness' }, from, {
      target: form.target,
    });
  }

  #allocate(form: Form, width: number, height: number, format: Format, cube = false): GpuTexture {
    const { device, collector } = this.#renderer;
    const old = form.texture;
    if (old?.width === width && old.height === height && old.format === format && old.cube === cube)
      return old;
    if (old) collector.retire(old);
    form.target?.destroy();
    form.target = null;
    const canMipmap = format !== 'rgba16f' || device.capabilities.floatTargets;
    const levels = canMipmap ? fullMipCount(width, height) : 1;
    return (form.texture = new GpuTexture(device, { width, height, format, levels, cube }));
  }

  #finish(form: Form, texture: Texture, content: number | string): GpuTexture {
    form.version = texture._version;
    form.content = content;
    form.texture!.generateMipmaps();
    return form.texture!;
  }
}

function formatOf(source: ImageSource, usage: TextureUsage): Format {
  if (holdsFloats(source)) return 'rgba16f';
  return usage === 'data' ? 'rgba8' : 'srgba8';
}

import convertSource from '../../../shaders/textures/convert.glsl';
import { EngineError } from '../../core/errors.js';
import { nextVersion } from '../../core/version.js';
import { blockLayoutOf } from '../../gpu/block-formats.js';
import { GpuCache } from '../../gpu/cache.js';
import type { Format } from '../../gpu/formats.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import type { TextureUsage } from '../../render/draw/texture-inputs.js';
import type { RenderServices } from '../../render/view/feature.js';
import { CompressedImage } from '../../resources/compressed-image.js';
import { RenderedImage } from '../../resources/rendered-image.js';
import { isFaceList, type ImageSource, type Texture } from '../../resources/texture.js';
import type { FramebufferCache } from './framebuffer-cache.js';
import { shrinkage } from './shrink-image.js';
import { contentMark, faultOf, isClosed, lightScaleOf, heightOf, widthOf } from './texture-source.js';
import {
  AS_IT_IS,
  DISPLAYED,
  formatOf,
  staysCompressed,
  storedFormat,
  STRAIGHT,
  uploadImage,
} from './upload-image.js';
import { uploadSlices } from './upload-slices.js';

/** The GPU texture for one usage of a texture, and the version of the contents that it was made from. */
interface Form {
  texture: GpuTexture | null;
  version: number;
  /** Whether it is an array of one layer, as a material's map is. */
  readonly isArray?: boolean;
}

class Forms {
  readonly byUsage: Partial<Record<TextureUsage | `${TextureUsage} array` | 'array' | 'volume', Form>> = {};
  /** A source such as a video changes without a setter. These are its last `contentMark`, and the version given to that. */
  sourceMark: unknown[] = [];
  sourceVersion = 0;
  /** A video's picture as it was uploaded, which each usage is converted from. */
  readonly video: Form = { texture: null, version: -1 };

  destroy(): void {
    this.video.texture?.destroy();
    for (const { texture } of Object.values(this.byUsage)) texture?.destroy();
  }
}

/** Uploads each texture that is in no shared page, once for each usage, such as sRGB, premultiplied or data. */
export class TextureCache {
  readonly #services: RenderServices;
  readonly #framebuffers: FramebufferCache;
  readonly #forms: GpuCache<Texture, Forms>;

  constructor(services: RenderServices, framebuffers: FramebufferCache) {
    this.#services = services;
    this.#framebuffers = framebuffers;
    this.#forms = new GpuCache(services.collector, () => new Forms(), {
      mustStay: ({ _source: source }): boolean => [source].flat().some(isClosed),
    });
  }

  /** `null` while its source is loading. It may draw, so no pass may be open. */
  get(texture: Texture, usage: TextureUsage, isArray = false): GpuTexture | null {
    const { _source: source } = texture;
    if ((source as { _cube?: object | null })._cube) {
      const message = `${texture}: one face of a cube cannot be sampled. Use the CubeFramebuffer's own texture.`;
      throw new EngineError('INVALID_TEXTURE', message);
    }
    const form = (this.#forms.use(texture).byUsage[isArray ? (`${usage} array` as const) : usage] ??= {
      texture: null,
      version: -1,
      isArray,
    });
    const version = this.contentVersion(texture);
    // A cube framebuffer is sampled as it is.
    const own =
      source instanceof RenderedImage && source._isCube ? this.#framebuffers.storageOf(source).texture : null;
    if (form.version !== version) {
      if (isFaceList(source)) this.#uploadFaces(texture, source, usage, form);
      else if (!(source instanceof RenderedImage)) this.#uploadImage(texture, source, usage, form);
      else if (!own) this.#copyFramebuffer(source, usage, form);
      (own ?? form.texture)?.generateMipmaps();
      form.version = version;
    }
    const result = own ?? form.texture;
    result?.setSampling(texture.filter, texture.wrap, texture.mipmaps);
    return result;
  }

  /** As {@link get}, for a texture with `depth`. */
  getSlices(texture: Texture, slices: 'array' | 'volume'): GpuTexture | null {
    const form = (this.#forms.use(texture).byUsage[slices] ??= { texture: null, version: -1 });
    const version = this.contentVersion(texture);
    if (form.version !== version) {
      const source = texture._source as ImageSource;
      if (widthOf(source) === 0) checkUploadable(texture, [source], form);
      else form.texture = uploadSlices(this.#services.device, texture, slices === 'volume', form.texture);
      form.version = version;
    }
    form.texture?.setSampling(texture.filter, texture.wrap, texture.mipmaps);
    return form.texture;
  }

  /** Rises whenever the texture's pixels may have changed. */
  contentVersion(texture: Texture): number {
    const { _source: source } = texture;
    if (source instanceof RenderedImage)
      return Math.max(texture._version, this.#framebuffers.storageOf(source).version);
    const forms = this.#forms.use(texture);
    const mark = isFaceList(source)
      ? source.flatMap((face) => [widthOf(face), faultOf(face)])
      : contentMark(source);
    if (mark.some((part, i) => part !== forms.sourceMark[i])) forms.sourceVersion = nextVersion();
    forms.sourceMark = mark;
    return Math.max(texture._version, forms.sourceVersion);
  }

  keep(texture: Texture): void {
    this.#forms.keep(texture);
  }

  #uploadImage(texture: Texture, source: ImageSource, usage: TextureUsage, form: Form): void {
    const { device } = this.#services;
    if (source instanceof CompressedImage) return this.#uploadCompressed(source, usage, form);
    const factor = shrinkage(source, device.capabilities.maxTextureSize);
    const width = Math.ceil(widthOf(source) / factor);
    const height = Math.ceil(heightOf(source) / factor);
    if (width === 0 || height === 0) return checkUploadable(texture, [source], form);

    if ('videoWidth' in source && factor === 1) {
      const encoding = usage === 'premultiplied' ? STRAIGHT : AS_IT_IS;
      return this.#convert(this.#uploadVideo(texture, source), form, usage, encoding, true);
    }
    const to = this.#allocate(form, width, height, storedFormat(device, source, usage, factor));
    uploadImage(this.#services, { source, usage, factor, scale: scaleOf(texture, usage) }, to, 0);
  }

  #uploadCompressed(source: CompressedImage, usage: TextureUsage, form: Form): void {
    const { device } = this.#services;
    const format = storedFormat(device, source, usage);
    const layout = blockLayoutOf(device, source, format === 'srgba8');
    if (staysCompressed(source, usage)) {
      form.texture?.destroy();
      form.texture = new GpuTexture(device, { ...layout, format, layers: form.isArray ? 1 : undefined });
    } else {
      this.#allocate(form, layout.width, layout.height, format);
    }
    uploadImage(this.#services, { source, usage }, form.texture!, 0);
  }

  #uploadVideo(texture: Texture, source: HTMLVideoElement): GpuTexture {
    const { video } = this.#forms.use(texture);
    const { videoWidth: width, videoHeight: height } = source;
    if (video.texture?.width !== width || video.texture.height !== height) {
      video.texture?.destroy();
      video.texture = new GpuTexture(this.#services.device, {
        width,
        height,
        format: 'rgba8',
        isForVideo: true,
      });
    }
    const version = this.contentVersion(texture);
    if (video.version !== version) video.texture.writeVideo(source);
    video.version = version;
    return video.texture;
  }

  #uploadFaces(texture: Texture, faces: readonly ImageSource[], usage: TextureUsage, form: Form): void {
    if (faces.some((face) => widthOf(face) === 0)) return checkUploadable(texture, faces, form);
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
    const factor = shrinkage(faces[0], this.#services.device.capabilities.maxCubeSize);
    const side = Math.ceil(size / factor);
    const cube = this.#allocate(
      form,
      side,
      side,
      storedFormat(this.#services.device, faces[0], usage, factor),
      true,
    );
    faces.forEach((source, face) =>
      uploadImage(this.#services, { source, usage, factor, scale: scaleOf(texture, usage) }, cube, face),
    );
  }

  /** The copy has mipmaps, and lets a view sample the framebuffer that it draws into. */
  #copyFramebuffer(source: RenderedImage, usage: TextureUsage, form: Form): void {
    const { texture } = this.#framebuffers.storageOf(source);
    this.#convert(texture, form, usage, source.hdr || usage === 'data' ? AS_IT_IS : DISPLAYED);
  }

  #convert(from: GpuTexture, form: Form, usage: TextureUsage, encoding: number, isVideo = false): void {
    const { device, encoder, fullscreen } = this.#services;
    let format: Format = from.format === 'rgba16f' ? device.hdrFormat : from.format;
    const decodes = isVideo && usage !== 'data';
    if (encoding === DISPLAYED || decodes) format = 'srgba8';
    if (usage === 'softness') format = 'r8';
    const color = this.#allocate(form, from.width, from.height, format);
    const uniforms = { encoding, isVideo, decodes, softness: usage === 'softness' };
    fullscreen.drawNow(encoder, convertSource, { color: [color] }, { screen: from, uniforms });
  }

  #allocate(form: Form, width: number, height: number, format: Format, cube = false): GpuTexture {
    const { device } = this.#services;
    const old = form.texture;
    if (
      old?.width === width &&
      old.height === height &&
      old.format === format &&
      old.cube === cube &&
      !old.blocks
    )
      return old;
    old?.destroy();
    const canMipmap = format !== 'rgba16f' || device.capabilities.floatTargets;
    const levels = canMipmap ? fullMipCount(width, height) : 1;
    return (form.texture = new GpuTexture(device, {
      width,
      height,
      format,
      levels,
      cube,
      layers: form.isArray ? 1 : undefined,
    }));
  }
}

/** For sources that have no pixels now. A bitmap that was closed after its upload keeps its GPU copy. */
function checkUploadable(texture: Texture, sources: readonly ImageSource[], form: Form): void {
  const fault = sources.map(faultOf).find(Boolean);
  if (fault && !(form.texture && sources.some(isClosed)))
    throw new EngineError('INVALID_TEXTURE', `${texture}: ${fault}`);
}

function scaleOf(texture: Texture, usage: TextureUsage): number {
  return usage === 'sky' ? lightScaleOf(texture) : 1;
}

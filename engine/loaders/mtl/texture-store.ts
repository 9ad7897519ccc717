import type { TextureMapData } from 'webgl-obj-loader';
import { Texture } from '../../features/textures/public-classes.js';
import { decodeImage } from '../images/decode-image.js';
import type { DecodedImage } from '../images/image-format.js';
import { LIMITS } from '../limits.js';
import type { LoadSession } from '../load-session.js';
import { loadReferenced, type Place } from '../references.js';

/** A decoded image, as one statement of a material uses it. */
export interface MapImage extends Place {
  image: DecodedImage;
  options: TextureMapData;
}

/** The images and textures of one model. Each is made once, however many materials use it. */
export class TextureStore {
  private readonly session: LoadSession;
  private readonly images = new Map<string, Promise<DecodedImage>>();
  private readonly textures = new Map<string, Texture>();

  constructor(session: LoadSession) {
    this.session = session;
  }

  /** Gives `undefined` for an empty slot and, with a warning, for an image that cannot be loaded. */
  async load(options: TextureMapData | undefined, from: Place): Promise<MapImage | undefined> {
    if (!options?.filename) return undefined;
    const reference = { written: options.filename, from, outcome: 'The texture is left out.' };
    return loadReferenced(this.session, reference, async (place) => {
      if (!this.images.has(place.url)) {
        const download = this.session.download(place.url, LIMITS.imageBytes);
        this.images.set(
          place.url,
          download.then((file) => decodeImage(file, this.session.decoders)),
        );
      }
      return { ...place, image: await this.images.get(place.url)!, options };
    });
  }

  texture(map: MapImage | undefined): Texture | undefined {
    return map && this.combined([map], () => map.image);
  }

  /** A texture that `make` builds from several images. It is named after the first that is there. */
  combined(maps: (MapImage | undefined)[], make: () => DecodedImage, purpose = ''): Texture {
    const { path, options } = maps.find((map) => map !== undefined)!;
    const wrap = options.clamp ? 'clamp' : 'repeat';
    const key = [purpose, wrap, ...maps.map((map) => map?.url)].join('\n');
    if (!this.textures.has(key)) this.textures.set(key, new Texture(make(), { name: path, wrap }));
    return this.textures.get(key)!;
  }
}

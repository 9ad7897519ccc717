import type { CompressedImage } from '../../resources/compressed-image.js';
import { sharedPixels } from '../../resources/texture.js';
import { viewOf, type DecodedImage } from './image-format.js';

type Image = DecodedImage | CompressedImage;

/** By decoder and content. An image stays listed for as long as a texture has it. */
const images = /* @__PURE__ */ new WeakMap<object, Map<string, Promise<WeakRef<Image>>>>();
const forgetting = /* @__PURE__ */ new FinalizationRegistry<() => void>((forget) => forget());

/** Decodes a file once, however many models embed it. Each `decoder` has its own results. */
export async function decodeOnce(
  decoder: object,
  bytes: Uint8Array,
  decode: () => Promise<Image>,
): Promise<Image> {
  if (!images.has(decoder)) images.set(decoder, new Map());
  const byContent = images.get(decoder)!;
  const key = fingerprint(bytes);
  for (let known = byContent.get(key); known; known = byContent.get(key)) {
    const image = (await known).deref();
    // A bitmap that has been closed has no size.
    if (image?.width) return image;
    if (byContent.get(key) === known) byContent.delete(key);
  }

  const decoding = decode();
  const listed = decoding.then((image) => {
    if ('data' in image) sharedPixels.add(image);
    forgetting.register(image, forgetter(byContent, key));
    return new WeakRef(image);
  });
  byContent.set(key, listed);
  listed.catch(() => byContent.delete(key));
  return decoding;
}

/** It is a function of its own, so that its closure cannot keep the image alive. */
function forgetter(byContent: Map<string, Promise<WeakRef<Image>>>, key: string): () => void {
  return () =>
    void byContent.get(key)?.then(
      (known) => known.deref() ?? byContent.delete(key),
      () => {},
    );
}

/** The length and a hash of 64 bits. `crypto.subtle` would not do, since pages served over plain HTTP lack it. */
function fingerprint(bytes: Uint8Array): string {
  const view = viewOf(bytes);
  let low = 1;
  let high = 2;
  for (let at = 0; at < bytes.length; at += at + 4 <= bytes.length ? 4 : 1) {
    const word = at + 4 <= bytes.length ? view.getInt32(at, true) : bytes[at];
    low = Math.imul(low ^ word, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return `${bytes.length} ${low} ${high}`;
}

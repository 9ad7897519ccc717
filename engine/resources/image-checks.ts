// These checks recognise textures and framebuffers by a marker property, not by `instanceof`, so that a
// program that uses neither class does not bundle them.
import { invalid, type Owner } from '../core/checks.js';
import type { CubeFramebuffer, Framebuffer } from './framebuffer.js';
import { RenderedImage } from './rendered-image.js';
import type { Texture } from './texture.js';

export function isTexture(value: unknown): value is Texture {
  return (value as Texture | null)?._isTexture === true;
}

/** For a slot that takes a texture or nothing. */
export function checkTexture(owner: Owner, property: string, texture: Texture | null): Texture | null {
  if (texture == null || isTexture(texture)) return texture ?? null;
  throw invalid(owner, property, 'a Texture', texture);
}

export function checkFramebuffer(owner: Owner, property: string, framebuffer: Framebuffer): Framebuffer {
  if (framebuffer instanceof RenderedImage && !framebuffer._isCube) return framebuffer;
  throw invalid(owner, property, 'a Framebuffer', framebuffer);
}

/** Replaces a cube framebuffer with its texture. */
export function textureOfSky<T>(sky: T | CubeFramebuffer): T | Texture {
  return sky instanceof RenderedImage && sky._isCube ? (sky as CubeFramebuffer).texture : (sky as T);
}

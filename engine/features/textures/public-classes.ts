/*
 * Materials, scenes and views name these classes, so they are defined in a layer below the features. Users
 * and loaders import them from here, and that import brings in the code that uploads textures and draws
 * skies.
 */
import {
  CubeFramebuffer as CubeFramebufferClass,
  Framebuffer as FramebufferClass,
} from '../../resources/framebuffer.js';
import { Texture as TextureClass } from '../../resources/texture.js';
import { ORDER, registerFeature } from '../../render/view/feature.js';
import { Environment } from '../environment/environment.js';
import { Textures } from './textures.js';

registerFeature(Textures);
registerFeature(Environment, ORDER.early);

export const Texture = TextureClass;
export type Texture = TextureClass;

export const Framebuffer = FramebufferClass;
export type Framebuffer = FramebufferClass;

export const CubeFramebuffer = CubeFramebufferClass;
export type CubeFramebuffer = CubeFramebufferClass;

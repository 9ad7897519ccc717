import { checkInstance } from '../../core/checks.js';
import { CubeFramebuffer } from '../../resources/framebuffer.js';
import { PerspectiveCamera } from '../../scene/camera.js';
import { Node } from '../../scene/node.js';
import { View, type ViewOptions } from './view.js';

/** @category Views */
export interface CubeViewOptions extends Omit<ViewOptions, 'camera' | 'framebuffer' | 'viewport'> {
  framebuffer: CubeFramebuffer;
  /** The world point to look from. Default the origin. */
  position?: ArrayLike<number>;
  /** In metres. Default 0.1. */
  near?: number;
  /** In metres. Default `Infinity`. */
  far?: number;
}

/** The camera's orientation for each face of a cube. */
const CUBE_FACES = [
  { forward: [1, 0, 0], up: [0, 1, 0] },
  { forward: [-1, 0, 0], up: [0, 1, 0] },
  { forward: [0, 1, 0], up: [0, 0, -1] },
  { forward: [0, -1, 0], up: [0, 0, 1] },
  { forward: [0, 0, 1], up: [0, 1, 0] },
  { forward: [0, 0, -1], up: [0, 1, 0] },
] as const;

/**
 * Six views that fill a cube framebuffer. Their cameras share one parent: move that to look from elsewhere.
 *
 * @example
 * const probe = new CubeFramebuffer({ size: 128 });
 * engine.render(...cubeViews({ scene, framebuffer: probe, position: [0, 2, 0] }));
 * @category Views
 */
export function cubeViews({ framebuffer, position, near, far, ...options }: CubeViewOptions): View[] {
  checkInstance('cubeViews', 'framebuffer', framebuffer, CubeFramebuffer);
  const rig = new Node({ position });
  return CUBE_FACES.map(({ forward, up }, face) => {
    const camera = rig.add(new PerspectiveCamera({ fov: Math.PI / 2, near, far }).lookAt(forward, up));
    return new View({ ...options, camera, framebuffer: framebuffer.faces[face] });
  });
}

import * as mat4 from 'gl-matrix/esm/mat4.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { OrthographicCamera, type Camera, type PerspectiveCamera } from '../scene/camera.js';
import type { Node } from '../scene/node.js';
import { forEachWorldVertex, getWorldBounds } from '../scene/world-bounds.js';

/** Where to put a camera, in its parent's space. */
interface Fit {
  target: Float64Array;
  distance: number;
}

/** The share of the view that a framed model may fill. */
const FILL = 0.9;
/** The near plane and an orthographic camera's far one, in radii of the model. */
const NEAR = 0.01;
const FAR = 100;

/**
 * Finds the nearest orbit at `elevation` from which all of `node` is seen, at every azimuth, and sets the
 * camera's planes and height to suit. Gives `null` if there is nothing to see.
 */
export function fitCamera(camera: Camera, node: Node, aspect: number, elevation: number): Fit | null {
  const bounds = getWorldBounds(node);
  if (!bounds) return null;
  const toParent = mat4.identity(new Float64Array(16));
  if (camera.parent) mat4.invert(toParent, camera.parent.getWorldMatrix(new Float64Array(16)));
  const target = vec3.transformMat4(new Float64Array(3), bounds.center, toParent) as Float64Array;

  const sin = Math.sin(elevation);
  const cos = Math.cos(elevation);
  const isOrthographic = camera instanceof OrthographicCamera;
  const slope = isOrthographic ? 1 : FILL * Math.tan((camera as PerspectiveCamera).fov / 2);
  const point = new Float64Array(3);
  let radius = 0;
  let halfHeight = 0;
  let distance = 0;
  // Over a full orbit, a vertex traces a horizontal circle. Each line below keeps that circle inside one edge of the view.
  forEachWorldVertex(node, (worldX, worldY, worldZ) => {
    vec3.transformMat4(point, vec3.set(point, worldX, worldY, worldZ), toParent);
    vec3.subtract(point, point, target);
    const y = point[1];
    const circle = Math.sqrt(point[0] ** 2 + point[2] ** 2);
    radius = Math.max(radius, vec3.length(point));
    halfHeight = Math.max(halfHeight, Math.abs(y * cos) + Math.abs(circle * sin), circle / aspect);
    const top = y * (sin + cos / slope) + circle * Math.abs(cos - sin / slope);
    const bottom = y * (sin - cos / slope) + circle * Math.abs(cos + sin / slope);
    const sides = y * sin + circle * Math.sqrt(cos ** 2 + (slope * aspect) ** -2);
    distance = Math.max(distance, top, bottom, sides);
  });
  // A single point has no size to go by.
  if (radius === 0) radius = halfHeight = 1;

  const metres = metresPerUnit(camera);
  distance = isOrthographic ? 2 * radius : Math.max(distance, radius / FILL);
  camera.near = NEAR * radius * metres;
  camera.far = isOrthographic
    ? FAR * radius * metres
    : Math.max(camera.far, 2 * (distance + radius) * metres);
  if (isOrthographic) camera.height = (2 * halfHeight * metres) / FILL;
  return { target, distance };
}

/** A camera's planes and height are in the world's metres, whatever its parent's scale. */
export function metresPerUnit({ parent }: Camera): number {
  return parent ? vec3.length(parent.getWorldMatrix()) : 1;
}

import * as vec3 from 'gl-matrix/esm/vec3.js';
import {
  LOD,
  Mesh,
  StandardMaterial,
  type Geometry,
  type LODLevel,
  type Material,
  type Texture,
} from 'scengine-ts';
import { compute } from '../../../common/paint.js';
import { Random } from '../../../common/random.js';
import type { SpaceCourse } from '../../courses/course.js';
import { rockShapes } from '../../courses/orbit/rock-shapes.js';
import { range } from '../../maths/scalar.js';
import { noise, PERIOD } from './noise.js';

const TINTS = ['#ad8c76', '#9a8075', '#bd9670', '#8d8590', '#7e7f92', '#b3744c'];

/** Shares of the view's height: for each of a shape's geometries, and for specks. */
const MIN_SIZES = [0.022, 0.07, 0.16, 0.4];
const SPECK_SIZE = 0.0035;
/** A ship is put back on the course before it is so many metres from it. */
const ROAMING = 550;

/** One node for each rock, in the course's order. */
export function rockNodes({ rocks, path }: SpaceCourse): LOD[] {
  const random = new Random(4);
  const route = range(0, path.length, 200).map((along) => path.pointAt(along));
  const bare = new StandardMaterial({ roughness: 0.9 });
  const [map, bumpMap] = [grain(0.8, 0.22), grain(0.5, 0.5)];
  const pitted = (radius: number): Material =>
    new StandardMaterial({ map, bumpMap, bumpScale: 0.008 * radius, roughness: 0.85 });

  return rocks.map(({ geometry, ...place }) => {
    const shape = rockShapes().find((levels) => levels.includes(geometry))!;
    const tint = random.pick(TINTS);
    const mesh = (level: Geometry, material: Material = bare): Mesh => new Mesh(level, material, { tint });
    const fromRoute = route.reduce(
      (least, point) => Math.min(least, vec3.distance(point, place.position)),
      Infinity,
    );
    const largestSize = (2 * place.scale) / Math.max(fromRoute - ROAMING, 1);
    // Most of the belt is out of reach, and needs no levels that only a closer look would show.
    const levels: LODLevel[] = shape
      .filter((_, i) => i <= shape.indexOf(geometry) && MIN_SIZES[i] <= largestSize)
      .map((level, i) => ({ node: mesh(level), minSize: MIN_SIZES[i] }));
    // A speck's shadow would not be seen, and most of the belt is specks.
    levels.push({ node: new Mesh(shape[0], bare, { tint, castShadows: false }), minSize: SPECK_SIZE });
    if (levels.length > shape.length) (levels[shape.length - 1].node as Mesh).material = pitted(place.scale);
    return new LOD({ ...place, levels });
  });
}

/** Pits and ridges that repeat. */
function grain(middle: number, contrast: number): Texture {
  return compute(256, 256, (u, v) => {
    const [x, y] = [PERIOD * u, PERIOD * v];
    const height =
      0.5 - 1.1 * Math.abs(noise(x, y, 0)) + 0.3 * noise(2 * x, 2 * y, 5) + 0.18 * noise(4 * x, 4 * y, 9);
    return Array<number>(3).fill(middle + contrast * height);
  });
}

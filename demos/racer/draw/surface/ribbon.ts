import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Geometry, Mesh, Node, type Material, type MeshOptions } from 'scengine-ts';
import type { Stretch } from '../../courses/course.js';
import type { Path } from '../../courses/path.js';
import { lerp, range } from '../../maths/scalar.js';

/** A point of a cross-section: metres to the right and up, and its texture's u. */
export type Corner = readonly [across: number, above: number, u?: number];

interface RibbonOptions extends MeshOptions {
  /** In metres, between cross-sections. */
  step?: number;
  /** In metres: the length at which textures repeat. */
  tile?: number;
}

/** In metres. Shorter pieces cull better, and longer ones take fewer draws. */
const PIECE = 200;

/** A cross-section drawn out along a path. Seen from behind, its faces are on the left of its line. */
export function ribbon(
  path: Path,
  { from, to }: Stretch,
  section: readonly Corner[],
  material: Material,
  { step = 5, tile = 28, ...options }: RibbonOptions = {},
): Node {
  const whole = new Node();
  const pieces = Math.ceil((to - from) / PIECE);
  const rings = Math.ceil((to - from) / pieces / step);
  for (let piece = 0; piece < pieces; piece++) {
    const places = range(0, rings + 1).map((ring) => lerp(from, to, (piece + ring / rings) / pieces));
    const position = path.pointAt(places[0]);
    const arrays = {
      positions: [] as number[],
      normals: [] as number[],
      uvs: [] as number[],
      indices: [] as number[],
    };
    for (let side = 1; side < section.length; side++) {
      const [left, right] = [section[side - 1], section[side]];
      for (const along of places) {
        const frame = path.frameAt(along);
        const upward = vec3.scale([], frame.up, right[0] - left[0]);
        const normal = vec3.normalize([], vec3.scaleAndAdd([], upward, frame.right, left[1] - right[1]));
        const first = arrays.positions.length / 3;
        if (along !== places[0])
          arrays.indices.push(first - 2, first - 1, first + 1, first - 2, first + 1, first);
        for (const [across, above, u = 0] of [left, right]) {
          arrays.positions.push(...vec3.subtract([], path.pointAt(along, across, above), position));
          arrays.normals.push(...normal);
          arrays.uvs.push(u, (from - along) / tile);
        }
      }
    }
    whole.add(new Mesh(new Geometry(arrays), material, { ...options, position }));
  }
  return whole;
}

/** The same cross-section on the other side of the road, still facing the same way up. */
export function mirrored(section: readonly Corner[]): Corner[] {
  return section.map(([across, above, u = 0]): Corner => [-across, above, 1 - u]).reverse();
}

import * as vec3 from 'gl-matrix/esm/vec3.js';
import { checkChoice, checkInteger, checkPositive } from '../../core/checks.js';
import type { Geometry } from '../geometry.js';
import { turn } from './lathe.js';
import { ShapeBuilder, type ShapeVertex, type Triple } from './shape-builder.js';
import { checkOptions } from './shape-checks.js';

/** @category Shapes */
export interface IcosphereOptions {
  /** In metres. Default 1. */
  radius?: number;
  /** Vertices added along each edge of the icosahedron, from 0 to 100, for 20 (detail + 1)² triangles. Default 3. */
  detail?: number;
  /** Shades each triangle flat, for a faceted look. Default `false`. */
  flat?: boolean;
}

type Face = [Triple, Triple, Triple];

/**
 * A sphere of nearly equal triangles, centred on the origin. It is UV-mapped like {@link sphere}, but its u
 * runs a little past the ends at the seam, so the texture should repeat.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function icosphere(options: IcosphereOptions = {}): Geometry {
  checkOptions('icosphere', options, ['radius', 'detail', 'flat']);
  const { radius = 1, detail = 3, flat = false } = options;
  checkPositive('icosphere', 'radius', radius);
  checkInteger('icosphere', 'detail', detail, 0, 100);
  checkChoice('icosphere', 'flat', flat, [true, false]);

  const builder = new ShapeBuilder();
  const shared = new Map<string, ShapeVertex>();
  for (const face of icosahedron().flatMap((whole) => subdivide(whole, detail + 1))) {
    const faceNormal = flat ? normalOf(face) : undefined;
    const [a, b, c] = longitudes(face).map((u, corner): ShapeVertex => {
      const [x, y, z] = face[corner];
      const vertex: ShapeVertex = {
        position: [radius * x, radius * y, radius * z],
        normal: faceNormal ?? face[corner],
        uv: [u, Math.acos(y) / Math.PI],
      };
      if (flat) return vertex;
      const key = vertex.uv.join();
      if (!shared.has(key)) shared.set(key, vertex);
      return shared.get(key)!;
    });
    builder.addTriangle(a, b, c);
  }
  return builder.build('icosphere');
}

/** With a corner at each pole. The corners are float32, so their sums are exact and shared edges match. */
function icosahedron(): Face[] {
  const corner = (step: number): Triple => {
    const [x, z] = turn((step % 10) / 10 - 0.5);
    const y = step % 2 === 0 ? 1 : -1;
    return [Math.fround(2 * x), y, Math.fround(2 * z)];
  };
  const pole = Math.fround(Math.sqrt(5));
  const faces: Face[] = [];
  for (let step = 0; step < 10; step += 2) {
    const [upper, lower, nextUpper, nextLower] = [0, 1, 2, 3].map((ahead) => corner(step + ahead));
    faces.push([[0, pole, 0], upper, nextUpper], [upper, lower, nextUpper]);
    faces.push([nextUpper, lower, nextLower], [lower, [0, -pole, 0], nextLower]);
  }
  return faces;
}

/** Cuts each edge into `parts`, and puts the new corners on the unit sphere. */
function subdivide([a, b, c]: Face, parts: number): Face[] {
  const point = (towardsB: number, towardsC: number): Triple => {
    const along = (axis: number): number =>
      a[axis] * (parts - towardsB - towardsC) + b[axis] * towardsB + c[axis] * towardsC;
    return unit([along(0), along(1), along(2)]);
  };
  const faces: Face[] = [];
  for (let i = 0; i < parts; i++) {
    for (let j = 0; i + j < parts; j++) {
      faces.push([point(i, j), point(i + 1, j), point(i, j + 1)]);
      if (i + j + 1 < parts) faces.push([point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)]);
    }
  }
  return faces;
}

/** The u of each corner, unwrapped to the same side of the seam as the face's centre. A pole takes the centre's u. */
function longitudes([a, b, c]: Face): number[] {
  const longitude = (x: number, z: number): number => 0.5 + Math.atan2(x, z) / (2 * Math.PI);
  const middle = longitude(a[0] + b[0] + c[0], a[2] + b[2] + c[2]);
  return [a, b, c].map(([x, , z]) => {
    const u = x === 0 && z === 0 ? middle : longitude(x, z);
    return u + Math.round(middle - u);
  });
}

function normalOf([a, b, c]: Face): Triple {
  const first = vec3.subtract(new Float64Array(3), b, a);
  const second = vec3.subtract(new Float64Array(3), c, a);
  const [x, y, z] = vec3.cross(first, first, second);
  return unit([x, y, z]);
}

function unit([x, y, z]: Triple): Triple {
  const length = Math.hypot(x, y, z);
  return [x / length, y / length, z / length];
}

import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Geometry, icosphere } from 'scengine-ts';
import { Random } from '../../../common/random.js';
import { clamp, range } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';

/** No point of a rock is further from its centre than this many times its scale. */
export const ROCK_REACH = 1.15;

/** One rock at 20, 80, 320 and 1,280 triangles. */
type RockShape = readonly Geometry[];

let shapes: RockShape[] | undefined;

export function rockShapes(): readonly RockShape[] {
  return (shapes ??= range(0, 4).map((seed) => {
    const groundAt = terrain(new Random(40 + seed));
    return [0, 1, 3, 7].map((detail) => faceted(icosphere({ detail }), groundAt));
  }));
}

interface Ground {
  radius: number;
  shade: number;
}

/** A lumpy ball, with slabs split off it and craters knocked in. */
function terrain(random: Random): (direction: Vec3) => Ground {
  const anyWay = (): Vec3 => vec3.normalize([], [random.bell(), random.bell(), random.bell()]);
  const lumps = range(0, 14).map((i) => ({
    wave: vec3.scale([], anyWay(), 2 + 1.2 * i),
    height: 0.16 / (1 + 0.7 * i),
  }));
  const splits = range(0, 9).map(() => ({ normal: anyWay(), depth: random.between(0.72, 1) }));
  const craters = range(0, 13).map(() => ({ centre: anyWay(), width: random.between(0.18, 0.46) }));
  return (direction) => {
    let radius = 1.03;
    let shade = 1;
    for (const { normal, depth } of splits)
      radius = Math.min(radius, depth / Math.max(vec3.dot(direction, normal), 0.01));
    for (const { wave, height } of lumps)
      radius += 0.7 * height * Math.sin(vec3.dot(direction, wave) + wave[0]);
    for (const { centre, width } of craters) {
      const out = vec3.distance(direction, centre) / width;
      const bowl = clamp(1 - out ** 3);
      const rim = clamp(1 - 3 * Math.abs(out - 1));
      radius += width * (0.15 * rim - 0.42 * bowl);
      shade *= 1 + 0.35 * rim - 0.58 * bowl;
    }
    return { radius: clamp(radius, 0.55, ROCK_REACH), shade };
  };
}

function faceted(
  { positions: ball, indices, triangleCount }: Geometry,
  groundAt: (way: Vec3) => Ground,
): Geometry {
  const [positions, normals, uvs, colors]: number[][] = [[], [], [], []];
  const vertices = range(0, ball.length, 3).map((at) => {
    const way = vec3.normalize([], [ball[at], ball[at + 1], ball[at + 2]]);
    const { radius, shade } = groundAt(way);
    return { point: vec3.scale([], way, radius), shade };
  });
  for (let face = 0; face < triangleCount; face++) {
    const [a, b, c] = [0, 1, 2].map((corner) => vertices[indices?.[3 * face + corner] ?? 3 * face + corner]);
    const [toB, toC] = [b, c].map(({ point }) => vec3.subtract([], point, a.point));
    const normal = vec3.normalize([], vec3.cross([], toB, toC));
    const shade = (a.shade + b.shade + c.shade) / 3;
    // Each face takes its texture along the axis that it is most square to.
    const sizes = Array.from(normal, Math.abs);
    const axis = sizes.indexOf(Math.max(...sizes));
    for (const { point } of [a, b, c]) {
      positions.push(...point);
      normals.push(...normal);
      uvs.push(point[(axis + 1) % 3], point[(axis + 2) % 3]);
      colors.push(shade, shade, 0.15 + 0.85 * shade);
    }
  }
  return new Geometry({ name: 'rock', positions, normals, uvs, colors });
}

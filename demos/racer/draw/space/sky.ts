import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Geometry, Mesh, Node, Sprite, Texture, UnlitMaterial } from 'scengine-ts';
import { compute, ramp } from '../../../common/paint.js';
import { Random } from '../../../common/random.js';
import { range } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';
import { MOON, MOON_SIZE, PLANET, PLANET_SIZE, SKY_DISTANCE, SUN } from './bearings.js';
import { clouds, noise } from './noise.js';

const FACE_SIZE = 256;
/** The nebula lies in a band around this pole. */
const POLE = vec3.normalize([], [0.42, 0.88, 0.2]);

/** The middle of each face of a cube, and the ways that its columns and rows run. */
// prettier-ignore
const FACES: readonly (readonly Vec3[])[] = [
  [[1, 0, 0], [0, 0, -1], [0, -1, 0]], [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
  [[0, 1, 0], [1, 0, 0], [0, 0, 1]], [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
  [[0, 0, 1], [1, 0, 0], [0, -1, 0]], [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
];

/** All that is soft in the sky. What has an edge is a mesh, so that it is sharp at any resolution. */
export function nebula(): Texture {
  return new Texture(
    FACES.map(([middle, across, down]) => {
      const data = new Float32Array(4 * FACE_SIZE ** 2).fill(1);
      for (let y = 0; y < FACE_SIZE; y++) {
        const row = vec3.scaleAndAdd([], middle, down, (2 * y + 1) / FACE_SIZE - 1);
        for (let x = 0; x < FACE_SIZE; x++) {
          const way = vec3.scaleAndAdd([], row, across, (2 * x + 1) / FACE_SIZE - 1);
          writeLight(data, 4 * (y * FACE_SIZE + x), vec3.normalize(way, way));
        }
      }
      return { width: FACE_SIZE, height: FACE_SIZE, data };
    }),
  );
}

function writeLight(out: Float32Array, at: number, way: Vec3): void {
  const [x, y, z] = way;
  const drift = noise(2.2 * x + 9, 2.2 * y, 2.2 * z);
  const gas = clouds(3 * x + drift, 3 * y + 4, 3 * z - drift, 6);
  const band = Math.exp(-7 * (vec3.dot(way, POLE) + 0.16 * drift) ** 2);
  const dust = ramp(-0.05, 0.45, clouds(4 * x + 0.5 * gas, 4 * y + 20, 4 * z, 5));
  const glow = band * ramp(-0.7, 0.9, gas) ** 2 * (1 - 0.9 * dust);
  const rose = glow * ramp(-0.5, 0.5, noise(1.6 * x + 3, 1.6 * y + 7, 1.6 * z + 2));
  const teal = glow - rose;
  const haze = 0.35 + 0.25 * gas + 0.8 * band * (1 - 0.6 * dust);
  const core = glow ** 3;
  const fromSun = 1 - vec3.dot(way, SUN);
  const sun = 0.3 * Math.exp(-38 * fromSun) + 0.35 * glow * Math.exp(-4 * fromSun);
  out[at] = 0.008 * haze + 0.26 * rose + 0.005 * teal + 0.4 * core + sun;
  out[at + 1] = 0.011 * haze + 0.035 * rose + 0.12 * teal + 0.22 * core + 0.36 * sun;
  out[at + 2] = 0.042 * haze + 0.2 * rose + 0.26 * teal + 0.14 * core + 0.22 * sun;
}

/** A point of light with a halo and four spikes. */
export function glintMap(): Texture {
  return compute(128, 128, (u, v) => {
    const [x, y] = [Math.abs(2 * u - 1), Math.abs(2 * v - 1)];
    const radius = Math.hypot(x, y);
    const spikes = Math.exp(-60 * Math.min(x, y) - 3 * radius);
    const light = Math.exp(-130 * radius ** 2) + 0.25 * Math.exp(-7 * radius) + 0.5 * spikes;
    return Array<number>(3).fill(light * ramp(1, 0.6, radius));
  });
}

/** Faint stars as points, bright ones as sprites, and the sun. */
export function stars(glint: Texture): Node {
  const random = new Random(8);
  const sky = new Node({ name: 'stars' });
  const anyColor = (brightness: number): Vec3 => {
    const warmth = random.between(-0.45, 0.35);
    return vec3.scale([], [1 + warmth, 1, 1 - warmth], brightness);
  };
  const anyWay = (): Vec3 => {
    const way: Vec3 = [random.bell(), random.bell(), random.bell()];
    const crowded = vec3.scaleAndAdd([], way, POLE, -random.between(0, 0.9) * vec3.dot(way, POLE));
    vec3.normalize(crowded, crowded);
    return isEclipsed(crowded) ? anyWay() : crowded;
  };
  for (const [count, pointSize] of [
    [7000, 1],
    [700, 1.8],
  ]) {
    const positions = range(0, count).flatMap(() => [...anyWay()]);
    const colors = range(0, count).flatMap(() => [...anyColor(0.05 + 0.8 * random.between() ** 5)]);
    const material = new UnlitMaterial({ blend: 'additive', fog: false, pointSize });
    const points = new Geometry({ positions, colors, mode: 'points' });
    sky.add(new Mesh(points, material, { scale: SKY_DISTANCE }));
  }

  const material = new UnlitMaterial({ map: glint, blend: 'additive', fog: false });
  const addGlint = (way: Vec3, size: number, tint: Vec3): void => {
    sky.add(
      new Sprite({ material, tint, position: vec3.scale([], way, SKY_DISTANCE), scale: size * SKY_DISTANCE }),
    );
  };
  for (let i = 0; i < 110; i++) addGlint(anyWay(), 0.018 + 0.05 * random.between() ** 4, anyColor(1.6));
  addGlint(SUN, 0.3, [16, 12, 7]);
  addGlint(SUN, 1.1, [1.3, 0.55, 0.3]);
  return sky;
}

/** The planet and the moon blend, so they cannot hide a star by depth. */
function isEclipsed(way: Vec3): boolean {
  const isBehind = (centre: Vec3, size: number): boolean =>
    vec3.dot(way, centre) > Math.cos(Math.atan(size) + 0.02);
  return isBehind(PLANET, PLANET_SIZE) || isBehind(MOON, MOON_SIZE);
}

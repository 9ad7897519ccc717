import { Geometry, StandardMaterial } from 'scengine-ts';
import { loft, type Point } from '../../../common/facets.js';
import { compute, mix, ramp } from '../../../common/paint.js';
import { Random } from '../../../common/random.js';
import { range } from '../../maths/scalar.js';
import strata from './strata.glsl';

/** Radii and heights: a skirt of scree, then cliffs with ledges, under a cap of harder stone. */
// prettier-ignore
const BUTTE = [
  [1.55, 0], [1.2, 0.16], [1.02, 0.27], [0.99, 0.4], [1.02, 0.43], [0.97, 0.52], [0.86, 0.55], [0.85, 0.68],
  [0.81, 0.7], [0.8, 0.85], [0.86, 0.88], [0.85, 0.95], [0.74, 0.97], [0.5, 1],
];
// prettier-ignore
const HOODOO = [
  [1.9, 0], [1.15, 0.2], [0.9, 0.4], [1.05, 0.5], [0.7, 0.62], [0.55, 0.78], [1.05, 0.84], [1.1, 0.93], [0.5, 1],
];
const BOULDER = [[1.1, 0], [1.15, 0.4], [0.9, 0.8], [0.4, 1]]; // prettier-ignore

/** A shape 1 high and about 1 in radius, finely and coarsely. */
export interface Landform {
  fine: Geometry;
  coarse: Geometry;
}

export const butte = (random: Random): Landform => landform(BUTTE, 32, random);
export const hoodoo = (random: Random): Landform => landform(HOODOO, 12, random);
export const boulder = (random: Random): Landform => landform(BOULDER, 8, random);

function landform(profile: number[][], sides: number, random: Random): Landform {
  const [lobes, bays] = [random.between(0, 7), random.between(0, 7)];
  const angles = range(0, sides).map((i) => (2 * Math.PI * (i + random.between(-0.3, 0.3))) / sides);
  // Each corner keeps its reach from foot to top, which makes the flutes that rain cuts.
  const reaches = angles.map(
    (angle) =>
      0.9 +
      0.08 * Math.sin(2 * angle + lobes) +
      0.07 * Math.sin(5 * angle + bays) +
      random.between(-0.07, 0.07),
  );
  const rings = profile.map(([radius, y]) =>
    angles.map((angle, i): Point => {
      const reach = radius * reaches[i] + random.between(-0.022, 0.022);
      return [reach * Math.sin(angle), y && y + random.between(-0.009, 0.009), reach * Math.cos(angle)];
    }),
  );
  const isKept = (_: unknown, level: number): boolean =>
    level === 0 || level % 3 === 2 || level === rings.length - 1;
  const skip = sides > 16 ? 4 : 2;
  return {
    fine: loft(rings),
    coarse: loft(rings.filter(isKept).map((ring) => ring.filter((_, i) => i % skip === 0))),
  };
}

/** A bridge of rock from x = -1 to 1, and 1 high. */
export function arch(random: Random): Geometry {
  const rings = range(0, 17).map((i) => {
    const angle = (Math.PI * i) / 16;
    const girth = 0.11 + 0.24 * Math.cos(angle) ** 4;
    return range(0, 8).map((corner): Point => {
      const around = (Math.PI * corner) / 4;
      const [out, deep] = [Math.cos(around), Math.sin(around)].map(
        (part) => part * girth * random.between(0.8, 1.2),
      );
      return [(1 + out) * Math.cos(angle), (1 + out) * Math.sin(angle) ** 0.7, -1.5 * deep];
    });
  });
  return loft(rings);
}

/** Beds of sandstone that lie level across every rock. A mesh's `custom` holds its scale, and the height of its foot. */
export function sandstone(): StandardMaterial {
  const random = new Random(8);
  const tones = [[0.5, 0.15, 0.06], [0.58, 0.21, 0.08], [0.42, 0.11, 0.05], [0.62, 0.27, 0.11], [0.54, 0.17, 0.07], [0.72, 0.45, 0.26]]; // prettier-ignore
  const layers = range(0, 32).map(() => random.pick(tones));
  const grain = range(0, 256).map(() => random.between(0.88, 1.08));
  const beds = compute(64, 256, (u, v) => {
    const height = 32 * v + 0.25 * Math.sin(2 * Math.PI * u) + 0.1 * Math.sin(10 * Math.PI * (u + v)) + 32;
    const bed = Math.floor(height);
    const tone = mix(layers[bed % 32], layers[(bed + 1) % 32], ramp(0.6, 1, height - bed));
    return tone.map((value) => value * grain[Math.floor(8 * height) % 256] * random.between(0.96, 1.04));
  });
  return new StandardMaterial({ roughness: 1, specular: 0, surface: strata, uniforms: { beds } });
}

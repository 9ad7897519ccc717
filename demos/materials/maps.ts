import { StandardMaterial, type StandardMaterialOptions, type Texture } from 'scengine-ts';
import { compute, honeycomb, mix, ramp } from '../common/paint.js';
import { CREAM, NAVY, ORANGE, STEEL } from '../common/palette.js';

const image = (colorAt: (u: number, v: number) => number[]): Texture => compute(384, 192, colorAt);
const grey = (valueAt: (u: number, v: number) => number): Texture =>
  image((u, v) => Array(3).fill(valueAt(u, v)));
const cells = (u: number, v: number): number => honeycomb(16 * u, 9 * v);
const chevrons = (u: number, v: number): number =>
  ramp(-0.1, 0.1, Math.sin(30 * v + 9 * Math.abs(((6 * u) % 1) - 0.5)));

const WHITE = compute(1, 1, () => [1, 1, 1]);
const BLANKS = {
  map: WHITE,
  normalMap: compute(1, 1, () => [0.5, 0.5, 1]),
  bumpMap: WHITE,
  metalRoughnessMap: WHITE,
  specularMap: WHITE,
  occlusionMap: WHITE,
  emissiveMap: WHITE,
  emissive: '#000',
};

/** Each set of filled slots is a program to compile, so blanks fill the rest and the row shares one. */
const material = (options: StandardMaterialOptions): StandardMaterial =>
  new StandardMaterial({ ...BLANKS, ...options });

/** A material for each kind of map. */
export function mappedMaterials(): StandardMaterial[] {
  const normalMap = image((u, v) => {
    // Quilting, which tilts to and fro along both diagonals.
    const [a, b] = [14 * u + 8 * v, 14 * u - 8 * v].map((value) => value - Math.floor(value) - 0.5);
    const normal = [0.6 * (a + b), 0.6 * (b - a), 1];
    return normal.map((value) => 0.5 + (0.5 * value) / Math.hypot(...normal));
  });
  const bumpMap = grey((u, v) => ramp(0, 0.16, cells(u, v)));
  const metalRoughnessMap = image((u, v) => mix([0, 0.8, 0], [0, 0.12, 1], chevrons(u, v)));
  const occlusionMap = grey((u, v) => ramp(-0.05, 0.35, cells(u, v)));
  const emissiveMap = grey((u, v) => ramp(0.06, 0.02, cells(u, v)));
  const map = image((u, v) => mix([0.82, 0.77, 0.67], [0.88, 0.12, 0.015], chevrons(u, v)));
  return [
    material({ name: 'map', map, roughness: 0.25 }),
    material({ name: 'normalMap', normalMap, color: ORANGE, roughness: 0.3 }),
    material({ name: 'bumpMap', bumpMap, color: STEEL, metallic: 1, roughness: 0.25 }),
    material({
      name: 'metalRoughnessMap',
      metalRoughnessMap,
      color: '#f0c060',
      metallic: 1,
      roughness: 1,
    }),
    material({ name: 'specularMap', specularMap: grey(chevrons), color: NAVY, roughness: 0.3 }),
    material({ name: 'occlusionMap', occlusionMap, color: CREAM, roughness: 0.9 }),
    material({
      name: 'emissiveMap',
      emissiveMap,
      emissive: [0.05, 1.2, 2.2],
      color: NAVY,
      roughness: 0.3,
    }),
  ];
}

import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Geometry, Mesh, UnlitMaterial, type Texture } from 'scengine-ts';
import { compute, mix, ramp } from '../../../common/paint.js';
import { Random } from '../../../common/random.js';
import { facing } from '../../maths/rotation.js';
import { clamp, range } from '../../maths/scalar.js';
import { FORWARD, UP, type Vec3 } from '../../maths/vector.js';
import { MOON, MOON_SIZE, PLANET, PLANET_SIZE, SKY_DISTANCE, SUN } from './bearings.js';
import { clouds, noise } from './noise.js';
import surface from './planet.glsl';

/** From the darkest belts to the highest clouds. */
// prettier-ignore
const BANDS = [[0.004, 0.015, 0.1], [0.006, 0.05, 0.22], [0.01, 0.13, 0.34], [0.04, 0.29, 0.44], [0.36, 0.56, 0.6], [0.7, 0.42, 0.26]];

interface World {
  way: Vec3;
  size: number;
  roll: number;
  ground: Texture;
  air: Vec3;
  ringOpacity: number;
}

export function worlds(): Mesh[] {
  const rings = compute(512, 1, (u) => {
    const gaps = ramp(0.015, 0.035, Math.abs(u - 0.62)) * ramp(0, 0.12, u) * ramp(1, 0.93, u);
    const density = clamp(0.55 + 0.6 * clouds(13 * u, 0.5, 0.5, 5)) * gaps;
    return [...mix([0.17, 0.09, 0.2], [0.36, 0.33, 0.44], 0.5 + 0.6 * noise(9 * u, 3, 3)), density];
  });
  return [
    card(
      { way: PLANET, size: PLANET_SIZE, roll: -0.3, ground: storms(), air: [0.12, 0.6, 1.3], ringOpacity: 1 },
      rings,
    ),
    card(
      { way: MOON, size: MOON_SIZE, roll: 0, ground: plains(), air: [0.22, 0.12, 0.16], ringOpacity: 0 },
      rings,
    ),
  ];
}

function card({ way, size, roll, ...uniforms }: World, rings: Texture): Mesh {
  const rotation = quat.multiply([], facing(way, UP), quat.setAxisAngle([], FORWARD, roll));
  const material = new UnlitMaterial({
    surface,
    uniforms: { ...uniforms, rings, sun: vec3.transformQuat([], SUN, quat.conjugate([], rotation)) },
    blend: 'alpha',
    fog: false,
  });
  // An outline that wastes few pixels around a globe and its rings.
  const half = [2.21, -0.25, 0, 2.21, 0.25, 0, 0.6, 1.14, 0, -0.6, 1.14, 0];
  const positions = [...half, ...half.map((value) => -value)];
  const indices = [1, 2, 3, 4, 5, 6].flatMap((corner) => [0, corner, corner + 1]);
  // Beyond the stars, so that they are ordered alike from everywhere.
  const distance = 1.5 * SKY_DISTANCE;
  return new Mesh(new Geometry({ positions, indices }), material, {
    position: vec3.scale([], way, distance),
    rotation,
    scale: size * distance,
    castShadows: false,
  });
}

/** Bands of cloud, curled by eddies and by one great storm. */
function storms(): Texture {
  return compute(512, 512, (u, v) => {
    const [east, south] = [(u - 0.33) / 1.5, v - 0.34];
    const swirl = 5 * Math.exp(-(east * east + south * south) / 0.0016);
    const x = east * Math.cos(swirl) - south * Math.sin(swirl);
    const y = east * Math.sin(swirl) + south * Math.cos(swirl);
    const latitude = y + 0.013 * clouds(26 * x, 34 * y, 2, 4);
    const place = (BANDS.length - 1) * clamp(0.46 + 0.62 * clouds(1.2 * x, 15 * latitude, 7.3, 4), 0, 0.999);
    return mix(BANDS[Math.floor(place)], BANDS[Math.ceil(place)], place % 1);
  });
}

/** Dark plains and bright highlands, with craters. */
function plains(): Texture {
  const random = new Random(2);
  const craters = range(0, 40).map(() => [
    random.between(),
    random.between(),
    0.012 + 0.06 * random.between() ** 3,
  ]);
  return compute(256, 256, (u, v) => {
    let height = 0.2 + 0.5 * ramp(-0.2, 0.1, clouds(5 * u, 5 * v, 1, 6)) + 0.2 * clouds(40 * u, 40 * v, 4, 2);
    for (const [x, y, width] of craters) {
      const out = ((u - x) ** 2 + (v - y) ** 2) / width ** 2;
      if (out < 1.4) height += out < 1 ? -0.25 : 0.3;
    }
    return mix([0.36, 0.17, 0.14], [0.95, 0.72, 0.55], clamp(height));
  });
}

import { Geometry, Mesh, UnlitMaterial, type Node, type Texture } from 'scengine-ts';
import { loft, type Point } from '../../../common/facets.js';
import { GLOW, Kit } from '../../../common/kit.js';
import { compute } from '../../../common/paint.js';
import { AMBER, CYAN, PINK } from '../../../common/palette.js';
import { Random } from '../../../common/random.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { range } from '../../maths/scalar.js';
import { TEAMS } from '../../sim/state.js';
import { lettering, sign } from '../surface/signs.js';
import windows from './windows.glsl';

/** Half widths and heights. Every tower is upright to 0.55, where its signs hang. */
// prettier-ignore
const PROFILES = [
  [[1, 0], [1, 0.6], [0.78, 0.6], [0.78, 0.85], [0.5, 0.85], [0.5, 1]],
  [[1, 0], [1, 0.84], [0.3, 1]],
  [[1, 0], [1, 0.7], [0.7, 0.74], [0.7, 0.88], [1, 0.92], [1, 1]],
  [[1, 0], [1, 0.94], [0.7, 0.94], [0.7, 1]],
];
const NEON = [PINK, CYAN, AMBER, '#8f5bff', '#2dffb0'];
const LAMPLIGHT = ['#ffc27a', '#ffe6c0', '#8fd8ff', '#ffb070', '#c7a8ff'];
/** In metres. */
const BLOCK = 74;

/** A grid of towers, low beside the road and tall behind, with a channel left where it runs. */
export function createTowers({ path }: SurfaceCourse): Node {
  const random = new Random(21);
  const city = new Kit({ name: 'towers' });
  const facade = new UnlitMaterial({ surface: windows, uniforms: { rooms: rooms(random) } });
  const shapes = PROFILES.map((profile) => ({ profile, geometry: tower(profile) }));
  const band = ring();
  const adverts = TEAMS.map(({ name, color }) => lettering(name, color, 2.2));

  for (const column of range(-16, 21)) {
    for (const row of range(-18, 18)) {
      const [x, z] = [column, row].map((cell) => BLOCK * cell + random.between(-9, 9));
      const road = path.pointAt(path.nearest([x, 30, z]));
      const aside = Math.hypot(road[0] - x, road[2] - z);
      if (aside < 76 || aside > 760 || random.between() < (aside > 300 ? 0.55 : 0.2)) continue;
      const width = random.between(15, 26);
      const height = 50 + Math.min(aside, 400) * 0.2 + (90 + Math.min(aside, 300)) * random.between() ** 2.5;
      const { profile, geometry } = random.pick(shapes);
      const size = [width, height, width];
      const tint = random.pick(LAMPLIGHT);
      city.add(
        new Mesh(geometry, facade, {
          position: [x, 0, z],
          scale: size,
          custom: [...size, random.between()],
          tint,
        }),
      );

      const trim = city.add(new Kit({ position: [x, 0, z] }));
      const neon = random.pick(NEON);
      if (random.between() < 0.6) {
        for (const [reach, level] of profile.filter((_, i) => i % 2 === 1)) {
          trim
            .part(band, [0, level * height, 0], neon, GLOW)
            .setScale([reach * width + 0.3, 0.9, reach * width + 0.3]);
        }
      }
      if (height > 170) trim.part(band, [0, height, 0], '#ff3030', GLOW).setScale([0.4, 26, 0.4]);
      if (aside < 170 && random.between() < 0.6) {
        const quarter =
          Math.round(Math.atan2(road[0] - x, road[2] - z) / (Math.PI / 2)) + random.pick([0, 0, 1, -1]);
        const advert = trim.add(
          sign(random.pick(adverts), [0, random.between(0.35, 0.5) * height + 8, 0], 2.2 * width),
        );
        advert.rotate([0, 1, 0], (quarter * Math.PI) / 2).translate([0, 0, width + 1]);
        if (random.between() < 0.5) advert.rotate([0, 0, 1], Math.PI / 2);
      }
    }
  }
  return city;
}

function square(reach: number, y: number): Point[] {
  return [[reach, y, reach], [reach, y, -reach], [-reach, y, -reach], [-reach, y, reach]]; // prettier-ignore
}

function tower(profile: number[][]): Geometry {
  return loft(profile.map(([reach, y]) => square(reach, y)));
}

function ring(): Geometry {
  return loft([square(1, -0.5), square(1, 0.5)]);
}

/** 32 floors of 32 windows. Offices light whole runs of them. */
function rooms(random: Random): Texture {
  const lights = range(0, 32).map(() => {
    const busy = random.between() ** 2;
    let light = 0;
    return range(0, 32).map(() => {
      if (random.between() < 0.45) light = random.between() < busy ? random.between(0.25, 1.5) : 0.012;
      return light * random.between(0.7, 1);
    });
  });
  return compute(256, 256, (u, v) => {
    const isPane = (32 * u) % 1 > 0.13 && (32 * v) % 1 > 0.55;
    return Array(3).fill(isPane ? lights[Math.floor(32 * v)][Math.floor(32 * u)] : 0);
  });
}

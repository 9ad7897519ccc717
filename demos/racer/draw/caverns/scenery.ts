import * as vec3 from 'gl-matrix/esm/vec3.js';
import {
  Atmosphere,
  DirectionalLight,
  indirectLight,
  Mesh,
  Node,
  plane,
  Scene,
  screenReflections,
  softShadows,
  StandardMaterial,
  volumetricFog,
  type Effect,
} from 'scengine-ts';
import { mix, ramp } from '../../../common/paint.js';
import { AMBER, CYAN } from '../../../common/palette.js';
import { Random } from '../../../common/random.js';
import ripples from '../../../common/ripples.glsl';
import { CAVE } from '../../courses/caverns.js';
import type { SurfaceCourse } from '../../courses/course.js';
import type { Path } from '../../courses/path.js';
import { lerp, range } from '../../maths/scalar.js';
import { butte, hoodoo } from '../canyon/rocks.js';
import { LAYER, type Scenery } from '../scenery.js';
import { createFurniture } from '../surface/furniture.js';
import type { Theme } from '../surface/road-maps.js';
import { createTrack } from '../surface/track.js';
import { Cave } from './cave.js';
import { createHall } from './hall.js';

const THEME: Theme = { road: '#6b6f7c', stripe: '#1f8ca3', lights: [AMBER, CYAN] };
const TOWARDS_SUN = vec3.normalize([], [-0.9, 0.03, 0.43]);
/** What stands in for bounced light under cover, at the lowest quality. */
const INDOOR_AMBIENT = [0.06, 0.04, 0.045];

export function cavernsScenery(course: SurfaceCourse): Scenery {
  const { path, tunnel } = course;
  const sun = new DirectionalLight({ direction: vec3.negate([], TOWARDS_SUN), intensity: 20, shadows: true });
  const sky = new Atmosphere({ sun, haze: 1.8, groundColor: '#10303a' });
  const scene = new Scene({ background: sky, environment: sky });
  scene.add(sun);
  const sea = new StandardMaterial({
    name: 'sea',
    color: '#062830',
    roughness: 0.1,
    surface: ripples,
    uniforms: { wavelength: 34, steepness: 0.05 },
  });
  scene.add(new Mesh(plane({ size: 30_000 }), sea, { castShadows: false }));
  scene.add(createTrack(course, THEME, { roughness: 0.38 }));
  scene.add(createFurniture(course, THEME, 1.3));
  scene.add(new Cave(path, TOWARDS_SUN));
  scene.add(createHall(path));
  scene.add(createStacks(path));

  const bounces = indirectLight({ enabled: false });
  const dusts = LAYER.players.map(() => volumetricFog({ range: 170, anisotropy: 0.15 }));
  const finery = [screenReflections(), softShadows()];
  const indoorShare = (ship: Node): number => {
    const along = path.nearest(ship.getPosition());
    return ramp(-60, 30, along - tunnel.from) * ramp(-10, 70, tunnel.to - along);
  };
  const fakeIndoorLight = (share: number): void => {
    scene.environmentIntensity = 1 - 0.85 * share;
    scene.ambient = mix([0, 0, 0], INDOOR_AMBIENT, share);
  };
  return {
    scene,
    effectsOf: (player): Effect[] => [bounces, dusts[player], ...finery],
    needsShadows: true,
    update(_race, _delta, followed, level): void {
      followed.forEach((ship, player) => (dusts[player].density = lerp(0.0001, 0.004, indoorShare(ship))));
      bounces.enabled = level.effects;
      if (level.effects) fakeIndoorLight(0);
      for (const effect of finery) effect.enabled = level.finery;
    },
    lightAround: (ship): void => fakeIndoorLight(indoorShare(ship)),
  };
}

/** Rocks that stand in the sea, clear of the road and of the way of the sun to it. */
function createStacks(path: Path): Node {
  const stacks = new Node({ name: 'stacks' });
  const random = new Random(17);
  const shapes = [butte, butte, hoodoo, hoodoo].map((make) => make(random).fine);
  const stone = new StandardMaterial({ color: [0.3, 0.24, 0.2], roughness: 0.9 });
  for (const i of range(0, 150)) {
    const [angle, reach] = [random.between(0, 7), 150 + 3000 * random.between() ** 2];
    const place = [400 + reach * Math.sin(angle), -4, reach * Math.cos(angle)];
    const fromRoad = vec3.subtract([], place, path.pointAt(path.nearest(place)));
    const aside = vec3.length(fromRoad);
    const isSunward = vec3.dot(fromRoad, TOWARDS_SUN) > 0.5 * aside;
    const height = Math.min(random.between(40, 220), (isSunward ? 0.09 : 0.5) * aside);
    const radius = height * (i % 4 < 2 ? random.between(0.5, 1.3) : 0.22);
    const hidesSun = vec3.dot(fromRoad, TOWARDS_SUN) > 0.95 * aside;
    if (!hidesSun && aside > 1.6 * radius + 60)
      stacks.add(new Mesh(shapes[i % 4], stone, { position: place, scale: [radius, height, radius] }));
  }
  // These flank the mouth of the cave.
  for (const [along, across, height] of [
    [-8, -66, 62],
    [-4, 70, 96],
    [40, 98, 120],
    [-40, 96, 48],
  ]) {
    const [x, , z] = path.pointAt(CAVE.from + along, across);
    stacks.add(new Mesh(shapes[0], stone, { position: [x, -4, z], scale: [32, height, 32] }));
  }
  return stacks;
}

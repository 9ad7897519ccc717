import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Random } from '../../../common/random.js';
import { clamp, range } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';
import type { Solid } from '../course.js';
import type { Path } from '../path.js';
import { ROCK_REACH, rockShapes } from './rock-shapes.js';
import { CORRIDOR } from './route.js';
import { isNearStation } from './station.js';

const COUNT = { giantsAfar: 36, onCorners: 150, byRoute: 5000, all: 22000 };
/** In metres: between the points that stand for the path, and kept clear around a gate and a line of sight. */
const STEP = 4;
const GATE_ROOM = 42;
const SIGHT_ROOM = 3;

/** A share of the lap, a radius, and the way from the path as an angle from its right towards its up. */
// prettier-ignore
const GIANTS = [
  [0.2, 62, 0.3], [0.245, 55, 3.6], [0.29, 100, 0], [0.335, 60, 4.4], [0.375, 80, 1.2], [0.405, 58, 3.9],
  [0.45, 95, 0.1], [0.485, 56, 3], [0.52, 70, 5.2], [0.55, 52, 2], [0.79, 64, 0.2], [0.86, 90, 5.9], [0.9, 50, 3.2],
];

/** Giants to swing around, a swarm along the route, and the belt that they belong to. */
export function rockField(path: Path, checkpoints: readonly number[]): Solid[] {
  const random = new Random(11);
  const gates = checkpoints.map((along) => path.pointAt(along));
  const isOffRoute = routeGuard(path, gates);
  const rocks: Solid[] = [];
  const giants: Solid[] = [];

  const tryRock = (position: Vec3, scale: number): boolean => {
    const reach = scale * ROCK_REACH;
    if (isNearStation(position, reach) || !isOffRoute(position, reach)) return false;
    if (giants.some((giant) => vec3.distance(giant.position, position) < giant.scale + scale)) return false;
    const geometry = random.pick(rockShapes())[scale > 30 ? 3 : scale > 3 ? 2 : 1];
    const rotation = quat.normalize([], [random.bell(), random.bell(), random.bell(), random.bell()]);
    rocks.push({ geometry, position, rotation, scale });
    if (scale >= 50) giants.push(rocks.at(-1)!);
    return true;
  };
  const scatter = (count: number, attempt: () => void): void => {
    const wanted = rocks.length + count;
    while (rocks.length < wanted) attempt();
  };
  const beside = (along: number, angle: number, away: number): Vec3 =>
    path.pointAt(along, away * Math.cos(angle), away * Math.sin(angle));

  for (const [share, radius, angle] of GIANTS) {
    let away = radius;
    while (!tryRock(beside(share * path.length, angle, away), radius)) away += STEP;
  }
  scatter(COUNT.giantsAfar, () => tryRock(inBelt(random), random.between(50, 100)));
  scatter(COUNT.onCorners, () => {
    // The stretches into and through the hub have no corner to cut.
    const gate = Math.floor(random.between(2, gates.length));
    const [x, y, z] = vec3.lerp([], gates.at(gate - 1)!, gates[gate], random.between(0.25, 0.75));
    const cut: Vec3 = [x + 14 * random.bell(), y + 14 * random.bell(), z + 14 * random.bell()];
    tryRock(cut, random.between(2, 6));
  });
  scatter(COUNT.byRoute, () => {
    const away = CORRIDOR + 190 * random.between() ** 1.3;
    const position = beside(random.between(0, path.length), random.between(0, 2 * Math.PI), away);
    // Only strays get as far from the belt as the start.
    if (position[2] < -400) tryRock(position, sized(random, 0.8, 20));
    else if (random.between() < 0.2) tryRock(position, sized(random, 0.8, 7));
  });
  scatter(COUNT.all - rocks.length, () => {
    const position = inBelt(random);
    // Far out, only larger rocks could be seen.
    tryRock(position, sized(random, 1.2 + Math.abs(position[0]) / 800, 45));
  });
  return rocks;
}

/** Many small and few large, by a power law. */
function sized(random: Random, least: number, most: number): number {
  return least * random.between((least / most) ** 1.8, 1) ** (-1 / 1.8);
}

/** The belt crosses the far end of the route, tilts, and bends away around the planet. */
function inBelt(random: Random): Vec3 {
  const x = 2300 * random.bell();
  const lane = random.pick([-330, 0, 0, 260]);
  return [x, 0.14 * x + 65 * random.bell(), -950 - (x * x) / 14000 + lane + 130 * random.bell()];
}

/** Makes a test of whether a ball leaves the corridor, the gates and the view from each to the next clear. */
function routeGuard(path: Path, gates: readonly Vec3[]): (centre: Vec3, radius: number) => boolean {
  const points = range(0, path.length, STEP).map((along) => path.pointAt(along));
  return (centre, radius) => {
    let least = Infinity;
    for (let i = 0; i < points.length;) {
      const room = vec3.distance(centre, points[i]) - radius - CORRIDOR - 1;
      if (room < 0) return false;
      least = Math.min(least, room);
      // The distance to the path cannot shrink by more than the distance travelled along it.
      i += Math.max(1, Math.floor(room / STEP));
    }
    if (least > 200) return true;
    return gates.every(
      (gate, i) =>
        vec3.distance(centre, gate) > radius + GATE_ROOM &&
        distanceToLine(centre, gates.at(i - 1)!, gate) > radius + SIGHT_ROOM,
    );
  };
}

function distanceToLine(point: Vec3, from: Vec3, to: Vec3): number {
  const line = vec3.subtract([], to, from);
  const share = clamp(vec3.dot(vec3.subtract([], point, from), line) / vec3.dot(line, line));
  return vec3.distance(point, vec3.lerp([], from, to, share));
}

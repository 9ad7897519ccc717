import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Random } from '../../../demos/common/random.js';
import { IDLE } from '../../../demos/racer/sim/controls.js';

/** In seconds: how old what it acts on is, and how long it holds a key at least. */
const REACTION = 0.2;
const SHORTEST_PRESS = 0.1;

/**
 * A newcomer at a keyboard, as a source of controls. It holds the throttle, points at the middle of the course some
 * way ahead with keys that are on or off, reacts late, misjudges by `error` radians, and knows nothing of boost.
 */
export function keyPilot(race, { seed = 1, error = 0.06, lookAhead = 0.7, usesBrakes = false } = {}) {
  const random = new Random(seed);
  const [ship] = race.ships;
  const pending = [];
  let keys = { ...IDLE, throttle: 1 };
  let nextLook = 0;
  const press = (angle, threshold) => (Math.abs(angle) > threshold ? Math.sign(angle) : 0);

  return () => {
    if (race.time >= nextLook) {
      nextLook = race.time + SHORTEST_PRESS;
      const goal = race.course.path.pointAt(ship.along + 20 + ship.speed * lookAhead);
      const [x, y, z] = vec3.transformQuat(
        [],
        vec3.subtract([], goal, ship.pose.position),
        quat.conjugate([], ship.pose.rotation),
      );
      const yaw = Math.atan2(x, -z) + error * random.bell();
      const pitch = Math.atan2(y, Math.hypot(x, z)) + error * random.bell();
      const brake = usesBrakes ? press(yaw, 0.4) : 0;
      const turns = { steer: press(yaw, 0.12), pitch: press(pitch, 0.12) };
      const brakes = { brakeLeft: Math.max(-brake, 0), brakeRight: Math.max(brake, 0) };
      pending.push({ due: race.time + REACTION, keys: { ...keys, ...turns, ...brakes } });
    }
    if (pending[0]?.due <= race.time) ({ keys } = pending.shift());
    return keys;
  };
}

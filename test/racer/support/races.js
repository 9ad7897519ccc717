import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { COURSES } from '../../../demos/racer/courses/catalogue.js';
import { RIGHT, UP } from '../../../demos/racer/maths/vector.js';
import { IDLE } from '../../../demos/racer/sim/controls.js';
import { HOVER_HEIGHT } from '../../../demos/racer/sim/hover.js';
import { Race } from '../../../demos/racer/sim/race.js';
import { STEP } from '../../../demos/racer/sim/step.js';

export const FLAT_OUT = { ...IDLE, throttle: 1 };

const built = new Map();

export function courseOf(id) {
  if (!built.has(id)) built.set(id, COURSES.find((entry) => entry.id === id).build());
  return built.get(id);
}

/** A race at the green light, with all but the players' ships taken out. */
export function soloRace(course, players = 1) {
  const race = new Race({ course, players, difficulty: 'hard' });
  race.ships.length = players;
  run(race, 3, IDLE);
  return race;
}

/** Puts a ship on the course, turned right by `yaw` and up by `pitch`, and moving the way that it points. */
export function launch(race, { along, across = 0, above, speed = 0, yaw = 0, pitch = 0, index = 0 }) {
  const ship = race.ships[index];
  const { mode, checkpoints } = race.course;
  ship.putAt({ along, across, above: above ?? (mode === 'surface' ? HOVER_HEIGHT : 0) }, 0);
  const turn = quat.multiply([], quat.setAxisAngle([], UP, -yaw), quat.setAxisAngle([], RIGHT, pitch));
  ship.pose = ship.previous = { ...ship.pose, rotation: quat.multiply([], ship.pose.rotation, turn) };
  ship.velocity = vec3.scale([], ship.nose, speed);
  ship.nextCheckpoint = checkpoints.findIndex((checkpoint) => checkpoint > along);
  return ship;
}

/** Runs step by step for `seconds`, or until `watch` returns true, and gives the events. */
export function run(race, seconds, controls, watch = () => false) {
  const controlsOf = typeof controls === 'function' ? controls : () => controls;
  const events = [];
  for (let step = 0; step < Math.round(seconds / STEP); step++) {
    events.push(...race.advance(STEP, controlsOf));
    if (watch()) break;
  }
  return events;
}

export function ofType(events, type) {
  return events.filter((event) => event.type === type);
}

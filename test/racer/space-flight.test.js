import fc from 'fast-check';
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { box, sphere } from 'scengine-ts';
import { describe, expect, it } from 'vitest';
import { Path } from '../../demos/racer/courses/path.js';
import { UNTURNED } from '../../demos/racer/maths/rotation.js';
import { FORWARD, UP } from '../../demos/racer/maths/vector.js';
import { collidersOf, LAYER } from '../../demos/racer/sim/colliders.js';
import { IDLE } from '../../demos/racer/sim/controls.js';
import { HANDLING } from '../../demos/racer/sim/handling.js';
import { leadPoint, SHOT_SPEED } from '../../demos/racer/sim/lead.js';
import { courseOf, FLAT_OUT, launch, ofType, run, soloRace } from './support/races.js';

const { topSpeed, boostSpeed } = HANDLING.space;
const FIRING = { ...FLAT_OUT, fire: true };
const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);

// prettier-ignore
const path = new Path([
  [0, 0, 0], [0, 0, -600], [0, 0, -1200], [0, 0, -1800], [900, 0, -1800], [900, 0, 1200], [0, 0, 1200], [0, 0, 600],
]);
const solid = (geometry, position, scale = 1) => ({ geometry, position, scale, rotation: UNTURNED });
const rock = (position, radius) => solid(sphere({ radius: 1 }), position, radius);

/** A course that starts with a long straight down -Z. */
function firingRange({ rocks = [], station = [] } = {}) {
  return {
    id: 'orbit',
    mode: 'space',
    path,
    checkpoints: [1500, path.length],
    gateRadius: 30,
    rocks,
    station,
  };
}

describe('a ship in space', () => {
  it('climbs and turns right when asked, with its velocity following its nose', () => {
    const race = soloRace(firingRange());
    const ship = launch(race, { along: 0, speed: topSpeed });
    run(race, 0.5, { ...FLAT_OUT, steer: 1, pitch: 1 });
    expect(Math.min(ship.nose[0], ship.nose[1])).toBeGreaterThan(0.3);
    expect(vec3.dot(vec3.normalize([], ship.velocity), ship.nose)).toBeLessThan(0.99);
    run(race, 1, FLAT_OUT);
    expect(vec3.dot(vec3.normalize([], ship.velocity), ship.nose)).toBeGreaterThan(0.9999);
  });

  it('rolls level by itself, even from upside down', () => {
    const race = soloRace(firingRange());
    const ship = launch(race, { along: 0, speed: topSpeed });
    ship.pose = {
      ...ship.pose,
      rotation: quat.multiply([], ship.pose.rotation, quat.setAxisAngle([], FORWARD, Math.PI)),
    };
    run(race, 2.5, FLAT_OUT);
    expect(vec3.transformQuat([], UP, ship.pose.rotation)[1]).toBeGreaterThan(0.999);
  });

  it('never passes through a thin plate or a large rock, at any angle', () => {
    const plate = firingRange({ station: [solid(box({ size: [2000, 2000, 0.01] }), [0, 0, -100])] });
    const boulder = firingRange({ rocks: [rock([0, 0, -100], 30)] });
    const start = fc.record({ along: between(30, 60), yaw: between(-1, 1), pitch: between(-1, 1) });
    const closest = (course, place, gapTo) => {
      const race = soloRace(course);
      const ship = launch(race, { ...place, speed: boostSpeed });
      let least = Infinity;
      run(
        race,
        1,
        { ...FLAT_OUT, boost: true },
        () => void (least = Math.min(least, gapTo(ship.pose.position))),
      );
      return least;
    };
    const property = fc.property(start, (place) => {
      expect(closest(plate, place, ([, , z]) => z + 100)).toBeGreaterThan(2.6);
      expect(
        closest(boulder, place, (position) => vec3.distance(position, [0, 0, -100]) - 30),
      ).toBeGreaterThan(2);
    });
    fc.assert(property, { seed: 2, numRuns: 30 });
  });

  it('never crosses a face of the real station or of its large rocks', () => {
    const course = courseOf('orbit');
    const { scene } = collidersOf(course);
    const start = fc.record({ along: between(0, 4000), yaw: between(-1.5, 1.5), pitch: between(-1.5, 1.5) });
    let contacts = 0;
    const property = fc.property(start, (place) => {
      const race = soloRace(course);
      const ship = launch(race, { ...place, speed: boostSpeed });
      let crossings = 0;
      run(race, 1, { ...FLAT_OUT, boost: true }, () => {
        const [from, to] = [ship.previous.position, ship.pose.position];
        const options = { maxDistance: vec3.distance(from, to), layers: LAYER.solid, backFaces: true };
        if (options.maxDistance > 0 && scene.raycast(from, vec3.subtract([], to, from), options)) crossings++;
      });
      if (ship.last.contact > 0) contacts++;
      expect(crossings).toBe(0);
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
    expect(contacts).toBeGreaterThan(10);
  });

  it('breaks a small rock by ramming it, at a cost', () => {
    const race = soloRace(firingRange({ rocks: [rock([0, 0, -100], 3)] }));
    const ship = launch(race, { along: 50, speed: topSpeed });
    expect(run(race, 0.5, FLAT_OUT).map(({ type }) => type)).toEqual(['shatter', 'hit']);
    expect(ship.shield).toBeLessThan(1);
    expect(ship.speed).toBeLessThan(0.9 * topSpeed);
  });

  it('is put back when it is shut in', () => {
    const race = soloRace(firingRange({ station: [solid(box({ size: 5.6 }), [0, 0, -100])] }));
    // Otherwise the walls would wreck it first.
    launch(race, { along: 100 }).last.steering = Infinity;
    expect(ofType(run(race, 3.5, FLAT_OUT), 'respawn')).toHaveLength(1);
  });
});

describe('guns', () => {
  it('shatter a small rock a little off the nose but not a large one, and a restart mends it', () => {
    const course = firingRange({ rocks: [rock([0, 0, -330], 30), rock([6, 0, -200], 2)] });
    for (let restart = 0; restart < 2; restart++) {
      const race = soloRace(course);
      launch(race, { along: 0, speed: topSpeed });
      const events = run(race, 1.4, FIRING);
      expect(ofType(events, 'shatter')).toEqual([{ type: 'shatter', rock: 1 }]);
      expect(ofType(events, 'impact').length).toBeGreaterThan(4);
    }
  });

  it('mark a point ahead of a crossing rival, and hit it from there', () => {
    const race = soloRace(firingRange(), 2);
    const hunter = launch(race, { along: 0 });
    const prey = launch(race, { along: 200, across: -50, yaw: Math.PI / 2, speed: topSpeed, index: 1 });
    const controlsOf = (fire) => (player) => (player ? FLAT_OUT : { ...IDLE, fire });
    run(race, 0.01, controlsOf(false));
    expect(hunter.lead.isOnTarget).toBe(true);
    expect(hunter.lead.point[0] - prey.pose.position[0]).toBeGreaterThan(45);
    run(race, 0.01, controlsOf(true));
    expect(ofType(run(race, 0.6, controlsOf(false)), 'hit')).toMatchObject([{ ship: 1 }]);
    expect(prey.shield).toBeLessThan(1);
  });

  it('lead by just as long as the shot takes', () => {
    const vector = (most) => fc.tuple(between(-most, most), between(-most, most), between(-most, most));
    const property = fc.property(vector(300), vector(200), (target, velocity) => {
      const point = leadPoint([0, 0, 0], target, velocity);
      const seconds = vec3.distance(point, [0, 0, 0]) / SHOT_SPEED;
      expect(vec3.distance(vec3.scaleAndAdd([], target, velocity, seconds), point)).toBeLessThan(1e-6);
    });
    fc.assert(property, { seed: 4 });
  });

  it('are silent on a road', () => {
    expect(ofType(run(soloRace(courseOf('city')), 0.5, FIRING), 'shot')).toEqual([]);
  });
});

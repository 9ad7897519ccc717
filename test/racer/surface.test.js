import fc from 'fast-check';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { describe, expect, it } from 'vitest';
import { steerInto } from '../../demos/racer/sim/ai/steering.js';
import { IDLE } from '../../demos/racer/sim/controls.js';
import { HANDLING } from '../../demos/racer/sim/handling.js';
import { SHIP_RADIUS } from '../../demos/racer/sim/ship.js';
import { courseOf, FLAT_OUT, launch, ofType, run, soloRace } from './support/races.js';

const { topSpeed, boostSpeed } = HANDLING.surface;
const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);

/** Steers down the middle of the road. */
function centred(race, controls = FLAT_OUT, braking = 1) {
  const [ship] = race.ships;
  return () => ({ ...controls, ...steerInto({ across: 0, above: ship.above }, ship, race.course, braking) });
}

describe.each(['canyon', 'city', 'caverns'])('%s', (id) => {
  const course = courseOf(id);
  const { gap, halfWidth } = course;

  it('lets nothing through a wall or the road at top speed', () => {
    const onRoad = between(0, 3300).filter((along) => along < gap.from || along > gap.to);
    const start = { along: onRoad, across: between(-11, 11), yaw: between(-3.2, 3.2) };
    const property = fc.property(fc.record(start), between(-1, 1), (place, steer) => {
      const race = soloRace(course);
      const ship = launch(race, { ...place, speed: boostSpeed });
      let widest = 0;
      let lowest = Infinity;
      let isNearGap = false;
      run(race, 1, { ...FLAT_OUT, boost: true, steer }, () => {
        isNearGap ||= ship.along > gap.from - 5 && ship.along < gap.to + 5;
        if (ship.above > -4) widest = Math.max(widest, Math.abs(ship.across));
        if (!isNearGap) lowest = Math.min(lowest, ship.above);
      });
      expect(widest).toBeLessThan(halfWidth - SHIP_RADIUS + 0.4);
      expect(lowest).toBeGreaterThan(0.3);
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  it.each([70, topSpeed, boostSpeed])('has a jump that a ship clears at %d m/s', (speed) => {
    const race = soloRace(course);
    const ship = launch(race, { along: gap.from - 5, speed });
    const events = run(race, 2.2, centred(race, { ...IDLE, throttle: speed < topSpeed ? 0.5 : 1 }));
    expect(events.map(({ type }) => type).filter((type) => type !== 'checkpoint')).toEqual(['land']);
    expect(ship.along).toBeGreaterThan(gap.to);
    expect(ship.above).toBeCloseTo(1.3, 0);
  });

  it('drops a crawling ship into the gap, and gives it a run-up that is long enough', () => {
    const race = soloRace(course);
    const ship = launch(race, { along: gap.from - 5, speed: 25 });
    const fall = run(race, 4, IDLE, () => ship.along < gap.from - 10);
    expect(fall.map(({ type }) => type)).toEqual(['wreck', 'respawn']);
    expect(ship.along).toBeLessThan(gap.from);
    const events = run(race, 4, centred(race));
    expect(ofType(events, 'wreck')).toEqual([]);
    expect(ship.along).toBeGreaterThan(gap.to);
  });
});

it.each(['canyon', 'city'])('%s can be lapped flat out only with the air brakes', (id) => {
  const hits = (braking) => {
    const race = soloRace({ ...courseOf(id), boostPads: [] });
    return ofType(run(race, 32, centred(race, FLAT_OUT, braking)), 'hit').length;
  };
  expect(hits(0)).toBeGreaterThan(0);
  expect(hits(1)).toBe(0);
});

describe('a ship on the road', () => {
  const course = courseOf('city');
  const start = (place) => {
    const race = soloRace(course);
    return { race, ship: launch(race, place) };
  };

  it('holds its heading into a bend unless it is steered', () => {
    const { race } = start({ along: 340, speed: topSpeed });
    expect(ofType(run(race, 1.5, FLAT_OUT), 'hit').length).toBeGreaterThan(0);
  });

  it('stops under both air brakes, and is then left in peace', () => {
    const { race, ship } = start({ along: 20, speed: topSpeed });
    expect(run(race, 6, { ...FLAT_OUT, brakeLeft: 1, brakeRight: 1 })).toEqual([]);
    expect(ship.speed).toBeLessThan(0.1);
    expect(ship.along).toBeLessThan(110);
  });

  it.each([
    [0.15, 0.9],
    [0.7, 0.6],
    [1.57, 0.35],
  ])('is sent on along a wall that it meets at %f rad', (yaw, speedKept) => {
    const { race, ship } = start({ along: 20, across: 9, yaw, speed: topSpeed });
    run(race, 0.6, FLAT_OUT);
    expect(ship.shield).toBeLessThan(1);
    expect(vec3.dot(ship.nose, ship.frame.forward)).toBeGreaterThan(0.95);
    expect(vec3.dot(ship.velocity, ship.frame.forward)).toBeGreaterThan(speedKept * topSpeed);
  });

  it('boosts until its energy is spent', () => {
    const { race, ship } = start({ along: -100, speed: topSpeed });
    run(race, 3, { ...FLAT_OUT, boost: true }, () => ship.energy === 0);
    expect(ship.speed).toBeGreaterThan(0.95 * boostSpeed);
    run(race, 1.2, { ...FLAT_OUT, boost: true });
    expect(ship.boost).toBe(0);
    expect(ship.energy).toBeGreaterThan(0);
  });

  it('is thrown forward once by a pad, but not by passing beside it', () => {
    const [pad] = course.boostPads;
    const pass = (across) => {
      const { race, ship } = start({ along: pad.along - 20, across, speed: topSpeed });
      return [ofType(run(race, 0.6, FLAT_OUT), 'pad').length, ship.speed > topSpeed + 20];
    };
    expect(pass(pad.across)).toEqual([1, true]);
    expect(pass(0)).toEqual([0, false]);
  });

  it('is wrecked when its shield is gone, and comes back whole, further back', () => {
    const { race, ship } = start({ along: 100, yaw: 1, speed: topSpeed });
    ship.shield = 0.05;
    run(race, 1, FLAT_OUT, () => ship.isWrecked);
    const { along, isWrecked } = ship;
    const events = run(race, 2, FLAT_OUT, () => !ship.isWrecked);
    expect(isWrecked).toBe(true);
    expect(events).toEqual([{ type: 'respawn', ship: 0 }]);
    expect(ship).toMatchObject({ shield: 1, previous: ship.pose });
    expect(ship.along).toBeLessThan(along);
  });

  it('respawns once when asked, and gains no ground, speed or shield by it', () => {
    const { race, ship } = start({ along: 100, speed: 10 });
    ship.shield = 0.5;
    expect(run(race, 0.3, { ...IDLE, respawn: true })).toEqual([{ type: 'respawn', ship: 0 }]);
    expect(ship.along).toBeLessThan(100);
    expect(ship.speed).toBeLessThan(10);
    expect(ship.shield).toBeCloseTo(0.5, 1);
  });

  it('shoves a slower ship rather than pass through it', () => {
    const race = soloRace(course, 2);
    const fast = launch(race, { along: 20, speed: boostSpeed });
    const slow = launch(race, { along: 50, index: 1 });
    expect(ofType(run(race, 0.5, IDLE), 'hit')).toHaveLength(2);
    expect(slow.along).toBeGreaterThan(fast.along + SHIP_RADIUS);
    expect(slow.speed).toBeGreaterThan(fast.speed);
  });
});

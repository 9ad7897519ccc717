import * as vec3 from 'gl-matrix/esm/vec3.js';
import { describe, expect, it } from 'vitest';
import { IDLE } from '../../demos/racer/sim/controls.js';
import { ghostPoseAt } from '../../demos/racer/sim/ghost.js';
import { Race } from '../../demos/racer/sim/race.js';
import { STEP } from '../../demos/racer/sim/step.js';
import { keyPilot } from './support/key-pilot.js';
import { courseOf, FLAT_OUT, launch, ofType, run, soloRace } from './support/races.js';

const course = courseOf('city');

describe('a race', () => {
  it('counts down with the ships held behind the line, players last', () => {
    const race = new Race({ course, players: 2, difficulty: 'normal' });
    const grid = race.ships.map((ship) => ship.pose);
    expect(run(race, 3, FLAT_OUT)).toEqual([3, 2, 1, 0].map((left) => ({ type: 'count', left })));
    expect(race.time).toBe(0);
    expect(race.ships.map((ship) => ship.pose)).toEqual(grid);
    expect(race.ships.map((ship) => ship.rank)).toEqual([6, 7, 1, 2, 3, 4, 5]);
    expect(race.ships.every((ship) => ship.along < 0)).toBe(true);
  });

  it('gives a rival the same team however many people play', () => {
    const teams = (players) =>
      new Race({ course, players, difficulty: 'easy' }).ships.map((ship) => ship.team);
    expect(teams(1)).toEqual([0, 2, 3, 4, 5, 6]);
    expect(teams(2)).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  it('catches up half a second at most, and keeps the rest of a step as the blend', () => {
    const race = soloRace(course);
    race.advance(60, () => IDLE);
    race.advance(STEP / 4, () => IDLE);
    expect(race.time).toBe(0.5);
    expect(race.blend).toBeCloseTo(0.25);
  });

  it('gives the same lap from the same inputs at 30, 60 and 144 frames a second', () => {
    const start = () => new Race({ course, players: 1, difficulty: 'normal', seed: 7 });
    const first = start();
    const pilot = keyPilot(first);
    const inputs = [];
    run(
      first,
      60,
      () => inputs[inputs.push(pilot()) - 1],
      () => first.ships[0].lapTimes.length > 0,
    );
    expect(first.ships[0].lapTimes).toHaveLength(1);

    for (const rate of [30, 60, 144]) {
      const race = start();
      let next = 0;
      while (next < inputs.length) race.advance(1 / rate, () => inputs[next++] ?? IDLE);
      expect(race.ships[0].lapTimes).toEqual(first.ships[0].lapTimes);
      expect(race.ships[1].splits.slice(0, 3)).toEqual(first.ships[1].splits.slice(0, 3));
    }
  });

  it('times a checkpoint to the moment within the step', () => {
    const race = soloRace(course);
    const ship = launch(race, { along: course.path.length - 20, speed: 110 });
    run(race, 1, FLAT_OUT, () => ship.splits.length > 0);
    const line = course.path.frameAt(0);
    const then = vec3.lerp(
      [],
      ship.pose.position,
      ship.previous.position,
      (race.time - ship.splits[0]) / STEP,
    );
    expect(vec3.dot(vec3.subtract([], then, line.position), line.forward)).toBeCloseTo(0, 6);
  });
});

describe('checkpoints', () => {
  it('do not count a lap that skipped one', () => {
    const race = soloRace(course);
    const ship = launch(race, { along: course.path.length - 50, speed: 110 });
    ship.nextCheckpoint = course.checkpoints.length - 2;
    const events = run(race, 1, FLAT_OUT);
    expect(ship.along).toBeGreaterThan(course.path.length);
    expect(events).toEqual([]);
    expect(ship).toMatchObject({ hasMissedCheckpoint: true, splits: [], lapTimes: [] });
  });

  it('do not count going back and forth over the line', () => {
    const race = soloRace(course);
    const [ship] = race.ships;
    const cross = (along, yaw) => {
      const { nextCheckpoint } = ship;
      Object.assign(launch(race, { along, yaw, speed: 100 }), { nextCheckpoint });
      run(race, 0.4, FLAT_OUT);
    };
    const backAndForth = (line) => [cross(line + 20, Math.PI), cross(line - 20, 0)];
    cross(-20, 0);
    backAndForth(0);
    expect(ship.splits).toEqual([]);

    ship.nextCheckpoint = course.checkpoints.length - 1;
    backAndForth(course.path.length);
    backAndForth(course.path.length);
    expect(ship.lapTimes).toHaveLength(1);
  });

  it('put a ship that flew round a gate back before the last one', () => {
    const orbit = { ...courseOf('orbit'), rocks: [], station: [] };
    const [gate] = orbit.checkpoints;
    const race = soloRace(orbit);
    const ship = launch(race, { along: gate - 30, across: orbit.gateRadius + 10, speed: 130 });
    run(race, 1, FLAT_OUT);
    expect(ship).toMatchObject({ hasMissedCheckpoint: true, nextCheckpoint: 0 });
    run(race, 4, FLAT_OUT, () => !ship.hasMissedCheckpoint);
    expect(ship.along).toBeCloseTo(-15);
    race.autopilot = true;
    expect(
      ofType(
        run(race, 6, IDLE, () => ship.nextCheckpoint > 0),
        'checkpoint',
      ),
    ).toHaveLength(1);
  });

  it('warn of the wrong way until the ship turns round', () => {
    const race = soloRace(course);
    const ship = launch(race, { along: 200, yaw: Math.PI });
    run(race, 1, FLAT_OUT);
    expect(ship.isWrongWay).toBe(true);
    run(race, 2, { ...FLAT_OUT, steer: 1 }, () => !ship.isWrongWay);
    expect(ship.isWrongWay).toBe(false);
  });
});

describe('a whole race on autopilot', () => {
  const race = soloRace(course);
  const [ship] = race.ships;
  const flown = [[], [], [], []];
  let estimate;
  race.autopilot = true;
  run(race, 200, IDLE, () => {
    // With no blend, what is drawn is `previous`.
    const lapClock = race.lapClock(0);
    if (lapClock > 0) flown[ship.lapTimes.length].push({ lapClock, pose: ship.previous });
    if (ship.lapTimes.length === 2) estimate ??= race.projectedTime(0);
    return race.isOver;
  });
  const ghost = race.bestLap(0);

  it('ends near the time that was projected a lap before', () => {
    expect(race.projectedTime(0)).toBe(ship.finishTime);
    expect(Math.abs(estimate - ship.finishTime)).toBeLessThan(4);
  });

  it('is flown in 64-bit numbers', () => {
    const { pose, velocity } = ship;
    for (const values of [pose.position, pose.rotation, velocity]) {
      expect([...values]).not.toEqual([...new Float32Array(values)]);
    }
  });

  it('leaves a small ghost of its best lap', () => {
    expect(ghost.lapTime).toBe(Math.min(...ship.lapTimes));
    expect(ghost.splits).toHaveLength(course.checkpoints.length);
    expect(ghost.splits.at(-1)).toBeCloseTo(ghost.lapTime, 9);
    expect(JSON.parse(JSON.stringify(ghost))).toEqual(ghost);
    expect(JSON.stringify(ghost).length).toBeLessThan(15_000);
  });

  it('has a ghost that replays that lap, and then ends', () => {
    const lap = flown[ship.lapTimes.indexOf(ghost.lapTime)];
    let furthest = 0;
    let leastAgreement = 1;
    for (const { lapClock, pose } of lap) {
      const { position, rotation } = ghostPoseAt(ghost, lapClock);
      const agreement = rotation.reduce((sum, value, i) => sum + value * pose.rotation[i], 0);
      furthest = Math.max(furthest, vec3.distance(position, pose.position));
      leastAgreement = Math.min(leastAgreement, Math.abs(agreement));
    }
    expect(lap.length).toBeGreaterThan(ghost.lapTime / STEP - 3);
    expect(furthest).toBeLessThan(0.6);
    expect(2 * Math.acos(leastAgreement)).toBeLessThan(0.06);
    expect(ghostPoseAt(ghost, ghost.lapTime)).not.toBeNull();
    expect(ghostPoseAt(ghost, ghost.lapTime + 0.01)).toBeNull();
  });
});

import { describe, expect, test } from 'vitest';
import { canyon } from '../../demos/racer/courses/canyon.js';
import { CourseLoader } from '../../demos/racer/game/course-loader.js';
import { Timekeeper } from '../../demos/racer/game/timekeeper.js';
import { IDLE } from '../../demos/racer/sim/controls.js';
import { Race } from '../../demos/racer/sim/race.js';
import { Saves } from '../../demos/racer/storage/saves.js';
import { arrowTo } from '../../demos/racer/ui/sights.js';
import { formatTime } from '../../demos/racer/ui/wording.js';

describe('the course loader', () => {
  function rig() {
    const log = [];
    const load = async (course) => {
      log.push(`load ${course}`);
      await new Promise(setImmediate);
      if (course === 'broken') throw new Error(course);
    };
    return { log, loader: new CourseLoader(load, (course) => log.push(`begin ${course}`)) };
  }

  test.for([
    [['a', 'b', 'c'], 'load a, load c, begin c'],
    [['a', 'b', 'a'], 'load a, begin a'],
    [['broken', 'a'], 'load broken, load a, begin a'],
  ])('ends on the last of %j', async ([courses, expected]) => {
    const { log, loader } = rig();
    await Promise.all(courses.map((course) => loader.request(course)));
    expect(log.join(', ')).toBe(expected);
  });

  test('restarts at once, but loads again after a failure', async () => {
    const { log, loader } = rig();
    await loader.request('a');
    loader.request('a');
    expect(log.splice(0)).toEqual(['load a', 'begin a', 'begin a']);
    await expect(loader.request('broken')).rejects.toThrow('broken');
    await loader.request('a');
    expect(log).toEqual(['load broken', 'load a', 'begin a']);
  });
});

describe('the timekeeper', () => {
  const course = canyon();

  function emptySaves() {
    const texts = new Map();
    return new Saves(() => ({ getItem: (key) => texts.get(key) ?? null, setItem: texts.set.bind(texts) }));
  }

  /** The AI flies it. With `asPlayer`, the timekeeper is not told so. */
  function run(saves, asPlayer) {
    const race = new Race({ course, players: 1, difficulty: 'hard' });
    const timekeeper = new Timekeeper(race, 'hard', saves);
    const gaps = [];
    while (!race.isOver) {
      race.autopilot = true;
      const events = race.advance(0.5, () => expect.unreachable());
      race.autopilot = !asPlayer;
      for (const event of events) {
        timekeeper.react(event);
        if (event.type === 'lap' && event.ship === 0) gaps.push(timekeeper.standings[0].gap);
      }
    }
    return { ship: race.ships[0], timekeeper, gaps };
  }

  test("saves a player's records, and measures each lap against the best before it", () => {
    const saves = emptySaves();
    const { ship, timekeeper, gaps } = run(saves, true);
    const [first, second, third] = ship.lapTimes;
    const lapTime = Math.min(first, second, third);
    expect(gaps).toEqual([
      null,
      expect.closeTo(second - first),
      expect.closeTo(third - Math.min(first, second)),
    ]);
    expect(timekeeper.records).toEqual({ lap: lapTime, race: ship.finishTime });
    expect(saves.times('canyon')).toMatchObject({ lap: { lapTime }, race: { hard: ship.finishTime } });
    expect(saves.ghost('canyon')).toMatchObject(timekeeper.ghost);
  });

  test('measures a first lap against the best first lap, which starts on the grid', () => {
    const saves = emptySaves();
    run(saves, true);
    const { ship, timekeeper, gaps } = run(saves, true);
    expect(gaps[0]).toBeCloseTo(0);
    expect(timekeeper.opening.lapTime).toBe(ship.lapTimes[0]);

    const race = new Race({ course, players: 1, difficulty: 'hard' });
    while (race.time < 0.5) race.advance(0.5, () => IDLE);
    const { position } = new Timekeeper(race, 'hard', saves).ghostPose;
    expect(course.path.follow(position, 0)).toBeLessThan(-40);
  });

  test('saves nothing on autopilot', () => {
    const saves = emptySaves();
    const { timekeeper } = run(saves, false);
    expect([timekeeper.records, saves.times('canyon'), saves.ghost('canyon')]).toEqual([{}, {}, null]);
  });
});

test('a time rounds up into the next minute', () => {
  expect([5.3, 59.996, 125.5].map(formatTime)).toEqual(['0:05.30', '1:00.00', '2:05.50']);
});

test('the arrow to a gate stays in view, on its side, and points at it', () => {
  const { spot, angle } = arrowTo({ x: 2.5, y: -3.5 }, 2);
  expect(angle).toBeCloseTo(-Math.PI / 4);
  expect((spot.y - 0.5) / (spot.x - 0.5)).toBeCloseTo(-2);
  expect(spot.y).toBeGreaterThan(0.13);
  expect(spot.y).toBeLessThan(0.5);
});

import { describe, expect, test } from 'vitest';
import { importBundled } from './support/bundled.js';

const game = await importBundled(
  ...[
    'courses/catalogue',
    'game/season',
    'input/intent',
    'sim/controls',
    'sim/race',
    'sim/state',
    'storage/saves',
  ].map((name) => `demos/racer/${name}.js`),
  'test/racer/support/races.js',
);
const {
  COURSES,
  CRAFTS,
  FLAT_OUT,
  IDLE,
  Race,
  Saves,
  Season,
  controlsFrom,
  courseOf,
  launch,
  medalsFor,
  ofType,
  run,
  soloRace,
} = game;

function alone(id, craft) {
  const race = new Race({ course: courseOf(id), players: 1, difficulty: 'easy', crafts: [craft] });
  race.ships.length = 1;
  return race;
}

test.for(COURSES.map(({ id }) => id))('the throttle alone does not get round %s', (id) => {
  for (const craft of CRAFTS) {
    const race = alone(id, craft);
    const events = run(race, 80, FLAT_OUT);
    expect(ofType(events, 'respawn').length).toBeGreaterThan(2);
    expect(ofType(events, 'checkpoint')).toEqual([]);
  }
});

test.for([{ brakeRight: 1 }, { steer: 0.02 }])('nor does it with %o held', (held) => {
  const race = alone('canyon');
  run(race, 120, { ...FLAT_OUT, ...held });
  expect(race.ships[0].lapTimes).toEqual([]);
});

test('one craft is the fastest, and another the quickest off the line and round a bend', () => {
  const [merlin, wren, swift] = CRAFTS.map((craft) => {
    const race = alone('city', craft);
    run(race, 4, FLAT_OUT);
    const [ship] = race.ships;
    const start = ship.speed;
    launch(race, { along: -100, speed: 105 });
    run(race, 1.5, FLAT_OUT);
    const top = ship.speed;
    launch(race, { along: 20, across: -9, speed: 100 });
    run(race, 0.6, { ...FLAT_OUT, steer: 1 });
    return { start, top, turn: ship.across };
  });
  for (const quality of ['start', 'turn']) {
    expect(wren[quality]).toBeGreaterThan(merlin[quality] + 1);
    expect(merlin[quality]).toBeGreaterThan(swift[quality] + 1);
  }
  expect(swift.top).toBeGreaterThan(merlin.top + 1);
  expect(merlin.top).toBeGreaterThan(wren.top + 1);
});

test('in space, a held up key flies through the top of a gate, where a stick loops', () => {
  const fly = (isUpKeyed) => {
    const race = soloRace({ ...courseOf('orbit'), rocks: [], station: [] });
    const controls = controlsFrom([{ up: 1, isUpKeyed }], { isSpace: true });
    let steepest = 0;
    run(race, 3, controls, () => void (steepest = Math.max(steepest, race.ships[0].nose[1])));
    return { steepest, above: race.ships[0].above };
  };
  expect(fly(0).steepest).toBeGreaterThan(0.99);
  expect(fly(1).steepest).toBeLessThan(0.5);
  expect(fly(1).above).toBeGreaterThan(8);
  expect(fly(1).above).toBeLessThan(courseOf('orbit').gateRadius);
});

test('a player who stops is retired 30 seconds after the other finishes', () => {
  const race = new Race({ course: courseOf('city'), players: 2, difficulty: 'easy' });
  race.ships[0].finishTime = 1;
  run(race, 33.9, IDLE);
  expect(race.isOver).toBe(false);
  run(race, 0.2, IDLE);
  expect([race.isOver, race.ships[1].isRetired, race.finishingOrder.at(-1)]).toEqual([true, true, 1]);
});

test('medals go by time', () => {
  expect([85, 86.01, 110, 111].map((time) => medalsFor('canyon', time).won)).toEqual([
    'gold',
    'silver',
    'bronze',
    undefined,
  ]);
  expect([85, 100, Infinity].map((time) => medalsFor('canyon', time).next?.time)).toEqual([
    undefined,
    94,
    110,
  ]);
});

describe('a championship', () => {
  const series = { difficulty: 'easy', players: 1 };
  /** The player finishes in that place, and the rivals in their own order. */
  function roundWith(place) {
    const race = new Race({ course: courseOf('city'), ...series });
    race.ships.forEach((ship, index) => (ship.finishTime = index || place - 0.5));
    return race;
  }

  test('adds up points, can be taken up again after each round, and keeps the best place', () => {
    const texts = new Map();
    const visit = () =>
      new Saves(() => ({ getItem: (key) => texts.get(key) ?? null, setItem: texts.set.bind(texts) }));
    const play = (places) =>
      places.map((place, round) => {
        const season = new Season(visit(), series);
        expect(season.nextCourse).toBe(COURSES[round].id);
        season.score(roundWith(place));
        return season.table;
      });
    const tables = play([1, 2, 6, 1]);
    expect(tables.map(({ isFinal }) => isFinal)).toEqual([false, false, false, true]);
    expect(tables[3].rows.slice(0, 2)).toEqual([
      { team: 2, last: 7, total: 34 },
      { team: 0, last: 10, total: 28 },
    ]);
    play([6, 6, 6, 6]);
    expect(visit().championship(series)).toMatchObject({ rounds: [], best: 2 });
    const season = new Season(visit(), series);
    season.score(roundWith(1));
    season.giveUp();
    expect(visit().championship(series)).toMatchObject({ rounds: [], best: 2 });
    expect(visit().championship({ ...series, players: 2 })).toEqual({ rounds: [] });
  });
});

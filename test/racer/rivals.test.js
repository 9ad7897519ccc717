import { beforeAll, describe, expect, it } from 'vitest';
import { importBundled } from './support/bundled.js';

const { COURSES, IDLE, LAPS, Race, courseOf, keyPilot, ofType, run } = await importBundled(
  'demos/racer/courses/catalogue.js',
  'demos/racer/sim/controls.js',
  'demos/racer/sim/race.js',
  'demos/racer/sim/state.js',
  'test/racer/support/key-pilot.js',
  'test/racer/support/races.js',
);

function raceToTheEnd(course, difficulty) {
  // A newcomer joins the easy race, which saves running another.
  const players = difficulty === 'easy' ? 1 : 0;
  const race = new Race({ course, players, difficulty });
  const isDone = () => race.ships.every((ship) => ship.finishTime !== null);
  const events = run(race, 240, players ? keyPilot(race) : IDLE, isDone);
  const times = race.ships.slice(players).map((ship) => ship.finishTime);
  return { race, events, times };
}

describe.each(COURSES.map(({ id }) => id))('the rivals on %s', (id) => {
  const course = courseOf(id);
  let easy, normal, hard;
  beforeAll(() => {
    [easy, normal, hard] = ['easy', 'normal', 'hard'].map((level) => raceToTheEnd(course, level));
  });

  it('all finish on every difficulty, with no respawn', () => {
    for (const { race, events } of [easy, normal, hard]) {
      for (const ship of race.ships) {
        expect(ship.lapTimes).toHaveLength(LAPS);
        expect(ship.splits).toHaveLength(LAPS * course.checkpoints.length);
        expect(ship.lapTimes.reduce((sum, time) => sum + time)).toBeCloseTo(ship.finishTime, 6);
      }
      expect(ofType(events, 'respawn').filter(({ ship }) => ship >= race.players)).toEqual([]);
    }
  });

  it('are faster, place for place, at each harder difficulty', () => {
    const [slow, middling, fast] = [easy, normal, hard].map(({ times }) => times.toSorted((a, b) => a - b));
    middling.forEach((time, place) => {
      expect(slow[place]).toBeGreaterThan(time * 1.04);
      expect(time).toBeGreaterThan(fast[place] * 1.04);
    });
  });

  it('are ranked in the order that they finish', () => {
    const ranks = ofType(hard.events, 'finish').map(({ ship }) => hard.race.ships[ship].rank);
    expect(ranks).toEqual([1, 2, 3, 4, 5]);
  });

  it('lose on easy to a newcomer with keys, who would not beat them on hard', () => {
    const [newcomer] = easy.race.ships;
    expect(newcomer.rank).toBe(1);
    expect(newcomer.finishTime).toBeGreaterThan(Math.min(...hard.times));
  });

  it('shoot in space, and take pads on a road', () => {
    const [shots, pads] = ['shot', 'pad'].map((type) => ofType(hard.events, type).length > 10);
    expect({ shots, pads }).toEqual({ shots: course.mode === 'space', pads: course.mode === 'surface' });
  });
});

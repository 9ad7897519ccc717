import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ghostPoseAt } from '../../demos/racer/sim/ghost.js';
import { Saves } from '../../demos/racer/storage/saves.js';

/** What version 1 wrote. Never edit it: players still have it. */
const V1 = JSON.parse(readFileSync(new URL('fixtures/saves-v1.json', import.meta.url), 'utf8'));
const SETTINGS = 'scengine-racer/settings';
const TIMES = 'scengine-racer/times/canyon';
const GHOST = 'scengine-racer/ghost/canyon';

/** A storage with `room` for so many characters. Entries that are not text go in as JSON. */
function storageOf(entries = {}, room = Infinity) {
  const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  const texts = new Map(Object.entries(entries).map(([key, value]) => [key, asText(value)]));
  return {
    room,
    texts,
    getItem: (key) => texts.get(key) ?? null,
    setItem(key, text) {
      const after = [...new Map(texts).set(key, text).values()].join('');
      if (after.length > this.room) throw new DOMException('No room', 'QuotaExceededError');
      texts.set(key, text);
    },
    parsed: () => Object.fromEntries([...texts].map(([key, text]) => [key, JSON.parse(text)])),
  };
}

const open = (storage) => new Saves(() => storage);
const lapOf = (lapTime) => ({ lapTime, splits: [lapTime], interval: 1, samples: Array(700).fill(0.5) });

/** Changes one of everything, and checks that the changes hold for this visit. */
function expectToPlay(saves) {
  saves.set('volume', 0.5);
  expect(saves.addLap('canyon', lapOf(30))).toBe(true);
  expect(saves.addLap('canyon', lapOf(31))).toBe(false);
  expect(saves.addRace('canyon', 'easy', 100)).toBe(true);
  expect(saves.addRace('canyon', 'easy', 101)).toBe(false);
  expectPlayed(saves);
}

function expectPlayed(saves) {
  expect(saves.settings().volume).toBe(0.5);
  expect(saves.times('canyon')).toMatchObject({ lap: { lapTime: 30, splits: [30] }, race: { easy: 100 } });
  expect(saves.ghost('canyon')).toMatchObject(lapOf(30));
}

describe('version 1', () => {
  test('opens whole', () => {
    const saves = open(storageOf(V1));
    expect({ version: 1, ...saves.settings() }).toMatchObject(V1[SETTINGS]);
    for (const course of ['canyon', 'city', 'orbit']) {
      expect(saves.times(course)).toEqual(V1[`scengine-racer/times/${course}`]);
    }
    expect(saves.ghost('canyon')).toEqual(V1[GHOST]);
    expect(saves.trouble).toBe(null);
  });

  test('has a ghost that replays, with rotations of unit length', () => {
    const ghost = open(storageOf(V1)).ghost('canyon');
    const turned = (angle) =>
      [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)].map((n) => expect.closeTo(n, 9));
    expect(ghostPoseAt(ghost, 19.125)).toEqual({
      position: [700.5, 11, -110.25],
      rotation: turned(Math.PI / 2),
    });
    expect(ghostPoseAt(ghost, 19.125 / 2).rotation).toEqual(turned(Math.PI / 4));
    expect(ghost).toEqual(V1[GHOST]);
  });

  test('is what the game writes', () => {
    const storage = storageOf();
    const saves = open(storage);
    const { lapTime, splits, interval, samples } = V1[GHOST];
    for (const [name, value] of Object.entries(V1[SETTINGS])) if (name !== 'version') saves.set(name, value);
    for (const [difficulty, time] of Object.entries(V1[TIMES].race))
      saves.addRace('canyon', difficulty, time);
    saves.addLap('canyon', { lapTime, splits, interval, samples });
    expect(storage.parsed()).toEqual({ [SETTINGS]: V1[SETTINGS], [TIMES]: V1[TIMES], [GHOST]: V1[GHOST] });
  });
});

test('what is saved is there on the next visit', () => {
  const storage = storageOf();
  expectToPlay(open(storage));
  expectPlayed(open(storage));
});

test('a setting follows its default until the player changes it', () => {
  const storage = storageOf();
  open(storage).set('muted', true);
  expect(open(storage).settings({ reducedMotion: true }).reducedMotion).toBe(true);
  open(storage).set('reducedMotion', false);
  expect(open(storage).settings({ reducedMotion: true }).reducedMotion).toBe(false);
});

test('unknown fields, choices and courses survive a save', () => {
  const later = {
    [SETTINGS]: { version: 1, course: 'moon', paint: ['red'] },
    [TIMES]: { version: 1, lap: { lapTime: 50, splits: [], by: 'A' }, race: { brutal: 'won' }, medals: 3 },
    [GHOST]: { version: 1, ...lapOf(50), team: 4 },
    'scengine-racer/times/moon': { version: 1, race: { easy: 9 } },
  };
  const storage = storageOf(later);
  const saves = open(storage);
  expect(saves.settings().course).toBe('canyon');
  expectToPlay(saves);
  expect(saves.trouble).toBe(null);
  expect(storage.parsed()).toMatchObject({
    ...later,
    [TIMES]: { lap: { lapTime: 30, by: 'A' }, race: { brutal: 'won', easy: 100 }, medals: 3 },
    [GHOST]: { lapTime: 30, team: 4 },
  });
});

test.for([
  [SETTINGS, '', 'damaged'],
  [SETTINGS, 'null', 'damaged'],
  [SETTINGS, '{"volume":1}', 'damaged'],
  [SETTINGS, '{"version":2,"volume":1}', 'newer'],
  [TIMES, JSON.stringify(V1[TIMES]).slice(0, -9), 'damaged'],
  [TIMES, '[1]', 'damaged'],
  [TIMES, '{"version":1,"race":{"easy":"1:50"}}', 'damaged'],
  [TIMES, '{"version":1,"race":null}', 'damaged'],
  [TIMES, '{"version":1,"lap":{"lapTime":-1,"splits":[]}}', 'damaged'],
  [TIMES, '{"version":2,"lap":12}', 'newer'],
  [GHOST, JSON.stringify({ ...V1[GHOST], samples: [1, 2, 3] }), 'damaged'],
  [GHOST, JSON.stringify({ ...V1[GHOST], samples: [0, 0, null, 0, 0, 0, 1] }), 'damaged'],
  [GHOST, JSON.stringify({ ...V1[GHOST], interval: 0 }), 'damaged'],
])('%s is left alone when it holds %s, and the rest is saved', ([key, text, trouble]) => {
  const storage = storageOf({ [key]: text });
  const saves = open(storage);
  expectToPlay(saves);
  expect(saves.trouble).toBe(trouble);
  expect(storage.getItem(key)).toBe(text);
  expect(storage.texts.size).toBe(3);
});

test('what a newer release writes in another tab is left alone', () => {
  const storage = storageOf();
  const saves = open(storage);
  saves.addRace('canyon', 'easy', 100);
  storage.setItem(TIMES, '{"version":2}');
  saves.addRace('canyon', 'easy', 90);
  expect([storage.getItem(TIMES), saves.trouble]).toEqual(['{"version":2}', 'newer']);
});

const deny = () => {
  throw new DOMException('Denied', 'SecurityError');
};

test.for([
  ['cannot be reached', deny],
  ['is null', () => null],
  ['cannot be read', () => ({ getItem: deny, setItem: () => expect.unreachable() })],
])('the game goes on with a storage that %s', ([, openStorage]) => {
  const saves = new Saves(openStorage);
  expectToPlay(saves);
  expect(saves.trouble).toBe('blocked');
});

test('a full storage keeps what it had, and catches up when there is room', () => {
  const storage = storageOf(V1, 0);
  const saves = open(storage);
  expectToPlay(saves);
  expect([saves.trouble, storage.parsed()]).toEqual(['full', V1]);

  storage.room = Infinity;
  open(storage).addRace('canyon', 'easy', 95);
  saves.addRace('canyon', 'hard', 110);
  expect(open(storage).times('canyon')).toMatchObject({
    lap: { lapTime: 30 },
    race: { easy: 95, hard: 110 },
  });
});

test('a ghost that does not fit costs neither the times nor the ghost before it', () => {
  const storage = storageOf(V1, 1500);
  const saves = open(storage);
  expectToPlay(saves);
  expect(saves.trouble).toBe('full');
  expect(open(storage).times('canyon')).toMatchObject({ lap: { lapTime: 30 }, race: { easy: 100 } });
  expect(open(storage).ghost('canyon')).toEqual(V1[GHOST]);
});

test('two tabs keep the best of both', () => {
  const result = fc.record({
    tab: fc.nat(1),
    difficulty: fc.constantFrom('easy', 'hard'),
    time: fc.integer({ min: 1, max: 50 }),
  });
  const keepsTheBest = (results) => {
    const storage = storageOf();
    const tabs = [open(storage), open(storage)];
    const race = {};
    for (const { tab, difficulty, time } of results) {
      tabs[tab].addLap('canyon', lapOf(time));
      tabs[tab].addRace('canyon', difficulty, time);
      race[difficulty] = Math.min(time, race[difficulty] ?? Infinity);
    }
    tabs[0].set('muted', true);
    tabs[1].set('volume', 0);
    const lapTime = Math.min(...Object.values(race));
    expect(storage.parsed()).toMatchObject({
      [SETTINGS]: { muted: true, volume: 0 },
      [TIMES]: { lap: { lapTime }, race },
      [GHOST]: { lapTime },
    });
  };
  fc.assert(fc.property(fc.array(result, { minLength: 1 }), keepsTheBest), { seed: 1, numRuns: 40 });
});

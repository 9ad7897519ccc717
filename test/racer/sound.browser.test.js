import { afterEach, expect, test, vi } from 'vitest';
import { EFFECTS } from '../../demos/racer/audio/effects.js';
import { Sound } from '../../demos/racer/audio/sound.js';

const RATE = 22_050;
const FRAME = 0.05;

afterEach(() => vi.unstubAllGlobals());

function raceOf({ course = 'canyon', players = 1, time = 10, laps = 0, boost = 0 } = {}) {
  const ships = [0, 6, -6, 12].map((x, team) => ({
    team,
    boost,
    pose: { position: [x, 0, 0], rotation: [0, 0, 0, 1] },
    velocity: [0, 0, -110],
    controls: { throttle: 1 },
    lapTimes: Array(laps).fill(30),
  }));
  return { course: { id: course }, players, time, ships, isOver: false };
}

/** Renders the game's own audio graph, with `onFrame` called twenty times a second. */
async function record(seconds, volume, onFrame) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const { suspend, resume } = OfflineAudioContext.prototype;
  // The game must find it running, and may not stop it.
  Object.defineProperty(context, 'state', { value: 'running' });
  context.resume = context.suspend = async () => {};
  vi.stubGlobal('AudioContext', function () {
    return context;
  });
  const sound = Object.assign(new Sound(), { volume });
  sound.wake();
  for (let time = 0; time < seconds - FRAME; time += FRAME)
    suspend.call(context, time).then(() => (onFrame(sound), resume.call(context)));
  const buffer = await context.startRendering();
  const samples = [...buffer.getChannelData(0), ...buffer.getChannelData(1)];
  return {
    peak: samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0),
    decibels: 10 * Math.log10(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length),
  };
}

const musicOf = (state, volume = 1) => record(4, volume, (sound) => sound.followMusic(raceOf(state)));

test('everything at once, at full volume, does not clip', async () => {
  const race = raceOf({ laps: 2, boost: 1 });
  const { peak, decibels } = await record(3, 1, (sound) => {
    sound.followMusic(race);
    sound.followEngines(race);
    for (const effect of Object.keys(EFFECTS)) sound.play(effect);
  });
  expect(peak).toBeLessThan(1);
  expect(decibels).toBeGreaterThan(-20);
});

test.for(['canyon', 'city', 'orbit', 'caverns'])(
  'the music of %s grows from the menu to the last lap',
  async (course) => {
    const levels = [];
    for (const state of [{ players: 0 }, { time: -2 }, {}, { laps: 2 }])
      levels.push((await musicOf({ course, ...state })).decibels);
    expect(levels).toEqual(levels.toSorted((a, b) => a - b));
    expect(levels[0]).toBeGreaterThan(-36);
    expect(levels[3]).toBeLessThan(-12);
  },
);

test('half the volume is 12 dB quieter, and with the music off a menu is silent', async () => {
  const [full, half] = [await musicOf({ players: 0 }), await musicOf({ players: 0 }, 0.5)];
  expect(full.decibels - half.decibels).toBeCloseTo(12, 0);
  expect((await record(1, 1, (sound) => sound.followMusic(null))).peak).toBe(0);
});

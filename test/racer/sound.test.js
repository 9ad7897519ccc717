import { afterEach, expect, test, vi } from 'vitest';
import { EFFECTS } from '../../demos/racer/audio/effects.js';
import { hear } from '../../demos/racer/audio/hearing.js';
import { Sound } from '../../demos/racer/audio/sound.js';

afterEach(() => vi.unstubAllGlobals());

function shipAt(position, velocity = [0, 0, 0]) {
  const pose = { position, rotation: [0, 0, 0, 1] };
  return { team: 0, pose, velocity, boost: 0, controls: { throttle: 1 }, isWrecked: false };
}

const RACE = { players: 1, ships: [0, 10, 20, 30, 40, 50].map((x) => shipAt([x, 0, 0])) };

/** An audio context that knows which of its nodes are connected, and when each source ends. */
function mockAudio() {
  const connected = new Set();
  const ends = new Map();
  const parameter = () => new Proxy({}, { get: () => (value) => expect(value).not.toBeNaN() });
  const node = () => ({
    frequency: parameter(),
    gain: parameter(),
    pan: parameter(),
    connect(next) {
      connected.add(this);
      return next;
    },
    disconnect() {
      connected.delete(this);
    },
    start() {},
    stop(time) {
      ends.set(this, time);
    },
  });
  const kinds = ['Gain', 'DynamicsCompressor', 'BufferSource', 'Oscillator', 'BiquadFilter', 'StereoPanner'];
  const context = {
    ...Object.fromEntries(kinds.map((kind) => [`create${kind}`, node])),
    currentTime: 0,
    sampleRate: 10,
    createBuffer: () => ({ getChannelData: () => new Float32Array(20) }),
    resume: async () => (context.state = 'running'),
    suspend: async () => (context.state = 'suspended'),
  };
  vi.stubGlobal('AudioContext', function () {
    return context;
  });
  const pass = (seconds) => {
    context.currentTime += seconds;
    for (const [source, end] of ends) if (end <= context.currentTime && ends.delete(source)) source.onended();
  };
  return { context, connected, pass };
}

function playEverything(sound) {
  for (const effect of Object.keys(EFFECTS)) sound.play(effect);
  sound.react({ type: 'hit', ship: 1, point: [0, 0, 0], force: 0 }, RACE);
  sound.followEngines(RACE);
}

test('with no Web Audio, nothing throws', () => {
  const sound = Object.assign(new Sound(), { volume: 1 });
  sound.wake();
  expect(() => playEverything(sound)).not.toThrow();
});

test('waits for a gesture, and leaves no nodes behind', () => {
  const { connected, pass } = mockAudio();
  const sound = Object.assign(new Sound(), { volume: 1 });
  playEverything(sound);
  expect(connected.size).toBe(0);
  sound.wake();
  const atRest = connected.size;
  for (let frame = 0; frame < 100; frame++) {
    sound.wake();
    playEverything(sound);
    expect(connected.size).toBeGreaterThan(atRest);
    expect(connected.size).toBeLessThan(250);
    pass(0.1);
  }
  pass(3);
  expect(connected.size).toBe(atRest);
});

test('at no volume it rests, and stores up no sounds for later', () => {
  const { context, connected } = mockAudio();
  const sound = Object.assign(new Sound(), { volume: 1 });
  sound.wake();
  const atRest = connected.size;
  sound.volume = 0;
  sound.wake();
  playEverything(sound);
  expect([context.state, connected.size]).toEqual(['suspended', atRest]);
  sound.volume = 0.5;
  expect(context.state).toBe('running');
});

test('a rival is heard on its own side, fainter from afar, and higher as it nears', () => {
  const near = hear(RACE, [10, 0, 0], [-50, 0, 0]);
  const far = hear(RACE, [-100, 0, 0], [-50, 0, 0]);
  expect([near.pan, far.pan, near.doppler - 1, far.doppler - 1].map(Math.sign)).toEqual([1, -1, 1, -1]);
  expect(near.loudness).toBeGreaterThan(2 * far.loudness);
});

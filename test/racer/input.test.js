import { describe, expect, test } from 'vitest';
import { Gamepads } from '../../demos/racer/input/gamepads.js';
import { controlsFrom } from '../../demos/racer/input/intent.js';
import { Keyboard } from '../../demos/racer/input/keyboard.js';

const SURFACE = { isSpace: false, invertPitch: false, autoAccelerate: false };
const SPACE = { ...SURFACE, isSpace: true };

describe('the keyboard', () => {
  function keyboardWith(...codes) {
    const target = new EventTarget();
    const keyboard = new Keyboard(target);
    const send = (type, fields) => target.dispatchEvent(Object.assign(new Event(type), fields));
    for (const code of codes) send('keydown', { code });
    const controls = (player = 0, players = 1, scheme = SURFACE) =>
      controlsFrom(keyboard.intents(player, players, scheme.isSpace), scheme);
    return { keyboard, send, controls };
  }

  test('gives both sets to one player, and one each to two', () => {
    const { controls } = keyboardWith('KeyW', 'ArrowLeft', 'Slash');
    expect(controls()).toMatchObject({ throttle: 1, steer: -1, boost: true });
    expect(controls(0, 2)).toMatchObject({ throttle: 1, steer: 0, boost: false });
    expect(controls(1, 2)).toMatchObject({ throttle: 0, steer: -1, boost: true });
  });

  test('brakes with down on a road, and dives with it in space', () => {
    const { controls } = keyboardWith('KeyS', 'KeyF');
    const braking = { throttle: 0, brakeLeft: 1, brakeRight: 1, pitch: 0, fire: false };
    expect(controls(0, 1, { ...SURFACE, autoAccelerate: true })).toMatchObject(braking);
    expect(controls(0, 1, SPACE)).toMatchObject({ throttle: 1, brakeLeft: 0, pitch: -1, fire: true });
    expect(controls(0, 1, { ...SPACE, invertPitch: true }).pitch).toBe(1);
  });

  test('counts a tap between two frames, once', () => {
    const { keyboard, send, controls } = keyboardWith('KeyD');
    send('keyup', { code: 'KeyD' });
    expect(controls().steer).toBe(1);
    keyboard.endFrame();
    expect(controls().steer).toBe(0);
  });

  test.for([['blur'], ['keydown', { code: 'MetaLeft', metaKey: true }]])('lets go on %s', (event) => {
    const { send, controls } = keyboardWith('KeyW', 'KeyA');
    send(...event);
    expect(controls()).toMatchObject({ throttle: 0, steer: 0 });
  });
});

describe('gamepads', () => {
  function padOf(index, axes = [0, 0], values = {}) {
    const buttons = Array.from({ length: 17 }, (_, i) => ({ value: values[i] ?? 0, pressed: i in values }));
    return { index, axes, buttons, connected: true, mapping: 'standard' };
  }

  function rig() {
    let pads = [];
    const gamepads = new Gamepads(() => pads);
    const poll = (...now) => {
      pads = now;
      return gamepads.poll();
    };
    return { poll, controls: (player, players) => controlsFrom(gamepads.intents(player, players), SURFACE) };
  }

  test('are analogue beyond a dead zone', () => {
    const { poll, controls } = rig();
    const [drift, slight, half, full] = [0.12, 0.2, 0.6, 1].map((x) => {
      poll(padOf(0, [x, 0], { 7: x }));
      return controls(0, 1);
    });
    expect([drift.steer, full.steer, full.throttle]).toEqual([0, 1, 1]);
    expect(slight.steer).toBeCloseTo(0.03, 1);
    expect(half.steer).toBeCloseTo(0.4, 1);
    expect(half.throttle).toBeCloseTo(0.6, 1);
  });

  test('keep their players as others come and go', () => {
    const { poll, controls } = rig();
    const steers = () => [0, 1].map((player) => controls(player, 2).steer);
    poll(padOf(0, [-1, 0]), padOf(1, [1, 0]));
    expect(steers()).toEqual([-1, 1]);
    expect(poll(null, padOf(1, [1, 0]))).toEqual(['unplugged']);
    expect(steers()).toEqual([0, 1]);
    expect(poll(null, padOf(1, [1, 0]))).toEqual([]);
    poll(null, padOf(1, [1, 0]), padOf(2, [-1, 0]));
    expect(steers()).toEqual([-1, 1]);
  });

  test('give a command once for each press', () => {
    const { poll } = rig();
    const start = padOf(0, [0, 0], { 9: 1 });
    expect([start, start, padOf(0), start].map((pad) => poll(pad))).toEqual([['start'], [], [], ['start']]);
  });

  test('are ignored where they are forbidden, or of an unknown layout', () => {
    expect(new Gamepads(() => expect.unreachable()).poll()).toEqual([]);
    expect(rig().poll({ ...padOf(0, [1, 1]), mapping: '' })).toEqual([]);
  });
});

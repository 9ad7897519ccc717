import { quat } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { AnimationClip, AnimationPlayer, Geometry, Mesh, Node, UnlitMaterial } from 'scengine-ts';
import { expectNear } from '../loaders/support.js';
import { expectError } from '../support/errors.js';
import { seededRandom } from '../support/random.js';

const about = (axis, angle) => quat.setAxisAngle([], axis, angle);
const [X, Y] = [
  [1, 0, 0],
  [0, 1, 0],
];
/** Moves each target from the origin to `to`. */
const slide = (name, seconds, to, targets = ['hips', 'arm'], events = []) =>
  new AnimationClip({
    name,
    events,
    tracks: targets.map((target) => ({
      target,
      property: 'position',
      times: [0, seconds],
      values: [0, 0, 0, ...to],
    })),
  });

function rig(clips, options) {
  const root = new Node();
  const hips = root.add(new Node({ name: 'hips' }));
  const arm = hips.add(new Node({ name: 'arm' }));
  return { root, hips, arm, player: new AnimationPlayer(root, { clips, ...options }) };
}

describe('blend', () => {
  const clips = [slide('Walk', 2, [1, 0, 0]), slide('Run', 1, [0, 1, 0]), slide('Jump', 1, [0, 0, 1])];

  test('mixes by weight, at one phase, over the weighted mean of the lengths', () => {
    const { hips, player } = rig(clips);
    player.blend({ Walk: 3, Run: 1 }).update(1.75 / 2);
    expectNear(hips.position, [0.75 / 2, 0.25 / 2, 0]);
    expect([player.clip.name, player.time]).toEqual(['Walk', 1]);
    player.time = 0.5;
    expectNear(hips.position, [0.75 / 4, 0.25 / 4, 0]);
  });

  test('stays in step and never jumps, whatever is asked in each frame', () => {
    const random = seededRandom(7);
    const { hips, player } = rig(clips);
    player.play('Walk').update(0.1);
    let phase = 0.05;
    for (let frame = 0; frame < 60; frame++) {
      const run = Math.min(Math.max(3 * random() - 1, 0), 1);
      player.blend({ Walk: 1 - run, Run: run }).update(0.01);
      phase += 0.01 / (2 - run);
      expectNear(hips.position, [(1 - run) * phase, run * phase, 0], 1e-9);
    }
  });

  test('a fade ends on time though it is asked for in every frame, and play leaves a blend in step', () => {
    const { hips, player } = rig(clips);
    player.play('Jump');
    for (let frame = 0; frame < 5; frame++) {
      player.blend({ Run: 1, Walk: 0 }, { fade: 0.4 }).update(0.1);
      const [time, share] = [0.1 * (frame + 1), Math.min((frame + 1) / 4, 1)];
      expectNear(hips.position, [0, share * time, (1 - share) * time]);
    }
    player.blend({ Run: 1, Walk: 1 }).play('Walk');
    expectNear(hips.position, [0.5, 0, 0]);
  });

  test('keeps its speed from call to call, and not from a blend that is fading out', () => {
    const { player } = rig(clips);
    expect(player.blend({ Walk: 1 }, { speed: 2 }).blend({ Run: 1 }).speed).toBe(2);
    player.play('Jump', { fade: 1 }).update(0.1);
    expect(player.blend({ Walk: 1, Run: 1 }).speed).toBe(1);
  });

  test('refuses unknown names and bad weights, and changes nothing', () => {
    const { player } = rig(clips);
    expectError(() => player.blend({ Walk: 1, Fly: 1 }), 'INVALID_ARGUMENT', 'Fly');
    expectError(() => player.blend({ Walk: NaN }), 'INVALID_ARGUMENT', 'weight of Walk');
    expect(player.clip).toBe(null);
  });
});

describe('a layer', () => {
  const turn = (name, ...angles) =>
    new AnimationClip({
      name,
      tracks: [{ target: 'arm', property: 'rotation', times: [0, 1], values: angles.flat() }],
    });

  test('replaces its branch by its weight, and fades back to the pose below', () => {
    const { hips, arm, player } = rig([slide('Walk', 4, [4, 0, 0]), slide('Aim', 4, [0, 4, 0])]);
    const layer = player.play('Walk').layer({ from: 'arm', weight: 0.75 }).play('Aim');
    player.update(1);
    expectNear([...hips.position, ...arm.position], [1, 0, 0, 0.25, 0.75, 0]);
    layer.weight = 1;
    layer.stop({ fade: 2 });
    player.update(1);
    expectNear(arm.position, [1, 1, 0]);
    player.update(1);
    expectNear(arm.position, [3, 0, 0]);
    expectError(() => player.layer({ from: 'leg' }), 'INVALID_ARGUMENT', 'from', 'leg');
  });

  test("adds the change from a clip's first frame, or a still pose's from rest, without piling up", () => {
    const base = about(Y, 1);
    const { arm, player } = rig([
      turn('Base', base, base),
      turn('Nod', about(X, 0.2), about(X, 1)),
      turn('Lean', about(X, 0.6), about(X, 0.6)),
    ]);
    const layer = player.play('Base').layer({ additive: true, weight: 0.5 }).play('Nod');
    for (let frame = 0; frame < 5; frame++) player.update(0.1);
    expectNear(arm.rotation, quat.multiply([], base, about(X, 0.2)));
    layer.play('Lean');
    expectNear(arm.rotation, quat.multiply([], base, about(X, 0.3)));
  });
});

describe('events', () => {
  const events = [0, 0.5, 1].map((time) => ({ time, name: `at ${time}` }));
  const heard = (start, steps) => {
    const { player } = rig([
      slide('A', 1, X, ['hips'], events),
      slide('B', 2, Y, ['hips'], [{ time: 1, name: 'b' }]),
    ]);
    const names = [];
    start(player).on('event', ({ name }) => names.push(name));
    for (const step of steps) player.update(step);
    return names.join();
  };

  test('come once for each passing, in order, whatever the steps', () => {
    const twice = 'at 0,at 0.5,at 1,at 0,at 0.5,at 1,at 0';
    for (const steps of [[2.25], Array(9).fill(0.25), [0, 1, 0, 1, 0.25]])
      expect(heard((player) => player.play('A'), steps)).toBe(twice);
    expect(heard((player) => player.play('A', { loop: false }), [0.5, 3, 1])).toBe('at 0,at 0.5,at 1');
    expect(heard((player) => player.play('A', { loop: false, speed: -1 }), [0.5, 3, 1])).toBe(
      'at 1,at 0.5,at 0',
    );
  });

  test("come once a cycle though the heaviest clip changes between its own and the other clip's", () => {
    const { player } = rig(
      [0.3, 0.35].map((time, i) => slide('AB'[i], 1, X, ['hips'], [{ name: 'step', time }])),
    );
    const times = [];
    player.on('event', ({ time }) => times.push(time));
    player.blend({ A: 0.6, B: 0.4 }).update(0.33);
    for (let frame = 0; frame < 12; frame++) player.blend({ A: 0.4, B: 0.6 }).update(0.1);
    expect(times).toEqual([0.3, 0.35]);
  });

  test("of a blend are the heaviest clip's, and a layer has its own", () => {
    expect(heard((player) => player.blend({ A: 1, B: 2 }), [1.5])).toBe('b');
    expect(heard((player) => player.play('A').layer().play('B'), [1.5])).toBe('b');
    expectError(
      () => slide('A', 1, X, ['hips'], [{ name: 'late', time: 2 }]),
      'INVALID_ARGUMENT',
      'events[0].time',
    );
  });
});

describe('root motion', () => {
  test('moves the root over loops, by its own axes and scale, and leaves the node its rise', () => {
    const { root, hips, player } = rig([slide('Walk', 1, [0, 1, -2])], { rootMotion: true });
    root.setScale(3).rotate(Y, Math.PI / 2);
    player.play('Walk');
    for (const step of [0.7, 0.7, 2.1]) player.update(step);
    expectNear([...root.position, ...hips.position], [-21, 0, 0, 0, 0.5, 0]);
  });

  test('leaves the node where the clip alone would, under a turned and scaled armature', () => {
    const times = [0, 0.5, 1];
    const clip = new AnimationClip({
      tracks: [
        { target: 'hips', property: 'position', times, values: [10, 20, -90, 40, 90, -95, 150, 120, -90] },
        {
          target: 'hips',
          property: 'rotation',
          times,
          values: [0, 2, 4].flatMap((angle) => about([0, 0, -1], angle)),
        },
      ],
    });
    const [plain, moving] = [false, 'hips'].map((rootMotion) => {
      const root = new Node();
      const hips = root
        .add(new Node({ scale: 0.01, rotation: about(X, Math.PI / 2) }))
        .add(new Node({ name: 'hips' }));
      const player = new AnimationPlayer(root, { rootMotion }).play(clip, { loop: false });
      for (const step of [0.3, 0.4, 0.2]) player.update(step);
      return { root, hips };
    });
    expectNear(moving.hips.getWorldMatrix(), plain.hips.getWorldMatrix());
    expectNear(moving.root.rotation, about(Y, 3.6));
  });

  test('of a blend is the weighted travel', () => {
    const { root, player } = rig([slide('Walk', 2, [1, 0, 0]), slide('Run', 1, [3, 0, 0])], {
      rootMotion: 'hips',
    });
    player.blend({ Walk: 1, Run: 1 }).update(3);
    expectNear(root.position, [4, 0, 0]);
  });
});

test('a track may drive one morph weight', () => {
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const mesh = new Mesh(
    new Geometry({ positions, morphTargets: [{ positions }, { positions }] }),
    new UnlitMaterial(),
    { morphWeights: [0.25, 0] },
  );
  const clipOf = (property) =>
    new AnimationClip({ tracks: [{ target: mesh, property, times: [0, 1], values: [0, 1] }] });
  new AnimationPlayer(mesh).play(clipOf('morphWeights.1')).update(0.5);
  expect(mesh.morphWeights).toEqual([0.25, 0.5]);
  expectError(
    () => new AnimationPlayer(mesh).play(clipOf('morphWeights.2')),
    'INVALID_ARGUMENT',
    'morphWeights.2',
  );
});

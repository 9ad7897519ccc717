import { AnimationClip, AnimationPlayer, LOD, Node, Scene } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../loaders/support.js';
import { expectError } from '../support/errors.js';

const aboutY = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];
const slide = (target, from, to = from) => ({
  target,
  property: 'position',
  times: [0, 2],
  values: [from, 0, 0, to, 0, 0],
});
const turn = (target, values) => ({ target, property: 'rotation', times: [0], values });
const clipOf = (name, ...tracks) => new AnimationClip({ name, tracks });

/** Node a rests at x = 0, and b at x = 100. The clip "walk" has a at x = time. */
function rig() {
  const root = new Scene().add(new Node({ name: 'rig' }));
  const a = root.add(new Node({ name: 'a' }));
  const b = root.add(new Node({ name: 'b', position: [100, 0, 0] }));
  const clips = [
    clipOf('walk', slide('a', 0, 2)),
    clipOf('ten', slide('a', 10), slide('b', 0)),
    clipOf('fifty', slide('a', 50)),
  ];
  const player = new AnimationPlayer(root, { clips });
  const ends = [];
  player.on('end', ({ name }) => ends.push(name));
  const after = (delta) => {
    player.update(delta);
    return [a.position[0], b.position[0]];
  };
  return { root, a, b, player, ends, after };
}

describe('time', () => {
  test('a clip loops, either way and at any speed', () => {
    const { player, after, ends } = rig();
    player.play('walk', { speed: 3, time: 0.5 });
    expectNear(after(10), [0.5, 100]);
    player.speed = -1;
    expectNear(after(1), [1.5, 100]);
    player.speed = 0;
    expectNear(after(1), [1.5, 100]);
    expect(ends).toEqual([]);
  });

  test.each([
    [1, 2],
    [-1, 0],
  ])('without a loop, at speed %i, it ends once and then holds its last pose', (speed, last) => {
    const { a, player, after, ends } = rig();
    player.play('walk', { loop: false, speed });
    expect([after(1)[0], player.playing, ends]).toEqual([1, true, []]);
    expect([after(5)[0], player.playing, ends]).toEqual([last, false, ['walk']]);
    a.setPosition([7, 0, 0]);
    expect([after(5)[0], ends]).toEqual([last, ['walk']]);
    player.speed = -speed;
    expect(after(1)[0]).toBe(1);
  });

  test('a paused loop stays paused when it is asked for again', () => {
    const { player } = rig();
    player.play('walk').speed = 0;
    expect(player.play('walk').speed).toBe(0);
  });

  test('a listener may play the next clip', () => {
    const { player, after } = rig();
    player.once('end', () => player.play('fifty', { fade: 1 })).play('walk', { loop: false });
    expect([after(3)[0], after(0.5)[0], after(0.5)[0]]).toEqual([2, 26, 50]);
  });

  test('asking again for a loop does not restart it, or its fade', () => {
    const { player, after } = rig();
    for (let frame = 0; frame < 6; frame++) player.play('walk', { fade: 1 }).update(0.25);
    expect(after(0)[0]).toBe(1.5);
    expect(player.play('walk', { time: 0 }).time).toBe(0);
  });
});

describe('fades', () => {
  test('a node that only one clip moves blends with its rest pose, both ways', () => {
    const { b, player, after } = rig();
    player.play('walk').play('ten', { fade: 2 });
    expectNear(after(0.5), [0.75 * 0.5 + 0.25 * 10, 75]);
    expectNear(after(2), [10, 0]);
    player.play('fifty', { fade: 1 });
    expectNear(after(0.25), [20, 25]);
    expectNear(after(1), [50, 100]);
    b.setPosition([7, 0, 0]);
    expectNear(after(1), [50, 7]);
  });

  test('a fade that interrupts another starts from the blend', () => {
    const { player, after } = rig();
    player.play('fifty').play('ten', { fade: 1 });
    expectNear(after(0.5), [30, 50]);
    player.play('walk', { fade: 1, speed: 0 });
    expectNear(after(0), [30, 50]);
    expectNear(after(0.5), [15, 75]);
  });

  test('rotations blend along the shorter arc, whatever their sign', () => {
    const { a, player } = rig();
    player.play(clipOf('', turn(a, aboutY(0.5))));
    player.play(clipOf('', turn(a, aboutY(2.5 + 2 * Math.PI))), { fade: 4 }).update(1);
    expectNear(a.rotation, aboutY(1), 1e-12);
  });

  test('stop returns to the rest pose', () => {
    const { player, after } = rig();
    player.play('ten').stop({ fade: 1 });
    expectNear(after(0.5), [5, 50]);
    player.stop();
    expect([after(0), player.clip, player.playing]).toEqual([[0, 100], null, false]);
  });
});

test('what lies under an animated node follows it', () => {
  const { a, player } = rig();
  const hand = a.add(new Node({ position: [1, 0, 0] }));
  expect(hand.getWorldPosition()).toEqual([1, 0, 0]);
  player.play(clipOf('', slide(a, 5), turn(a, aboutY(Math.PI)), { ...slide(a, 3), property: 'scale' }));
  expectNear(hand.getWorldPosition(), [2, 0, 0]);
});

describe('targets', () => {
  test('a node stands for its clones, whatever their names, and a part may be taken off', () => {
    const { root, a, b } = rig();
    a.name = b.name = 'twin';
    const clone = root.clone();
    clone.remove(clone.children[1]);
    new AnimationPlayer(clone).play(clipOf('', slide(a, 1), slide(b, 2)));
    expect([clone.children[0].position[0], a.position[0]]).toEqual([1, 0]);
  });

  test('every level of an LOD is moved', () => {
    const levels = [rig(), rig()];
    const lod = new LOD({ levels: levels.map(({ root }, i) => ({ node: root, minSize: i / 2 })) });
    new AnimationPlayer(lod).play(clipOf('ten', slide('a', 10)));
    expect(levels.map(({ a }) => a.position[0])).toEqual([10, 10]);
  });

  test('a clip for another skeleton is refused, though one name matches', () => {
    const tracks = [...'avwxyz'].map((name) => slide(new Node({ name }), 1));
    expect(() => rig().player.play(clipOf('gallop', ...tracks))).toThrow(/few of the nodes/);
  });

  test("another model's clip finds nodes by their names", () => {
    const { player, after } = rig();
    player.play(clipOf('', slide(rig().b, 3)));
    expect(after(0)).toEqual([0, 3]);
  });
});

test('misuse is refused by name, and changes nothing', () => {
  const { player, after } = rig();
  player.play('ten');
  const refused = (action, ...words) => expectError(action, 'INVALID_ARGUMENT', ...words);
  refused(() => player.play('run'), '"run"', '"walk", "ten"');
  refused(() => player.play(clipOf('wave', slide('a', 1), slide('arm', 1))), 'wave', '"arm"');
  refused(() => player.play(clipOf('wave', slide(new Node(), 1))), 'none of the nodes');
  refused(() => player.play(clipOf('', { ...slide('a', 1), property: 'morphWeights' })), 'morph targets');
  refused(() => player.play('walk', { fade: -1 }), 'fade');
  refused(() => player.update(), 'delta');
  refused(() => player.on('finished', () => {}), '"end"');
  refused(() => clipOf('wave', { ...slide('a', 1), times: [2, 1] }), 'wave', 'track 0', 'rising');
  refused(() => clipOf('', { ...slide('a', 1), interpolation: 'cubic' }), '18 numbers');
  expectError(() => player.play('walk', { timeScale: 2 }), 'UNKNOWN_OPTION', 'timeScale');
  expect(after(1)).toEqual([10, 0]);
});

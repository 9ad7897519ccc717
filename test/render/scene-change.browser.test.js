// A view that moves on to another scene keeps nothing of the last.
import { expect, test } from 'vitest';
import { cdp } from 'vitest/browser';
import { box, DirectionalLight, Mesh, Mirror, plane, PointLight, StandardMaterial } from 'scengine-ts';
import { DEVICE } from '../support/device.js';
import { createStage, drawFor, panel, sceneOf, viewFrom } from '../support/stage.js';

const lit = () => new StandardMaterial();
const glass = () => panel({ opacity: 0.5 });
const lamp = () => new PointLight({ position: [1, 3, 1], shadows: true });

function level(size, ...more) {
  return sceneOf([
    new DirectionalLight({ direction: [-1, -2, -1], shadows: true }),
    new Mesh(plane({ size }), lit()),
    new Mesh(box(), lit(), { position: [0, 1, 0] }),
    ...more,
  ]);
}

// Only Chromium lets a test collect garbage.
test.skipIf(DEVICE === 'firefox').each([
  ['fewer cascades', () => [level(900), level(4)]],
  ['fewer lamps', () => [level(4, lamp(), lamp()), level(4, lamp())]],
  ['no shadows or mirror', () => [level(4, new Mirror({ position: [0, 1, -1] })), sceneOf([panel({})])]],
  ['no glass', () => [sceneOf([glass()]), sceneOf([panel({})])]],
])('the last scene is collected if the next has %s', async (_, createScenes) => {
  const stage = createStage();
  const view = viewFrom(sceneOf([]), [0, 2, 5], [0, 0, 0]);
  const play = () => {
    const [first, second] = createScenes();
    view.scene = first;
    // Drawing it twice in one call gives the view a spare render state.
    stage.engine.render(view, view);
    view.scene = second;
    return new WeakRef(first);
  };
  const reference = play();
  drawFor(stage, 5, view);
  await stage.read();
  await cdp().send('HeapProfiler.collectGarbage');
  expect(reference.deref()).toBeUndefined();
});

test('a view that shows two scenes in turn makes no new textures', () => {
  const stage = createStage();
  const scenes = [level(4, lamp(), glass()), level(4, lamp())];
  const view = viewFrom(scenes[0], [0, 2, 5], [0, 0, 0]);
  const showBoth = () => scenes.forEach((scene) => stage.engine.render(Object.assign(view, { scene })));
  showBoth();
  const made = stage.countCalls('createTexture');
  showBoth();
  expect(made.count).toBe(0);
});

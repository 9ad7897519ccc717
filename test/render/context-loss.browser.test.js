import { expect, test } from 'vitest';
import { loadTexture, Mirror, PerspectiveCamera, Scene, sparks, ViewTexture } from 'scengine-ts';
import { tgaOf } from '../loaders/encode-tga.js';
import { DEVICE } from '../support/device.js';
import { level, litLevel } from '../support/levels.js';
import { createStage, expectColor, frontView, panel, sceneOf } from '../support/stage.js';

const nextEvent = ({ engine }, name) => new Promise((resolve) => engine.once(name, resolve));

/** Calls `onCall` before each of the context's calls, unless it is lost. */
function watchCalls({ gl }, onCall) {
  const isLost = gl.isContextLost.bind(gl);
  for (const name in gl) {
    const original = gl[name];
    if (typeof original === 'function')
      gl[name] = (...args) => (isLost() || onCall(name), original.apply(gl, args));
  }
}

function nestedLevel() {
  const view = level();
  const map = new ViewTexture({
    scene: new Scene({ background: '#48f' }),
    camera: new PerspectiveCamera(),
    width: 4,
    height: 4,
  });
  view.scene.add(panel({ map }, { scale: 0.3, position: [-0.7, 0.7, 0] }));
  view.scene.add(new Mirror({ position: [0, 0, -1] }));
  view.scene.add(sparks({ rate: 0 }));
  return view;
}

test('with an environment, shadows and effects, the frame after a loss equals the one before', async () => {
  const stage = createStage();
  const view = litLevel();
  const before = await stage.draw(view);
  const pending = [stage.engine.prepare(view), stage.engine.readPixels().catch(({ code }) => code)];
  await stage.loseContext();
  stage.engine.render(view);
  await stage.restoreContext();
  expect(await Promise.all(pending)).toEqual([undefined, 'CONTEXT_LOST']);
  expect((await stage.draw(view)).differences(before, 0)).toBe(0);
});

test('a loss at any call, from the restart through prepare, nested views and a read-back, is harmless', async () => {
  const stage = createStage();
  const view = nestedLevel();
  const calls = [];
  let fatalCall = Infinity;
  watchCalls(stage, (name) => calls.push(name) === fatalCall && stage.loser.loseContext());
  const work = async () => {
    // After a loss, prepare goes on only once the context is back.
    const lost = new Promise((resolve) => stage.engine.once('contextlost', resolve));
    await Promise.race([stage.engine.prepare(view), lost]);
    return stage.draw(view).catch(({ code }) => code);
  };
  await stage.loseContext();
  calls.length = 0;
  await stage.restoreContext();
  const before = await work();

  // Each kind of call once, at its first or last use. Only Mesa compiles quickly enough to try them all.
  const kinds = [...new Set(calls)].filter((_, i) => DEVICE === 'mesa' || i % 18 === 0);
  const moments = kinds.map((name, i) => 1 + (i % 2 ? calls.indexOf(name) : calls.lastIndexOf(name)));
  await stage.loseContext();
  for (const moment of moments) {
    const lost = nextEvent(stage, 'contextlost');
    [calls.length, fatalCall] = [0, moment];
    await stage.restoreContext();
    const outcome = await work();
    // Waiting takes a varying number of calls, so the last moments may not come.
    if (calls.length < moment) stage.loser.loseContext();
    if (outcome !== 'CONTEXT_LOST')
      expect(outcome.differences(before, 0), `lost at ${calls[moment - 1]}`).toBe(0);
    await lost;
    expect(stage.engine.sceneManager.depth).toBe(0);
  }
  fatalCall = Infinity;
  await stage.restoreContext();
  expect((await work()).differences(before, 0)).toBe(0);
});

test('an image that loads while the context is lost is drawn afterwards', async () => {
  const stage = createStage();
  let arrive;
  const response = new Promise((resolve) => (arrive = resolve));
  const loading = loadTexture('a.tga', { fetch: () => response });
  await stage.loseContext();
  arrive(new Response(tgaOf([10, 200, 30, 255])));
  const view = frontView(sceneOf([panel({ map: await loading })]));
  await stage.restoreContext();
  expectColor((await stage.draw(view)).at(), [10, 200, 30]);
});

test('prepare waits for a lost context, and then prepares', async () => {
  const stage = createStage();
  const view = frontView(sceneOf([panel({ surface: 'void surface(inout Surface s) { s.color.r = 0.0; }' })]));
  await stage.loseContext();
  let isDone = false;
  const preparing = stage.engine.prepare(view).then(() => (isDone = true));
  await stage.engine.readPixels().catch(() => {});
  expect(isDone).toBe(false);
  await stage.restoreContext();
  await preparing;
  const links = stage.countCalls('linkProgram');
  expectColor((await stage.draw(view)).at(), [0, 255, 255]);
  expect(links.count).toBe(0);
});

test('destroy ends a prepare that waits for a lost context', async () => {
  const stage = createStage();
  await stage.loseContext();
  const preparing = stage.engine.prepare(frontView(sceneOf([])));
  stage.engine.destroy();
  await expect(preparing).resolves.toBeUndefined();
  stage.gl.getError();
});

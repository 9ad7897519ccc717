import * as mat4 from 'gl-matrix/esm/mat4.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { describe, expect, test } from 'vitest';
import { OrthographicCamera, PerspectiveCamera } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import {
  createStage,
  expectLight,
  frontView,
  panel,
  project,
  sceneOf,
  sharedStage,
} from '../support/stage.js';

const stage = sharedStage({ width: 32 });
const SHOW = 'uniform sampler2D image; vec4 pixel(vec2 uv) { return texture(image, uv); }';
const ADD = 'uniform sampler2D previous; vec4 pixel(vec2 uv) { return screen(uv) + texture(previous, uv); }';

/** Sums the light of all frames so far. */
function accumulator() {
  const effect = {
    stage: 'hdr',
    enabled: true,
    render(context) {
      const { previous, current, isValid } = context.history();
      effect.wasValid = isValid;
      context.fullscreen(ADD, { previous }, current);
      context.fullscreen(SHOW, { image: current });
    },
  };
  return effect;
}

const dimView = (effects, options) =>
  frontView(sceneOf([], { background: [0.1, 0, 0] }), { effects, ...options });
const expectFrames = (picture, frames, x) => expectLight(picture.at(x), [0.1 * frames, 0, 0], 2);

describe('a history image', () => {
  test('starts as zeros and holds the last frame, and prepare is no frame', async () => {
    const effect = accumulator();
    const view = dimView([effect]);
    for (let frame = 1; frame <= 4; frame++) {
      if (frame % 2 === 1) await stage.engine.prepare(view);
      expectFrames(await stage.draw(view), frame);
      expect(effect.wasValid).toBe(frame > 1);
    }
  });

  test('belongs to one view, and to one place in its list', async () => {
    const effect = accumulator();
    const left = dimView([effect], { viewport: [0, 0, 0.5, 1] });
    const right = dimView([effect, effect], { viewport: [0.5, 0, 0.5, 1] });
    stage.engine.render(left, left);
    stage.engine.render(left, right);
    const picture = await stage.draw(left, right);
    expectFrames(picture, 4, 0.25);
    expectFrames(picture, 1 + 2, 0.75);
  });

  test.each([
    ['a new size', (own) => own.resize(20)],
    ['a lost context', (own) => own.loseContext().then(own.restoreContext)],
    [
      'a frame without it',
      (own, view, effect) => {
        effect.enabled = false;
        own.engine.render(view);
        effect.enabled = true;
      },
    ],
  ])('starts again after %s', async (_, interrupt) => {
    const own = createStage({ width: 8 });
    const effect = accumulator();
    const view = dimView([effect]);
    own.engine.render(view, view, view);
    await interrupt(own, view, effect);
    expectFrames(await own.draw(view), 1);
    expect(effect.wasValid).toBe(false);
    expectFrames(await own.draw(view), 2);
  });

  test('is freed once its effect has gone', () => {
    const own = createStage({ width: 8 });
    const view = dimView([]);
    const settle = () => {
      for (let step = 0; step < 10; step++, own.time += 0.5) own.engine.render(view);
      return own.engine.stats.gpuBytes;
    };
    const before = settle();
    view.effects = [accumulator()];
    expect(settle()).toBeGreaterThan(before);
    view.effects = [];
    expect(settle()).toBe(before);
  });

  test('is named as the remedy for keeping any other image', () => {
    let image;
    const view = dimView([
      {
        stage: 'hdr',
        render: (context) => context.fullscreen(SHOW, { image: (image ??= context.target()) }),
      },
    ]);
    stage.engine.render(view);
    expectError(() => stage.engine.render(view), 'INVALID_ARGUMENT', '"image"', 'context.history()');
  });
});

describe.each([
  ['perspective', () => new PerspectiveCamera({ near: 0.5, far: 50 })],
  ['endless', () => new PerspectiveCamera({ near: 0.5, far: Infinity })],
  ['orthographic', () => new OrthographicCamera({ near: 0.5, far: 50, height: 4 })],
])('the matrices of a camera that is %s', (_, cameraOf) => {
  test("are gl-matrix's, now and a frame ago", async () => {
    stage.resize(32, 16);
    const camera = cameraOf();
    let seen;
    const render = ({ matrices, previousMatrices }) => (seen = { matrices, previousMatrices });
    const view = frontView(sceneOf([panel({})]), { camera, effects: [{ stage: 'screen', render }] });
    const near = (matrix) => Array.from(matrix, (value) => expect.closeTo(value, 9));
    const projection = camera.fov
      ? mat4.perspective([], camera.fov, 2, 0.5, camera.far)
      : mat4.ortho([], -4, 4, -2, 2, 0.5, 50);

    let before;
    for (const eye of [
      [1, 2, 5],
      [-3, 1, 4],
      [0, -1, 6],
    ]) {
      camera.setPosition(eye).lookAt([0, 0, 0]);
      const picture = await stage.draw(view);
      const { matrices, previousMatrices } = seen;
      expect([...matrices.view]).toEqual(near(mat4.lookAt([], eye, [0, 0, 0], [0, 1, 0])));
      expect([...matrices.inverseView]).toEqual(near(camera.getWorldMatrix()));
      expect([...matrices.projection]).toEqual(near(projection));
      const [x, y] = vec3.transformMat4([], [1, 1, 0], mat4.multiply([], matrices.projection, matrices.view));
      expect([0.5 + x / 2, 0.5 - y / 2]).toEqual(near(project(view, picture, [1, 1, 0])));
      expect(previousMatrices).toEqual(before ?? matrices);
      before = matrices;
    }
  });
});

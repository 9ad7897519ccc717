// History and last frame's matrices together, also in nested views.
import { expect, test } from 'vitest';
import * as mat4 from 'gl-matrix/esm/mat4.js';
import { Mesh, OrthographicCamera, quad, UnlitMaterial, ViewTexture } from 'scengine-ts';
import { createStage, frontView, panel, sceneOf, viewFrom } from '../support/stage.js';

const COPY = 'vec4 pixel(vec2 uv) { return screen(uv); }';
function recorder(log) {
  return {
    stage: 'hdr',
    render(context) {
      const { current, isValid } = context.history();
      context.fullscreen(COPY, null, current);
      log.push({
        isValid,
        x: context.matrices.inverseView[12],
        was: context.previousMatrices.inverseView[12],
      });
    },
  };
}
function monitorScene(log, options = {}) {
  const camera = new OrthographicCamera({ position: [0, 0, 10] });
  const scene = sceneOf([]);
  const map = new ViewTexture({
    scene: options.recursion ? scene : sceneOf([panel({})]),
    camera,
    width: 8,
    height: 8,
    effects: [recorder(log)],
    ...options,
  });
  scene.add(panel({ map }));
  return { camera, view: frontView(scene) };
}

test.each([0, 1e7])("the manual's reprojection holds, %d m from the origin", async (far) => {
  const stage = createStage({ width: 64 });
  const scene = sceneOf([
    new Mesh(
      quad({ size: 40 }),
      new UnlitMaterial({
        surface: 'void surface(inout Surface s) { s.color = vec3(0.5 + 0.4 * sin(s.objectPosition.xy), 0); }',
      }),
      { position: [far, 0, 0] },
    ),
  ]);
  let shows = false;
  const effect = {
    stage: 'hdr',
    render(context) {
      const { previous, current } = context.history();
      const { matrices, previousMatrices } = context;
      const back = mat4.multiply(new Float64Array(16), previousMatrices.view, matrices.inverseView);
      mat4.multiply(back, previousMatrices.projection, back);
      context.fullscreen(COPY, null, current);
      if (!shows) return;
      context.fullscreen(
        `uniform sampler2D previous; uniform mat4 back, projection;
        vec4 pixel(vec2 uv) {
          vec3 p = screenDepth(uv) * vec3((2.0 * uv.x - 1.0) / projection[0][0], (1.0 - 2.0 * uv.y) / projection[1][1], -1.0);
          vec4 clip = back * vec4(p, 1);
          return texture(previous, 0.5 + vec2(0.5, -0.5) * clip.xy / clip.w);
        }`,
        { previous, back, projection: matrices.projection },
      );
    },
  };
  const view = viewFrom(scene, [far, 0, 8], [far, 0, 0], { effects: [effect] });
  await stage.draw(view);
  view.camera.setPosition([far + 0.5, 0.4, 5]).lookAt([far, 0.2, 0]);
  shows = true;
  const reprojected = await stage.draw(view);
  shows = false;
  expect(reprojected.differences(await stage.draw(view), 2)).toBe(0);
});

test("prepare leaves a view texture's history and last camera alone", async () => {
  const stage = createStage();
  const log = [];
  const { camera, view } = monitorScene(log);
  await stage.engine.prepare(view);
  const callsInPrepare = log.splice(0).length;
  camera.setPosition([0.1, 0, 10]);
  await stage.draw(view);
  camera.setPosition([0.2, 0, 10]);
  await stage.engine.prepare(view);
  await stage.draw(view);
  expect({ callsInPrepare, first: log[0], last: log.at(-1) }).toEqual({
    callsInPrepare: 1,
    first: { isValid: false, x: 0.1, was: 0.1 },
    last: { isValid: true, x: 0.2, was: 0.1 },
  });
});

test('history works in a view texture that sees itself', async () => {
  const stage = createStage();
  const log = [];
  const { camera, view } = monitorScene(log, { recursion: 1 });
  let made;
  for (let i = 1; i <= 4; i++) {
    if (i === 4) made = stage.countCalls('texStorage2D');
    camera.setPosition([i / 10, 0, 10]);
    await stage.draw(view);
  }
  expect({ made: made.count, outer: log.at(-1) }).toEqual({
    made: 0,
    outer: { isValid: true, x: 0.4, was: 0.3 },
  });
});

import { expect, test } from 'vitest';
import { Filter, Mesh, PerspectiveCamera, sphere, UnlitMaterial } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { expectColor, expectLight, frontView, panel, sceneOf, sharedStage } from '../support/stage.js';

const stage = sharedStage({ width: 33 });
const pixel = (body, head = '') => `${head} vec4 pixel(vec2 uv) { return ${body}; }`;
const showing = (imageOf, body) => ({
  stage: 'screen',
  render: (context) =>
    context.fullscreen(pixel(body, 'uniform sampler2D image;'), { image: imageOf(context) }),
});

test('filters and effects can read linear depth, with either camera', async () => {
  const scene = sceneOf([
    panel({}, { position: [0, 0, 4], scale: 0.5 }),
    panel({ opacity: 0.5 }, { position: [0, 0, 5] }),
  ]);
  const effects = [
    new Filter({ source: pixel('vec4(screenDepth(uv) / 10.0)') }),
    showing(({ depth }) => depth, 'texture(image, uv).rrrr / 10.0'),
  ];
  for (const effect of effects) {
    const view = frontView(scene, { effects: [effect] });
    for (const camera of [view.camera, new PerspectiveCamera({ position: [0, 0, 10] })]) {
      const picture = await stage.draw(Object.assign(view, { camera }));
      expectColor(picture.at(), 153);
      expectColor(picture.at(0.05), 255);
    }
  }
});

test('and world normals, whose pass runs only while something reads it and is compiled by prepare', async () => {
  const scene = sceneOf([panel({}, { scale: 0.5 }).rotate([0, 1, 0], Math.asin(0.6))]);
  const effects = [
    new Filter({ source: pixel('vec4(screenNormal(uv), 1)') }),
    showing(({ normal }) => normal, 'texture(image, uv)'),
  ];
  for (const effect of effects) {
    const view = frontView(scene, { effects: [effect] });
    await stage.engine.prepare(view);
    const links = stage.countCalls('linkProgram');
    const picture = await stage.draw(view);
    expectColor(picture.at(), [153, 0, 204]);
    expectColor(picture.at(0.05), 0);
    expect(links.count).toBe(0);
  }
  stage.engine.render(frontView(scene));
  expect(stage.engine.stats.drawCalls).toBe(2);
});

test('drawMeshes draws a layer with another material, through what hides it', async () => {
  const ball = new Mesh(sphere({ radius: 0.5 }), new UnlitMaterial({ color: [0, 0, 1] }), {
    layers: 3,
    position: [0, 0, -2],
  });
  const options = {
    layers: 2,
    material: new UnlitMaterial({
      surface: 'uniform float red; void surface(inout Surface s) { s.color = vec3(red, 0, 0); }',
      uniforms: { red: 0.5 },
    }),
  };
  const mask = showing((context) => {
    const target = context.target(0.5);
    context.drawMeshes({ ...options, target });
    return target;
  }, 'screen(uv) + texture(image, uv)');
  const view = frontView(sceneOf([ball, panel({ color: [0, 1, 0] })]), { effects: [mask] });
  const picture = await stage.draw(view);
  expectColor(picture.at(), [127.5, 255, 0]);
  expectColor(picture.at(0.05), [0, 255, 0]);

  view.effects = [{ stage: 'hdr', render: (context) => context.drawMeshes({ layers: 2 }) }];
  const over = await stage.draw(view);
  expectLight(over.at(), [0, 0, 1]);
  expectLight(over.at(0.05), [0, 1, 0]);
});

test('drawMeshes over displayed values shows a colour as it was picked', async () => {
  const material = new UnlitMaterial({ color: '#808080' });
  const effect = { stage: 'screen', render: (context) => context.drawMeshes({ material }) };
  const scene = sceneOf([panel({}, { scale: 0.5 })], { background: '#204060' });
  const picture = await stage.draw(frontView(scene, { effects: [effect] }));
  expectColor(picture.at(), [128, 128, 128]);
  expectColor(picture.at(0.05), [32, 64, 96]);
});

test('a colour string in a screen filter shows as it was picked', async () => {
  const source = pixel('ink', 'uniform vec4 ink;');
  const effects = [new Filter({ source, uniforms: { ink: '#ffe23d' } })];
  expectColor((await stage.draw(frontView(sceneOf([]), { effects }))).at(), [255, 226, 61]);
});

test('the programs of a filter whose source keeps changing are freed', async () => {
  const filter = new Filter({ source: pixel('screen(uv)') });
  const view = frontView(sceneOf([]), { effects: [filter] });
  stage.engine.render(view);
  const deletions = stage.countCalls('deleteProgram');
  for (let edit = 0; edit < 260; edit++) {
    filter.source = `#include "missing${edit}"`;
    expectError(() => stage.engine.render(view), 'INCLUDE_MISSING');
  }
  filter.source = pixel('vec4(0.0, 1.0, 0.0, 1.0)');
  expect(deletions.count).toBeGreaterThan(0);
  expectColor((await stage.draw(view)).at(), [0, 255, 0]);
});

test("an effect's context offers only what the API names, and misuse costs only that effect", async () => {
  let seen;
  const view = frontView(sceneOf([panel({ color: [0, 1, 0] })]), {
    effects: [{ stage: 'hdr', render: (context) => (seen = context) }],
  });
  stage.engine.render(view);
  const names = [...Object.keys(seen), ...Object.getOwnPropertyNames(Object.getPrototypeOf(seen))];
  expect(names.sort()).toEqual([
    'color',
    'constructor',
    'depth',
    'drawMeshes',
    'fullscreen',
    'history',
    'matrices',
    'normal',
    'previousMatrices',
    'target',
  ]);

  const feedback = (context) => {
    const image = context.target();
    context.fullscreen(pixel('texture(image, uv)', 'uniform sampler2D image;'), { image }, image);
  };
  view.effects = [{ stage: 'hdr', render: feedback }];
  expectError(() => stage.engine.render(view), 'INVALID_ARGUMENT', '"image"');
  view.effects = [Filter];
  expectError(() => stage.engine.render(view), 'INVALID_ARGUMENT', 'effects[0]');
  expectLight((await stage.read()).at(), [0, 1, 0]);
});

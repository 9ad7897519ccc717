// The order of a frame's steps, and the seams through which a feature joins it.
import { expect, test, vi } from 'vitest';
import {
  box,
  DirectionalLight,
  Filter,
  Framebuffer,
  Mesh,
  Mirror,
  Node,
  plane,
  StandardMaterial,
  UnlitMaterial,
  ViewTexture,
} from 'scengine-ts';
import { registerFeature } from '../../engine/render/view/feature.js';
import { GroupKey } from '../../engine/scene/node-group.js';
import { addChunks } from '../../engine/shader/chunks.js';
import { expectLight, frontView, panel, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

const stage = sharedStage({ width: 16 });
const FED = 'uniform float level; void surface(inout Surface s) { s.color *= level; }';
const DRAWS = ['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced', 'clear', 'clearBufferfv'];

test("a steady frame of the README's scene refreshes it once, however many views and shadow maps it has", () => {
  const cube = new Mesh(box(), new StandardMaterial());
  const scene = sceneOf([
    new DirectionalLight({ direction: [-1, -2, -1], shadows: true }),
    new Mesh(plane({ size: 6 }), new StandardMaterial(), { position: [0, -0.5, 0] }),
    cube,
  ]);
  const views = [1, -1].map((side) => viewFrom(scene, [0, 1.5, 3 * side], [0, 0, 0]));
  const refresh = vi.spyOn(scene._store, 'refresh');
  for (let frame = 1; frame <= 4; frame++) {
    cube.rotate([0, 1, 0], 0.1);
    stage.engine.render(...views.slice(0, frame));
    expect(refresh).toHaveBeenCalledTimes(frame);
    expect(stage.engine.stats.passes).toHaveProperty('shadows');
  }
});

test("all of users' code runs before anything is drawn, in nested and later views too", () => {
  const counters = DRAWS.map(stage.countCalls);
  const drawsSoFar = () => counters.reduce((sum, { count }) => sum + count, 0);
  const seen = [];
  const uniforms = () => ({ level: () => (seen.push(drawsSoFar()), 1) });
  const fed = () => panel({ surface: FED, uniforms: uniforms() });
  const filter = new Filter({
    source: 'uniform float level; vec4 pixel(vec2 uv) { return level * screen(uv); }',
    uniforms: uniforms(),
  });
  const inner = frontView(sceneOf([fed()]));
  const map = new ViewTexture({ scene: inner.scene, camera: inner.camera, width: 4, height: 4 });
  const effect = { stage: 'hdr', render: () => seen.push(drawsSoFar()) };
  stage.engine.render(
    frontView(sceneOf([fed()])),
    frontView(sceneOf([fed(), panel({ map })]), { effects: [effect, filter] }),
  );
  expect(seen).toEqual([0, 0, 0, 0, 0]);
  expect(drawsSoFar()).toBeGreaterThan(0);
});

test('a uniform function that moves a mesh into view has it drawn in the same frame', async () => {
  const late = panel({ color: [0, 1, 0] }, { position: [99, 0, 1] });
  const level = () => (late.setPosition([0, 0, 1]), 1);
  const view = frontView(sceneOf([late, panel({ surface: FED, uniforms: { level } })]));
  expectLight((await stage.draw(view)).at(), [0, 1, 0]);
});

test('what the function of an unseen material throws is told once the material is seen', () => {
  const mesh = panel({ surface: FED, uniforms: { level: () => JSON.parse('{') } }, { visible: false });
  const view = frontView(sceneOf([mesh]));
  stage.engine.render(view);
  mesh.visible = true;
  expect(() => stage.engine.render(view)).toThrow(SyntaxError);
});

test('an effect may render another view and read it', async () => {
  const framebuffer = new Framebuffer({ width: 4, height: 4 });
  const other = frontView(sceneOf([panel({ color: [0, 0, 1] })]), { framebuffer });
  const render = (context) => {
    stage.engine.render(other);
    context.fullscreen('uniform sampler2D other; vec4 pixel(vec2 uv) { return texture(other, uv); }', {
      other: framebuffer.texture,
    });
  };
  expectLight(
    (await stage.draw(frontView(sceneOf([]), { effects: [{ stage: 'screen', render }] }))).at(),
    [0, 0, 1],
  );
});

test("a mirror's effect that rebuilds the scene in every frame breaks nothing", async () => {
  const scene = sceneOf([
    new Mirror({ size: 9, position: [0, 0, -2] }),
    new DirectionalLight({ shadows: true }),
  ]);
  const things = scene.add(new Node());
  const render = () => {
    things.clear();
    things.add(new Mesh(box({ size: 9 }), new UnlitMaterial({ color: [0, 1, 0] })));
    things.add(panel({ opacity: 0.5 }, { position: [0, 0, -1] }));
  };
  const view = frontView(scene, { effects: [{ stage: 'lighting', render }] });
  for (let frame = 0; frame < 3; frame++) stage.engine.render(view);
  view.effects = [];
  expectLight((await stage.draw(view)).at(), [0, 1, 0]);
});

test('a node that blends is culled, and takes its place among the transparent meshes', async () => {
  const FLOODS = new GroupKey();
  class Flood extends Node {
    get _group() {
      return FLOODS;
    }
    get _blends() {
      return true;
    }
    _writeSphere(out, at) {
      out.set([...this.getWorldPosition(), 1], at);
    }
    _planDraw() {
      return { draw: () => (stage.gl.clearColor(0, 1, 0, 1), stage.gl.clear(stage.gl.COLOR_BUFFER_BIT)) };
    }
  }
  const flood = new Flood();
  const glass = (color, z) => panel({ color, opacity: 0.5 }, { position: [0, 0, z] });
  const view = frontView(sceneOf([glass([1, 0, 0], 1), flood, glass([0, 0, 1], -1)]));
  expectLight((await stage.draw(view)).at(), [0.5, 0.5, 0]);
  flood.setPosition([9, 0, 0]);
  expectLight((await stage.draw(view)).at(), [0.5, 0, 0.25]);
});

// Last, since what it registers stays for the rest of the file.
test('a feature that is imported after the first frame joins the lit shaders and the plan', async () => {
  const view = frontView(sceneOf([panel(new StandardMaterial())], { ambient: [0, 0, 0] }));
  expectLight((await stage.draw(view)).at(), 0);
  addChunks({ 'hooks/direct-light': 'light += vec3(0.5, 0.0, 0.0);' });
  class Swap {
    plan(plan) {
      plan.onLight((screen) => {
        const swapped = plan.createImage();
        plan.addFullscreen('vec4 pixel(vec2 uv) { return screen(uv).grba; }', {
          name: 'swap',
          color: [swapped],
          screen,
        });
        return swapped;
      });
    }
  }
  registerFeature(Swap);
  expectLight((await stage.draw(view)).at(), [0, 0.5, 0]);
  expect(stage.engine.stats.passes).toHaveProperty('swap');
});

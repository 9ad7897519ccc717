import { expect, test } from 'vitest';
import { Framebuffer } from 'scengine-ts';
import { NestedSource } from '../../engine/render/nested-source.js';
import { SelfDrawingNode } from '../../engine/render/self-drawing-node.js';
import { createStage, expectLight, frontView, panel, sceneOf } from '../support/stage.js';

test('a nested source is drawn inside the view that sees it, past maxSaves, and not while unseen', async () => {
  const stage = createStage({ maxSaves: 0 });
  const framebuffer = new Framebuffer({ width: 8, height: 8, hdr: true });
  const levels = [];
  class Monitor extends NestedSource {
    _viewFor(outer, level) {
      levels.push(level);
      return level < 2 ? frontView(outer.view.scene, { framebuffer }) : null;
    }
  }
  const surface = 'void surface(inout Surface s) { s.color += 0.25; }';
  const screen = panel({ map: new Monitor(framebuffer), surface });
  const view = frontView(sceneOf([screen]));
  expectLight((await stage.draw(view)).at(), 0.75);
  screen.setPosition([9, 0, 0]);
  stage.engine.render(view);
  expect(levels).toEqual([0, 1, 2]);
});

test('a node that draws itself is culled, and takes its place among the transparent meshes', async () => {
  const stage = createStage();
  class Flood extends SelfDrawingNode {
    _writeSphere(out, at) {
      out.set([...this.getWorldPosition(), 1], at);
    }
    _draw(frame) {
      frame.renderer.device.clearColor(0, 1, 0, 1);
    }
  }
  const flood = new Flood();
  const glass = (color, z) => panel({ color, opacity: 0.5 }, { position: [0, 0, z] });
  const view = frontView(sceneOf([glass([1, 0, 0], 1), flood, glass([0, 0, 1], -1)]));
  expectLight((await stage.draw(view)).at(), [0.5, 0.5, 0]);
  flood.setPosition([9, 0, 0]);
  expectLight((await stage.draw(view)).at(), [0.5, 0, 0.25]);
});

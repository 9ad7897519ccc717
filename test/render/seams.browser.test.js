import { test } from 'vitest';
import { SelfDrawingNode } from '../../engine/render/self-drawing-node.js';
import { createStage, expectLight, frontView, panel, sceneOf } from '../support/stage.js';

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

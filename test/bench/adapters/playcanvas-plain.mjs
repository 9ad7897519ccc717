// One Entity with a render component per object, all defaults.
import { entities, stage } from './lib/playcanvas.mjs';

export function build(scene, canvas) {
  const { app, render } = stage(scene, canvas);
  const nodes = entities(app, scene);
  return {
    frame(i) {
      const step = scene.step(i);
      const { moved, position: p, rotation: q } = step;
      for (let k = 0; k < moved.length; k++) {
        nodes[moved[k]].setLocalPosition(p[3 * k], p[3 * k + 1], p[3 * k + 2]);
        nodes[moved[k]].setLocalRotation(q[4 * k], q[4 * k + 1], q[4 * k + 2], q[4 * k + 3]);
      }
      render(step);
    },
  };
}

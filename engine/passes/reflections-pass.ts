import type { Pass } from '../render/pass.js';
import type { SelfDrawingNode } from '../render/self-drawing-node.js';

/** Adds the reflections of billboard lights to what is opaque. The nodes bring their own drawing. */
export const reflectionsPass: Pass = {
  name: 'reflections',
  reads: ['scene', 'surfaces'],
  writes: ['scene'],
  applies: (frame) => frame.state._selection.reflections.length > 0,
  run(frame): void {
    const { _scene: scene, _selection: selection } = frame.state;
    frame.resumeScene();
    (scene._store.nodes[selection.reflections.items[0]] as SelfDrawingNode)._draw(frame);
  },
};

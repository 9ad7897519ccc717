import type { Pass } from '../render/pass.js';
import { SimulatedNode } from '../render/self-drawing-node.js';

/** Moves all of a scene's simulated nodes on to this frame, and readies those that the view will draw. */
export const simulationPass: Pass = {
  name: 'simulation',
  reads: ['textures', 'lighting'],
  writes: ['scene'],
  applies: ({ state }) => state._scene._store.group(SimulatedNode).nodes.length > 0,
  run(frame): void {
    for (const node of frame.state._scene._store.group(SimulatedNode).nodes) {
      if (!frame.rehearsal) node._advance(frame.renderer);
      else if (node._readsDepth) frame.produce('depth');
    }
    const { batches, firstOrdered } = frame.drawList;
    for (let index = firstOrdered; index < batches.count; index++) {
      const { node } = batches.items[index];
      if (!(node instanceof SimulatedNode)) continue;
      node._ready?.(frame);
      // The batches before the ordered ones are all that writes depth.
      if (node._readsDepth && firstOrdered > 0) frame.produce('depth');
    }
  },
  prepare(renderer, view): void {
    const nodes = view.scene._store.group(SimulatedNode).nodes;
    if (nodes.length === 0) return;
    const { device, targets } = renderer;
    const kind = view.antialias && device.capabilities.samples > 1 ? 'multisampled' : 'with-depth';
    const image = targets.borrow(1, 1, device.hdrFormat, kind);
    for (const node of nodes) node._warmUp(renderer, image.target);
    image.inUse = false;
  },
};

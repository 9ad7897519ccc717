import { EngineError } from '../core/errors.js';
import { Mesh } from '../scene/mesh.js';
import { originOf, type Node } from '../scene/node.js';
import type { AnimationClip } from './clip.js';
import type { Track } from './track.js';

/**
 * The node under `root` that each track drives: its target, a clone of it or, as for a clip from another file, a
 * node of its name. A target node with none of these is passed over, since parts of a model may be taken off.
 */
export function findTargets(clip: AnimationClip, root: Node): { track: Track; node: Node }[] {
  const nodes = new Map<Node | string, Node>();
  root.traverse((node) => {
    nodes.set(node, node);
    if (!nodes.has(originOf(node))) nodes.set(originOf(node), node);
    if (node.name && !nodes.has(node.name)) nodes.set(node.name, node);
  });
  const fault = (cause: string): EngineError =>
    new EngineError('INVALID_ARGUMENT', `${clip} cannot play on ${root}: ${cause}`);

  const own = (target: Node): Node | undefined => nodes.get(target) ?? nodes.get(originOf(target));
  // Within one model, a namesake of a part that was taken off is another part.
  const isForeign = !clip.tracks.some(({ target }) => typeof target !== 'string' && own(target));
  const found = [];
  for (const track of clip.tracks) {
    const { target, property, size } = track;
    const isName = typeof target === 'string';
    const node = isName ? nodes.get(target) : isForeign ? nodes.get(target.name) : own(target);
    if (!node && isName) throw fault(`it has no node named "${target}". Check the track's target.`);
    if (!node) continue;
    const weights = node instanceof Mesh ? node.geometry.morphTargets.length : 0;
    if (property === 'morphWeights' && weights !== size) {
      throw fault(`${node} has ${weights} morph targets, and the track ${size}. Give a weight for each.`);
    }
    found.push({ track, node });
  }
  if (found.length > 0 || clip.tracks.length === 0) return found;
  throw fault('it has none of the nodes that the clip moves. Play it on their model, or on a clone of that.');
}

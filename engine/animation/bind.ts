import { EngineError } from '../core/errors.js';
import { Material } from '../resources/material.js';
import { Mesh } from '../scene/mesh.js';
import { originOf, type Node } from '../scene/node.js';
import type { AnimationClip } from './clip.js';
import { hasProperty } from './properties.js';
import type { Track } from './track.js';

/** A clip from another file that matches a smaller share of its targets is taken to be for another skeleton. */
const LEAST_SHARE = 0.25;

type NodeTrack = Track & { readonly target: Node | string };

interface Target {
  readonly track: Track;
  readonly node: Node;
}

/**
 * What each track drives. A material is taken as it is, since clones share it. A node is one under `root`: its target, a clone of that or, for a clip from another file,
 * a node of the same name. A track whose target node has no match is skipped, since parts of a model may have
 * been removed. Each level of an LOD is matched separately.
 */
export function findTargets(clip: AnimationClip, root: Node): { track: Track; target: Node | Material }[] {
  const ofNodes = clip.tracks.filter(({ target }) => !(target instanceof Material)) as NodeTrack[];
  const found = [
    ...findNodes(clip, ofNodes, root).map(({ track, node }) => ({ track, target: node })),
    ...clip.tracks.flatMap((track) =>
      track.target instanceof Material ? { track, target: track.target } : [],
    ),
  ];
  const misfit = found.find(({ track, target }) => !hasProperty(target, track.property));
  if (!misfit) return found;
  const message = `${clip} cannot play on ${root}: ${misfit.target} has no ${misfit.track.property}. Check the track's property.`;
  throw new EngineError('INVALID_ARGUMENT', message);
}

function findNodes(clip: AnimationClip, tracks: readonly NodeTrack[], root: Node): Target[] {
  const fault = (cause: string): EngineError =>
    new EngineError('INVALID_ARGUMENT', `${clip} cannot play on ${root}: ${cause}`);
  const { found, isForeign } = match(tracks, root);
  for (const track of tracks) {
    if (typeof track.target !== 'string' || found.some((target) => target.track === track)) continue;
    throw fault(`it has no node named "${track.target}". Check the track's target.`);
  }
  if (isForeign && found.length < LEAST_SHARE * tracks.length) {
    const howMany = found.length === 0 ? 'none' : 'few';
    throw fault(
      `it has ${howMany} of the nodes that the clip moves. Play it on their model, or on a clone of that.`,
    );
  }
  for (const target of found) {
    if (fits(target)) continue;
    const { track, node } = target;
    throw fault(
      `${node} has ${morphCount(node)} morph targets, and the track ${track.size}. Give a weight for each.`,
    );
  }
  root.traverse((lod) => {
    for (const level of lod._alternatives) {
      const isNew = ({ track, node }: Target): boolean =>
        !found.some((old) => old.track === track && old.node === node);
      found.push(...match(tracks, level).found.filter(fits).filter(isNew));
    }
  });
  return found;
}

function match(tracks: readonly NodeTrack[], root: Node): { found: Target[]; isForeign: boolean } {
  const nodes = new Map<Node | string, Node>();
  root.traverse((node) => {
    nodes.set(node, node);
    if (!nodes.has(originOf(node))) nodes.set(originOf(node), node);
    if (node.name && !nodes.has(node.name)) nodes.set(node.name, node);
  });
  const own = (target: Node): Node | undefined => nodes.get(target) ?? nodes.get(originOf(target));
  // Names are matched only for a clip from another model. Within one model, a removed part's name could match
  // a different part.
  const isForeign = !tracks.some(({ target }) => typeof target !== 'string' && own(target));
  const found = [];
  for (const track of tracks) {
    const { target } = track;
    const node =
      typeof target === 'string' ? nodes.get(target) : isForeign ? nodes.get(target.name) : own(target);
    if (node) found.push({ track, node });
  }
  return { found, isForeign };
}

function morphCount(node: Node): number {
  return node instanceof Mesh ? node.geometry.morphTargets.length : 0;
}

function fits({ track, node }: Target): boolean {
  return track.property !== 'morphWeights' || morphCount(node) === track.size;
}

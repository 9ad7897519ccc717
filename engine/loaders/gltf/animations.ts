import { AnimationClip } from '../../animation/clip.js';
import type { Interpolation, TrackOptions, TrackProperty } from '../../animation/track.js';
import { readFloats } from './accessors.js';
import type { ElementType } from './components.js';
import type { GLTFFile } from './gltf-file.js';
import type { Built } from './nodes.js';
import type { AnimationJSON } from './schema.js';

const PATHS: Record<string, [TrackProperty, ElementType]> = {
  translation: ['position', 'VEC3'],
  rotation: ['rotation', 'VEC4'],
  scale: ['scale', 'VEC3'],
  weights: ['morphWeights', 'SCALAR'],
};
const INTERPOLATIONS: Record<string, Interpolation> = {
  STEP: 'step',
  LINEAR: 'linear',
  CUBICSPLINE: 'cubic',
};

/** A clip for each animation, with the tracks of the nodes that were made. */
export function loadAnimations(file: GLTFFile, built: Map<number, Built>): Promise<AnimationClip[]> {
  const loads = (file.json.animations ?? []).map(async (json, index) => {
    const where = `animations[${index}]`;
    const channels = json.channels.map((channel) => loadTracks(file, json, channel, built, where));
    const tracks = (await Promise.all(channels)).flat();
    return file.build(where, () => new AnimationClip({ name: json.name || `Animation ${index}`, tracks }));
  });
  return Promise.all(loads);
}

/** One track or, for morph weights, one for each mesh of the node. */
async function loadTracks(
  file: GLTFFile,
  { samplers }: AnimationJSON,
  { sampler, target }: AnimationJSON['channels'][number],
  built: Map<number, Built>,
  where: string,
): Promise<TrackOptions[]> {
  const { node, meshes = [] } = built.get(target.node ?? -1) ?? {};
  // Other paths are those of extensions.
  if (!node || !Object.hasOwn(PATHS, target.path)) return [];
  if (sampler >= samplers.length) {
    throw file.fault(
      `${where} has ${sampler}, an index out of range: the number of samplers is ${samplers.length}`,
    );
  }
  const { input, output, interpolation: written = 'LINEAR' } = samplers[sampler];
  if (!Object.hasOwn(INTERPOLATIONS, written))
    throw file.fault(`${where} has the unknown interpolation ${written}`);
  const interpolation = INTERPOLATIONS[written];
  const [property, type] = PATHS[target.path];
  const [times, values] = await Promise.all([
    readFloats(file, input, `The times of ${where}`, 'SCALAR'),
    readFloats(file, output, `The ${target.path} of ${where}`, type),
  ]);

  const size = values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
  const targets =
    property === 'morphWeights'
      ? meshes.filter((mesh) => mesh.geometry.morphTargets.length === size)
      : [node];
  if (targets.length === 0)
    file.warn(`${where} has weights that fit no morph targets of ${node}, and are left out.`);
  file.spend('unpackedBytes', 8 * targets.length * (times.length + values.length));
  return targets.map((target) => ({ target, property, times, values, interpolation }));
}

import { AnimationClip } from '../../animation/clip.js';
import { sample } from '../../animation/sample.js';
import { makeTrack, type Interpolation, type TrackOptions } from '../../animation/track.js';
import type { Mesh } from '../../scene/mesh.js';
import { readFloats } from './accessors.js';
import type { ElementType } from './components.js';
import type { GLTFFile } from './gltf-file.js';
import type { Built } from './nodes.js';
import { EMISSIVE_STRENGTH, resolvePointer } from './pointers.js';
import type { AnimationJSON } from './schema.js';

type Channel = AnimationJSON['channels'][number];

const TYPES: ElementType[] = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'];
const NODE_PATHS = ['translation', 'rotation', 'scale', 'weights'];
/** Where a glow's colour and strength are both animated, their product gets so many keys for each of theirs. */
const KEYS_OF_A_PRODUCT = 8;
const INTERPOLATIONS: Record<string, Interpolation> = {
  STEP: 'step',
  LINEAR: 'linear',
  CUBICSPLINE: 'cubic',
};

/** A clip for each animation, with the tracks of what was made. */
export function loadAnimations(file: GLTFFile, built: Map<number, Built>): Promise<AnimationClip[]> {
  const loads = (file.json.animations ?? []).map(async (json, index) => {
    const where = `animations[${index}]`;
    const channels = json.channels.map((channel) => loadTracks(file, json, channel, built, where));
    const tracks = (await Promise.all(channels)).flat();
    return file.build(where, () => new AnimationClip({ name: json.name || `Animation ${index}`, tracks }));
  });
  return Promise.all(loads);
}

/** `undefined` for the path of some other extension. */
function pointerOf({ target: { node, path, extensions } }: Channel): string | undefined {
  if (path === 'pointer') return extensions?.KHR_animation_pointer?.pointer;
  return node !== undefined && NODE_PATHS.includes(path) ? `/nodes/${node}/${path}` : undefined;
}

/** A track for each property that the channel drives, such as the morph weights of each of a node's meshes. */
async function loadTracks(
  file: GLTFFile,
  animation: AnimationJSON,
  channel: Channel,
  built: Map<number, Built>,
  where: string,
): Promise<TrackOptions[]> {
  const pointer = pointerOf(channel);
  const pointed = pointer && (await resolvePointer(file, pointer, built));
  if (pointer && !pointed)
    file.warn(`${where} animates ${pointer}, which the engine cannot, and leaves it out.`);
  if (!pointed || pointed.driven.length === 0) return [];
  const keys = await readKeys(file, animation, channel, pointed.size, where);

  const { times, values, interpolation } = keys;
  const size = values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
  const driven = pointed.driven.filter(
    ({ target, property }) =>
      property !== 'morphWeights' || (target as Mesh).geometry.morphTargets.length === size,
  );
  if (driven.length === 0)
    file.warn(
      `${where} has weights that fit no morph targets of ${pointed.driven[0].target}, and are left out.`,
    );
  file.spend('unpackedBytes', 8 * driven.length * (times.length + values.length));

  const channelAt = (path: string): Channel | undefined =>
    animation.channels.find(
      (other) => pointerOf(other) === pointer.replace(/(?<=^\/materials\/\d+\/).*/, path),
    );
  const [color, strength] =
    driven[0]?.property === 'emissive' ? [channelAt('emissiveFactor'), channelAt(EMISSIVE_STRENGTH)] : [];
  if (color && strength) {
    if (channel !== color) return [];
    const strengths = await readKeys(file, animation, strength, 1, where);
    return [glowTrack(file, driven[0].target, keys, strengths, where)];
  }
  return driven.map(({ target, property, convert }) => ({
    target,
    property,
    ...keys,
    values: convert ? converted(values, pointed.size, convert) : values,
  }));
}

type Keys = Required<Pick<TrackOptions, 'times' | 'values' | 'interpolation'>>;

async function readKeys(
  file: GLTFFile,
  { samplers }: AnimationJSON,
  channel: Channel,
  size: number,
  where: string,
): Promise<Keys> {
  const { sampler, target } = channel;
  if (sampler >= samplers.length) {
    throw file.fault(
      `${where} has ${sampler}, an index out of range: the number of samplers is ${samplers.length}`,
    );
  }
  const { input, output, interpolation: written = 'LINEAR' } = samplers[sampler];
  if (!Object.hasOwn(INTERPOLATIONS, written))
    throw file.fault(`${where} has the unknown interpolation ${written}`);
  const name = target.path === 'pointer' ? pointerOf(channel) : target.path;
  const [times, values] = await Promise.all([
    readFloats(file, input, `The times of ${where}`, 'SCALAR'),
    readFloats(file, output, `The ${name} of ${where}`, TYPES[size - 1]),
  ]);
  return { times, values, interpolation: INTERPOLATIONS[written] };
}

function converted(values: ArrayLike<number>, size: number, convert: (key: number[]) => number[]): number[] {
  const numbers = Array.from(values);
  return Array.from({ length: numbers.length / size }, (_, key) =>
    convert(numbers.slice(size * key, size * (key + 1))),
  ).flat();
}

/** A material has one `emissive`, so a colour and a strength that both change are multiplied into one track. */
function glowTrack(
  file: GLTFFile,
  target: TrackOptions['target'],
  colors: Keys,
  strengths: Keys,
  where: string,
): TrackOptions {
  const [color, strength] = file.build(where, () => [
    makeTrack(where, { target, property: 'emissive', ...colors }),
    makeTrack(where, { target, property: 'intensity', ...strengths }),
  ]);
  const ends = [...new Set([...color.times, ...strength.times])].sort((a, b) => a - b);
  file.spend('unpackedBytes', 32 * (KEYS_OF_A_PRODUCT + 1) * ends.length);
  // The last key of each span lies just before the next, so that a step stays a step.
  const times = ends.flatMap((start, index) => {
    const span = (1 - 1e-6) * (ends[index + 1] - start);
    return span > 0
      ? Array.from({ length: KEYS_OF_A_PRODUCT + 1 }, (_, key) => start + (span * key) / KEYS_OF_A_PRODUCT)
      : [start];
  });
  const [rgb, factor] = [new Float64Array(3), new Float64Array(1)];
  const values = times.flatMap((time) => {
    sample(rgb, color, { time }, 0);
    sample(factor, strength, { time }, 0);
    return Array.from(rgb, (channel) => channel * factor[0]);
  });
  return { target, property: 'emissive', times, values };
}

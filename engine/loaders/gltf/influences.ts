import type { GLTFFile } from './gltf-file.js';

/** Four joints and their weights, for each vertex. */
export interface Influences {
  joints: Float32Array;
  weights: Float32Array;
}

/** Keeps the four strongest joints of each vertex, with weights that add up to 1. Unused places get joint 0. */
export function strongestInfluences(file: GLTFFile, sets: Influences[], where: string): Influences {
  const { length } = sets[0].joints;
  file.spend('unpackedBytes', 8 * length);
  const joints = new Float32Array(length);
  const weights = new Float32Array(length);
  let hasMore = false;
  for (let first = 0; first < length; first += 4) {
    for (const set of sets) {
      for (let from = first; from < first + 4; from++) {
        let weakest = first;
        for (let at = first + 1; at < first + 4; at++) if (weights[at] < weights[weakest]) weakest = at;
        hasMore ||= weights[weakest] > 0 && set.weights[from] > 0;
        if (set.weights[from] <= weights[weakest]) continue;
        joints[weakest] = set.joints[from];
        weights[weakest] = set.weights[from];
      }
    }
    const sum = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
    if (sum === 0) weights[first] = 1;
    else for (let at = first; at < first + 4; at++) weights[at] /= sum;
  }
  if (hasMore) file.warn(`${where} has vertices with more than four joints. The strongest four are used.`);
  return { joints, weights };
}

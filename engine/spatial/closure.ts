import { cornerOffset, type Indices, triangleCountOf } from './face-plane.js';

/** `'wound'`: closed, and all faces wind the same way. `'unwound'`: closed, but some are flipped. */
export type Closure = 'open' | 'wound' | 'unwound';

/** Vertices are welded if they round to the same point of a grid with this many steps in the mesh's radius. */
const WELD_STEPS = 16384;

/**
 * Whether a mesh of about the given radius is watertight once its vertices are welded. In a closed mesh every
 * half-edge has a twin, so the edges' hashes cancel. That takes one pass and no memory, and is wrong about
 * once in 2^32.
 */
export function closureOf(positions: Float32Array, indices: Indices, radius: number): Closure {
  if (radius === 0) return 'open';
  const hashOf = (corner: number): number => {
    const at = cornerOffset(indices, corner);
    let hash = 1;
    for (let i = at; i < at + 3; i++) hash = mix(hash, Math.round((positions[i] * WELD_STEPS) / radius));
    return hash;
  };

  let directed = 0;
  let undirected = 0;
  const corners = 3 * triangleCountOf(positions, indices);
  for (let first = 0; first < corners; first += 3) {
    let from = hashOf(first + 2);
    for (let corner = first; corner < first + 3; corner++) {
      const to = hashOf(corner);
      const edge = from === to ? 0 : mix(Math.min(from, to), Math.max(from, to));
      directed = (directed + (from < to ? edge : -edge)) | 0;
      undirected ^= edge;
      from = to;
    }
  }
  if (directed === 0) return 'wound';
  return undirected === 0 ? 'unwound' : 'open';
}

function mix(hash: number, value: number): number {
  let bits = Math.imul(hash, 0x9e3779b1) + value;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

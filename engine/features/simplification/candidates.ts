import type { Geometry } from '../../resources/geometry.js';

/** Smaller geometries are vertex-pulled, or would gain too little for another draw. */
const LEAST_TRIANGLES = 96;

/** What is simplified at rest would not bend as it should, so skins and morphs are left whole. */
export function canSimplify({ triangleCount, joints, morphTargets }: Geometry): boolean {
  return triangleCount >= LEAST_TRIANGLES && !joints && morphTargets.length === 0;
}

import { checkInstance } from '../core/checks.js';
import { Affine } from '../math/transform.enums.js';
import { Mesh } from './mesh.js';
import { Node } from './node.js';
import { following, followingBranch } from './tree.js';

/**
 * A box along the world's axes, in metres.
 * @category Scene graph
 */
export interface WorldBounds {
  min: number[];
  max: number[];
  center: number[];
  size: number[];
}

type VisitPoint = (x: number, y: number, z: number) => void;

/**
 * The smallest box around the meshes of a branch, leaving out what is hidden under `node`. It reads every
 * vertex, so it is for loading and editing, not for every frame. Skins and morphs are applied, and `vertex` functions not.
 *
 * @returns `null` if the branch has nothing to draw.
 * @example
 * const bounds = getWorldBounds(crate);
 * if (bounds) crate.translate([0, -bounds.min[1], 0]); // stands it on the ground
 * @category Scene graph
 */
export function getWorldBounds(node: Node): WorldBounds | null {
  checkInstance('getWorldBounds', 'the node', node, Node);
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  forEachWorldVertex(node, (x, y, z) => {
    min[0] = Math.min(min[0], x);
    min[1] = Math.min(min[1], y);
    min[2] = Math.min(min[2], z);
    max[0] = Math.max(max[0], x);
    max[1] = Math.max(max[1], y);
    max[2] = Math.max(max[2], z);
  });
  if (min[0] > max[0]) return null;
  const center = min.map((low, axis) => (low + max[axis]) / 2);
  const size = min.map((low, axis) => max[axis] - low);
  return { min, max, center, size };
}

/** Visits the vertices in use in a branch, some of them more than once, leaving out what is hidden under `root`. */
export function forEachWorldVertex(root: Node, visit: VisitPoint): void {
  const affine = new Float64Array(Affine.Size);
  let node: Node | null = root;
  while (node) {
    if (node !== root && !node.visible) {
      node = followingBranch(node, root);
      continue;
    }
    if (node instanceof Mesh) visitVertices(node, node._worldAffine(affine), visit);
    node = following(node, root);
  }
}

function visitVertices({ _shape: geometry }: Mesh, m: Float64Array, visit: VisitPoint): void {
  const { positions, indices, vertexCount } = geometry;
  const count = indices?.length ?? vertexCount;
  for (let i = 0; i < count; i++) {
    const at = 3 * (indices ? indices[i] : i);
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    visit(
      m[0] * x + m[3] * y + m[6] * z + m[9],
      m[1] * x + m[4] * y + m[7] * z + m[10],
      m[2] * x + m[5] * y + m[8] * z + m[11],
    );
  }
}

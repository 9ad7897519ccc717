import { linearColor, loadOBJ, Mesh, Node, type StandardMaterial } from 'scengine-ts';
import { loft } from '../../../common/facets.js';
import { GLOW, Kit } from '../../../common/kit.js';
import { CREAM, CYAN, NAVY, TEAL } from '../../../common/palette.js';
import livery from './livery.glsl';

/** The meshes of the gallery's racer. */
export type ShipModel = Record<'paint' | 'metal' | 'canopy' | 'exhaust', Mesh<StandardMaterial>>;

/** From the model's own size to a ship's. */
export const MODEL_SCALE = 0.7;
/** In the model's units, for its right half. */
export const NOZZLE = [1.62, 0, 3.2];
export const WING_TIP = [3.92, -0.36, 3.2];

export async function loadShipModel(): Promise<ShipModel> {
  const file = await loadOBJ('../art/racer.obj');
  const meshes: Record<string, Mesh> = {};
  file.traverse((node) => {
    if (node instanceof Mesh) meshes[node.material.name] = node;
  });
  // One shader for both, though only the paint has any orange.
  meshes.paint.material.surface = meshes.metal.material.surface = livery;
  return meshes as ShipModel;
}

/** The hull in a team's colour. */
export function fineHull({ paint, metal, canopy }: ShipModel, color: string): Node {
  const hull = new Node();
  const custom = [...linearColor(color), 0];
  for (const { geometry, material } of [paint, metal]) hull.add(new Mesh(geometry, material, { custom }));
  hull.add(new Mesh(canopy.geometry, canopy.material, { faceOrder: 'none' }));
  return hull;
}

/** Each row is z, the x and y of the middle, the half width and the half height. */
function body(rows: number[][]): ReturnType<typeof loft> {
  const outline = [[1, 0], [0.5, 1], [-0.5, 1], [-1, 0], [0, -1]]; // prettier-ignore
  return loft(
    rows.map(([z, x, y, width, height]) => outline.map(([u, v]) => [x + u * width, y + v * height, z])),
  );
}

// prettier-ignore
const COARSE = {
  hull: body([[-3.5, 0, -0.1, 0.1, 0.04], [0.4, 0, 0.05, 0.85, 0.5], [2.85, 0, 0.05, 0.45, 0.3]]),
  canopy: body([[-1.9, 0, 0.25, 0.05, 0.03], [0, 0, 0.5, 0.45, 0.42], [2.6, 0, 0.3, 0.1, 0.1]]),
  pod: body([[-5, 1, -0.2, 0.04, 0.03], [0.4, 1.62, 0, 0.6, 0.5], [3.1, 1.62, 0, 0.55, 0.5]]),
  wing: body([[-1, 1.7, 0, 0.2, 0.1], [1.9, 2.3, -0.15, 1.6, 0.12], [2.85, 3.7, -0.34, 0.25, 0.03]]),
  fin: body([[0.1, 1.75, 0.45, 0.08, 0.05], [2.1, 1.95, 0.95, 0.08, 0.55], [3.2, 2.25, 1.65, 0.03, 0.06]]),
  flame: body([[3.1, 1.62, 0, 0.4, 0.36], [4.2, 1.62, 0, 0.05, 0.05]]),
};

/** The same silhouette in a twentieth of the triangles. */
export function coarseHull(color: string): Node {
  const hull = new Kit();
  hull.part(COARSE.hull, [0, 0, 0], CREAM);
  hull.part(COARSE.canopy, [0, 0, 0], TEAL);
  for (const side of [-1, 1]) {
    const half = hull.add(new Kit({ scale: [side, 1, 1] }));
    half.part(COARSE.pod, [0, 0, 0], color);
    half.part(COARSE.wing, [0, 0, 0], CREAM);
    half.part(COARSE.fin, [0, 0, 0], NAVY);
    half.part(COARSE.flame, [0, 0, 0], CYAN, GLOW);
  }
  return hull;
}

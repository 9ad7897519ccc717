import { nextVersion } from '../../core/version.js';
import { GeometryAnalysis } from '../../resources/geometry-analysis.js';
import type { Geometry } from '../../resources/geometry.js';
import { lastEdit } from '../../resources/last-edit.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** Smaller geometries are vertex-pulled, or would gain too little for another draw. */
const LEAST_TRIANGLES = 96;

const analysis = new GeometryAnalysis(
  () => import('./simplify.job.js?worker-script'),
  () => import('./simplify.job.js'),
  ({ positions, indices, normals, colors, uvs, uvs2 }) => ({
    positions,
    indices,
    normals: normals!,
    colors,
    uvSets: [uvs, uvs2].filter((set) => set !== undefined),
  }),
  (geometry, levels) => {
    geometry._levels = levels;
    lastEdit.geometry = nextVersion();
  },
);

/** The version of each scene's geometries at which all of them had been sent. */
const requestedAt = new WeakMap<SceneStore, number>();

export function simplifyAll(store: SceneStore): Promise<void> {
  return analysis.complete(candidatesOf(store));
}

export function simplifyInBackground(store: SceneStore): void {
  const { version } = store.meshes.geometries;
  if (requestedAt.get(store) === version) return;
  if (candidatesOf(store).every((geometry) => analysis.request(geometry))) requestedAt.set(store, version);
}

/** What is simplified at rest would not bend as it should, so skins and morphs are left whole. */
function candidatesOf({ meshes }: SceneStore): Geometry[] {
  return meshes.geometries.items.filter(
    (geometry): geometry is Geometry =>
      !!geometry &&
      geometry.triangleCount >= LEAST_TRIANGLES &&
      !geometry.joints &&
      geometry.morphTargets.length === 0,
  );
}

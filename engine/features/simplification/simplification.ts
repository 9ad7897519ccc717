import { yieldIfBusy } from '../../core/tasks.js';
import { nextVersion } from '../../core/version.js';
import { GeometryAnalysis } from '../../resources/geometry-analysis.js';
import type { Geometry } from '../../resources/geometry.js';
import { lastEdit } from '../../resources/last-edit.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { canSimplify } from './candidates.js';
import { CloseLayers } from './close-layers.js';

const PROBES_PER_FRAME = 16;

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

const closeLayers = new WeakMap<SceneStore, CloseLayers>();

export async function simplifyAll(store: SceneStore): Promise<void> {
  const simplifying = analysis.complete(candidatesOf(store));
  // One round of the meshes will do, and a running game may add more for ever.
  for (let left = store.nodes.length; left > 0; left--) {
    // One at a time, since a probe may have to build a mesh's search tree.
    await yieldIfBusy();
    if (probeLayers(store, 1)) break;
  }
  await simplifying;
}

export function simplifyInBackground(store: SceneStore): void {
  probeLayers(store, PROBES_PER_FRAME);
  const { version } = store.meshes.geometries;
  if (requestedAt.get(store) === version) return;
  if (candidatesOf(store).every((geometry) => analysis.request(geometry))) requestedAt.set(store, version);
}

function probeLayers(store: SceneStore, count: number): boolean {
  if (!closeLayers.has(store)) closeLayers.set(store, new CloseLayers());
  store.refresh();
  return closeLayers.get(store)!.probe(store, count);
}

function candidatesOf({ meshes }: SceneStore): Geometry[] {
  return meshes.geometries.items.filter(
    (geometry): geometry is Geometry => !!geometry && canSimplify(geometry),
  );
}

import type { Feature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import type { Selection } from '../../render/visibility/selection.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** A scene with fewer triangles is not worth the download. */
const LEAST_TRIANGLES = 20_000;

/** The two features that only heavy scenes gain from. */
type Parts = [
  typeof import('../simplification/simplification.js'),
  typeof import('../occlusion/occlusion-culling.js'),
];
let parts: Parts | null = null;
let loading: Promise<void> | undefined;

/** Fetches automatic levels of detail and occlusion culling once a scene is heavy, and applies them to such scenes. */
export class HeavyScenes implements Feature {
  async prepare({ scene: { _store: store }, lodError, occlusionCulling }: View): Promise<void> {
    if (!isHeavy(store) || (lodError === 0 && !occlusionCulling)) return;
    await load();
    await Promise.all([
      lodError > 0 && parts?.[0].simplifyAll(store),
      occlusionCulling && parts?.[1].findAllOccluders(store),
    ]);
  }

  cull(view: ViewPlan): Selection | null {
    if (!isHeavy(view.store) || !view.frame.isLive) return null;
    let outermost = view;
    while (outermost.drawsIntoOuter) outermost = outermost.outer!;
    const culls = outermost.view.occlusionCulling;
    if (!parts) {
      if (view.lodError > 0 || culls) void load();
      return null;
    }
    if (view.lodError > 0) parts[0].simplifyInBackground(view.store);
    return culls ? view.retained(parts[1].OcclusionCuller).cull(view) : null;
  }
}

function isHeavy({ meshes }: SceneStore): boolean {
  return meshes.triangles >= LEAST_TRIANGLES;
}

function load(): Promise<void> {
  return (loading ??= Promise.all([
    import('../simplification/simplification.js'),
    import('../occlusion/occlusion-culling.js'),
  ]).then(
    (loaded) => void (parts = loaded),
    (cause: Error) =>
      console.warn(
        `Engine: meshes are drawn whole, since a chunk of the bundle could not be fetched (${cause.message}).`,
      ),
  ));
}

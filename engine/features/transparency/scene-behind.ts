import sceneBehind from '../../../shaders/transparency/scene-behind.glsl';
import type { Bindings } from '../../gpu/encoder.js';
import type { DrawGroup } from '../../render/draw/draw-group.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { addChunks } from '../../shader/chunks.js';
import { Prepasses } from '../prepass/prepass.js';

addChunks({ 'transparency/scene-behind.glsl': sceneBehind });

/** Plans what `sceneDepth` and `sceneColor` read, if any of the groups calls them. Call it before adding the step that draws those. */
export function planSceneBehind(view: ViewPlan, groups: readonly DrawGroup[]): Bindings {
  const bindings: Bindings = {};
  const sources = groups.map(({ variants }) => variants!.source);
  if (sources.some(({ readsSceneDepth }) => readsSceneDepth)) bindings.scDepth = view.part(Prepasses).depth;
  if (sources.some(({ readsSceneColor }) => readsSceneColor)) {
    const resolveTo = (bindings.scOpaqueColor = view.createImage());
    view.onScene(({ color }) =>
      view.graph.addPass({ name: 'backdrop', color, viewport: view.sceneArea, resolveTo }),
    );
  }
  return bindings;
}

import { drain, poll } from '../../gpu/read-back.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { NestedSource } from '../nested-source.js';
import type { Revision } from '../../shader/shader.js';
import { Rehearsal } from '../preparing/rehearsal.js';
import { RenderState } from './render-state.js';
import type { Renderer } from './renderer.js';
import { SelfDrawingNode } from '../self-drawing-node.js';
import type { View } from './view.js';
import { warmUp } from '../preparing/warm-up.js';

/** Compiles and uploads all that the views' scenes hold. It stops, with no error, if the context goes. */
export async function prepare(
  renderer: Renderer,
  outerViews: readonly View[],
  isCurrent: () => boolean,
): Promise<void> {
  const views = withNestedViews(outerViews);
  for (const view of views) renderer.meet(view, view.scene);
  const stores = new Set(views.map((view) => view.scene._store));
  // Every program is started before any is waited for, so that the driver can work on them together.
  const rehearsal = new Rehearsal();
  const { shaders } = rehearsal;
  for (const view of views) rehearse(renderer, view, rehearsal);
  for (const store of stores) {
    for (const material of store.meshes.materials.items) {
      if (material) shaders.set(renderer.meshShaders.shaderOf(material), material);
    }
  }
  const programs = [...shaders.keys()].flatMap((shader) => shader.start()?.started ?? []);
  const depthRevisions = [...stores].flatMap((store) => depthRevisionsOf(renderer, store));
  for (const revision of depthRevisions) programs.push(revision.start('depth'), revision.start('lampDepth'));
  for (const store of stores) {
    const nodes = store.group(SelfDrawingNode).nodes;
    for (const node of nodes) node._prepare?.(renderer);
    rehearsal.needsSurfaces ||= nodes.some((node) => node._stage === 'reflections');
    if (!rehearsal.needsSurfaces) continue;
    for (const material of store.meshes.materials.items) {
      const revision = material?._isSolid && renderer.meshShaders.shaderOf(material).start();
      if (revision) programs.push(revision.start('surfaces'));
    }
  }
  await poll(() => !isCurrent() || programs.every((program) => program.isReady));
  if (!isCurrent()) return;

  for (const [shader, owner] of shaders) {
    if (!shader.revision(owner)) throw shader.error;
  }
  for (const store of stores) upload(renderer, store);
  for (const view of views) for (const pass of renderer.passes) pass.prepare?.(renderer, view);
  for (const view of views) warmUp(renderer, view, rehearsal.needsSurfaces);
  await drain(renderer.device);
}

/** Adds the views that the scenes' mirrors and view textures will draw, and theirs. */
function withNestedViews(outerViews: readonly View[]): View[] {
  const views = [...outerViews];
  const met = new Set<unknown>();
  for (const view of views) {
    for (const material of view.scene._store.meshes.materials.items) {
      if (!material) continue;
      const uniforms = Object.values(Object.getOwnPropertyDescriptors(material.uniforms)).map(
        ({ value }) => value,
      );
      for (const texture of [...Object.values(material._maps), ...uniforms]) {
        if (!(texture instanceof NestedSource) || met.has(texture)) continue;
        met.add(texture);
        views.push(texture._viewToPrepare(view));
      }
    }
  }
  return views;
}

function depthRevisionsOf({ meshShaders }: Renderer, store: SceneStore): Revision[] {
  const revisions = new Set([meshShaders.plain]);
  for (const material of store.meshes.materials.items) {
    const revision = material && meshShaders.shaderOf(material).start();
    if (revision && (revision.recipe.shapesDepth || material._blend !== 'opaque')) revisions.add(revision);
  }
  return [...revisions];
}

/** Goes through the view's passes with nothing selected, to learn their shaders and allocate their targets. */
function rehearse(renderer: Renderer, view: View, rehearsal: Rehearsal): void {
  const state = new RenderState(view);
  state._framebuffer = view.framebuffer;
  const frame = renderer.frames.use(state);
  frame.rehearsal = rehearsal;
  try {
    frame.draw(renderer.scenes.pin(view.scene._store));
  } finally {
    renderer.frames.drop(state);
  }
}

function upload(renderer: Renderer, store: SceneStore): void {
  const tables = renderer.scenes.pin(store);
  const { geometries, materials, geometryIds, materialIds } = store.meshes;
  tables.startVisit(store);
  geometries.items.forEach((geometry, id) => geometry && tables.useGeometry(id, geometry));
  materials.items.forEach((material, id) => material && tables.bindingOf(id, material).prepare());
  materialIds.forEach((id, slot) => {
    if (id >= 0 && tables.bindings[id]!.faceOrderMatters)
      tables.geometries[geometryIds[slot]]!.faces.prepare();
  });
  tables.sync(store);
}

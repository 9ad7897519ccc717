import type { Owner } from '../core/checks.js';
import { poll } from '../gpu/read-back.js';
import type { SceneStore } from '../scene/scene-store.js';
import type { Shader } from './programs/shader.js';
import { RenderState } from './render-state.js';
import type { Renderer } from './renderer.js';
import type { View } from './view.js';

/** Compiles and uploads all that the views' scenes hold. It stops, with no error, if the context goes. */
export async function prepare(
  renderer: Renderer,
  views: readonly View[],
  isCurrent: () => boolean,
): Promise<void> {
  const stores = new Set(views.map((view) => view.scene._store));
  // Every program is started before any is waited for, so that the driver can work on them together.
  const shaders = new Map<Shader, Owner>();
  for (const view of views) rehearse(renderer, view, shaders);
  for (const store of stores) {
    for (const material of store.meshes.materials.items) {
      if (material) shaders.set(renderer.meshShaders.shaderOf(material), material);
    }
  }
  const programs = [...shaders.keys()].map((shader) => shader.start()?.start('color'));
  await poll(() => !isCurrent() || programs.every((program) => program?.isReady ?? true));
  if (!isCurrent()) return;

  for (const [shader, owner] of shaders) {
    if (!shader.revision(owner)) throw shader.error;
  }
  for (const store of stores) upload(renderer, store);
}

/** Goes through the view's passes with nothing selected, to learn their shaders and allocate their targets. */
function rehearse(renderer: Renderer, view: View, shaders: Map<Shader, Owner>): void {
  const state = new RenderState(view);
  state._framebuffer = view.framebuffer;
  const frame = renderer.frames.use(state);
  frame.rehearsal = shaders;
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

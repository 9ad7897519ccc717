import { SceneMaterials } from '../../render/draw/scene-materials.js';
import { COLOR_PASS } from '../../render/draw/mesh-shaders.js';
import type { ViewPass, ViewPlan } from '../../render/view/view-plan.js';
import { GlobalsBlock } from '../../render/view/view-uniforms.js';
import { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import { KeyField } from '../../scene/store.enums.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import { FaceCache } from '../transparency/faces.js';
import { OrderedBatcher } from '../transparency/ordered-batcher.js';
import { ShapedMaterial } from './shaped-material.js';

/** What one call of `drawMeshes` keeps from frame to frame. */
class Overlay extends OrderedBatcher {
  readonly selection = new Selection();
  /** Holds the override material and its shaped copies, which are in no scene. */
  materials: SceneMaterials | null = null;

  override destroy(): void {
    super.destroy();
    this.materials?.destroy();
  }
}

export interface OverlayOptions {
  readonly layers: number;
  readonly material: Material | null;
  readonly isExposed: boolean;
}

/** Draws some of a view's meshes again, for its effects. */
export class MeshOverlays {
  readonly #view: ViewPlan;
  #count = 0;

  constructor(view: ViewPlan) {
    this.#view = view;
  }

  /** Gives a pass that lacks only its attachments. */
  plan({ layers, material, isExposed }: OverlayOptions, inputs: UserInputs, name: string): ViewPass {
    const view = this.#view;
    const { store } = view;
    const { services } = view;
    const overlay = view.retained(Overlay, Overlay, this.#count++);
    const { selection, list } = overlay;
    selection.selectFrom(view.selection, store, layers);
    selection.tally(store);
    if (material) this.#bindOverride(overlay, material, inputs);
    // The view's own draw lists have already updated these meshes' resources, so `inputs` is null.
    const options = { materials: material ? overlay.materials! : undefined, tolerance: view.tolerance };
    list.begin(store, view.gpuScene, [selection.opaqueKeys, selection.orderedKeys], null, options);
    list.appendOpaque(selection);
    overlay.start(selection.orderedKeys, view, services.feature(FaceCache));
    overlay.append(selection.orderedOpaque.used);
    overlay.append(selection.transparent.used);
    overlay.finish();
    view.planPictures(list.groups);
    const globals = {
      ...view.globals,
      size: view,
      sceneScale: 1,
      sceneSize: view.sceneArea,
      exposure: isExposed ? undefined : 1,
    };
    const ScGlobals = view.retained(GlobalsBlock, MeshOverlays, isExposed ? 0 : 1).fill(globals);
    // The occlusion was made for the scene's pixels, which these are only at a scale of 1.
    const occlusion = view.sceneArea.width < view.width && { ScOcclusionBlock: null };
    return {
      name,
      warmsUp: true,
      bindings: { ...view.bindings, ScGlobals, ...occlusion },
      textures: list.groups,
      draw: (pass) => (services.counters.triangles += list.draw(pass, COLOR_PASS)),
    };
  }

  /** Gives each of the selected meshes' materials its replacement, under the same id. */
  #bindOverride(overlay: Overlay, look: Material, inputs: UserInputs): void {
    const { services, store } = this.#view;
    const materials = (overlay.materials ??= new SceneMaterials(services));
    const replacements: Material[] = [];
    inputs.programs(services.meshShaders.shaderOf(look), look);
    for (const key of [
      ...overlay.selection.opaqueKeys.keys.used,
      ...overlay.selection.orderedKeys.keys.used,
    ]) {
      const id = store.batchKeys.fields[KeyField.Size * key + KeyField.Material];
      const shape = store.meshes.materials.items[id]!;
      const last = materials.bindings[id]?.material;
      if (last instanceof ShapedMaterial && last.isMadeOf(look, shape)) replacements[id] = last;
      else replacements[id] = ShapedMaterial.isNeededFor(shape) ? new ShapedMaterial(look, shape) : look;
      materials.bindingOf(id, replacements[id]).refresh(inputs);
      for (const map of Object.values(replacements[id]._maps)) if (map) services.textures.keepTexture(map);
    }
    materials.keepOnly(replacements);
    materials.groups.rank();
    materials.table.upload();
  }
}

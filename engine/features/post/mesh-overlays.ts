import { SceneMaterials } from '../../render/draw/scene-materials.js';
import type { ViewPass, ViewPlan } from '../../render/view/view-plan.js';
import { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import { FaceCache } from '../transparency/faces.js';
import { OrderedBatcher } from '../transparency/ordered-batcher.js';

/** What one call of `drawMeshes` keeps from frame to frame. */
class Overlay extends OrderedBatcher {
  readonly selection = new Selection();
  /** Holds the override material, which is in no scene. */
  materials: SceneMaterials | null = null;

  override destroy(): void {
    super.destroy();
    this.materials?.destroy();
  }
}

/** Draws some of a view's meshes again, for its effects. */
export class MeshOverlays {
  readonly #view: ViewPlan;
  #count = 0;

  constructor(view: ViewPlan) {
    this.#view = view;
  }

  /** Gives a pass that lacks only its attachments. */
  plan(layers: number, material: Material | null, inputs: UserInputs, name: string): ViewPass {
    const view = this.#view;
    const { store, colorPass } = view;
    const { services } = view;
    const overlay = view.retained(Overlay, Overlay, this.#count++);
    const { selection, list } = overlay;
    if (material) {
      inputs.programs(services.meshShaders.shaderOf(material), material);
      const materials = (overlay.materials ??= new SceneMaterials(services, services.meshShaders));
      materials.bindingOf(0, material).refresh(inputs);
      materials.keepOnly([material]);
      materials.groups.rank();
      materials.table.upload();
    }

    selection.selectFrom(view.selection, store, layers);
    selection.tally(store);
    // The view's own draw lists have already updated these meshes' resources, so `inputs` is null.
    const options = { materials: material ? overlay.materials! : undefined };
    list.begin(store, view.gpuScene, [selection.opaqueKeys, selection.orderedKeys], null, options);
    list.appendOpaque(selection);
    overlay.start(selection.orderedKeys, view.camera, services.feature(FaceCache));
    overlay.append(selection.orderedOpaque.used);
    overlay.append(selection.transparent.used);
    overlay.finish();
    view.planPictures(list.groups);
    return {
      name,
      bindings: { ...view.bindings },
      textures: list.groups,
      draw: (pass) => (services.counters.triangles += list.draw(pass, colorPass)),
    };
  }
}

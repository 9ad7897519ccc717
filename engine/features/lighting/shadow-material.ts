import { optionsOf } from '../../core/options.js';
import { BLACK } from '../../core/color.js';
import type { PassTarget } from '../../graph/frame-graph.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { Material, type MaterialOptions } from '../../resources/material.js';
import { addChunks } from '../../shader/chunks.js';
import { prepassSteps } from '../prepass/prepass.js';
import { DepthList } from '../transparency/peeling.js';
import { LIGHTING_CHUNKS } from './lighting-chunks.js';

addChunks(LIGHTING_CHUNKS);
prepassSteps.push(addCatchers);

/**
 * A surface that is clear but for the shadows and ambient occlusion that fall on it, so that a model can stand on the page.
 * `opacity` is that of a full shadow, and `color`, by default black, is its colour. It casts no shadow.
 *
 * @example
 * const scene = new Scene({ background: null });
 * scene.add(new Mesh(plane({ size: 10 }), new ShadowMaterial({ opacity: 0.4 })));
 * @category Materials
 */
export class ShadowMaterial extends Material {
  /** @internal */
  static override readonly _kind: string = 'ShadowMaterial';

  constructor(options: MaterialOptions = {}) {
    const { color = BLACK, blend = 'alpha', ...rest } = optionsOf(new.target._kind, options);
    super({ color, blend, ...rest });
    this._castsWhenBlended = false;
    this._catchesShadows = true;
  }

  /** @internal */
  override _defines(): string[] {
    return ['SC_LIT', 'SC_SHADOW_CATCHER'];
  }

  /** @internal */
  override get _isAlwaysClear(): boolean {
    return true;
  }
}

/** Catchers blend, but occlusion is found only for what is in the prepass. */
function addCatchers(view: ViewPlan, meshPass: MeshPass, target: PassTarget): void {
  const { batchKeys, meshes } = view.store;
  const slots = view.selection.transparent.used.filter(
    (slot) =>
      batchKeys.bySlot[slot] !== 0 && meshes.materials.items[meshes.materialIds[slot]]!._catchesShadows,
  );
  if (slots.length === 0) return;
  const list = view.retained(DepthList, meshPass).fill(view, slots);
  view.addPass({
    name: 'shadowCatchers',
    ...target,
    viewport: view.sceneArea,
    bindings: view.baseBindings,
    textures: list.groups,
    draw: (pass) => list.draw(pass, meshPass),
  });
}

import groove from '../../../shaders/post/groove.glsl';
import occlusion from '../../../shaders/post/occlusion.glsl';
import { invalid } from '../../core/checks.js';
import type { Problems } from '../../core/problems.js';
import { Vec4Block } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { Effect, EffectStage } from '../../render/view/effect.js';
import type { Feature, RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import { addChunks } from '../../shader/chunks.js';
import type { UniformSources } from '../../shader/uniform-sources.js';
import { WarmUpInputs } from '../../shader/user-inputs.js';
import { Prepasses } from '../prepass/prepass.js';
import { PlannerContext } from './effect-context.js';
import { EffectPlanner } from './effect-planner.js';
import { Output } from './output.js';

addChunks({
  'post/groove.glsl': groove,
  'hooks/screen-functions': '#include "../post/groove.glsl"',
  'hooks/light-functions': occlusion,
  'hooks/occlusion':
    '#if !defined(SC_NO_OCCLUSION) && !defined(SC_SLAB)\nif (scHasOcclusion.x != 0 && scTakesOcclusion()) openness = min(openness, scScreenOcclusion(faceNormal));\n#endif',
});

const OCCLUSION_CODE = optionalCode('SC_NO_OCCLUSION');
const STAGES: readonly EffectStage[] = ['lighting', 'hdr', 'screen'];

/** Tells post/occlusion.glsl that there is an image to read. */
class OcclusionBlock extends Vec4Block {
  constructor(device: Device) {
    super(device);
    this.ints[0] = 1;
    this.upload();
  }
}

/** Plans a view's effects stage by stage, with tone mapping between the HDR and screen stages, and then its output. */
export class Post implements Feature {
  readonly #uniforms: UniformSources;
  /** A disabled effect is planned once and its passes are dropped, so that enabling it later compiles nothing. */
  readonly #compiled = new WeakSet<Effect>();
  /** An effect that fails in one view is not mended by working in another. */
  readonly #lastFailedIn = new WeakMap<Effect, WeakRef<View>>();

  constructor({ uniforms }: RenderServices) {
    this.#uniforms = uniforms;
  }

  plan(view: ViewPlan): void {
    const effects = effectsByStage(view.view, view.services.problems);
    this.#planOcclusion(view, effects.lighting);
    view.onLight((scene) => {
      const light = this.#apply(view, effects.hdr, scene)!;
      const output = new Output(view);
      if (view.destination.hdr) output.present(light);
      else this.#planDisplay(view, effects.screen, light, output);
      return light;
    });
  }

  #planOcclusion(view: ViewPlan, effects: readonly Effect[]): void {
    const { bindings } = view;
    bindings.ScOcclusionBlock = bindings.scOcclusion = bindings.scDepth = null;
    if (effects.length === 0) return;
    view.needCode(OCCLUSION_CODE);
    const white = view.createImage(0.5, 'rgba8');
    view.graph.addPass({ name: 'lightingEffects', color: [white], clearColor: [1, 1, 1, 1] });
    const occlusion = this.#apply(view, effects, white);
    if (occlusion === white) return;
    bindings.scOcclusion = occlusion;
    bindings.scDepth = view.part(Prepasses).depth;
    bindings.ScOcclusionBlock = view.retained(OcclusionBlock);
  }

  #planDisplay(view: ViewPlan, filters: readonly Effect[], light: ImageHandle, output: Output): void {
    const isDirect = !view.isSeeThrough && !filters.some(isOn);
    if (isDirect) output.toneMap(light);
    if (isDirect && filters.length === 0) return;
    // If every filter is disabled, they are only compiled, and the graph culls this pass.
    const display = view.createImage(1, 'rgba8');
    output.toneMap(light, display);
    const filtered = this.#apply(view, filters, display, output);
    if (filtered && !isDirect) output.present(filtered);
  }

  /**
   * Plans effects one after another, and returns the last image, or `null` if the last has drawn into `output` itself.
   * One that fails is left out, and reported after the frame.
   */
  #apply(
    view: ViewPlan,
    effects: readonly Effect[],
    first: ImageHandle,
    output?: Output,
  ): ImageHandle | null {
    if (effects.length === 0) return first;
    const { inputs } = view.frame;
    // One effect's code may switch another, and that counts from the next frame.
    const enabled = effects.filter(isOn);
    let color: ImageHandle | null = first;
    for (const effect of effects) {
      if (!enabled.includes(effect)) {
        this.#compile(view, effect, color ?? first);
        continue;
      }
      try {
        const planner: EffectPlanner = new EffectPlanner(
          view,
          effect,
          color!,
          inputs,
          effect === enabled.at(-1) && effect._isOneDraw ? output : undefined,
        );
        effect.render(new PlannerContext(planner));
        color = planner.commit();
        this.#compiled.add(effect);
        if (this.#lastFailedIn.get(effect)?.deref() === view.view) inputs.problems.mended(effect);
      } catch (error) {
        this.#lastFailedIn.set(effect, new WeakRef(view.view));
        inputs.problems.report(effect, error);
      }
    }
    return color;
  }

  #compile(view: ViewPlan, effect: Effect, color: ImageHandle): void {
    const { inputs } = view.frame;
    const isWarmUp = !view.frame.isLive;
    if (this.#compiled.has(effect) && !isWarmUp) return;
    this.#compiled.add(effect);
    try {
      effect.render(
        new PlannerContext(
          new EffectPlanner(view, effect, color, isWarmUp ? inputs : new WarmUpInputs(this.#uniforms)),
        ),
      );
    } catch {
      // Errors are ignored, since the game's state for a disabled effect may not exist yet.
    }
  }
}

function isOn({ enabled = true }: Effect): boolean {
  return !!enabled;
}

/** Groups a view's effects by stage. Entries that are not effects are skipped, and the first of them is reported. */
function effectsByStage(view: View, problems: Problems): Record<EffectStage, Effect[]> {
  const byStage: Record<EffectStage, Effect[]> = { lighting: [], hdr: [], screen: [] };
  let wrong = -1;
  view.effects.forEach((effect, index) => {
    if (effect?._isOfFeature) return;
    if (STAGES.includes(effect?.stage) && typeof effect.render === 'function')
      byStage[effect.stage].push(effect);
    else if (wrong < 0) wrong = index;
  });
  if (wrong < 0) {
    problems.mended(view.effects);
  } else {
    const wanted = `an effect, such as new Filter(…) or { stage, render } with a stage among ${STAGES.join(', ')}`;
    problems.report(view.effects, invalid(view, `effects[${wrong}]`, wanted, view.effects[wrong]));
  }
  return byStage;
}

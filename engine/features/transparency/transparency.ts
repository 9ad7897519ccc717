import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { DrawList } from '../../render/draw/draw-list.js';
import { COLOR_PASS, DEPTH_VARIANT, type MeshPass } from '../../render/draw/mesh-shaders.js';
import { maskedDepthState } from '../../render/view/early-depth.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { Flag } from '../../scene/store.enums.js';
import type { NodeDraw } from './blending-node.js';
import { FaceCache } from './faces.js';
import { glassSupport } from './glass-support.js';
import { hasBlendingNodes, mayBeSolid, needsFaceOrder, type NodeRun, type Span } from './ordered-batcher.js';
import { OrderedList, type Run } from './ordered-list.js';
import { affordableLayers, DepthList, PEEL_PASS, planLayers, SLAB_PASS, slabsOf } from './peeling.js';
import { planSceneBehind } from './scene-behind.js';

/*
 * What lies exactly in a surface must show on it, though the two round their depths differently. So everything that
 * blends is moved towards the eye, by these shares of a pixel's change in depth, and of the depth itself.
 */
const SLOPE_BIAS = 1 / 64;
/** Where vertices are snapped coarsely. It would bring out the hidden rims of curved things, so only plain ones get it. */
const COARSE_SLOPE_BIAS = 1 / 2;
/** In a float's smallest steps. Where depth is linear or has only 24 bits, each step is already long, and a few will do. */
const FINE_STEPS = 256;
const COARSE_STEPS = 8;
const LINEAR_STEPS = 2;
/** Without EXT_clip_control, depths have also been rounded to about 24 bits. */
const CLIP_ROUNDING = 2 ** -23;

/** Writes the depth of the fragments whose alpha is 1. */
const SOLID_PASS: MeshPass = {
  variant: DEPTH_VARIANT,
  draws: mayBeSolid,
  state: maskedDepthState,
};

/** Builds the list before shadows are planned, since it may hold mirrors. */
export class OrderedLists implements Feature {
  plan(view: ViewPlan): void {
    const { list } = view.part(OrderedList);
    if (list) view.planPictures(list.groups);
  }
}

/** Draws everything whose order matters, far to near: opaque meshes that ignore depth, then everything that blends. */
export class Transparency implements Feature {
  readonly #faceCache: FaceCache;

  constructor(services: RenderServices) {
    this.#faceCache = services.feature(FaceCache);
  }

  plan(view: ViewPlan): void {
    const { list } = view.part(OrderedList);
    view.bindings.scOpaqueColor = null;
    if (list) new TransparentPass(view, list).add();
  }

  /** Builds the BSP trees that the first sort would, and compiles for peeling if the scene could ever be tangled. */
  warmUp(warmUp: WarmUp): void {
    const { meshes, flags } = warmUp.store;
    let thingCount = 0;
    let isAllSprites = true;
    let isSelfTangled = false;
    meshes.materialIds.forEach((id, slot) => {
      const material = meshes.materials.items[id];
      if (!material || material._isSolid) return;
      const faces = this.#faceCache.use(meshes.geometries.items[meshes.geometryIds[slot]]!);
      if (needsFaceOrder(material, faces)) faces.prepare();
      if (material._blend === 'opaque') return;
      thingCount++;
      isAllSprites &&= !!(flags[slot] & Flag.FacesCamera);
      isSelfTangled ||= !!(flags[slot] & Flag.Posed) || !!material.vertex || !faces.isSortable;
    });
    const hasOtherNodes = hasBlendingNodes(warmUp.store);
    if (!isAllSprites) warmUp.meshes(SOLID_PASS, warmUp.sceneFormats);
    if (!isSelfTangled && !hasOtherNodes && (isAllSprites || thingCount < 2)) return;
    warmUp.meshes(PEEL_PASS, { color: [], hasDepth: true });
    warmUp.meshes(SLAB_PASS, warmUp.sceneFormats);
  }
}

/** What one pass draws. Only glass needs more than one, since a backdrop cannot be copied while a pass is open. */
interface Stage {
  readonly hasBackdrop: boolean;
  readonly draws: { readonly span: Span; readonly slab?: Bindings }[];
}

/** `layers` are those of each run. */
function stagesOf(runs: readonly Run[], layers: readonly ImageHandle[][]): Stage[] {
  const stages: Stage[] = [];
  const add = (spans: readonly Span[], slab: Bindings | undefined, hasBackdrop: boolean): void => {
    if (hasBackdrop || stages.length === 0) stages.push({ hasBackdrop, draws: [] });
    for (const span of spans) stages.at(-1)!.draws.push({ span, slab });
  };
  runs.forEach(({ spans, peeling, hasBackdrop }, index) => {
    const [farthest, ...nearer] = peeling ? slabsOf(layers[index]) : [];
    add(spans, farthest, hasBackdrop);
    for (const slab of nearer)
      peeling!.slabSpans.forEach((span, part) => add([span], slab, peeling!.slabBackdrops[part]));
  });
  return stages;
}

/** One view's transparent pass, and the passes that peel its tangles. */
class TransparentPass {
  readonly #view: ViewPlan;
  readonly #list: DrawList;
  readonly #nodeDraws = new Map<NodeRun, NodeDraw>();

  constructor(view: ViewPlan, list: DrawList) {
    this.#view = view;
    this.#list = list;
  }

  add(): void {
    const view = this.#view;
    const { runs, solids } = view.part(OrderedList);
    const spans = new Set(runs.flatMap(({ spans, peeling }) => [...spans, ...(peeling?.slabSpans ?? [])]));
    for (const run of [...spans].flatMap(({ nodeRuns }) => nodeRuns)) {
      const planned = run.nodes[0]._planDraw(view, run.nodes);
      if (planned) this.#nodeDraws.set(run, planned);
    }
    const nodeDraws = [...this.#nodeDraws.values()];
    const layers = runs.map((run, index) => this.#planPeeling(run, index));
    const solidList = solids.length > 0 ? view.retained(DepthList).fill(view, solids) : null;

    const drawStage = (pass: RenderPass, stage: Stage): void => {
      if (stage === stages[0]) {
        view.services.counters.lists.push(this.#list);
        solidList?.draw(pass, SOLID_PASS);
      }
      // There are no depth partitions here, since blending would show any crack or overlap between them.
      if (!view.services.device.capabilities.zeroToOneDepth) pass.setDepthRange(CLIP_ROUNDING, 1);
      this.#setBias(pass, false);
      for (const { span, slab } of stage.draws) this.#drawSpan(pass, span, slab);
    };
    const stages = stagesOf(runs, layers);
    const behind = planSceneBehind(view, this.#list.groups);
    view.onScene((target) => {
      for (const stage of stages) {
        const bindings = { ...view.bindings, ...behind };
        const scBackdrop = stage.hasBackdrop && glassSupport.backdrops!.copy(view, target);
        view.addPass({
          name: 'transparent',
          ...target,
          bindings: scBackdrop ? { ...bindings, scBackdrop } : bindings,
          reads: [...layers.flat(), ...nodeDraws.flatMap(({ reads }) => reads ?? [])],
          textures: [...this.#list.groups, ...nodeDraws.flatMap(({ textures }) => textures ?? [])],
          draw: (pass) => drawStage(pass, stage),
        });
      }
    });
  }

  #planPeeling({ spans: [all], peeling }: Run, index: number): ImageHandle[] {
    if (!peeling) return [];
    const { peeled, slabSpans, layers, coverage } = peeling;
    const view = this.#view;
    const batches = this.#list.batches.items.slice(all.start, all.end);
    const triangles = batches.reduce((sum, batch) => sum + batch.triangles, 0);
    const nodes = slabSpans[0].nodeRuns.flatMap((run) => this.#nodeDraws.get(run) ?? []);
    const list = view.retained(DepthList, PEEL_PASS, index).fill(view, peeled);
    return planLayers(view, list, nodes, affordableLayers(layers, triangles, coverage));
  }

  #setBias(pass: RenderPass, isCoarse: boolean): void {
    const { camera, services } = this.#view;
    const steps = services.device.capabilities.zeroToOneDepth ? FINE_STEPS : COARSE_STEPS;
    pass.setDepthBias(isCoarse ? COARSE_SLOPE_BIAS : SLOPE_BIAS, camera.orthographic ? LINEAR_STEPS : steps);
  }

  #drawSpan(pass: RenderPass, { start, end, nodeRuns }: Span, slab: Bindings | undefined): void {
    let next = start;
    for (const run of nodeRuns) {
      this.#drawBatches(pass, next, run.beforeBatch, slab);
      this.#nodeDraws.get(run)?.draw(pass, slab);
      next = run.beforeBatch;
    }
    this.#drawBatches(pass, next, end, slab);
  }

  #drawBatches(pass: RenderPass, start: number, end: number, slab: Bindings | undefined): void {
    const { services } = this.#view;
    const isCoarse = (index: number): boolean => {
      const { geometry } = this.#list.batches.items[index];
      return !geometry || services.feature(FaceCache).peek(geometry.geometry).flat;
    };
    const { hasCoarseSubpixels } = services.device.capabilities;
    for (let from = start, to = start; from < end; from = to) {
      while (to < end && (!hasCoarseSubpixels || isCoarse(to) === isCoarse(from))) to++;
      this.#setBias(pass, hasCoarseSubpixels && isCoarse(from));
      services.counters.triangles += this.#list.draw(pass, slab ? SLAB_PASS : COLOR_PASS, slab, from, to);
    }
  }
}

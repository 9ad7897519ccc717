import { EngineError } from '../../core/errors.js';
import type { GpuCache } from '../../gpu/cache.js';
import type { FrameGraph } from '../../graph/frame-graph.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import type { GpuScene } from '../draw/gpu-scene.js';
import type { Composition } from '../frames/composition.js';
import type { Feature, RenderServices } from './feature.js';
import type { RenderState } from './render-state.js';
import type { SceneManager } from './scene-manager.js';
import type { ViewCache } from './view-cache.js';
import { ViewPlan, type Nesting } from './view-plan.js';
import { ViewTimeline } from './view-timeline.js';
import type { View } from './view.js';

/** What a plan needs of the renderer. */
export interface PlanHost {
  readonly timePass: (name: string) => void;
  readonly services: RenderServices;
  readonly features: readonly Feature[];
  readonly sceneManager: SceneManager;
  readonly scenes: GpuCache<SceneStore, GpuScene>;
  readonly viewCache: ViewCache;
  /** A view has one for each depth at which it is drawn inside itself. */
  readonly timelines: WeakMap<View, ViewTimeline[]>;
}

export interface PlanOptions {
  readonly graph: FrameGraph;
  readonly inputs: UserInputs;
  /** The picture that its views become part of. */
  readonly composition: Composition;
  /** `false` for `prepare`, whose plan never runs and does not count as a frame. */
  readonly isLive: boolean;
}

/** The extract and plan steps of one outermost call of `render`. They draw nothing, and leave passes in `graph`. */
export class FramePlan {
  readonly host: PlanHost;
  readonly graph: FrameGraph;
  readonly inputs: UserInputs;
  readonly composition: Composition;
  readonly isLive: boolean;
  /** The scenes extracted so far, each with its version at that time. */
  readonly #extracted = new Map<SceneStore, number>();
  readonly #held: RenderState[] = [];
  /** The innermost view that is being planned. */
  #current: ViewPlan | null = null;

  constructor(host: PlanHost, { graph, inputs, composition, isLive }: PlanOptions) {
    this.host = host;
    this.graph = graph;
    this.inputs = inputs;
    this.composition = composition;
    this.isLive = isLive;
  }

  /**
   * Calls the uniform functions of a scene's materials, refreshes it, and copies what has changed to the GPU. That
   * happens once, and again only if an effect has changed the scene meanwhile.
   */
  extract({ _store: store }: Scene): GpuScene {
    const { scenes, features } = this.host;
    const scene = scenes.use(store);
    const seen = this.#extracted.get(store);
    if (seen === store.version && !store.hasChanges) return scene;
    if (seen === undefined) {
      this.#extracted.set(store, -1);
      scene.materials.evaluateUniforms(store.meshes.materials, this.inputs);
    } else {
      // The passes planned so far must see the tables as they were.
      this.flush();
    }
    if (store.hasChanges) store.refresh();
    this.#extracted.set(store, store.version);
    const { tables } = scene;
    tables.sync(store);
    for (const feature of features) {
      if (this.isLive) feature.advance?.(store);
      feature.extract?.(store, scene);
    }
    for (const table of [tables.instances, tables.styles]) {
      if (table.hasStagedBlocks) this.graph.addPass({ name: 'scatter', run: () => table.scatter() });
    }
    return scene;
  }

  /** Plans the passes of a state that has been selected. */
  addView(state: RenderState, nesting?: Nesting): void {
    const outer = this.#current;
    for (let plan = outer; plan; plan = plan.outer) {
      if (plan.state !== state) continue;
      const message = `${state.view}: render() was called while it is being drawn. Update a view first.`;
      throw new EngineError('NO_RENDER_STATE', message);
    }
    this.hold(state);
    this.#current = new ViewPlan(this, state, outer, nesting);
    try {
      this.#current.addPasses();
    } finally {
      this.#current = outer;
    }
  }

  hasPlanned(view: View): boolean {
    return this.#held.some((state) => state.view === view);
  }

  timelineOf(view: View, depth: number): ViewTimeline {
    const { timelines } = this.host;
    if (!this.isLive) return new ViewTimeline();
    if (!timelines.has(view)) timelines.set(view, []);
    return (timelines.get(view)![depth] ??= new ViewTimeline());
  }

  /** Runs the passes planned so far. It is for users' code that renders, reads pixels or edits a scene in mid-plan. */
  flush(): void {
    if (!this.isLive) return;
    const { counters, encoder } = this.host.services;
    this.graph.flush(encoder, this.host.timePass);
    counters.time('plan');
  }

  /** Keeps a state, with its draw lists and uniforms, from being reused until the plan has run. */
  hold(state: RenderState): void {
    state._holds++;
    this.#held.push(state);
  }

  release(): void {
    for (const state of this.#held.splice(0)) state._holds--;
  }
}

import { UintList } from '../../core/growable.js';
import type { UniformBlock } from '../../gpu/buffer.js';
import type { Bindable } from '../../gpu/encoder.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Scene } from '../../scene/scene.js';
import { LightBlock, type Lighting } from './light-block.js';
import { CASCADES, ProbeBlock, ProbeGrid, spacingOf } from './probe-grid.js';
import { MOST_BOUNCED, MOST_TRACED, ProbeTables } from './probe-tables.js';
import { focusOf, ScaleGauge } from './scale-gauge.js';
import { TracedScene } from './traced-scene.js';

/** The main thread's time for a new snapshot in each frame, in milliseconds: as a rule, and while there is none. */
const BUILD_MS = 0.4;
const FIRST_BUILD_MS = 5;
/** How many more bounces every probe gets after the light has changed, and after the grid has moved. */
const BOUNCES = 16;
const BOUNCES_AFTER_A_MOVE = 3;
/** Rays stay within so many of the coarsest cells from the snapshot's centre. */
const REACH_IN_CELLS = 32;

/** The probes that follow one view's camera, and the schedule by which they are brought up to date. */
export class ProbeVolume {
  readonly grid = new ProbeGrid();
  readonly tables: ProbeTables;
  readonly #services: RenderServices;
  readonly #scene: TracedScene;
  readonly #gauge = new ScaleGauge();
  readonly #lights: LightBlock;
  readonly #gridBlock: ProbeBlock;
  readonly #list = new UintList();
  /** As of the last plan. */
  #seen:
    | (Omit<Lighting, 'scene'> & {
        scene: WeakRef<Scene>;
        sky: Bindable | null;
        skyNumbers: number[];
        skyVersion: number;
      })
    | null = null;
  #tracedVersions = '';
  /** How many probes have yet to be traced and to be given a bounce, and where in their rounds those go on. */
  #tracesLeft = 0;
  #bouncesLeft = 0;
  #traceCursor = 0;
  #bounceCursor = 0;

  constructor(services: RenderServices) {
    this.#services = services;
    this.tables = new ProbeTables(services);
    this.#scene = new TracedScene(services);
    this.#lights = new LightBlock(services.device);
    this.#gridBlock = new ProbeBlock(services.device);
  }

  /** Whether every probe has been traced where it now is. */
  get isTraced(): boolean {
    return !!this.#scene.snapshot && this.grid.cascades.every(({ stale }) => stale.length === 0);
  }

  /** Follows the view, and adds a pass with this frame's share of the work. The environment must have been planned. */
  plan(view: ViewPlan): void {
    const { scene, camera, bindings, frame, services } = view;
    const isNewScene = this.#seen?.scene.deref() !== scene;
    if (isNewScene) {
      this.#scene.forgetScene();
      this.grid.forgetAll();
    }
    this.#seen = {
      scene: new WeakRef(scene),
      camera: { position: focusOf(view), exposure: camera.exposure },
      layers: view.view.layers,
      sky: bindings.scRadiance ?? null,
      // As environment/light.glsl has them. With no environment, the intensity is 0.
      skyNumbers: [...((bindings.ScEnvironmentBlock as UniformBlock | null)?.floats ?? [])],
      skyVersion: scene.environment ? services.textures.versionOf(scene.environment) : 0,
    };
    if (camera.orthographic) this.#gauge.fit(camera.halfHeight);
    else this.#gauge.update(scene, camera.position, view.view.layers, isNewScene || !frame.isLive);
    this.#followScene(scene);
    const { snapshot } = this.#scene;
    if (frame.isLive) this.#scene.build(view.store, snapshot?.nodeCount ? BUILD_MS : FIRST_BUILD_MS);
    if (this.#scene.snapshot !== snapshot) this.#gauge.measureAgain();
    this.#followLight(scene);
    const mayDraw = frame.isLive && (services.meshShaders.programs.mayWait || this.tables.isReady);
    if (mayDraw && this.#hasWork) view.graph.addPass({ name: 'indirectLight', run: () => this.#work() });
  }

  /** Does all the work that is left, and pauses after each part: one on the main thread, or one that has been `'drawn'`. */
  *settle(scene: Scene): Generator<'built' | 'drawn'> {
    if (this.#seen?.scene.deref() !== scene) return;
    // A snapshot that was under way may be out of date already.
    for (let round = 0; round < 2; round++) {
      scene._store.refresh();
      this.#followScene(scene);
      while (this.#scene.build(scene._store, FIRST_BUILD_MS)) yield 'built';
    }
    this.#followLight(scene);
    // Frames that are drawn meanwhile may add work for ever.
    for (let steps = this.#stepsToSettle; steps > 0 && this.#hasWork; steps--) {
      this.#work(true);
      yield 'drawn';
    }
  }

  destroy(): void {
    for (const part of [this.tables, this.#scene, this.#lights, this.#gridBlock]) part.destroy();
  }

  get #hasWork(): boolean {
    return this.grid.cascades.some(
      ({ stale, active }) =>
        stale.length > 0 || (active.length > 0 && this.#tracesLeft + this.#bouncesLeft > 0),
    );
  }

  get #stepsToSettle(): number {
    const count = this.grid.activeCount;
    return 2 * Math.ceil(count / MOST_TRACED) + BOUNCES * Math.ceil(count / MOST_BOUNCED);
  }

  #followScene({ _store: store }: Scene): void {
    const { camera, layers } = this.#seen!;
    const { level } = this.#gauge;
    const reach = REACH_IN_CELLS * spacingOf(level + CASCADES - 1);
    this.#scene.update(store, {
      center: Array.from(camera.position),
      reach,
      spacing: spacingOf(level),
      layers,
    });
  }

  /** Moves the grid, and starts a new round if the scene or its light has changed. */
  #followLight(scene: Scene): void {
    const { snapshot, version } = this.#scene;
    const seen = this.#seen!;
    const bounds = snapshot?.nodeCount
      ? Array.from(snapshot.bounds, (value, i) => value + snapshot.scope.center[i % 3])
      : null;
    this.grid.moveTo(seen.camera.position, this.#gauge.level, bounds);
    if (!snapshot) return;
    const hasNewLight = this.#lights.fill({ ...seen, scene }, snapshot, seen.skyNumbers);
    const versions = `${version} ${seen.skyVersion}`;
    if (hasNewLight || versions !== this.#tracedVersions) this.#tracesLeft = this.grid.activeCount;
    this.#tracedVersions = versions;
  }

  /** With `tracesFirst`, bounces wait until all is traced, which is quicker when nobody is looking. */
  #work(tracesFirst = false): void {
    const { grid } = this;
    const list = this.#list;
    const { snapshot, table, shapes, thumbnails } = this.#scene;
    const count = grid.activeCount;
    const staleCount = grid.cascades.reduce((sum, { stale }) => sum + stale.length, 0);
    // If all are new, they need no second round. Otherwise a third is kept for it, so that a fast camera does not hold up a change.
    if (staleCount === count) this.#tracesLeft = 0;
    list.length = 0;
    grid.takeStale(list, MOST_TRACED - Math.min(this.#tracesLeft, Math.floor(MOST_TRACED / 3)));
    const refreshed = Math.min(this.#tracesLeft, MOST_TRACED - list.length, count);
    this.#traceCursor = grid.takeRound(list, this.#traceCursor, refreshed);
    this.#tracesLeft -= refreshed;
    const tracedCount = list.length;
    const isLargeChange = refreshed > 0 || staleCount > count / 8;
    if (tracedCount > 0)
      this.#bouncesLeft = Math.max(
        this.#bouncesLeft,
        count * (isLargeChange ? BOUNCES : BOUNCES_AFTER_A_MOVE),
      );

    const bounced =
      tracesFirst && tracedCount > 0 ? 0 : Math.min(this.#bouncesLeft, MOST_BOUNCED - tracedCount, count);
    this.#bounceCursor = grid.takeRound(list, this.#bounceCursor, bounced);
    this.#bouncesLeft -= bounced;
    if (list.length === 0 || !snapshot) return;

    table.upload();
    shapes.table.upload();
    const sky = this.#seen!.sky?.resource;
    this.tables.update(list, tracedCount, {
      ScProbeBlock: this.#gridBlock.fill(grid, snapshot.scope.center),
      ScLightBlock: this.#lights,
      scInstances: table,
      scShapes: shapes.table,
      scThumbnails: thumbnails,
      scSky: sky && this.#services.device.objects.has(sky) ? sky : null,
    });
  }
}

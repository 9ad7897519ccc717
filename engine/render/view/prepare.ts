import { UintList } from '../../core/growable.js';
import { yieldIfBusy } from '../../core/tasks.js';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindable, Bindings, RenderPass } from '../../gpu/encoder.js';
import type { Format } from '../../gpu/formats.js';
import { drain, poll } from '../../gpu/read-back.js';
import type { GpuImage } from '../../gpu/texture.js';
import { NO_VERTICES, type VertexArray } from '../../gpu/vertex-array.js';
import { FrameGraph, ImageHandle, type GraphPass } from '../../graph/frame-graph.js';
import type { Texture } from '../../resources/texture.js';
import type { Registry } from '../../scene/registry.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { WarmUpInputs } from '../../shader/user-inputs.js';
import type { DrawGroup } from '../draw/draw-group.js';
import type { GpuScene } from '../draw/gpu-scene.js';
import { COLOR_PASS, type MeshPass } from '../draw/mesh-shaders.js';
import { samplesTextures, type TexturePage, type TextureSet } from '../draw/texture-inputs.js';
import { Composition } from '../frames/composition.js';
import { EARLY_DEPTH_PASS } from './early-depth.js';
import type { TargetFormats, WarmUp } from './feature.js';
import type { FramePlan } from './frame-plan.js';
import type { Renderer } from './renderer.js';
import { samplesOf, type ViewPass } from './view-plan.js';
import type { View } from './view.js';

/**
 * Compiles and uploads all that the views' scenes hold, then builds the plan of a frame, and compiles and allocates
 * what that needs in place of running it. It stops, with no error, once `isCurrent` says that the context has gone.
 */
export async function prepare(
  renderer: Renderer,
  outerViews: readonly View[],
  isCurrent: () => boolean,
): Promise<void> {
  const { device, encoder, uniforms, frame } = renderer.services;
  // Every program is started before any is waited for, so that the driver can work on them together.
  const compile = async (inputs: WarmUpInputs): Promise<boolean> => {
    const programs = [...device.programs];
    await poll(() => !isCurrent() || programs.every((program) => program.isReady));
    if (isCurrent()) for (const [shader, owner] of inputs.shaders) shader.linked(owner);
    return isCurrent();
  };

  const views = new Set(outerViews);
  const ofFeatures: unknown[] = [];
  const metTextures = new Set<Texture>();
  // Each round finds the nested views that the previous round's textures show.
  for (let round = [...views]; round.length > 0;) {
    const inputs = new WarmUpInputs(uniforms);
    await yieldIfBusy();
    if (!isCurrent()) return;
    for (const view of round) {
      ofFeatures.push(...renderer.features.map((feature) => feature.prepare?.(view)));
      startMaterials(renderer, view.scene._store, inputs);
    }
    if (!(await compile(inputs))) return;
    for (const { scene } of round) await uploadInSlices(renderer, scene._store, inputs, isCurrent);
    if (!isCurrent()) return;
    const nested = round.flatMap((view) => uploadScene(renderer, view, inputs, metTextures));
    inputs.problems.settle();
    round = nested.filter((view) => !views.has(view));
    for (const view of round) views.add(view);
  }

  await yieldIfBusy();
  if (!isCurrent()) return;
  const inputs = new WarmUpInputs(uniforms);
  const warmUps = new FrameGraph(renderer.images);
  const lasting: Bindings = {};
  const warmUpOf = (store: SceneStore, samples = 1): SceneWarmUp =>
    new SceneWarmUp(renderer, { graph: warmUps, inputs, images: lasting }, store, samples);
  const addViews = (plan: FramePlan): void => {
    for (const view of views) {
      if (!plan.hasPlanned(view)) renderer.sceneManager._nest(view, (state) => plan.addView(state));
    }
  };
  renderer.plan({ inputs, composition: new Composition(frame), isLive: false }, addViews, (graph) => {
    for (const pass of graph.passes as ViewPass[]) {
      for (const set of pass.textures ?? []) uploadTextures(renderer, set);
      if (pass.meshes) warmUpOf(pass.meshes.store).meshes(pass.meshes.pass, formatsOf(pass));
      if (pass.warmsUp) addWarmUpPass(warmUps, formatsOf(pass), pass.draw!, pass);
      if (pass.name === 'opaque')
        for (const name in pass.bindings) noteImage(lasting, name, pass.bindings[name]);
    }
    graph.allocate();
  });
  for (const view of views) {
    await yieldIfBusy();
    if (!isCurrent()) return;
    const warmUp = warmUpOf(view.scene._store, samplesOf(view, device));
    warmUp.meshes(COLOR_PASS, warmUp.sceneFormats);
    warmUp.meshes(EARLY_DEPTH_PASS, warmUp.sceneFormats);
    for (const feature of renderer.features) feature.warmUp?.(warmUp);
  }
  if (!(await compile(inputs))) return;
  // Frames may have been drawn, and scenes edited, while the programs compiled.
  for (const { scene } of views) pinScene(renderer, scene._store, inputs);
  warmUps.execute(encoder);
  await Promise.all([drain(device), ...ofFeatures]);
  // Features may have added to the geometries.
  for (const { scene } of views)
    if (isCurrent()) await uploadInSlices(renderer, scene._store, inputs, isCurrent);
  for (const view of views)
    for (const feature of renderer.features) if (isCurrent()) await feature.settle?.(view, isCurrent);
}

/** Uploads a scene a little at a time, so that a game that is running gets its frames. */
async function uploadInSlices(
  renderer: Renderer,
  store: SceneStore,
  inputs: WarmUpInputs,
  isCurrent: () => boolean,
): Promise<void> {
  const inSlices = async (step: () => unknown): Promise<void> => {
    do await yieldIfBusy();
    while (isCurrent() && step());
  };
  const { tables, materials } = renderer.scenes.pin(store);
  const { meshes } = store;
  await inSlices(() => store.refresh());
  await inSlices(() => {
    // The scene may have been edited since the last slice.
    store.refresh();
    tables.sync(store);
  });
  await inSlices(() => tables.useGeometries(idsOf(meshes.geometries), meshes.geometries));
  await inSlices(() => tables.geometryCache.pages.uploadSome());
  for (const id of idsOf(meshes.materials).used) {
    await inSlices(() => {
      const material = meshes.materials.items[id];
      if (material) materials.bindingOf(id, material).refresh(inputs);
    });
  }
  for (const group of materials.keepOnly(meshes.materials.items)) {
    await inSlices(() => group.pages.length > 0 && renderer.services.textures.uploadLayer(group));
  }
}

function startMaterials(
  { services: { meshShaders } }: Renderer,
  store: SceneStore,
  inputs: WarmUpInputs,
): void {
  inputs.programs(meshShaders.plain, 'Engine');
  for (const material of store.meshes.materials.items) {
    if (material) inputs.programs(meshShaders.shaderOf(material), material);
  }
}

/**
 * Uploads a view's scene, and returns the nested views that its textures show. It skips textures in `met`,
 * and adds the rest to it.
 */
function uploadScene(renderer: Renderer, view: View, inputs: WarmUpInputs, met: Set<Texture>): View[] {
  const store = view.scene._store;
  const { materials } = pinScene(renderer, store, inputs);
  const nested: View[] = [];
  for (const group of materials.keepOnly(store.meshes.materials.items)) {
    uploadTextures(renderer, group);
    for (const { texture } of group.inputs) {
      const shown = !met.has(texture) && renderer.services.textures.viewToPrepare(texture, view);
      if (shown) nested.push(shown);
      met.add(texture);
    }
  }
  return nested;
}

function uploadTextures({ services }: Renderer, set: TextureSet): void {
  if (samplesTextures(set)) services.textures.bind(set);
}

/** Brings all of a scene's materials and geometries up to date, and keeps them until the scene is first drawn. */
function pinScene({ scenes }: Renderer, store: SceneStore, inputs: WarmUpInputs): GpuScene {
  const scene = scenes.pin(store);
  scene.update(store, idsOf(store.meshes.materials), idsOf(store.meshes.geometries), inputs);
  return scene;
}

function idsOf({ items }: Registry<object>): UintList {
  const ids = new UintList();
  items.forEach((item, id) => item && ids.push(id));
  return ids;
}

/** Notes an image that outlives the plan, such as a shadow atlas, for as long as it is not freed. */
function noteImage(images: Bindings, name: string, bound: Bindable | null): void {
  const image = bound instanceof ImageHandle && bound.isImported && bound._resource;
  if (!image) return;
  images[name] = {
    get resource(): GpuImage | null {
      return image.device.objects.has(image) ? image : null;
    },
  };
}

function formatsOf({ color = [], depth }: GraphPass): TargetFormats {
  return {
    color: color.map(({ format }) => format),
    hasDepth: !!depth,
    samples: (color[0] ?? depth).samples,
  };
}

function addWarmUpPass(
  graph: FrameGraph,
  { color, hasDepth, samples }: TargetFormats,
  draw: (pass: RenderPass) => void,
  planned?: GraphPass,
): void {
  const size = { width: 1, height: 1 };
  const image = (format: Format): ImageHandle => graph.createImage({ ...size, format, samples });
  graph.addPass({
    name: 'warmUp',
    color: planned?.color?.[0]?.isCanvas ? [graph.importCanvas(size)] : color.map(image),
    depth: hasDepth ? image('depth32f') : undefined,
    bindings: planned && imagesLike(planned.bindings ?? {}, graph),
    // An effect's loops might never end with blank uniforms, and the canvas must keep its picture.
    scissor: planned && { x: 0, y: 0, width: 0, height: 0 },
    isWarmUp: true,
    hasSideEffects: true,
    draw,
  });
}

/** Images of the same formats and sizes as those that a pass samples, since some drivers compile both into a pipeline. */
function imagesLike(bindings: Bindings, graph: FrameGraph): Bindings {
  const images: Bindings = {};
  for (const [name, bound] of Object.entries(bindings)) {
    if (bound instanceof ImageHandle && !bound.isImported) images[name] = graph.createImage(bound);
  }
  return images;
}

interface MeshDraw {
  readonly group: DrawGroup;
  readonly isStatic: boolean;
  readonly vertices: VertexArray | null;
}

class SceneWarmUp implements WarmUp {
  readonly store: SceneStore;
  readonly sceneFormats: TargetFormats;
  readonly #scene: GpuScene;
  readonly #graph: FrameGraph;
  readonly #inputs: WarmUpInputs;
  readonly #images: Bindings;
  readonly #renderer: Renderer;

  constructor(
    renderer: Renderer,
    { graph, inputs, images }: { graph: FrameGraph; inputs: WarmUpInputs; images: Bindings },
    store: SceneStore,
    samples: number,
  ) {
    this.store = store;
    this.sceneFormats = { color: [renderer.services.device.hdrFormat], hasDepth: true, samples };
    this.#scene = renderer.scenes.pin(store);
    this.#graph = graph;
    this.#inputs = inputs;
    this.#images = images;
    this.#renderer = renderer;
  }

  fullscreen(source: string): void {
    this.#inputs.programs(this.#renderer.services.fullscreen.shaderOf(source), 'Engine');
  }

  meshes(meshPass: MeshPass, formats?: TargetFormats): void {
    for (const { group, isStatic } of this.#listDraws(meshPass)) group.program(meshPass, isStatic, true);
    if (!formats) return;
    this.draw(formats, (pass) => {
      pass.setFrontFace(true);
      // They are listed again, since the scene may have changed while the programs compiled.
      for (const { group, isStatic, vertices } of this.#listDraws(meshPass)) {
        const program = group.program(meshPass, isStatic, true).linked();
        pass.setPipeline(
          program.pipeline(group.stateFor(meshPass), pass.formats, vertices?.layout ?? NO_VERTICES),
        );
        // Some drivers compile the formats and filters of textures into a pipeline.
        const pages = Object.entries(group.bindings).filter(([, bound]) =>
          group.pages.includes(bound as TexturePage),
        );
        pass.setBindings(BindGroup.Material, {
          ...this.#scene.bindings,
          ...this.#images,
          ...Object.fromEntries(pages),
        });
        pass.draw('triangles', vertices, 3);
      }
    });
  }

  draw(formats: TargetFormats, draw: (pass: RenderPass) => void): void {
    addWarmUpPass(this.#graph, formats, draw);
  }

  /** One draw for each pipeline that the pass could need for the scene's meshes. */
  #listDraws({ draws, skipsShapes }: MeshPass): MeshDraw[] {
    const { tables, materials } = this.#scene;
    const { geometryIds, materialIds } = this.store.meshes;
    const found = new Map<DrawGroup, MeshDraw[]>();
    const metKeys = new Set([0]);
    this.store.batchKeys.bySlot.forEach((key, slot) => {
      if (metKeys.has(key)) return;
      metKeys.add(key);
      const binding = materials.bindings[materialIds[slot]];
      const geometry = tables.geometries[geometryIds[slot]];
      if (!binding?.group || !geometry || draws?.(binding.material) === false) return;
      if (skipsShapes && binding.group.shapesDepth) return;
      // Too few vertices would be a GL error.
      const vertices = (geometry.geometry.vertexCount >= 3 && geometry.placement?.page.vertexArray) || null;
      const { group } = binding;
      const { isStatic } = geometry;
      const isListed = (draw: MeshDraw): boolean =>
        draw.isStatic === isStatic && draw.vertices?.layout === vertices?.layout;
      const listed = found.get(group) ?? [];
      if (!listed.some(isListed)) found.set(group, [...listed, { group, isStatic, vertices }]);
    });
    return [...found.values()].flat();
  }
}

import { BLACK, type Color } from '../../core/color.js';
import type { Destroyable } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { Format } from '../../gpu/formats.js';
import type { ImageDescriptor } from '../../gpu/texture.js';
import type { FrameGraph, GraphPass, ImageHandle, PassTarget } from '../../graph/frame-graph.js';
import { History, type HistoryImages } from '../../graph/history.js';
import { viewportArea, type Rectangle } from '../../math/rectangle.js';
import type { Texture } from '../../resources/texture.js';
import type { GroupKey } from '../../scene/node-group.js';
import type { Node } from '../../scene/node.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import { ProgramVariants } from '../../shader/shader.js';
import type { Tolerance } from '../draw/detail-levels.js';
import {
  drawFullscreen,
  type FullscreenOptions,
  type PixelCode,
  type PixelSource,
} from '../draw/fullscreen.js';
import type { GpuScene } from '../draw/gpu-scene.js';
import { COLOR_PASS, type MeshPass } from '../draw/mesh-shaders.js';
import { samplesTextures, type TextureSet } from '../draw/texture-inputs.js';
import type { CameraState } from '../visibility/camera-state.js';
import type { Selection } from '../visibility/selection.js';
import { EARLY_DEPTH_PASS, needsEarlyDepth } from './early-depth.js';
import type { RenderServices } from './feature.js';
import type { FramePlan } from './frame-plan.js';
import { OpaqueMeshes } from './opaque-meshes.js';
import type { RenderState } from './render-state.js';
import { jitterOf, SceneScaling } from './scene-scaling.js';
import type { ViewTimeline } from './view-timeline.js';
import { exposed, GlobalsBlock, type GlobalValues } from './view-uniforms.js';
import type { View } from './view.js';

/** How a view that is drawn for another differs from a user's own. */
export interface Nesting {
  /** Receives the view's linear HDR image, in place of its framebuffer. */
  readonly output: ImageHandle;
  /** See {@link ViewPlan.sharingKey}. */
  readonly sharingKey: object;
}

/** The part of the canvas, of a framebuffer or of an outer view's image where a view's finished picture goes. */
export interface Destination {
  readonly image: ImageHandle;
  /** The face of a cube. */
  readonly layer: number;
  readonly area: Rectangle;
  /** 1 on each axis along which the image is stored mirrored. */
  readonly flip: readonly number[];
  /** Whether it holds linear light. */
  readonly hdr: boolean;
}

/** The HDR attachments that a view's scene is drawn into. They may be multisampled, so they cannot be read. */
export interface SceneTarget extends PassTarget {
  readonly color: readonly [ImageHandle];
  readonly depth: ImageHandle;
}

export interface ViewPass extends GraphPass {
  /** Users' textures that it samples. */
  readonly textures?: readonly TextureSet[];
  /** Set if it draws the scene's meshes, so that `prepare` compiles every material for it. */
  readonly meshes?: { readonly store: SceneStore; readonly pass: MeshPass };
  /** Set if `draw` reaches no handle but through bindings, so that `prepare` may call it for a warm-up. */
  readonly warmsUp?: boolean;
}

export interface FullscreenPass extends Omit<ViewPass, 'draw'>, FullscreenOptions {
  readonly color: readonly [ImageHandle];
  readonly screen?: ImageHandle;
}

/** The scissor around a view's window is widened by this many pixels, since an outer view samples it with filtering. */
const WINDOW_MARGIN = 2;

/**
 * One view while its passes are planned. A feature's `plan` is given this.
 *
 *   passes that features add directly → opaque → `onScene` steps → resolve → `onLight` steps
 */
export class ViewPlan {
  readonly frame: FramePlan;
  readonly services: RenderServices;
  readonly graph: FrameGraph;
  /** The view that this one is nested in. */
  readonly outer: ViewPlan | null;
  readonly state: RenderState;
  readonly view: View;
  readonly scene: Scene;
  /** The view's own, or else the scene's. */
  readonly background: Color | Texture | null;
  readonly store: SceneStore;
  readonly gpuScene: GpuScene;
  readonly camera: CameraState;
  /** The camera when the view was last drawn. */
  readonly previousCamera: CameraState;
  /** The seconds since then. */
  readonly elapsed: number;
  readonly selection: Selection;
  readonly destination: Destination;
  /** Whether it is drawn into an outer view's image. */
  readonly drawsIntoOuter: boolean;
  /**
   * Views with the same key share a viewpoint or are too small to matter, so they may share costly
   * resources such as shadow maps.
   */
  readonly sharingKey: object;
  /** The size of its images, in pixels. */
  readonly width: number;
  readonly height: number;
  /**
   * The part of its images that the scene and its prepasses are drawn in. Only {@link SceneScaling} makes it smaller.
   * The `onLight` steps get the scene scaled up to the whole.
   */
  readonly sceneArea: Rectangle;
  readonly samples: number;
  /** In pixels: see `View.lodError`. */
  readonly lodError: number;
  readonly tolerance: Tolerance;
  readonly opaque: OpaqueMeshes;
  readonly globals: GlobalValues;
  /** What any shader of the view can read: its uniform block, and the scene's tables. */
  readonly baseBindings: Bindings;
  /**
   * `baseBindings` plus what features add for the passes that shade meshes. Each input of a feature's chunk
   * must be set, if only to `null`.
   */
  readonly bindings: Bindings;
  /** The images of nested views that are specific to this view, such as mirrors', by the texture that shows them. */
  readonly pictures = new Map<Texture, ImageHandle | null>();
  /** How far from the camera the air itself receives shadows. Set it before the suns are planned. */
  shadowedAir = 0;
  readonly #scaling: SceneScaling;
  readonly #wholeGlobals: GlobalsBlock;
  readonly #timeline: ViewTimeline;
  readonly #historyCounts = new Map<object, number>();
  readonly #parts = new Map<object, object>();
  readonly #sceneSteps: ((target: SceneTarget) => void)[] = [];
  readonly #lightSteps: ((light: ImageHandle) => ImageHandle)[] = [];

  constructor(frame: FramePlan, state: RenderState, outer: ViewPlan | null, nesting?: Nesting) {
    const { services } = frame.host;
    const { view, _scene: scene, _camera: camera, _selection: selection } = state;
    this.frame = frame;
    this.services = services;
    this.graph = frame.graph;
    this.outer = outer;
    this.state = state;
    this.view = view;
    this.scene = scene;
    this.background = view.background === undefined ? scene.background : view.background;
    this.store = scene._store;
    this.gpuScene = frame.extract(scene);
    this.camera = camera;
    this.selection = selection;
    this.drawsIntoOuter = !!nesting;
    this.sharingKey = nesting?.sharingKey ?? state._framebuffer?._cube ?? view;
    this.destination = this.#locate(nesting?.output);

    const { area } = this.destination;
    const { maxTextureSize } = services.device.capabilities;
    this.#scaling = new SceneScaling(
      view,
      nesting ? outer!.#scaling : null,
      frame.isLive ? services.frame.time : null,
    );
    const imageScale = this.#scaling.scalesImages ? view.resolutionScale : 1;
    this.width = Math.min(scaled(area.width, imageScale), maxTextureSize);
    this.height = Math.min(scaled(area.height, imageScale), maxTextureSize);
    const sceneScale = this.#scaling.scale ?? 1;
    this.sceneArea = {
      x: 0,
      y: 0,
      width: scaled(this.width, sceneScale),
      height: scaled(this.height, sceneScale),
    };
    this.samples = samplesOf(view, services.device);
    this.#timeline = frame.timelineOf(view, outer?.depthOf(view) ?? 0);
    this.#timeline.advance(camera, services.frame.time);
    this.elapsed = this.#timeline.elapsed;
    this.previousCamera = this.#timeline.previousCamera;

    // Alpha to coverage writes a wrong alpha, which matters only in a see-through view.
    const coverageSteps = this.isSeeThrough ? 1 : this.samples;
    const temporal = jitterOf(view);
    const globals = (this.globals = {
      frame: services.frame,
      scene,
      fog: view.fog,
      camera: temporal?._jitter!(camera, this.sceneArea, this.#timeline.frame) ?? camera,
      size: this.sceneArea,
      sceneScale,
      coverageSteps,
      noiseShift: temporal ? (7 * this.#timeline.frame) % 64 : 0,
    });
    const ScGlobals = this.retained(GlobalsBlock).fill(globals);
    this.#wholeGlobals =
      this.#scaling.scale === null
        ? ScGlobals
        : this.retained(GlobalsBlock, ViewPlan).fill({ ...globals, size: this, sceneSize: this.sceneArea });
    this.baseBindings = { ...this.gpuScene.bindings, ScGlobals };
    this.bindings = { ...this.baseBindings };
    selection.dropRemoved(this.store);
    this.opaque = this.retained(OpaqueMeshes);
    this.lodError = nesting ? outer!.lodError : view.lodError;
    this.tolerance = { camera, share: this.lodError / this.sceneArea.height };
    let drawn = selection;
    for (const feature of frame.host.features) drawn = feature.cull?.(this) ?? drawn;
    this.opaque.build(drawn, this.gpuScene, frame.inputs, globals, this.tolerance);
  }

  /** Whether earlier views and the page show through. */
  get isSeeThrough(): boolean {
    return this.background === null;
  }

  /** From now on, lit meshes are drawn with a feature's `optionalCode`. */
  needCode(define: string): void {
    this.services.meshShaders.programs.need(define);
  }

  /** How many plans of `view` there are among this one and those that it is nested in. */
  depthOf(view: View): number {
    return (this.view === view ? 1 : 0) + (this.outer?.depthOf(view) ?? 0);
  }

  /** The selected nodes of a group: see `Node._group`. */
  nodesOf<T extends Node>(group: GroupKey<T>): T[] {
    const { items, length } = this.selection.slotsOf(group);
    const nodes: T[] = [];
    for (let i = 0; i < length; i++) nodes.push(this.store.nodes[items[i]] as T);
    return nodes;
  }

  /** A transient image of `scale` times the view's size. Its format is by default the one for linear light. */
  createImage(scale = 1, format?: Format): ImageHandle {
    return this.graph.createImage(this.#describe(scale, format));
  }

  /** As {@link createImage}, for images that last into the view's next frame. Each call with one `key` gives another pair. */
  history(key: object, scale = 1, format?: Format): HistoryImages {
    if (!this.frame.isLive) {
      return {
        previous: this.createImage(scale, format),
        current: this.createImage(scale, format),
        isValid: false,
      };
    }
    const index = this.#historyCounts.get(key) ?? 0;
    this.#historyCounts.set(key, index + 1);
    const history = this.frame.host.viewCache.use(this.#timeline, History, key, index);
    return history.use(this.graph, this.#describe(scale, format), this.#timeline.frame);
  }

  /**
   * A GPU object, such as a uniform block, that persists between frames. No other view in this frame's plan
   * shares it. `key` and `index` tell apart several of one class.
   */
  retained<T extends Destroyable>(Type: new (device: Device) => T, key?: object, index?: number): T {
    return this.frame.host.viewCache.use(this.state, Type, key, index);
  }

  /**
   * A singleton of `Part` for this view plan, made on first use. Features share passes, such as the prepass,
   * through it.
   */
  part<T extends object>(Part: new (view: ViewPlan) => T): T {
    if (!this.#parts.has(Part)) this.#parts.set(Part, new Part(this));
    return this.#parts.get(Part) as T;
  }

  /** Adds a step that draws into the scene, after the opaque meshes. */
  onScene(step: (target: SceneTarget) => void): void {
    this.#sceneSteps.push(step);
  }

  /** Adds a step that reads the finished scene in linear light, and returns the image that takes its place. */
  onLight(step: (light: ImageHandle) => ImageHandle): void {
    this.#lightSteps.push(step);
  }

  /** Adds a pass to the graph, and binds its `textures` just before it runs. */
  addPass(pass: ViewPass): void {
    const { textures, reads = [] } = pass;
    if (!textures?.some(samplesTextures)) return this.graph.addPass(pass);
    const pictures = [...this.pictures.values()].filter((picture) => picture !== null);
    this.graph.addPass({
      ...pass,
      reads: [...reads, ...pictures],
      run: (encoder) => {
        for (const set of textures) this.services.textures.bind(set, this);
        pass.run?.(encoder);
      },
    });
  }

  /** Adds a pass that runs `vec4 pixel(vec2 uv)` for each pixel of its `color`. */
  addFullscreen(source: PixelCode | ProgramVariants<PixelSource>, pass: FullscreenPass): void {
    const { host, inputs } = this.frame;
    const variants =
      source instanceof ProgramVariants
        ? source
        : inputs.programs(host.services.fullscreen.shaderOf(source), `The pass "${pass.name}"`);
    this.addPass({
      ...pass,
      warmsUp: true,
      bindings: { ScGlobals: this.#wholeGlobals, scScreen: pass.screen ?? null, ...pass.bindings },
      draw: (renderPass) => {
        pass.textures?.forEach(({ bindings }, index) =>
          renderPass.setBindings(BindGroup.Draws + index, bindings),
        );
        drawFullscreen(renderPass, variants, pass.viewport ?? pass.color[0], pass);
      },
    });
  }

  /** The options with which a fullscreen pass reads an image by `scReadLight`. For the scene, that spares scaling it up first. */
  readLight(image: ImageHandle): Pick<FullscreenPass, 'screen' | 'screenArea'> {
    const part = this.#scaling.partOf(image);
    return part ? { screen: part, screenArea: this.sceneArea } : { screen: image };
  }

  /** Adds a pass that draws the opaque meshes for an output other than colour, such as depth. */
  addOpaquePass(meshPass: MeshPass, pass: GraphPass): void {
    this.addPass({
      viewport: this.sceneArea,
      bindings: this.baseBindings,
      textures: this.opaque.list.groups,
      meshes: { store: this.store, pass: meshPass },
      draw: (renderPass) => this.opaque.draw(renderPass, meshPass),
      ...pass,
    });
  }

  /** Plans the views that these textures show, each once. Call it before adding a pass that samples them. */
  planPictures(sets: readonly TextureSet[]): void {
    for (const { inputs } of sets) {
      for (const { texture } of inputs) {
        if (!this.pictures.has(texture))
          this.pictures.set(texture, this.services.textures.planPicture(texture, this));
      }
    }
  }

  /**
   * Selects another view between a save and a restore of the scene manager, and hands its state to `plan`, which adds
   * the subgraph. By default that has a view's usual passes.
   */
  nest(view: View, plan = (state: RenderState): void => this.frame.addView(state)): void {
    this.frame.extract(view.scene);
    this.frame.host.sceneManager._nest(view, plan);
    // The nested view's effects are users' code, and may have changed the scene.
    this.frame.extract(this.scene);
    this.selection.dropRemoved(this.store);
  }

  /** For {@link FramePlan} alone. */
  addPasses(): void {
    const { host } = this.frame;
    const { area } = this.destination;
    // A view that has no size yet is prepared all the same.
    if (this.frame.isLive && (area.width === 0 || area.height === 0)) return;
    this.planPictures(this.opaque.list.groups);
    for (const feature of host.features) feature.plan?.(this);
    const target = this.#addScenePass();
    for (const step of this.#sceneSteps) step(target);
    this.#lightSteps.reduce((light, step) => step(light), this.#scaling.scaleUp(this, this.#resolve(target)));

    const framebuffer = this.state._framebuffer;
    if (!framebuffer || !this.frame.isLive) return;
    // The framebuffer's version must rise twice: now, for passes yet to be planned, and when this runs, for
    // passes that run later.
    host.services.textures.markDrawn(framebuffer);
    this.graph.addPass({ name: 'present', run: () => host.services.textures.markDrawn(framebuffer) });
  }

  /** Clears the scene's target to the background, and draws the opaque queue. */
  #addScenePass(): SceneTarget {
    const { counters, device } = this.services;
    const { width, height, samples } = this;
    const target: SceneTarget = {
      color: [this.graph.createImage({ width, height, samples, format: device.hdrFormat })],
      depth: this.graph.createImage({ width, height, samples, format: 'depth32f' }),
      viewport: this.sceneArea,
      scissor: this.#windowArea(),
    };
    const { background } = this;
    const [red, green, blue] = exposed(
      Array.isArray(background) ? background : BLACK,
      this.camera.exposure * this.scene.backgroundIntensity,
    );
    const hasEarlyDepth = needsEarlyDepth(this, this.opaque);
    const visible = this.selection.queues.reduce((sum, { length }) => sum + length, 0);
    this.addPass({
      name: 'opaque',
      ...target,
      clearColor: [red, green, blue, background ? 1 : 0],
      clearDepth: true,
      bindings: this.bindings,
      textures: this.opaque.list.groups,
      draw: (pass) => {
        if (hasEarlyDepth) this.opaque.draw(pass, EARLY_DEPTH_PASS);
        counters.triangles += this.opaque.draw(pass, COLOR_PASS);
        counters.visible += visible;
        counters.culled.unselected += Math.max(this.store.meshes.count - visible, 0);
        counters.culled.simplifiedTriangles += this.opaque.list.batches.savedTriangles;
        counters.lists.push(this.opaque.list);
      },
    });
    return target;
  }

  #resolve({ color: [samples], depth }: SceneTarget): ImageHandle {
    if (samples.samples === 1) return samples;
    const resolveTo = this.createImage();
    this.graph.addPass({ name: 'resolve', color: [samples], depth, viewport: this.sceneArea, resolveTo });
    return resolveTo;
  }

  /** The camera's window as a scissor rectangle, or undefined if it covers the whole view. */
  #windowArea(): Rectangle | undefined {
    const { window } = this.camera;
    const { sceneArea } = this;
    const x = Math.floor(((1 + window[0]) / 2) * sceneArea.width) - WINDOW_MARGIN;
    const y = Math.floor(((1 - window[3]) / 2) * sceneArea.height) - WINDOW_MARGIN;
    const width = Math.ceil(((1 + window[1]) / 2) * sceneArea.width) + WINDOW_MARGIN - x;
    const height = Math.ceil(((1 - window[2]) / 2) * sceneArea.height) + WINDOW_MARGIN - y;
    return width < sceneArea.width || height < sceneArea.height ? { x, y, width, height } : undefined;
  }

  #locate(output: ImageHandle | undefined): Destination {
    const { host } = this.frame;
    const { _framebuffer: framebuffer, _viewport: viewport } = this.state;
    const cube = framebuffer?._cube;
    const isCanvas = !output && !framebuffer;
    const image = isCanvas
      ? this.graph.importCanvas(host.services.device.canvasSize)
      : (output ?? this.graph.importImage(host.services.textures.imageOf(framebuffer!)));
    const area = viewportArea(viewport, image);
    // Cube maps are left-handed, and the canvas is stored bottom row first.
    if (cube) area.x = image.width - area.x - area.width;
    if (isCanvas) area.y = image.height - area.y - area.height;
    const layer = cube?.faces.indexOf(framebuffer!) ?? 0;
    return {
      image,
      layer,
      area,
      flip: [cube ? 1 : 0, isCanvas ? 1 : 0],
      hdr: !!(output ?? framebuffer?.hdr),
    };
  }

  #describe(scale: number, format = this.services.device.hdrFormat): ImageDescriptor {
    return { width: scaled(this.width, scale), height: scaled(this.height, scale), format };
  }
}

export function samplesOf({ antialias }: View, { capabilities }: Device): number {
  return antialias ? capabilities.samples : 1;
}

function scaled(pixels: number, scale: number): number {
  return Math.max(Math.round(pixels * scale), 1);
}

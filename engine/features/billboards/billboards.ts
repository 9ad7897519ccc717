import addSource from '../../../shaders/billboards/add.glsl';
import fragmentStage from '../../../shaders/billboards/fragment-stage.glsl';
import vertexStage from '../../../shaders/billboards/vertex-stage.glsl';
import occlusionChunk from '../../../shaders/billboards/occlusion.glsl';
import { BLEND_OVER, type FixedState } from '../../gpu/state-cache.js';
import { NO_VERTICES } from '../../gpu/vertex-array.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import { GroupKey } from '../../scene/node-group.js';
import { addChunks } from '../../shader/chunks.js';
import { programFromChunks, type ShaderProgram } from '../../shader/shader.js';
import { DEPTH_PASS, G_BUFFER_PASS, gBufferFormats, Prepasses } from '../prepass/prepass.js';
import type { BillboardLight } from './billboard-light.js';
import { BillboardList, TEXELS_PER_BILLBOARD } from './billboard-list.js';
import { Bulbs } from './bulbs.js';
import { createGroundQuery } from './grounds.js';

addChunks({
  'billboards/vertex-stage.glsl': vertexStage,
  'billboards/fragment-stage.glsl': fragmentStage,
  'billboards/occlusion.glsl': occlusionChunk,
});

export const BILLBOARD_LIGHTS = /* @__PURE__ */ new GroupKey<BillboardLight>();

/** As in billboards/vertex-stage.glsl. */
const VERTICES_PER_BILLBOARD = 6 * 8;

const ADD: FixedState = { blending: 'add' };
const WRITE_BACK_DEPTH: FixedState = { ...WRITE_DEPTH, cull: 'front' };
/** The nearest back faces tell how thick things are, and so whether a ray passes through them or behind them. */
const BACK_DEPTH_PASS: MeshPass = { ...DEPTH_PASS, state: () => WRITE_BACK_DEPTH };

/** Adds the reflections of all of a view's billboard lights to its opaque surfaces, in one draw. */
export class Billboards implements Feature {
  readonly #services: RenderServices;
  readonly #lists = new WeakMap<View, BillboardList>();
  #program: ShaderProgram | undefined;

  constructor(services: RenderServices) {
    this.#services = services;
  }

  plan(view: ViewPlan): void {
    if (view.selection.slotsOf(BILLBOARD_LIGHTS).length === 0) return;
    let list = this.#lists.get(view.view);
    if (!list) this.#lists.set(view.view, (list = new BillboardList()));
    list.fill(view.nodesOf(BILLBOARD_LIGHTS), view.store, view.camera.position, view.camera.exposure);
    const { words, count } = list;
    if (count === 0) return;
    const table = view.retained(MirroredTable, BILLBOARD_LIGHTS);
    table.assign(words, TEXELS_PER_BILLBOARD * count);
    table.upload();
    Object.assign(view.part(Bulbs), { table, count });

    const scBackDepth = view.createImage(1, 'depth32f');
    view.addOpaquePass(BACK_DEPTH_PASS, { name: 'backDepth', depth: scBackDepth, clearDepth: true });

    const program = this.#startProgram();
    // Billboards have heavy overdraw, and blending into a single-sampled image is far cheaper than into 4 x MSAA.
    const layer = view.createImage();
    view.addPass({
      name: 'reflections',
      color: [layer],
      viewport: view.sceneArea,
      warmsUp: true,
      clearColor: [0, 0, 0, 0],
      bindings: { ...view.bindings, ...view.part(Prepasses).gBuffer, scBackDepth, scBillboards: table },
      draw(pass) {
        pass.setPipeline(program.linked().pipeline(ADD, pass.formats, NO_VERTICES));
        pass.draw('triangles', null, VERTICES_PER_BILLBOARD * count);
      },
    });
    view.onScene((target) =>
      view.addFullscreen(addSource, {
        name: 'reflections',
        ...target,
        bindings: { layer },
        state: BLEND_OVER,
      }),
    );
  }

  warmUp(warmUp: WarmUp): void {
    const { store } = warmUp;
    const lamps = store.group(BILLBOARD_LIGHTS).nodes;
    if (lamps.length === 0) return;
    this.#startProgram();
    this.#services.fullscreen.shaderOf(addSource).start();
    warmUp.meshes(G_BUFFER_PASS, gBufferFormats(this.#services.device));
    const query = createGroundQuery();
    for (const lamp of lamps) {
      lamp._writeQuery(query);
      lamp._grounds.search(store, query);
    }
  }

  #startProgram(): ShaderProgram {
    return (this.#program ??= programFromChunks(
      this.#services.device,
      'billboards/vertex-stage.glsl',
      'billboards/fragment-stage.glsl',
    ));
  }
}

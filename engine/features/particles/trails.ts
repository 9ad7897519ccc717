import vertexStage from '../../../shaders/particles/trail-vertex.glsl';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GroupKey } from '../../scene/node-group.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { addChunks } from '../../shader/chunks.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { QuadList } from '../transparency/quad-list.js';
import { QuadProgram, type QuadPass } from '../transparency/quad-program.js';
import { addLook, FADING_STAGE } from './fading-look.js';
import { scaleOf } from './point-bounds.js';
import type { Trail } from './trail.js';

addChunks({ 'particles/trail-vertex.glsl': vertexStage });

export const TRAILS = /* @__PURE__ */ new GroupKey<Trail>();

/** A ribbon has at least this many straight segments, however few points it has. */
const FEWEST_PIECES = 96;
const NO_TEXTURES = { scMap: null, scDepth: null };

/** Draws trails. Neighbours share a draw. */
export class Trails implements Feature {
  readonly #services: RenderServices;
  #program: QuadProgram | undefined;

  constructor(services: RenderServices) {
    this.#services = services;
  }

  advance(store: SceneStore): void {
    for (const trail of store.group(TRAILS).nodes) trail._advance(this.#services.frame);
  }

  planDraw(view: ViewPlan, trails: readonly Trail[]): NodeDraw | null {
    const list = view.part(QuadList);
    for (const trail of trails) if (trail._path.count >= 2) addTrail(list, trail, view.camera.position);
    const run = list.endRun();
    if (run.quads === 0) return null;
    const program = this.#startProgram();
    const drawFor = (purpose: QuadPass, pass: RenderPass, slab?: Bindings): void => {
      pass.setBindings(BindGroup.Draws, { ...NO_TEXTURES, ...slab, scList: list.table });
      program.draw(pass, purpose, run);
    };
    return {
      draw: (pass, slab): void => {
        drawFor(slab ? 'SC_SLAB' : 'SC_WHOLE', pass, slab);
        this.#services.counters.triangles += 2 * run.quads;
      },
      peel: (pass) => drawFor('SC_PEEL', pass),
    };
  }

  warmUp(warmUp: WarmUp): void {
    if (warmUp.store.group(TRAILS).nodes.length > 0)
      this.#startProgram().warmUp(warmUp, ['SC_WHOLE', 'SC_SLAB', 'SC_PEEL']);
  }

  #startProgram(): QuadProgram {
    return (this.#program ??= new QuadProgram(
      this.#services.device,
      'particles/trail-vertex.glsl',
      FADING_STAGE,
    ));
  }
}

/** Appends a trail's points and look, as particles/trail-vertex.glsl reads them. */
function addTrail(list: QuadList, trail: Trail, eye: Float64Array): void {
  const { points, count } = trail._path;
  const first = list.allocate(count);
  const { floats } = list.table;
  for (let at = 0; at < 4 * count; at += 4) {
    for (let axis = 0; axis < 3; axis++) floats[first + at + axis] = points[at + axis] - eye[axis];
    floats[first + at + 3] = (points[3] - points[at + 3]) / trail.lifetime;
  }
  addLook(list, trail, trail.width);
  const piecesPerSpan = Math.ceil(FEWEST_PIECES / (count - 1));
  list.addItem(piecesPerSpan * (count - 1), first, (piecesPerSpan << 8) | count, scaleOf(trail._pose()));
}

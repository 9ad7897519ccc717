import vertexStage from '../../../shaders/particles/trail-vertex.glsl';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GroupKey } from '../../scene/node-group.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { addChunks } from '../../shader/chunks.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { FadingProgram, lookUniforms, type FadingPass } from './fading-program.js';
import { scaleOf } from './point-bounds.js';
import { MOST_POINTS } from './trail-path.js';
import type { Trail } from './trail.js';

addChunks({ 'particles/trail-vertex.glsl': vertexStage });

export const TRAILS = /* @__PURE__ */ new GroupKey<Trail>();

/** A ribbon has at least this many straight segments, however few points it has. */
const FEWEST_PIECES = 96;
const NO_TEXTURES = { scMap: null, scDepth: null };

/** Draws trails. Their points travel as uniforms, so they hold nothing on the GPU. */
export class Trails implements Feature {
  readonly #services: RenderServices;
  #program: FadingProgram | undefined;

  constructor(services: RenderServices) {
    this.#services = services;
  }

  advance(store: SceneStore): void {
    for (const trail of store.group(TRAILS).nodes) trail._advance(this.#services.frame);
  }

  planDraw(view: ViewPlan, trail: Trail): NodeDraw | null {
    const { points, count } = trail._path;
    if (count < 2) return null;
    const eye = view.camera.position;
    const scPoints = new Array<number>(4 * MOST_POINTS).fill(0);
    for (let at = 0; at < 4 * count; at += 4) {
      for (let axis = 0; axis < 3; axis++) scPoints[at + axis] = points[at + axis] - eye[axis];
      scPoints[at + 3] = (points[3] - points[at + 3]) / trail.lifetime;
    }
    const scPiecesPerSpan = Math.ceil(FEWEST_PIECES / (count - 1));
    const look = lookUniforms(trail, trail.width);
    const shape = { scPoints, scPointCount: count, scPiecesPerSpan, scScale: scaleOf(trail._pose()) };
    const triangles = 2 * scPiecesPerSpan * (count - 1);
    const program = this.#startProgram();
    const drawFor = (purpose: FadingPass, pass: RenderPass, slab?: Bindings): void => {
      program.setPipeline(pass, purpose, null);
      pass.setBindings(BindGroup.Draws, { ...NO_TEXTURES, ...slab });
      pass.setUniforms(look);
      pass.setUniforms(shape);
      pass.draw('triangles', null, 3 * triangles);
    };
    return {
      draw: (pass, slab): void => {
        drawFor(slab ? 'SC_SLAB' : 'SC_WHOLE', pass, slab);
        this.#services.counters.triangles += triangles;
      },
      peel: (pass) => drawFor('SC_PEEL', pass),
    };
  }

  warmUp(warmUp: WarmUp): void {
    if (warmUp.store.group(TRAILS).nodes.length === 0) return;
    const program = this.#startProgram();
    for (const purpose of ['SC_WHOLE', 'SC_SLAB', 'SC_PEEL'] as const) {
      program.start(purpose);
      warmUp.draw(purpose === 'SC_PEEL' ? { color: [], hasDepth: true } : warmUp.sceneFormats, (pass) => {
        program.setPipeline(pass, purpose, null);
        pass.draw('triangles', null, 3);
      });
    }
  }

  #startProgram(): FadingProgram {
    return (this.#program ??= new FadingProgram(this.#services.device, 'particles/trail-vertex.glsl'));
  }
}

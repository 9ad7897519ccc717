import fragmentStage from '../../../shaders/lines/fragment-stage.glsl';
import varyings from '../../../shaders/lines/varyings.glsl';
import vertexStage from '../../../shaders/lines/vertex-stage.glsl';
import { BindGroup } from '../../gpu/encoder.enums.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { FixedState } from '../../gpu/state-cache.js';
import { Affine } from '../../math/transform.enums.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GroupKey } from '../../scene/node-group.js';
import { addChunks } from '../../shader/chunks.js';
import type { NodeDraw } from '../transparency/blending-node.js';
import { QuadList, type QuadRun } from '../transparency/quad-list.js';
import { QuadProgram } from '../transparency/quad-program.js';
import { drawOf } from '../transparency/unlit-node.js';
import { LineTable, type Placement } from './line-table.js';
import type { Line } from './line.js';

addChunks({
  'lines/fragment-stage.glsl': fragmentStage,
  'lines/varyings.glsl': varyings,
  'lines/vertex-stage.glsl': vertexStage,
});

export const LINES = /* @__PURE__ */ new GroupKey<Line>();

/** As in lines/varyings.glsl. */
const enum LineFlag {
  Segments = 1,
  Closed = 2,
  Colored = 4,
  Fogged = 8,
}

/** Solid lines write depth where they cover most of a pixel. Their smooth rims are blended in afterwards. */
const CORE = { scAlphaRange: [0.5, 2] };
const RIM = { scAlphaRange: [0.002, 0.5] };
const CORE_STATE: FixedState = { blending: 'over', depthTest: true, depthWrite: true };

/** Draws lines: the solid ones before all that blends, and the others in their place among that. */
export class Lines implements Feature {
  readonly #services: RenderServices;
  readonly #points: LineTable;
  #program: QuadProgram | undefined;

  constructor(services: RenderServices) {
    this.#services = services;
    this.#points = new LineTable(services);
  }

  plan(view: ViewPlan): void {
    const solid = view.nodesOf(LINES);
    if (solid.length === 0) return;
    const { run, bindings } = this.#list(view, solid);
    const program = this.#startProgram();
    view.onScene((target) =>
      view.addPass({
        name: 'lines',
        ...target,
        bindings: view.bindings,
        draw: (pass) => {
          pass.setBindings(BindGroup.Draws, bindings);
          program.draw(pass, 'SC_WHOLE', run, CORE, CORE_STATE);
          program.draw(pass, 'SC_WHOLE', run, RIM);
          this.#services.counters.triangles += 4 * run.quads;
        },
      }),
    );
  }

  planDraw(view: ViewPlan, lines: readonly Line[]): NodeDraw {
    const { run, bindings } = this.#list(view, lines);
    return drawOf(this.#startProgram(), run, lines[0], bindings, this.#services.counters);
  }

  warmUp(warmUp: WarmUp): void {
    if (warmUp.store.group(LINES).nodes.length > 0)
      this.#startProgram().warmUp(warmUp, ['SC_WHOLE', 'SC_SLAB', 'SC_PEEL']);
  }

  #list(view: ViewPlan, lines: readonly Line[]): { run: QuadRun; bindings: Bindings } {
    const list = view.part(QuadList);
    const { problems } = view.frame.inputs;
    const scale = pixelScaleOf(view);
    for (const line of lines) {
      try {
        addLine(list, line, this.#points.place(line), view.camera.position, scale);
        problems.mended(line);
      } catch (error) {
        problems.report(line, error);
      }
    }
    this.#points.table.upload();
    return { run: list.endRun(), bindings: { scList: list.table, scLinePoints: this.#points.table } };
  }

  #startProgram(): QuadProgram {
    return (this.#program ??= new QuadProgram(
      this.#services.device,
      'lines/vertex-stage.glsl',
      'lines/fragment-stage.glsl',
    ));
  }
}

/** How many of the view's pixels make a CSS pixel. In a framebuffer, its own pixels count as those. */
function pixelScaleOf({
  outer,
  drawsIntoOuter,
  camera,
  sceneArea,
  destination,
  state,
  services,
}: ViewPlan): number {
  if (drawsIntoOuter) {
    const sharpness =
      sceneArea.height / camera.halfHeight / (outer!.sceneArea.height / outer!.camera.halfHeight);
    return sharpness * pixelScaleOf(outer!);
  }
  const ratio = state._framebuffer ? 1 : services.screen.pixelsPerCssPixel;
  return (ratio * sceneArea.height) / Math.max(destination.area.height, 1);
}

/** Appends a line's transform and look, as lines/vertex-stage.glsl reads them. */
function addLine(
  list: QuadList,
  line: Line,
  { address, pointCount, isClosed }: Placement,
  eye: Float64Array,
  scale: number,
): void {
  if (pointCount < 2) return;
  const at = list.allocate(5);
  const { floats, ints } = list.table;
  const world = line._store!.worldOf(line._slot).subarray(Affine.Size * line._slot);
  for (let row = 0; row < 3; row++) {
    let center = world[Affine.Translation + row] - eye[row];
    for (let axis = 0; axis < 3; axis++) {
      floats[at + 4 * row + axis] = world[3 * axis + row];
      center += world[3 * axis + row] * line._sphere[axis];
    }
    floats[at + 4 * row + 3] = center;
  }
  floats.set(line.color, at + 12);
  floats[at + 15] = line.opacity;
  floats.set(line.dash ?? [1, 0], at + 16);
  ints[at + 18] = pointCount;
  const isSegments = line.mode === 'segments';
  ints[at + 19] =
    (isSegments ? LineFlag.Segments : 0) |
    (isClosed ? LineFlag.Closed : 0) |
    (line._colors ? LineFlag.Colored : 0) |
    (line.fog ? LineFlag.Fogged : 0);
  list.addItem(isSegments ? pointCount / 2 : pointCount - 1, at, address, (scale * line.width) / 2);
}

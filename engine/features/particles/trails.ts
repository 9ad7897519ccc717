import vertexSource from '../../../shaders/particles/trail-vertex.glsl';
import type { GpuTarget } from '../../gpu/target.js';
import type { Renderer } from '../../render/view/renderer.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import { FadingProgram, setNumber } from './fading-program.js';
import { scaleOf } from './point-bounds.js';
import { MOST_POINTS } from './trail-path.js';
import type { Trail } from './trail.js';

/** A ribbon has at least so many straight pieces, however few frames it spans. */
const FEWEST_PIECES = 96;

/** Draws trails. Their points travel as uniforms, so they hold nothing on the GPU. */
export class TrailDrawer {
  readonly #renderer: Renderer;
  readonly #program: FadingProgram;
  readonly #points = new Float32Array(4 * MOST_POINTS);

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#program = new FadingProgram(renderer, 'nodes/trail-vertex.glsl', vertexSource);
  }

  draw(frame: ViewFrame, trail: Trail): void {
    const { points, count } = trail._path;
    if (count < 2) return;
    const eye = frame.state._camera.position;
    for (let at = 0; at < 4 * count; at += 4) {
      for (let axis = 0; axis < 3; axis++) this.#points[at + axis] = points[at + axis] - eye[axis];
      this.#points[at + 3] = (points[3] - points[at + 3]) / trail.lifetime;
    }
    const piecesPerSpan = Math.ceil(FEWEST_PIECES / (count - 1));
    const program = this.#program.bind(frame, trail, trail.width, null);
    program.setUniform('scPoints', this.#points);
    setNumber(program, 'scPointCount', count);
    setNumber(program, 'scPiecesPerSpan', piecesPerSpan);
    setNumber(program, 'scScale', scaleOf(trail._pose()));
    const triangles = 2 * piecesPerSpan * (count - 1);
    this.#renderer.device.draw('triangles', null, 3 * triangles);
    this.#renderer.services.counters.triangles += triangles;
  }

  warmUp(target: GpuTarget): void {
    this.#program.beginWarmUp(target);
    this.#renderer.device.draw('triangles', null, 3);
  }
}

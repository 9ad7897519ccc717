import quadList from '../../../shaders/transparency/quad-list.glsl';
import type { Device } from '../../gpu/device.js';
import type { RenderPass } from '../../gpu/encoder.js';
import type { UniformValue } from '../../gpu/program.js';
import type { FixedState } from '../../gpu/state-cache.js';
import { NO_VERTICES } from '../../gpu/vertex-array.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import type { WarmUp } from '../../render/view/feature.js';
import { addChunks, assemble } from '../../shader/chunks.js';
import { ShaderProgram } from '../../shader/shader.js';
import type { QuadRun } from './quad-list.js';

addChunks({ 'transparency/quad-list.glsl': quadList });

const BLEND_BEHIND_OPAQUE: FixedState = { blending: 'over', depthTest: true };

/** Firefox refuses a draw of more than 30 million vertices. */
const MOST_QUADS = 2 ** 22;

/** What a node is drawn for: whole, for one slab of a tangle, or to peel a layer. */
export type QuadPass = 'SC_WHOLE' | 'SC_SLAB' | 'SC_PEEL';

/** Draws runs of a `QuadList`. Its vertex stage makes the quads from `gl_VertexID`. */
export class QuadProgram {
  readonly #device: Device;
  readonly #vertexStage: string;
  readonly #fragmentStage: string;
  readonly #programs: Partial<Record<QuadPass, ShaderProgram>> = {};

  constructor(device: Device, vertexStage: string, fragmentStage: string) {
    this.#device = device;
    this.#vertexStage = vertexStage;
    this.#fragmentStage = fragmentStage;
    this.start('SC_WHOLE');
  }

  start(purpose: QuadPass): ShaderProgram {
    return (this.#programs[purpose] ??= new ShaderProgram(this.#device, () => ({
      vertex: assemble(this.#vertexStage),
      fragment: assemble(this.#fragmentStage, [purpose]),
    })));
  }

  /** Draws a run of a view's list, which must be bound as `scList`. */
  draw(
    pass: RenderPass,
    purpose: QuadPass,
    { firstItem, itemCount, quads }: QuadRun,
    uniforms: Record<string, UniformValue> = {},
    blending = BLEND_BEHIND_OPAQUE,
  ): void {
    const state = purpose === 'SC_PEEL' ? WRITE_DEPTH : blending;
    pass.setPipeline(this.start(purpose).linked().pipeline(state, pass.formats, NO_VERTICES));
    pass.setUniforms(uniforms);
    for (let first = 0; first < quads; first += MOST_QUADS) {
      pass.setDrawConstants(firstItem, itemCount, first, 0);
      pass.draw('triangles', null, 6 * Math.min(quads - first, MOST_QUADS));
    }
  }

  warmUp(warmUp: WarmUp, purposes: readonly QuadPass[]): void {
    for (const purpose of purposes) {
      this.start(purpose);
      const formats = purpose === 'SC_PEEL' ? { color: [], hasDepth: true } : warmUp.sceneFormats;
      warmUp.draw(formats, (pass) => this.draw(pass, purpose, { firstItem: 0, itemCount: 1, quads: 1 }));
    }
  }
}

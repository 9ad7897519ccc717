import fragmentStage from '../../../shaders/particles/fading-fragment.glsl';
import look from '../../../shaders/particles/fading-look.glsl';
import type { Device } from '../../gpu/device.js';
import type { RenderPass } from '../../gpu/encoder.js';
import type { FixedState } from '../../gpu/state-cache.js';
import { NO_VERTICES } from '../../gpu/vertex-array.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import type { WarmUp } from '../../render/view/feature.js';
import { addChunks, assemble } from '../../shader/chunks.js';
import { ShaderProgram } from '../../shader/shader.js';
import type { FadingRun } from './fading-list.js';

addChunks({ 'particles/fading-fragment.glsl': fragmentStage, 'particles/fading-look.glsl': look });

const BLEND_BEHIND_OPAQUE: FixedState = { blending: 'over', depthTest: true };

/** Firefox refuses a draw of more than 30 million vertices. */
const MOST_QUADS = 2 ** 22;

/** What a fading node is drawn for: whole, for one slab of a tangle, or to peel a layer. */
export type FadingPass = 'SC_WHOLE' | 'SC_SLAB' | 'SC_PEEL';

/** A vertex stage for particles or for trails, with the fragment stage that they share. */
export class FadingProgram {
  readonly #device: Device;
  readonly #vertexStage: string;
  readonly #programs: Partial<Record<FadingPass, ShaderProgram>> = {};

  constructor(device: Device, vertexStage: string) {
    this.#device = device;
    this.#vertexStage = vertexStage;
    this.start('SC_WHOLE');
  }

  start(purpose: FadingPass): ShaderProgram {
    return (this.#programs[purpose] ??= new ShaderProgram(this.#device, () => ({
      vertex: assemble(this.#vertexStage),
      fragment: assemble('particles/fading-fragment.glsl', [purpose]),
    })));
  }

  /** Draws a run of a view's list, which must be bound as `scList`. */
  draw(
    pass: RenderPass,
    purpose: FadingPass,
    { firstItem, itemCount, quads }: FadingRun,
    scHasMap = false,
  ): void {
    const state = purpose === 'SC_PEEL' ? WRITE_DEPTH : BLEND_BEHIND_OPAQUE;
    pass.setPipeline(this.start(purpose).linked().pipeline(state, pass.formats, NO_VERTICES));
    pass.setUniforms({ scHasMap });
    for (let first = 0; first < quads; first += MOST_QUADS) {
      pass.setDrawConstants(firstItem, itemCount, first, 0);
      pass.draw('triangles', null, 6 * Math.min(quads - first, MOST_QUADS));
    }
  }

  warmUp(warmUp: WarmUp, purposes: readonly FadingPass[]): void {
    for (const purpose of purposes) {
      this.start(purpose);
      const formats = purpose === 'SC_PEEL' ? { color: [], hasDepth: true } : warmUp.sceneFormats;
      warmUp.draw(formats, (pass) => this.draw(pass, purpose, { firstItem: 0, itemCount: 1, quads: 1 }));
    }
  }
}

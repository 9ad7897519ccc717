import fragmentStage from '../../../shaders/particles/fading-fragment.glsl';
import look from '../../../shaders/particles/fading-look.glsl';
import type { Device } from '../../gpu/device.js';
import type { RenderPass } from '../../gpu/encoder.js';
import type { UniformValue } from '../../gpu/program.js';
import type { FixedState } from '../../gpu/state-cache.js';
import { NO_VERTICES, type VertexArray } from '../../gpu/vertex-array.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import { addChunks, assemble } from '../../shader/chunks.js';
import { ShaderProgram } from '../../shader/shader.js';
import type { FadingNode } from './fading-node.js';
import { MOST_STOPS } from './over-life.js';

addChunks({ 'particles/fading-fragment.glsl': fragmentStage, 'particles/fading-look.glsl': look });

const BLEND_BEHIND_OPAQUE: FixedState = { blending: 'over', depthTest: true };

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

  setPipeline(pass: RenderPass, purpose: FadingPass, vertices: VertexArray | null): void {
    const state = purpose === 'SC_PEEL' ? WRITE_DEPTH : BLEND_BEHIND_OPAQUE;
    pass.setPipeline(
      this.start(purpose)
        .linked()
        .pipeline(state, pass.formats, vertices?.layout ?? NO_VERTICES),
    );
  }
}

/** The uniforms of particles/fading-look.glsl. */
export function lookUniforms(
  { color, opacity, blend }: FadingNode,
  sizes: readonly number[],
): Record<string, UniformValue> {
  const scColors = new Array<number>(3 * MOST_STOPS).fill(0);
  const scOpacitiesAndSizes = new Array<number>(2 * MOST_STOPS).fill(0);
  color.forEach((stop, i) => stop.forEach((value, channel) => (scColors[3 * i + channel] = value)));
  opacity.forEach((stop, i) => (scOpacitiesAndSizes[2 * i] = stop));
  sizes.forEach((stop, i) => (scOpacitiesAndSizes[2 * i + 1] = stop));
  const scStopCounts = [color.length, opacity.length, sizes.length];
  return { scColors, scOpacitiesAndSizes, scStopCounts, scIsAdditive: blend === 'additive' };
}

import fragmentSource from '../../../shaders/particles/fading-fragment.glsl';
import lookSource from '../../../shaders/particles/fading-look.glsl';
import { createPipeline, type Pipeline } from '../../gpu/pipeline.js';
import type { GpuProgram } from '../../gpu/program.js';
import type { GpuTarget } from '../../gpu/target.js';
import type { GpuTexture } from '../../gpu/texture.js';
import { assemble } from '../../shader/chunks.js';
import { Revision, type Stages } from '../../shader/shader.js';
import type { Renderer } from '../../render/view/renderer.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import { ENGINE_FOLDER } from '../../shader/compile-error.js';
import { preprocess } from '../../shader/preprocess.js';
import type { SourceLine } from '../../shader/source-line.js';
import type { FadingNode } from './fading-node.js';
import { MOST_STOPS } from './over-life.js';

const colors = /* @__PURE__ */ new Float32Array(3 * MOST_STOPS);
const opacitiesAndSizes = /* @__PURE__ */ new Float32Array(2 * MOST_STOPS);
const stopCounts = [1, 1, 1];
const single = /* @__PURE__ */ new Float64Array(1);

export function setNumber(program: GpuProgram, name: string, value: number): void {
  single[0] = value;
  program.setUniform(name, single);
}

/** The lines of a file that includes no other, for a stage to include as its user code. */
export function linesOf(file: string, source: string): SourceLine[] {
  return preprocess(ENGINE_FOLDER + file, source, () => undefined);
}

/** A vertex stage for particles or for trails, joined with what the two have in common. */
export class FadingProgram {
  readonly #renderer: Renderer;
  readonly #revision: Revision;
  #pipeline: Pipeline | null = null;

  constructor(renderer: Renderer, file: string, source: string, helpers: SourceLine[] = []) {
    const shared = [...helpers, ...linesOf('nodes/fading-look.glsl', lookSource)];
    this.#renderer = renderer;
    this.#revision = new Revision(renderer.device, {
      uniforms: [],
      stages: (): Stages => ({
        vertex: assemble(file, [], shared, source),
        fragment: assemble('nodes/fading-fragment.glsl', [], [], fragmentSource),
      }),
    });
    this.#revision.start('color');
  }

  /** Sets all that a draw of `node` needs, but for the vertex stage's own uniforms. */
  bind(frame: ViewFrame, node: FadingNode, sizes: readonly number[], map: GpuTexture | null): GpuProgram {
    const program = this.#use(map, frame.depth?.depthTexture ?? null);
    this.#renderer.device.setUniformBlock(frame.block);
    const { color, opacity } = node;
    for (let i = 0; i < color.length; i++) colors.set(color[i], 3 * i);
    for (let i = 0; i < opacity.length; i++) opacitiesAndSizes[2 * i] = opacity[i];
    for (let i = 0; i < sizes.length; i++) opacitiesAndSizes[2 * i + 1] = sizes[i];
    stopCounts[0] = color.length;
    stopCounts[1] = opacity.length;
    stopCounts[2] = sizes.length;
    program.setUniform('scColors', colors);
    program.setUniform('scOpacitiesAndSizes', opacitiesAndSizes);
    program.setUniform('scStopCounts', stopCounts);
    setNumber(program, 'scHasMap', map ? 1 : 0);
    setNumber(program, 'scIsAdditive', node.blend === 'additive' ? 1 : 0);
    return program;
  }

  /** Opens a pass for a draw whose picture does not matter. */
  beginWarmUp(target: GpuTarget): void {
    const { device, outsideViews } = this.#renderer;
    device.beginPass(target);
    this.#use(null, null);
    device.setUniformBlock(outsideViews.block);
  }

  #use(map: GpuTexture | null, depth: GpuTexture | null): GpuProgram {
    const { device, blanks } = this.#renderer;
    this.#pipeline ??= createPipeline(this.#revision.program('color'), { blending: 'over', depthTest: true });
    device.setPipeline(this.#pipeline);
    const { program } = this.#pipeline;
    for (const { name, unit } of program.samplers)
      device.setTexture(unit, (name === 'scMap' ? map : depth) ?? blanks.white);
    return program;
  }
}

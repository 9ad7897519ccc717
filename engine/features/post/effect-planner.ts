import copySource from '../../../shaders/post/copy.glsl';
import layOverSource from '../../../shaders/post/lay-over.glsl';
import type { Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { UniformValue } from '../../gpu/program.js';
import { ImageHandle } from '../../graph/frame-graph.js';
import type { HistoryImages } from '../../graph/history.js';
import { PIXEL_VARIANT, type Dialect, type PixelSource } from '../../render/draw/fullscreen.js';
import { samplerInput, type TextureInput, type TextureSet } from '../../render/draw/texture-inputs.js';
import type { Effect } from '../../render/view/effect.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Material } from '../../resources/material.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import type { ProgramVariants } from '../../shader/shader.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import { Prepasses } from '../prepass/prepass.js';
import { MeshOverlays } from './mesh-overlays.js';
import type { Output } from './output.js';

const PASS_NAMES = { lighting: 'lightingEffects', hdr: 'hdrEffects', screen: 'screenFilters' } as const;

/** Turns the calls of one effect's `render` into passes. They join the graph only if it returns without a fault. */
export class EffectPlanner {
  readonly view: ViewPlan;
  /** The subject of its error messages. */
  readonly owner: Owner;
  /** The picture so far. */
  color: ImageHandle;
  readonly #effect: Effect;
  readonly #name: string;
  readonly #inputs: UserInputs;
  readonly #output: Output | undefined;
  readonly #pending: (() => void)[] = [];
  #hasDrawnOutput = false;

  /** `output` is given if the effect's one draw is the view's last, and so may go straight into the destination. */
  constructor(view: ViewPlan, effect: Effect, color: ImageHandle, inputs: UserInputs, output?: Output) {
    this.view = view;
    this.owner = effect.toString === Object.prototype.toString ? 'An effect' : effect;
    this.color = color;
    this.#effect = effect;
    this.#name = PASS_NAMES[effect.stage];
    this.#inputs = inputs;
    this.#output = output;
  }

  /** Adds the passes to the graph, and returns the picture, or `null` if that is in the destination already. */
  commit(): ImageHandle | null {
    for (const add of this.#pending) add();
    return this.#hasDrawnOutput ? null : this.color;
  }

  history(scale: number): HistoryImages {
    return this.view.history(this.#effect, scale);
  }

  /** With no `target`, the result becomes `color`. `provided` are uniforms that a dialect declares by itself. */
  fullscreen(
    source: string,
    uniforms: object | null,
    target?: ImageHandle,
    dialect?: Dialect,
    provided?: Record<string, UniformValue>,
  ): void {
    const { view } = this;
    const variants = this.#inputs.programs(view.services.fullscreen.shaderOf(source, dialect), this.owner, {
      key: this.#effect,
      check: ({ uniforms: declared }) => this.#readUniforms(declared, uniforms, target),
    });
    const read = this.#readUniforms(variants.source.uniforms, uniforms, target);
    this.#pending.push(() => view.planPictures(read.textures));
    Object.assign(read.uniforms, provided);
    // The G-buffer is asked for first, so that its depth can be reused in place of a depth prepass.
    if (reads(variants, 'scNormalRoughness', /screenNormal/)) {
      read.bindings.scNormalRoughness = view.part(Prepasses).gBuffer.scNormalRoughness;
    }
    if (reads(variants, 'scDepth', /screenDepth|scDepth/)) read.bindings.scDepth = view.part(Prepasses).depth;

    const { width, height } = view.sceneArea;
    const viewport = this.#effect._worksByPixel
      ? { x: 0, y: 0, width: (width + 1) >> 1, height: (height + 1) >> 1 }
      : undefined;
    const pass = { name: this.#name, ...read, screen: this.color, viewport };
    this.#hasDrawnOutput = !dialect && this.#canDrawOutput(variants.source);
    const to = this.#hasDrawnOutput
      ? this.#output!.filteredTarget
      : { color: [target ?? this.#newColor()] as const };
    this.#pending.push(() => view.addFullscreen(variants, { ...pass, ...to }));
  }

  /** With no `target`, the meshes are drawn over `color`. */
  drawMeshes(layers: number, material: Material | null, target?: ImageHandle): void {
    const { view } = this;
    const name = this.#name;
    // A mask, or what is laid over displayed values, must not depend on the exposure.
    const isExposed = this.#effect.stage === 'hdr' && !(material && target);
    const overlay = view.part(MeshOverlays).plan({ layers, material, isExposed }, this.#inputs, name);
    const image = view.createImage();
    const isOverLight = !target && this.#effect.stage === 'hdr';
    if (isOverLight) this.#copy(this.color, image);
    const clearColor = isOverLight ? undefined : [0, 0, 0, 0];
    const depth = view.createImage(1, 'depth32f');
    this.#pending.push(() =>
      view.addPass({ ...overlay, color: [image], depth, clearColor, clearDepth: true }),
    );

    if (target) {
      this.#copy(image, target);
    } else if (isOverLight) {
      this.color = image;
    } else {
      const uniforms = { isDisplayed: this.#effect.stage === 'screen' };
      const pass = { name, screen: this.color, bindings: { layer: image }, uniforms };
      const color = [this.#newColor()] as const;
      this.#pending.push(() => view.addFullscreen(layOverSource, { ...pass, color }));
    }
  }

  #copy(screen: ImageHandle, to: ImageHandle): void {
    this.#pending.push(() =>
      this.view.addFullscreen(copySource, { name: this.#name, color: [to], screen, uniforms: { gain: 1 } }),
    );
  }

  #newColor(): ImageHandle {
    const { stage } = this.#effect;
    return (this.color = this.view.createImage(
      stage === 'lighting' ? 0.5 : 1,
      stage === 'hdr' ? undefined : 'rgba8',
    ));
  }

  /** Drawing straight into the destination saves a copy. It is done only where the result is the same. */
  #canDrawOutput({ code }: PixelSource): boolean {
    const {
      isSeeThrough,
      width,
      height,
      destination: { area },
    } = this.view;
    if (!this.#output || isSeeThrough || area.width !== width || area.height !== height) return false;
    // The destination may be stored the other way up, and the viewport may start anywhere in it.
    return !/gl_FragCoord|dFd|discard/.test(code);
  }

  /** Takes the values as they are now, since the effect may change its object before its next call. */
  #readUniforms(
    declared: readonly UniformDeclaration[],
    source: object | null,
    target: ImageHandle | undefined,
  ): { uniforms: Record<string, UniformValue>; bindings: Bindings; textures: TextureSet[] } {
    const { owner } = this;
    const uniforms: Record<string, UniformValue> = {};
    const bindings: Bindings = {};
    const inputs: TextureInput[] = [];
    for (const uniform of declared) {
      const { name, scalar, type } = uniform;
      if (scalar) {
        const numbers = this.#inputs.numbers(owner, source, uniform, this.#effect.stage === 'screen');
        if (numbers) uniforms[name] = numbers;
        continue;
      }
      const value = this.#inputs.value(owner, source, uniform);
      if (value instanceof ImageHandle && type === 'sampler2D')
        bindings[name] = this.#checkImage(name, value, target);
      else if (value !== undefined) inputs.push(samplerInput(owner, uniform, value));
    }
    return { uniforms, bindings, textures: [{ inputs, bindings: {} }] };
  }

  #checkImage(name: string, image: ImageHandle, target: ImageHandle | undefined): ImageHandle {
    if (image !== target && image.graph === this.view.graph) return image;
    const fault =
      image === target
        ? 'the image that is being drawn. Use another target'
        : 'an image of an earlier frame. Keep one with context.history()';
    throw new EngineError('INVALID_ARGUMENT', `${this.owner}: the uniform "${name}" reads ${fault}.`);
  }
}

/**
 * Once the program is linked, reflection tells whether the sampler is active. Until then, `mention` is
 * searched for in the code.
 */
function reads(variants: ProgramVariants<PixelSource>, sampler: string, mention: RegExp): boolean {
  const { program } = variants.start(PIXEL_VARIANT);
  return program.isFinished ? program.reads(sampler) : mention.test(variants.source.code);
}

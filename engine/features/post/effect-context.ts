import depthSource from '../../../shaders/post/depth-image.glsl';
import layOverSource from '../../../shaders/post/lay-over.glsl';
import normalSource from '../../../shaders/post/normal-image.glsl';
import { checkInstance, checkMask, checkNumber, invalid } from '../../core/checks.js';
import { rejectUnknownOptions } from '../../core/options.js';
import type { Format } from '../../gpu/formats.js';
import { Material } from '../../resources/material.js';
import { PooledImage } from '../../graph/image-pool.js';
import type { DrawMeshesOptions, EffectContext, EffectImage, EffectStage } from '../../render/view/effect.js';
import { MeshOverlay } from '../../render/effects/mesh-overlay.js';
import type { Dialect } from '../../render/draw/fullscreen.js';
import type { ViewFrame } from '../../render/view/view-plan.js';

const AS_BYTES = { asBytes: true };
const AS_FLOATS = { asBytes: false };

/** Keeps effects to the public {@link EffectContext}, and away from the frame behind it. */
export class FrameContext implements EffectContext {
  readonly #frame: ViewFrame;
  readonly #stage: EffectStage;
  /** What has been made for effects in this frame. */
  readonly #made: Map<string, PooledImage>;

  constructor(frame: ViewFrame, stage: EffectStage, made: Map<string, PooledImage>) {
    this.#frame = frame;
    this.#stage = stage;
    this.#made = made;
  }

  get color(): EffectImage {
    return this.#frame.color!;
  }

  get depth(): EffectImage {
    return this.#make(depthSource, 'r32f');
  }

  get normal(): EffectImage {
    if (this.#frame.rehearsal) this.#frame.rehearsal.needsSurfaces = true;
    return this.#make(normalSource, this.#frame.renderer.device.hdrFormat);
  }

  target(scale = 1): EffectImage {
    const frame = this.#frame;
    checkNumber(frame.owner, "a target's scale", scale, 0, 1);
    return frame.borrow(frame.renderer.device.hdrFormat, 'single', scale);
  }

  fullscreen(source: string, uniforms: object | null = null, target?: EffectImage): void {
    const frame = this.#frame;
    if (typeof source !== 'string') throw invalid(frame.owner, 'source', 'GLSL in a string', source);
    if (target && target !== frame.color) frame.fullscreen(source, uniforms, this.#checkTarget(target));
    else FrameContext.filter(this, source, uniforms);
  }

  drawMeshes({ layers = 0xffffffff, material = null, target, ...rest }: DrawMeshesOptions = {}): void {
    const frame = this.#frame;
    const overlay = frame.renderer.part(MeshOverlay);
    rejectUnknownOptions(frame.owner, rest);
    checkMask(frame.owner, 'layers', layers);
    if (material) checkInstance(frame.owner, 'material', material, Material);
    if (target && target !== frame.color) {
      overlay.copy(frame, overlay.draw(frame, layers, material, null), this.#checkTarget(target));
    } else if (this.#stage === 'hdr') {
      frame.color = overlay.draw(frame, layers, material, frame.color);
    } else {
      const layer = overlay.draw(frame, layers, material, null);
      FrameContext.filter(this, layOverSource, { layer, isDisplayed: this.#stage === 'screen' });
    }
  }

  /** Replaces `color` by the result of a filter. It is static so that effects do not see it. */
  static filter(context: FrameContext, source: string, uniforms: object | null, dialect?: Dialect): void {
    const frame = context.#frame;
    if (frame.effects.isAtLastFilter && frame.tryFinishing(source, uniforms, dialect)) return;
    const format = context.#stage === 'hdr' ? frame.renderer.device.hdrFormat : 'rgba8';
    const result = frame.borrow(format, 'single', context.#stage === 'lighting' ? 0.5 : 1);
    frame.fullscreen(source, uniforms, result, dialect);
    frame.color = result;
  }

  #make(source: string, format: Format): PooledImage {
    const frame = this.#frame;
    const { device } = frame.renderer;
    let image = this.#made.get(source);
    if (image) return image;
    image = frame.borrowForFrame(format);
    const asBytes = format === 'r32f' && !device.capabilities.fullFloatTargets;
    const drawn = asBytes ? frame.borrow('rgba8') : image;
    frame.fullscreen(source, asBytes ? AS_BYTES : AS_FLOATS, drawn);
    if (frame.rehearsal) return image;
    if (asBytes) device.copyBytes(drawn.target, image.texture);
    this.#made.set(source, image);
    return image;
  }

  #checkTarget(target: EffectImage): PooledImage {
    if (target instanceof PooledImage && target.inUse) return target;
    throw invalid(this.#frame.owner, 'target', 'what context.target() gave in this call of render', target);
  }
}

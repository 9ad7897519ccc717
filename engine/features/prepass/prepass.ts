import gBufferStage from '../../../shaders/prepass/g-buffer-stage.glsl';
import gBufferChunk from '../../../shaders/prepass/g-buffer.glsl';
import screenNormal from '../../../shaders/prepass/screen-normal.glsl';
import type { Device } from '../../gpu/device.js';
import type { FixedState } from '../../gpu/state-cache.js';
import type { ImageHandle, PassTarget } from '../../graph/frame-graph.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import { DEPTH_VARIANT, type MeshPass } from '../../render/draw/mesh-shaders.js';
import type { Feature, TargetFormats, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Material } from '../../resources/material.js';
import { addChunks } from '../../shader/chunks.js';

addChunks({
  'prepass/g-buffer-stage.glsl': gBufferStage,
  'prepass/g-buffer.glsl': gBufferChunk,
  'hooks/screen-functions': screenNormal,
});

const WRITE_FRONT_DEPTH: FixedState = { ...WRITE_DEPTH, cull: 'back' };
/** Writes depth, and culls as the material does. */
export const depthState = ({ cull }: FixedState): FixedState => (cull ? WRITE_FRONT_DEPTH : WRITE_DEPTH);
const draws = (material: Material): boolean => material._isSolid;

export const DEPTH_PASS: MeshPass = {
  variant: DEPTH_VARIANT,
  isDepthOnly: true,
  hasStaticVariant: true,
  draws,
  state: depthState,
};
export const G_BUFFER_PASS: MeshPass = {
  variant: { stage: 'prepass/g-buffer-stage.glsl', defines: [] },
  draws,
  state: depthState,
};

/** A view's G-buffer images, by the names of their samplers in prepass/g-buffer.glsl and common/depth.glsl. */
export type GBuffer = Readonly<Record<'scNormalRoughness' | 'scReflectance' | 'scDepth', ImageHandle>>;

/** Features add to this what else must be drawn into each prepass. */
export const prepassSteps: ((view: ViewPlan, meshPass: MeshPass, target: PassTarget) => void)[] = [];

export function gBufferFormats({ capabilities }: Device): TargetFormats {
  return { color: [capabilities.floatTargets ? 'rgba16f' : 'rgba8', 'srgba8'], hasDepth: true };
}

/**
 * The depth prepass and the G-buffer prepass of a view: `view.part(Prepasses)`. Each is planned when it is first asked
 * for. The scene's own depth buffer cannot serve, since it is multisampled.
 */
export class Prepasses {
  readonly #view: ViewPlan;
  #depth: ImageHandle | undefined;
  #gBuffer: GBuffer | undefined;

  constructor(view: ViewPlan) {
    this.#view = view;
  }

  /** The depth of the opaque meshes. It is the G-buffer's, if that was asked for first. */
  get depth(): ImageHandle {
    if (this.#depth) return this.#depth;
    const depth = this.#view.createImage(1, 'depth32f');
    this.#view.addOpaquePass(DEPTH_PASS, { name: 'depth', depth, clearDepth: true });
    for (const step of prepassSteps) step(this.#view, DEPTH_PASS, { depth });
    return (this.#depth = depth);
  }

  get gBuffer(): GBuffer {
    if (this.#gBuffer) return this.#gBuffer;
    const view = this.#view;
    const color = gBufferFormats(view.services.device).color.map((format) => view.createImage(1, format));
    const depth = view.createImage(1, 'depth32f');
    view.addOpaquePass(G_BUFFER_PASS, {
      name: 'gBuffer',
      color,
      depth,
      clearColor: [0, 0, 0, 0],
      clearDepth: true,
    });
    for (const step of prepassSteps) step(view, G_BUFFER_PASS, { color, depth });
    this.#depth ??= depth;
    return (this.#gBuffer = { scNormalRoughness: color[0], scReflectance: color[1], scDepth: depth });
  }
}

export class PrepassWarmUp implements Feature {
  /** Something added later, such as a soft particle, may need the depth prepass, so its programs are always compiled. */
  warmUp(warmUp: WarmUp): void {
    warmUp.meshes(DEPTH_PASS);
  }
}

import * as vec3 from 'gl-matrix/esm/vec3.js';
import resolve from '../../../shaders/taa/resolve.glsl';
import { GpuCache } from '../../gpu/cache.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { Size } from '../../math/rectangle.js';
import { aimBasis } from '../../math/transform.js';
import { BuiltInEffect, effectOf } from '../../render/view/built-in-effect.js';
import { ORDER, registerFeature, type Feature, type RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import { addChunks } from '../../shader/chunks.js';
import { MOTION_PASS, MotionBlock, PastTables } from './motion.js';

addChunks({ 'taa/resolve.glsl': resolve });

/** The steps of the R2 sequence (Roberts 2018), of which any few in a row are spread evenly over a pixel. */
const JITTER_STEPS = [0.7548777, 0.5698403];

/** @category Effects */
export interface TaaOptions {
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link taa} returns.
 * @category Effects
 */
export class Taa extends BuiltInEffect {
  readonly stage = 'hdr';

  /** @internal It turns a perspective camera in place of shearing it, so that every shader's idea of the projection stays true. */
  _jitter(camera: CameraState, { width, height }: Size, frame: number): CameraState {
    const jittered = new CameraState();
    jittered.copy(camera);
    jittered.exposure = camera.exposure;
    const [right, up, back] = [0, 3, 6].map((at) => camera.axes.subarray(at, at + 3));
    const [x, y] = JITTER_STEPS.map((step) => ((0.5 + step * (frame - 1)) % 1) - 0.5);
    const [across, upwards] = [(2 * x * camera.halfWidth) / width, (2 * y * camera.halfHeight) / height];
    const forward = vec3.scaleAndAdd(
      [],
      vec3.scaleAndAdd([], vec3.negate([], back), right, across),
      up,
      upwards,
    );
    if (camera.orthographic) jittered.shift.set([across, upwards]);
    else aimBasis(jittered.axes, Float64Array.from(forward), up);
    return jittered;
  }
}

/**
 * Temporal antialiasing. It smooths what MSAA cannot, such as highlights, leaves and dither. With a `resolutionScale` below 1
 * it also upscales. It needs a frame drawn about 20 times to be at its best.
 *
 * @example
 * const view = new View({ scene, camera, antialias: false, effects: [taa()] });
 * @category Effects
 */
export function taa(options: TaaOptions = {}): Taa {
  return new Taa('taa', options);
}

class TemporalAntialiasing implements Feature {
  readonly #pastTables: GpuCache<View, PastTables>;

  constructor({ collector }: RenderServices) {
    this.#pastTables = new GpuCache(collector, () => new PastTables());
  }

  plan(view: ViewPlan): void {
    if (!effectOf(view, Taa)) return;
    const solids = view.createImage();
    view.onScene(({ color }) =>
      view.graph.addPass({ name: 'taa', color, viewport: view.sceneArea, resolveTo: solids }),
    );
    view.onLight((light) => this.#resolve(view, light, solids));
  }

  /** `solids` is the scene before all that has no motion of its own, such as text and glass. */
  #resolve(view: ViewPlan, light: ImageHandle, solids: ImageHandle): ImageHandle {
    const colors = view.history(this);
    const nearnesses = view.history(this, 1, 'rgba8');
    const motions = view.history(this, 1, 'rgba8');
    const past = this.#pastTables.use(view.view);
    const ScMotionBlock = view.retained(MotionBlock).fill(view);
    view.addOpaquePass(MOTION_PASS, {
      name: 'motion',
      color: [motions.current, nearnesses.current],
      depth: view.createImage(1, 'depth32f'),
      clearColor: [0, 0, 0, 0],
      clearDepth: true,
      bindings: { ...view.baseBindings, ...past.bindingsFor(view, colors.isValid), ScMotionBlock },
    });
    view.addFullscreen(
      { chunk: 'taa/resolve.glsl' },
      {
        name: 'taa',
        color: [colors.current],
        ...view.readLight(light),
        bindings: {
          ScMotionBlock,
          solids,
          history: colors.previous,
          motions: motions.current,
          pastMotions: motions.previous,
          nearnesses: nearnesses.current,
          pastNearnesses: nearnesses.previous,
        },
        uniforms: { hasHistory: colors.isValid, pastSceneSize: past.sceneSize },
      },
    );
    past.planCopy(view);
    return colors.current;
  }
}

// After screen reflections, and before lines and all that blends.
registerFeature(TemporalAntialiasing, ORDER.normal - 0.25);

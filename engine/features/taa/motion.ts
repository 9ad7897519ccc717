import * as mat4 from 'gl-matrix/esm/mat4.js';
import motionStage from '../../../shaders/taa/motion-stage.glsl';
import motion from '../../../shaders/taa/motion.glsl';
import past from '../../../shaders/taa/past.glsl';
import { UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import type { Bindings, Encoder } from '../../gpu/encoder.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import { addChunks } from '../../shader/chunks.js';
import { DEPTH_PASS } from '../prepass/prepass.js';

addChunks({ 'taa/motion-stage.glsl': motionStage, 'taa/motion.glsl': motion, 'taa/past.glsl': past });

export const MOTION_PASS: MeshPass = {
  ...DEPTH_PASS,
  variant: { stage: 'taa/motion-stage.glsl', defines: ['SC_MOTION'] },
};

/** The samplers of the tables that move meshes, and of their copies. */
const TABLES = Object.entries({
  scInstances: 'scPastInstances',
  scStyles: 'scPastStyles',
  scPoses: 'scPastPoses',
  scUniforms: 'scPastUniforms',
});

export class MotionBlock extends UniformBlock {
  constructor(device: Device) {
    super(device, 36);
  }

  fill({ camera, previousCamera, elapsed }: ViewPlan): this {
    this.#writeView(0, camera, camera);
    this.#writeView(16, previousCamera, camera);
    this.floats[32] = elapsed;
    this.upload();
    return this;
  }

  /** For positions relative to `eye`. */
  #writeView(at: number, camera: CameraState, eye: CameraState): void {
    const matrix = this.floats.subarray(at, at + 16);
    camera.writeViewProjection(matrix, 0, 0, 0);
    for (let axis = 0; axis < 3; axis++) matrix[4 * axis + 2] = -camera.axes[6 + axis];
    mat4.translate(
      matrix,
      matrix,
      eye.position.map((value, axis) => value - camera.position[axis]),
    );
  }
}

/** Copies of a scene's tables, as they were when a view was last drawn. They never leave the GPU. */
export class PastTables {
  /** The scene's area in that frame. */
  sceneSize = [1, 1];
  readonly #copies = new Map<string, GpuTexture>();
  #versions: Record<string, number> = {};

  /** With no history, the past is the present. */
  bindingsFor({ baseBindings }: ViewPlan, hasHistory: boolean): Bindings {
    return Object.fromEntries(
      TABLES.map(([name, pastName]) => [
        pastName,
        (hasHistory && this.#copies.get(name)) || (baseBindings[name] ?? null),
      ]),
    );
  }

  /** Adds a pass that copies the tables. It must come after those that read the copies. */
  planCopy({ graph, store, baseBindings, sceneArea }: ViewPlan): void {
    // A still scene's largest tables need no new copy.
    const versions: Record<string, number> = { scInstances: store.version, scStyles: store.styleVersion };
    const run = (encoder: Encoder): void => {
      for (const [name] of TABLES) {
        const table = baseBindings[name]?.resource as GpuTexture | null | undefined;
        if (table && !(name in versions && versions[name] === this.#versions[name]))
          this.#copy(encoder, name, table);
      }
      this.#versions = versions;
      this.sceneSize = [sceneArea.width, sceneArea.height];
    };
    graph.addPass({ name: 'taa', run });
  }

  destroy(): void {
    for (const copy of this.#copies.values()) copy.destroy();
  }

  #copy(encoder: Encoder, name: string, table: GpuTexture): void {
    const { width, height, format } = table;
    let copy = this.#copies.get(name);
    if (copy?.height !== height) {
      copy?.destroy();
      this.#copies.set(name, (copy = new GpuTexture(encoder.device, { width, height, format })));
    }
    encoder.copy({ color: [table] }, { x: 0, y: 0, width, height }, copy);
  }
}

import { EngineError } from '../core/errors.js';
import { GpuBuffer } from '../gpu/buffer.js';
import type { Device } from '../gpu/device.js';
import { AFFINE_SIZE } from '../math/transform.js';
import { DirectionalLight } from '../scene/directional-light.js';
import type { Scene } from '../scene/scene.js';
import type { CameraState } from './camera-state.js';
import type { FrameInfo } from './frame-clock.js';
import type { RenderState } from './render-state.js';
import { CELL_SIZE, cellOf } from './tables/instance-table.js';
import type { Size } from './viewport.js';

export const MAX_SUNS = 16;

/** In words, by std140's rules, for the block in common/globals.glsl. */
const AT = {
  frame: 0,
  viewSize: 4,
  viewProjection: 8,
  eyeCell: 24,
  eyeOffset: 28,
  eyeBack: 32,
  orthographic: 35,
  ambient: 36,
  sunCount: 39,
  fogColor: 40,
  fogDensity: 43,
  coverageSteps: 44,
  towardsSuns: 48,
  sunColors: 112,
  end: 176,
} as const;

/** The uniform block that every shader of a view reads. */
export class ViewUniforms {
  readonly buffer: GpuBuffer;
  readonly #floats = new Float32Array(AT.end);
  readonly #ints = new Int32Array(this.#floats.buffer);

  constructor(device: Device) {
    this.buffer = new GpuBuffer(device, 'uniform', this.#floats.byteLength, true);
  }

  setFrame({ time, delta, index }: FrameInfo, size: Size, coverageSteps: number): void {
    this.#floats[AT.frame] = time;
    this.#floats[AT.frame + 1] = delta;
    this.#ints[AT.frame + 2] = index;
    this.#floats[AT.viewSize] = size.width;
    this.#floats[AT.viewSize + 1] = size.height;
    this.#floats[AT.coverageSteps] = coverageSteps;
  }

  setCamera(camera: CameraState): void {
    camera.writeViewProjection(
      this.#floats,
      AT.viewProjection,
      this.buffer.device.capabilities.zeroToOneDepth,
    );
    for (let axis = 0; axis < 3; axis++) {
      const cell = cellOf(camera.position[axis]);
      this.#ints[AT.eyeCell + axis] = cell;
      this.#floats[AT.eyeOffset + axis] = camera.position[axis] - cell * CELL_SIZE;
      this.#floats[AT.eyeBack + axis] = camera.axes[6 + axis];
    }
    this.#ints[AT.orthographic] = camera.orthographic ? 1 : 0;
  }

  setAtmosphere({ ambient, fog }: Scene): void {
    this.#floats.set(ambient, AT.ambient);
    if (fog) this.#floats.set(fog.color, AT.fogColor);
    this.#floats[AT.fogDensity] = fog?.density ?? 0;
  }

  /** @throws `LIMIT_EXCEEDED` if there are too many, having set as many as fit. */
  setSuns({ _scene: scene, _selection: { lights } }: RenderState): void {
    const { nodes, world } = scene._store;
    this.#ints[AT.sunCount] = 0;
    for (let i = 0; i < lights.length; i++) {
      const light = nodes[lights.items[i]];
      if (!(light instanceof DirectionalLight)) continue;
      const sun = this.#ints[AT.sunCount];
      if (sun === MAX_SUNS) {
        const message = `${scene}: a view can have at most ${MAX_SUNS} directional lights. Hide or remove the rest.`;
        throw new EngineError('LIMIT_EXCEEDED', message);
      }
      const back = AFFINE_SIZE * light._slot + 6;
      const length = Math.sqrt(world[back] ** 2 + world[back + 1] ** 2 + world[back + 2] ** 2) || 1;
      for (let axis = 0; axis < 3; axis++) {
        this.#floats[AT.towardsSuns + 4 * sun + axis] = world[back + axis] / length;
        this.#floats[AT.sunColors + 4 * sun + axis] = light.color[axis] * light.intensity;
      }
      this.#ints[AT.sunCount]++;
    }
  }

  upload(): void {
    this.buffer.write(0, this.#floats);
  }
}

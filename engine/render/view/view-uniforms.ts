import { GpuBuffer } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import type { CameraState } from '../visibility/camera-state.js';
import type { FrameInfo } from '../frames/frame-clock.js';
import { splitCoordinate } from '../gpu-scene/instance-table.js';
import type { Size } from '../../math/rectangle.js';

export const MAX_SUNS = 16;
export const CASCADES_IN_A_VIEW = 28;

/** In words, by std140's rules, for the block in common/globals.glsl. */
export const AT = {
  frame: 0,
  viewSize: 4,
  viewProjection: 8,
  eyeCell: 24,
  hasOcclusion: 27,
  eyeOffset: 28,
  coverageSteps: 31,
  eyeAxes: 32,
  environmentIntensity: 35,
  lampMaskTexels: 39,
  orthographic: 43,
  lens: 44,
  ambient: 48,
  sunCount: 51,
  fogColor: 52,
  fogDensity: 55,
  lampSlicing: 56,
  depthTilt: 60,
  suns: 64,
  cascades: 256,
  end: 480,
} as const;

/** The uniform block that every shader of a view reads. Passes write their own parts, and `touch` it. */
export class ViewUniforms {
  readonly buffer: GpuBuffer;
  readonly floats = new Float32Array(AT.end);
  readonly ints = new Int32Array(this.floats.buffer);
  #touched = false;

  constructor(device: Device) {
    this.buffer = new GpuBuffer(device, 'uniform', this.floats.byteLength, true);
  }

  /** Starts a frame, with no light of any kind. */
  setFrame({ time, delta, index }: FrameInfo, size: Size, coverageSteps: number): void {
    const { floats } = this;
    floats.fill(0, 0, AT.suns);
    floats[AT.frame] = time;
    floats[AT.frame + 1] = delta;
    this.ints[AT.frame + 2] = index;
    floats[AT.viewSize] = size.width;
    floats[AT.viewSize + 1] = size.height;
    floats[AT.coverageSteps] = coverageSteps;
    this.touch();
  }

  setCamera(camera: CameraState): void {
    const { floats, ints } = this;
    if (this.buffer.device.capabilities.zeroToOneDepth)
      camera.writeViewProjection(floats, AT.viewProjection, 1, 0);
    else this.setDepthRange(camera, 0, 1);
    for (let axis = 0; axis < 3; axis++) {
      splitCoordinate(camera.position[axis], ints, AT.eyeCell + axis, floats, AT.eyeOffset + axis);
      for (let i = 0; i < 3; i++) floats[AT.eyeAxes + 4 * axis + i] = camera.axes[3 * axis + i];
    }
    ints[AT.orthographic] = camera.orthographic ? 1 : 0;
    floats[AT.lens] = camera.halfWidth;
    floats[AT.lens + 1] = camera.halfHeight;
    floats[AT.lens + 2] = camera.zSlope;
    floats[AT.lens + 3] = camera.zOffset;
    floats.set(camera.depthTilt, AT.depthTilt);
  }

  /** Where clip-space depth runs from -1 to 1, spreads the depths between `from` and `to` over all of that. */
  setDepthRange(camera: CameraState, from: number, to: number): void {
    const stretch = 2 / (to - from);
    camera.writeViewProjection(this.floats, AT.viewProjection, stretch, -1 - stretch * from);
    this.touch();
  }

  touch(): void {
    this.#touched = true;
  }

  upload(): GpuBuffer {
    if (this.#touched) this.buffer.write(0, this.floats);
    this.#touched = false;
    return this.buffer;
  }
}

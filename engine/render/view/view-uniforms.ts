import { BLACK, type Color } from '../../core/color.js';
import { UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import { BRIGHTEST_HALF } from '../../gpu/formats.js';
import type { Size } from '../../math/rectangle.js';
import type { Fog } from '../../scene/fog.js';
import type { Scene } from '../../scene/scene.js';
import type { FrameInfo } from '../frames/frame-clock.js';
import { splitCoordinate } from '../gpu-scene/instance-table.js';
import type { CameraState } from '../visibility/camera-state.js';

/** Offsets in words, in std140 layout, into the block in common/globals.glsl. */
const enum Word {
  Time = 0,
  Delta = 1,
  ViewSize = 2,
  FrameIndex = 4,
  Orthographic = 5,
  ViewProjection = 8,
  EyeCell = 24,
  EyeOffset = 28,
  CoverageSteps = 31,
  EyeAxes = 32,
  SceneScale = 35,
  NoiseShift = 39,
  Lens = 44,
  Ambient = 48,
  Exposure = 51,
  FogColor = 52,
  FogDensity = 55,
  DepthTilt = 56,
  SceneSize = 58,
  End = 60,
}

/**
 * Shaders' time starts again after this many seconds, while a float still tells milliseconds apart. It is also 2,260 x 2π,
 * so waves of a round frequency go on without a jump, whether they count in turns or in radians.
 */
const TIME_PERIOD = 14_200;

export interface GlobalValues {
  readonly frame: FrameInfo;
  readonly scene: Scene;
  /** By default the scene's. */
  readonly fog?: Fog | null;
  readonly camera: CameraState;
  readonly size: Size;
  /** The size that the prepasses were drawn at. Default `size`. */
  readonly sceneSize?: Size;
  /** The share of a view's size that `resolutionScale: 'auto'` draws. Default 1. */
  readonly sceneScale?: number;
  /** How many levels of coverage a cut-out's pixel can have: the MSAA samples, or 1. */
  readonly coverageSteps: number;
  /** In pixels. Default 0. */
  readonly noiseShift?: number;
  /** By default the camera's. */
  readonly exposure?: number;
}

/** A colour as it is drawn, within what a half float holds. */
export function exposed(color: Color, exposure: number): number[] {
  return color.map((channel) => Math.min(channel * exposure, BRIGHTEST_HALF));
}

/** The uniform block that every shader of a view reads, as `ScGlobals`. */
export class GlobalsBlock extends UniformBlock {
  constructor(device: Device) {
    super(device, Word.End);
  }

  /** Without EXT_clip_control, the stored depths from `from` to `to` are stretched over the whole clip range, -1 to 1. */
  fill(
    {
      frame,
      scene,
      fog = scene.fog,
      camera,
      size,
      sceneSize = size,
      sceneScale = 1,
      coverageSteps,
      noiseShift = 0,
      exposure = camera.exposure,
    }: GlobalValues,
    from = 0,
    to = 1,
  ): this {
    const { floats, ints } = this;
    floats[Word.Time] = frame.time % TIME_PERIOD;
    floats[Word.Delta] = frame.delta;
    ints[Word.FrameIndex] = frame.index;
    floats[Word.ViewSize] = size.width;
    floats[Word.ViewSize + 1] = size.height;
    floats[Word.SceneSize] = sceneSize.width;
    floats[Word.SceneSize + 1] = sceneSize.height;
    floats[Word.SceneScale] = sceneScale;
    floats[Word.NoiseShift] = noiseShift;
    floats[Word.CoverageSteps] = coverageSteps;

    const stretch = 2 / (to - from);
    if (this.device.capabilities.zeroToOneDepth)
      camera.writeViewProjection(floats, Word.ViewProjection, 1, 0);
    else camera.writeViewProjection(floats, Word.ViewProjection, stretch, -1 - stretch * from);
    for (let axis = 0; axis < 3; axis++) {
      splitCoordinate(camera.position[axis], ints, Word.EyeCell + axis, floats, Word.EyeOffset + axis);
      for (let i = 0; i < 3; i++) floats[Word.EyeAxes + 4 * axis + i] = camera.axes[3 * axis + i];
    }
    ints[Word.Orthographic] = camera.orthographic ? 1 : 0;
    floats[Word.Lens] = camera.halfWidth;
    floats[Word.Lens + 1] = camera.halfHeight;
    floats[Word.Lens + 2] = camera.zSlope;
    floats[Word.Lens + 3] = camera.zOffset;
    floats.set(camera.depthTilt, Word.DepthTilt);

    floats.set(scene.ambient, Word.Ambient);
    floats[Word.Exposure] = exposure;
    floats.set(exposed(fog?.color ?? BLACK, exposure), Word.FogColor);
    floats[Word.FogDensity] = fog?.density ?? 0;
    this.upload();
    return this;
  }
}

import type { Lamp } from '../features/lamps/lamp.js';
import type { Light } from '../features/lighting/light.js';
import type { CameraState } from './visibility/camera-state.js';

/** One of a sun's shadow maps. */
export interface Cascade {
  /** What the map was drawn with. */
  readonly camera: CameraState;
  readonly layer: number;
  /** It is used up to `reach` from the point at the depth `focus` in the view. */
  readonly reach: number;
  readonly focus: number;
}

/** A lamp's shadow maps, in consecutive layers. */
export interface LampMaps {
  readonly firstLayer: number;
  /** From 0 to 1, while the shadow fades. */
  readonly strength: number;
  /** Six faces, or else one map along the lamp's -Z. */
  readonly isCube: boolean;
  /** The tangent of half a map's field of view. */
  readonly halfSpan: number;
  readonly near: number;
}

/** What the shadow pass leaves for the passes that describe lights to the shader. */
export interface ViewShadows {
  /** Near to far. */
  cascadesOf(sun: Light): readonly Cascade[] | undefined;
  mapsOf(lamp: Lamp): LampMaps | undefined;
}

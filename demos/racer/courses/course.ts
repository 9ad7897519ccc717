import type { Geometry } from 'scengine-ts';
import type { Quat } from '../maths/rotation.js';
import type { Vec3 } from '../maths/vector.js';
import type { Path } from './path.js';

export type CourseId = 'canyon' | 'city' | 'orbit' | 'caverns';

/** A stretch of a path, in metres along it. */
export interface Stretch {
  from: number;
  to: number;
}

interface CourseBase {
  id: CourseId;
  path: Path;
  /** Places along the path, in order. The last is the path's length: the line where a lap starts and ends. */
  checkpoints: readonly number[];
}

/** A road along the path, with a wall on each side. */
export interface SurfaceCourse extends CourseBase {
  mode: 'surface';
  /** From the middle of the road to each wall. */
  halfWidth: number;
  /** The middles of pads of `PAD_SIZE`. */
  boostPads: readonly { along: number; across: number }[];
  tunnel: Stretch;
  /** Where there is no road. A ramp leads up to it, and unseen walls keep ships in line over it. */
  gap: Stretch;
}

/** A geometry in its place. */
export interface Solid {
  geometry: Geometry;
  position: Vec3;
  rotation: Quat;
  scale: number;
}

/** A piece of the station. `finish` says what it is made of. */
export interface StationPart extends Solid {
  finish: string;
}

/** Free flight. Each checkpoint is a round gate across the path. */
export interface SpaceCourse extends CourseBase {
  mode: 'space';
  gateRadius: number;
  /** Each geometry has a radius of about 1, so `scale` is a rock's radius. */
  rocks: readonly Solid[];
  station: readonly StationPart[];
}

export type Course = SurfaceCourse | SpaceCourse;

/** In metres. */
export const PAD_SIZE = { width: 7, length: 16 };
export const WALL_HEIGHT = 2.2;

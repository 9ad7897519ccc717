import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Vec3 } from '../maths/vector.js';
import type { Ghost, Pose } from './state.js';

export const NUMBERS_PER_SAMPLE = 7;
/** In metres a second. No ship is this fast, so samples further apart are the two ends of a respawn. */
const TELEPORT = 250;

/** Where a ghost is so many seconds into its lap, or `null` past its end. */
export function ghostPoseAt(ghost: Ghost, lapClock: number): Pose | null {
  const count = Math.floor(ghost.samples.length / NUMBERS_PER_SAMPLE);
  const place = Math.max(lapClock, 0) / ghost.interval;
  if (lapClock > ghost.lapTime || count < 2 || place > count - 1) return null;
  const index = Math.min(Math.floor(place), count - 2);
  const share = place - index;
  const [from, to] = [sampleOf(ghost, index), sampleOf(ghost, index + 1)];
  const isLeap = (a: Vec3, b: Vec3): boolean => vec3.distance(a, b) > TELEPORT * ghost.interval;
  if (isLeap(from.position, to.position)) return from;

  /** The sample beyond `near`. Where there is none to use, the line from `far` is carried on. */
  const beyond = (at: number, near: Vec3, far: Vec3): Vec3 => {
    const position = at >= 0 && at < count ? sampleOf(ghost, at).position : null;
    return position && !isLeap(position, near) ? position : vec3.lerp([], far, near, 2);
  };
  const before = beyond(index - 1, from.position, to.position);
  const after = beyond(index + 2, to.position, from.position);
  return {
    position: catmullRom(before, from.position, to.position, after, share),
    rotation: quat.slerp([], from.rotation, to.rotation, share),
  };
}

function sampleOf({ samples }: Ghost, index: number): Pose {
  const [x, y, z, ...turn] = samples.slice(NUMBERS_PER_SAMPLE * index, NUMBERS_PER_SAMPLE * (index + 1));
  // Samples are rounded, and slerp needs rotations of unit length.
  return { position: [x, y, z], rotation: quat.normalize(turn, turn) };
}

/** From `b` to `c`, with no sudden change of velocity at either. */
function catmullRom(a: Vec3, b: Vec3, c: Vec3, d: Vec3, t: number): Vec3 {
  const eased = vec3.lerp([], b, c, t * t * (3 - 2 * t));
  const leaving = vec3.scaleAndAdd([], eased, vec3.subtract([], c, a), (t * (1 - t) ** 2) / 2);
  return vec3.scaleAndAdd([], leaving, vec3.subtract([], d, b), (t * t * (t - 1)) / 2);
}

// The plain shapes that ships touch on a surface course. They are never drawn.
import { Geometry } from 'scengine-ts';
import type { Stretch, SurfaceCourse } from '../courses/course.js';
import type { Path } from '../courses/path.js';
import { lerp, range } from '../maths/scalar.js';

/** In metres. */
const ROW_SPACING = 4;
/** Far taller than the walls that are drawn, so that a ship in the air cannot leave the course. */
const WALL = { bottom: -6, top: 24 };

/** How far to the right of the path, and how far above it. */
type Profile = readonly (readonly [number, number])[];

export function roadShape({ path, halfWidth, gap }: SurfaceCourse): Geometry {
  // A road that twists into a bank would ripple if one pair of triangles spanned it.
  const profile: Profile = [-1, -0.5, 0, 0.5, 1].map((share) => [share * halfWidth, 0]);
  return extruded(path, profile, { from: gap.to, to: gap.from + path.length });
}

/** The wall goes on over the gap, or a ship that left the ramp at its edge would meet the next wall end on. */
export function wallShape({ path, halfWidth }: SurfaceCourse, side: number): Geometry {
  const profile: Profile = [WALL.bottom, 1, WALL.top].map((above) => [side * halfWidth, above]);
  return extruded(path, profile, { from: 0, to: path.length });
}

function extruded(path: Path, profile: Profile, { from, to }: Stretch): Geometry {
  const rows = Math.ceil((to - from) / ROW_SPACING);
  const width = profile.length;
  const positions = range(0, rows + 1).flatMap((row) =>
    profile.flatMap(([across, above]) => [...path.pointAt(lerp(from, to, row / rows), across, above)]),
  );
  const indices = range(0, rows * width)
    .filter((corner) => corner % width < width - 1)
    .flatMap((corner) => [0, 1, width, 1, width + 1, width].map((step) => corner + step));
  return new Geometry({ positions, indices });
}

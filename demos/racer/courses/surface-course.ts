import { range } from '../maths/scalar.js';
import type { Vec3 } from '../maths/vector.js';
import type { CourseId, Stretch, SurfaceCourse } from './course.js';
import { Path } from './path.js';

const CHECKPOINTS = 4;
/** In metres. */
const JUMP = { ramp: 110, height: 6, gap: 56, drop: 3, landing: 220 };

interface Layout {
  id: CourseId;
  controls: readonly Vec3[];
  /** The place along the path, and how far to its right. */
  boostPads: readonly (readonly [number, number])[];
  tunnel: Stretch;
  jumpAt: number;
}

export function surfaceCourse({ id, controls, boostPads, tunnel, jumpAt }: Layout): SurfaceCourse {
  const path = new Path(controls, { banking: 75, lift: (along): number => jumpHeight(along - jumpAt) });
  return {
    id,
    mode: 'surface',
    path,
    checkpoints: range(1, CHECKPOINTS + 1).map((i) => (path.length * i) / CHECKPOINTS),
    halfWidth: 14,
    boostPads: boostPads.map(([along, across]) => ({ along, across })),
    tunnel,
    gap: { from: jumpAt, to: jumpAt + JUMP.gap },
  };
}

/** A ramp up to the lip at 0, an arc down over the gap, and a landing that rises gently back. */
function jumpHeight(past: number): number {
  const { ramp, height, gap, drop, landing } = JUMP;
  if (past < -ramp || past > gap + landing) return 0;
  if (past < 0) return height * (1 + past / ramp) ** 2;
  if (past > gap) return -drop * (0.5 + 0.5 * Math.cos((Math.PI * (past - gap)) / landing));
  const t = past / gap;
  const carriedOn = ((2 * height * gap) / ramp) * t * (1 - t) ** 2;
  return height - (height + drop) * t * t * (3 - 2 * t) + carriedOn;
}

import { Decal, Node, StandardMaterial } from 'scengine-ts';
import { paint } from '../../../common/paint.js';
import { CREAM } from '../../../common/palette.js';
import type { SurfaceCourse } from '../../courses/course.js';
import type { Path } from '../../courses/path.js';
import type { Vec3 } from '../../maths/vector.js';
import { lineUp } from '../../sim/grid.js';

const MOST_SCORCHES = 48;

/** What is painted and burnt onto the road: a box for each place on the grid, and the marks of hits, landings and wrecks. */
export class RoadMarks extends Node {
  readonly #path: Path;
  readonly #scorches: Decal[] = [];
  readonly #soot = new StandardMaterial({
    roughness: 0.9,
    map: paint(128, 128, (pen) => {
      const fade = pen.createRadialGradient(64, 64, 6, 64, 64, 62);
      fade.addColorStop(0, '#0a0808e0');
      fade.addColorStop(1, '#0a080800');
      pen.fillStyle = fade;
      pen.fillRect(0, 0, 128, 128);
    }),
  });

  constructor(course: SurfaceCourse) {
    super({ name: 'road marks' });
    this.#path = course.path;
    const map = paint(128, 128, (pen) => {
      Object.assign(pen, { strokeStyle: CREAM, lineWidth: 7 }).stroke(new Path2D('M6 70V6H122V70'));
    });
    const box = new StandardMaterial({ map, roughness: 0.6 });
    for (const { pose } of lineUp(course, 2, [])) this.#lay(box, pose.position, [7, 8, 4]);
  }

  scorch(point: Vec3, width: number): void {
    if (this.#scorches.length === MOST_SCORCHES) this.remove(this.#scorches.shift()!);
    this.#scorches.push(this.#lay(this.#soot, point, [width, 2.5 * width, 6]));
  }

  wipe(): void {
    for (const scorch of this.#scorches.splice(0)) this.remove(scorch);
  }

  #lay(material: StandardMaterial, position: Vec3, size: number[]): Decal {
    const rotation = this.#path.rotationAt(this.#path.nearest(position));
    return this.add(new Decal({ material, position, rotation, size })).rotate([1, 0, 0], -Math.PI / 2);
  }
}

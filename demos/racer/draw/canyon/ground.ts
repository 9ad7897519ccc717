import * as vec3 from 'gl-matrix/esm/vec3.js';
import { disc, Geometry, Mesh, Node, StandardMaterial } from 'scengine-ts';
import { compute, mix, ramp } from '../../../common/paint.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { range } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';

/** In metres. */
const TILE = 320;
const DEPTH_BELOW_ROAD = 13;
const PLAIN = -30;

/** The lie of the land, which follows the road, but for a gorge under the jump. */
export class Land {
  readonly #road: Vec3[];
  readonly #course: SurfaceCourse;

  constructor(course: SurfaceCourse) {
    this.#course = course;
    this.#road = range(0, course.path.length, 20).map((along) => course.path.pointAt(along));
  }

  distanceToRoad(x: number, z: number): number {
    return Math.sqrt(
      this.#road.reduce(
        (least, point) => Math.min(least, (point[0] - x) ** 2 + (point[2] - z) ** 2),
        Infinity,
      ),
    );
  }

  heightAt(x: number, z: number): number {
    let sum = 0;
    let weights = 0;
    for (const point of this.#road) {
      const weight = 1 / (400 + (point[0] - x) ** 2 + (point[2] - z) ** 2) ** 2;
      sum += weight * point[1];
      weights += weight;
    }
    const aside = this.distanceToRoad(x, z);
    const dunes = Math.sin(x / 31 + 2 * Math.sin(z / 67)) + Math.sin(z / 43 + Math.sin(x / 53));
    const height = sum / weights - DEPTH_BELOW_ROAD + ramp(22, 70, aside) * (7 + 3 * dunes);
    const lowered = Math.max(ramp(220, 420, aside), this.#gorgeAt(x, z));
    return height + (PLAIN - 2 - height) * lowered;
  }

  /** Sand in square tiles, with a level plain beyond them. */
  createGround(): Node {
    const ground = new Node({ name: 'ground' });
    const ripples = compute(128, 128, (u, v) => {
      const ripple = Math.sin(
        2 *
          Math.PI *
          (9 * v + 2 * u + 0.5 * Math.sin(4 * Math.PI * u) + 0.3 * Math.sin(2 * Math.PI * (3 * u + 2 * v))),
      );
      return mix([0.7, 0.35, 0.14], [0.6, 0.27, 0.1], ramp(0, 1, ripple));
    });
    const sand = new StandardMaterial({ map: ripples, roughness: 1, specular: 0 });
    for (const x of range(-2 * TILE, 5 * TILE, TILE)) {
      for (const z of range(-4 * TILE, 3 * TILE, TILE)) {
        if (this.distanceToRoad(x + TILE / 2, z + TILE / 2) > 620) continue;
        ground.add(new Mesh(this.#tile(x, z, 20), sand));
      }
    }
    const plain = new StandardMaterial({ color: [0.66, 0.32, 0.12], roughness: 1, specular: 0 });
    ground.add(new Mesh(disc({ radius: 9000 }), plain, { position: [400, PLAIN, 0], castShadows: false }));
    return ground;
  }

  #gorgeAt(x: number, z: number): number {
    const { path, gap } = this.#course;
    const { position, forward, right } = path.frameAt((gap.from + gap.to) / 2);
    const offset = vec3.subtract([], [x, position[1], z], position);
    return (
      ramp(48, 16, Math.abs(vec3.dot(offset, forward))) * ramp(230, 130, Math.abs(vec3.dot(offset, right)))
    );
  }

  #tile(left: number, near: number, cells: number): Geometry {
    const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
    for (const row of range(0, cells + 1)) {
      for (const column of range(0, cells + 1)) {
        const [x, z] = [left + (TILE * column) / cells, near + (TILE * row) / cells];
        const y = this.heightAt(x, z);
        const here = positions.length / 3;
        positions.push(x, y, z);
        normals.push((y - this.heightAt(x + 4, z)) / 4, 1, (y - this.heightAt(x, z + 4)) / 4);
        uvs.push(x / 45, z / 45);
        if (row > 0 && column > 0)
          indices.push(here, here - cells - 2, here - 1, here, here - cells - 1, here - cells - 2);
      }
    }
    return new Geometry({ positions, normals, uvs, indices });
  }
}

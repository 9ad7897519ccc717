import * as vec3 from 'gl-matrix/esm/vec3.js';
import { LOD, Mesh, Node, type Geometry, type Material } from 'scengine-ts';
import { Random } from '../../../common/random.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { range } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';
import type { Land } from './ground.js';
import { arch, boulder, butte, hoodoo, sandstone, type Landform } from './rocks.js';
import { TOWARDS_SUN } from './sunset.js';
import { Turbine } from './turbine.js';

/** The canyon's walls and all its loose stone: a few shapes, many times over. */
export class Cliffs extends Node {
  readonly turbines: Turbine[] = [];
  readonly #random = new Random(11);
  readonly #stone: Material = sandstone();
  readonly #land: Land;

  constructor(course: SurfaceCourse, land: Land) {
    super({ name: 'cliffs' });
    this.#land = land;
    const random = this.#random;
    const { path, tunnel } = course;
    const [buttes, hoodoos, boulders] = [butte, hoodoo, boulder].map((make) =>
      range(0, 4).map(() => make(random)),
    );
    const beside = (along: number, across: number): Vec3 => path.pointAt(along, across);

    for (const along of range(170, path.length - 170, 42)) {
      for (const side of [-1, 1]) {
        // The sun's side is lower and has gaps, so that light and shade cross the road.
        const isSunward = side * vec3.dot(path.frameAt(along).right, TOWARDS_SUN) > 0.2;
        if (isSunward && random.between() < 0.72) continue;
        const radius = isSunward ? random.between(16, 30) : random.between(35, 75);
        const height = isSunward ? random.between(35, 70) : random.between(70, 150);
        const top = this.#raise(
          random.pick(buttes),
          beside(along, side * (1.3 * radius + random.between(34, 70))),
          radius,
          height,
        );
        if (top && radius > 60) this.turbines.push(this.add(new Turbine(top)));
      }
    }
    for (let i = 0; i < 110; i++) {
      const [angle, reach] = [random.between(0, 7), random.between(1000, 3400)];
      const place: Vec3 = [400 + reach * Math.sin(angle), 0, reach * Math.cos(angle)];
      const isBeforeSun = vec3.dot(vec3.normalize([], place), TOWARDS_SUN) > 0.8;
      this.#raise(
        random.pick(buttes),
        place,
        random.between(70, 260),
        random.between(90, isBeforeSun ? 140 : 330),
      );
    }
    const scatter = (forms: Landform[], reach: number, radius: number, height: number): void => {
      const across = random.pick([-1, 1]) * (24 + 2 * radius + reach * random.between() ** 2);
      this.#raise(random.pick(forms), beside(random.between(0, path.length), across), radius, height);
    };
    for (let i = 0; i < 130; i++) scatter(hoodoos, 120, random.between(3, 7), random.between(22, 55));
    for (let i = 0; i < 1600; i++) {
      const size = 1 + 5 * random.between() ** 4;
      scatter(boulders, 130, size, 1 + size * random.between(0.9, 1.6));
    }

    for (const along of [430, 760, 1480, 2660, 3080]) this.#span(arch(random), course, along, [52, 52, 42]);
    for (const along of range(tunnel.from + 26, tunnel.to - 20, 26)) {
      this.#span(arch(random), course, along, [random.between(44, 52), random.between(44, 52), 130]);
      const [x, y, z] = path.pointAt(along);
      this.#stand(random.pick(buttes).fine, [x, y + 24, z], [42, random.between(45, 80), 42]);
    }
  }

  /** Returns the middle of its top, or nothing if it would stand in the road. */
  #raise({ fine, coarse }: Landform, [x, , z]: Vec3, radius: number, height: number): Vec3 | null {
    if (this.#land.distanceToRoad(x, z) < 1.3 * radius + 22) return null;
    const foot: Vec3 = [x, this.#land.heightAt(x, z) - 0.2 * Math.min(radius, 70), z];
    const turn = this.#random.between(0, 7);
    const form = (geometry: Geometry): Mesh =>
      this.#stand(geometry, foot, [radius, height, radius]).rotate([0, 1, 0], turn);
    const levels = [{ node: form(fine), minSize: 0.12 }, { node: form(coarse), minSize: 0.006 }]; // prettier-ignore
    this.add(new LOD({ levels }));
    return [x, foot[1] + height, z];
  }

  #span(geometry: Geometry, { path }: SurfaceCourse, along: number, size: Vec3): void {
    const { position, forward } = path.frameAt(along);
    const foot: Vec3 = [position[0], position[1] - 18, position[2]];
    this.#stand(geometry, foot, size).rotate([0, 1, 0], Math.atan2(forward[0], forward[2]));
  }

  #stand(geometry: Geometry, position: Vec3, size: Vec3): Mesh {
    return this.add(
      new Mesh(geometry, this.#stone, { position, scale: size, custom: [...size, position[1]] }),
    );
  }
}

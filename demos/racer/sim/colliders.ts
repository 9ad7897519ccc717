import { Mesh, Scene, UnlitMaterial } from 'scengine-ts';
import type { Course, Solid } from '../courses/course.js';
import { roadShape, wallShape } from './road-shapes.js';

export const LAYER = { road: 1, solid: 2, fragile: 4 };
/** In metres of radius. Rocks up to this size shatter. */
const LARGEST_FRAGILE_ROCK = 7;

/** A scene that is only ever queried. It never changes, so every race on a course shares it. */
export interface Colliders {
  scene: Scene;
  /** Each rock that can shatter, with its index in the course. */
  fragile: Map<Mesh, number>;
}

const built = new WeakMap<Course, Colliders>();

export function collidersOf(course: Course): Colliders {
  if (!built.has(course)) built.set(course, build(course));
  return built.get(course)!;
}

function build(course: Course): Colliders {
  const scene = new Scene();
  const material = new UnlitMaterial();
  const fragile = new Map<Mesh, number>();
  const place = ({ geometry, position, rotation, scale }: Solid, layers: number): Mesh =>
    scene.add(new Mesh(geometry, material, { position, rotation, scale, layers }));

  if (course.mode === 'surface') {
    scene.add(new Mesh(roadShape(course), material, { layers: LAYER.road }));
    for (const side of [-1, 1])
      scene.add(new Mesh(wallShape(course, side), material, { layers: LAYER.solid }));
  } else {
    for (const part of course.station) place(part, LAYER.solid);
    course.rocks.forEach((rock, index) => {
      if (rock.scale > LARGEST_FRAGILE_ROCK) place(rock, LAYER.solid);
      else fragile.set(place(rock, LAYER.fragile), index);
    });
  }
  // The first query indexes the scene, which is better done while loading than at the green light.
  scene.querySphere(course.path.pointAt(0), 20);
  return { scene, fragile };
}

import { DirectionalLight, disc, Mesh, Node, sphere, StandardMaterial, UnlitMaterial } from 'scengine-ts';
import floorSurface from './studio-floor.glsl';
import wallSurface from './studio-wall.glsl';

/** A backdrop for something about 1 m in radius that stands at its origin. Scale it for anything else. */
export class Studio extends Node {
  readonly floor: Mesh;
  /** The linear colour of the walls, which the floor fades into. */
  backdrop = [0.045, 0.06, 0.095];

  constructor() {
    super({ name: 'studio' });
    const walls = new UnlitMaterial({ surface: wallSurface, uniforms: this, doubleSided: true });
    const floor = new StandardMaterial({
      surface: floorSurface,
      uniforms: this,
      roughness: 0.7,
      specular: 0.3,
    });
    this.add(new Mesh(sphere({ radius: 500, segments: 16 }), walls, { castShadows: false }));
    this.floor = this.add(new Mesh(disc({ radius: 6 }), floor, { castShadows: false }));
  }
}

/** A warm key light, a cool fill, and a rim light from behind, for a scene with no environment. */
export function createStudioLights(): Node {
  const lights = new Node({ name: 'lights' });
  lights.add(new DirectionalLight({ direction: [0.7, -1, -0.45], color: '#fff1de', intensity: 3.2 }));
  lights.add(new DirectionalLight({ direction: [-1, -0.1, -0.5], color: '#9dbcff', intensity: 0.9 }));
  lights.add(new DirectionalLight({ direction: [-1, -0.35, 0.8], color: '#cfe2ff', intensity: 1.8 }));
  return lights;
}

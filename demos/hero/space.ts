import {
  DirectionalLight,
  Mesh,
  Node,
  sphere,
  StandardMaterial,
  UnlitMaterial,
  type Engine,
} from 'scengine-ts';
import noise from '../common/noise.glsl';
import { createStars } from '../common/stars.js';
import dome from './dome.glsl';
import planet from './planet.glsl';
import sky from './sky.glsl';

/** The sky, the planet and their light. */
export function createSpace(engine: Engine): Node {
  const space = new Node({ name: 'space' });
  const sun = space.add(
    new DirectionalLight({ direction: [0.75, -0.4, 0.55], color: '#ffd9b0', intensity: 5 }),
  );
  space.add(new DirectionalLight({ direction: [-0.6, -0.5, -0.7], color: '#6fa8ff', intensity: 1.3 }));
  engine.shaders.add('noise.glsl', noise).add('sky.glsl', sky);
  engine.uniforms.towardsSun = sun.direction.map((value) => -value);

  space.add(
    new Mesh(sphere({ radius: 60_000 }), new UnlitMaterial({ surface: dome, doubleSided: true, fog: false })),
  );
  space.add(createStars(50_000));
  space.add(
    new Mesh(
      sphere({ radius: 400, segments: 128 }),
      new StandardMaterial({ surface: planet, specular: 0, fog: false }),
    ),
  );
  return space;
}

import * as vec3 from 'gl-matrix/esm/vec3.js';
import { DirectionalLight, Scene } from 'scengine-ts';
import { AMBER, CYAN, ORANGE } from '../../../common/palette.js';
import type { SurfaceCourse } from '../../courses/course.js';
import type { Scenery } from '../scenery.js';
import { createFurniture } from '../surface/furniture.js';
import type { Theme } from '../surface/road-maps.js';
import { Screens } from '../surface/screens.js';
import { createTrack } from '../surface/track.js';
import { createTunnel } from '../surface/tunnel.js';
import { Cliffs } from './cliffs.js';
import { Land } from './ground.js';
import { HAZE, sunset, TOWARDS_SUN } from './sunset.js';

const THEME: Theme = { road: '#5d6274', stripe: ORANGE, lights: [CYAN, AMBER] };

export function canyonScenery(course: SurfaceCourse): Scenery {
  const background = sunset();
  const scene = new Scene({
    background,
    environment: background,
    environmentIntensity: 0.8,
    fog: { color: HAZE, density: 0.00042 },
  });
  scene.add(
    new DirectionalLight({
      direction: vec3.negate([], TOWARDS_SUN),
      color: '#ffd2a0',
      intensity: 7.5,
      shadows: true,
    }),
  );
  const land = new Land(course);
  scene.add(land.createGround());
  scene.add(createTrack(course, THEME, { roughness: 0.5 }));
  scene.add(createFurniture(course, THEME, 1.1));
  scene.add(createTunnel(course, THEME));
  const screens = scene.add(new Screens(scene, course, [[190, 1], [2500, -1]])); // prettier-ignore
  const turbines = scene.add(new Cliffs(course, land)).turbines;
  return {
    scene,
    update(_race, delta, [star]): void {
      screens.film(star);
      for (const turbine of turbines) turbine.turn(delta);
    },
  };
}

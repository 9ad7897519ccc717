import * as vec3 from 'gl-matrix/esm/vec3.js';
import {
  DirectionalLight,
  disc,
  Mesh,
  Node,
  Scene,
  UnlitMaterial,
  type StandardMaterialOptions,
  type Texture,
} from 'scengine-ts';
import { compute, mix, ramp } from '../../../common/paint.js';
import { CYAN, PINK } from '../../../common/palette.js';
import { billows, sky } from '../../../common/skies.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { LAYER, type Scenery } from '../scenery.js';
import { createFurniture, isWithin } from '../surface/furniture.js';
import type { Theme } from '../surface/road-maps.js';
import { Screens } from '../surface/screens.js';
import { createTrack } from '../surface/track.js';
import { createTunnel } from '../surface/tunnel.js';
import { Rain } from './rain.js';
import { createStreetLamps } from './street-lamps.js';
import { createTowers } from './towers.js';

const THEME: Theme = { road: '#2f3242', stripe: '#d8307a', lights: [PINK, CYAN] };
const MIST = [0.05, 0.022, 0.1];
const TOWARDS_MOON = vec3.normalize([], [0.3, 0.5, -0.8]);

export function cityScenery(course: SurfaceCourse): Scenery {
  const background = nightSky();
  const scene = new Scene({
    background,
    environment: background,
    ambient: [0.07, 0.08, 0.16],
    fog: { color: MIST, density: 0.0016 },
  });
  scene.add(new DirectionalLight({ direction: [-0.3, -1, -0.5], color: '#8fa8ff', intensity: 0.7 }));
  scene.add(
    new Mesh(disc({ radius: 6000 }), new UnlitMaterial({ color: [0.03, 0.008, 0.04] }), { name: 'harbour' }),
  );
  scene.add(createTrack(course, THEME, wetFinish()));
  scene.add(createFurniture(course, THEME, 1.8));
  scene.add(createTunnel(course, THEME));
  scene.add(createStreetLamps(course, THEME));
  scene.add(createTowers(course));
  const screens = scene.add(new Screens(scene, course, [[200, 1], [1260, -1], [2760, 1]])); // prettier-ignore
  const weather = scene.add(new Node({ name: 'weather' }));
  const rains = LAYER.players.map((layer) => weather.add(new Rain(layer)));
  return {
    scene,
    streaks: [weather],
    update({ ships }, _delta, followed): void {
      screens.film(followed[0]);
      followed.forEach((figure, player) => {
        const { pose, velocity } = ships[player];
        rains[player].follow(figure, velocity);
        rains[player].visible = !isWithin(course.path.nearest(pose.position), course.tunnel);
      });
    },
  };
}

/** Smooth where water stands, and duller between. Roughness is read from green. */
function wetFinish(): StandardMaterialOptions {
  const wave = (turns: number): number => Math.sin(2 * Math.PI * turns);
  const puddles = compute(128, 128, (u, v) => {
    const hollow =
      wave(3 * u + 0.4 * wave(v + 2 * u)) +
      wave(2 * v + 0.3 * wave(5 * u)) +
      0.6 * wave(11 * u + v + 0.5 * wave(3 * v));
    return [1, 1 - 0.5 * ramp(-0.9, 0.7, hollow), 0];
  });
  return { roughness: 0.36, metalRoughnessMap: puddles, bumpScale: 0.012 };
}

/** Cloud that the city lights from below, and a moon behind it. */
function nightSky(): Texture {
  return sky(1024, (x, y, z) => {
    if (y < 0) return MIST;
    const moonward = 0.5 + 0.5 * vec3.dot([x, y, z], TOWARDS_MOON);
    const night = mix([0.003, 0.007, 0.03], [0.05, 0.1, 0.24], moonward ** 50);
    const moonlit = mix(night, [2.2, 2.4, 2.8], ramp(0.9994, 0.9996, moonward));
    const cloud = ramp(-0.3, 1, billows((1.3 * x) / (y + 0.2), (1.3 * z) / (y + 0.2)));
    const clouded = mix(moonlit, mix([0.075, 0.025, 0.1], [0.16, 0.2, 0.36], moonward ** 40), 0.8 * cloud);
    return mix(clouded, MIST, ramp(0.3, 0.03, y));
  });
}

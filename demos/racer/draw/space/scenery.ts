import * as vec3 from 'gl-matrix/esm/vec3.js';
import { DirectionalLight, Scene } from 'scengine-ts';
import type { SpaceCourse } from '../../courses/course.js';
import { LAYER, type Scenery } from '../scenery.js';
import { PLANET, SUN } from './bearings.js';
import { Dust } from './dust.js';
import { finishes } from './finishes.js';
import { Gates } from './gates.js';
import { worlds } from './planet.js';
import { rockNodes } from './rocks.js';
import { glintMap, nebula, stars } from './sky.js';
import { Station } from './station.js';

export function spaceScenery(course: SpaceCourse): Scenery {
  const [sky, glint, materials] = [nebula(), glintMap(), finishes()];
  const scene = new Scene({
    background: sky,
    environment: sky,
    environmentIntensity: 2,
    ambient: [0.04, 0.09, 0.22],
    fog: { color: [0.03, 0.035, 0.1], density: 1 / 4500 },
  });
  scene.add(
    new DirectionalLight({
      direction: vec3.negate([], SUN),
      color: '#ffe6c4',
      intensity: 5.4,
      shadows: true,
    }),
  );
  scene.add(
    new DirectionalLight({
      direction: vec3.negate([], PLANET),
      color: '#5cb4ff',
      intensity: 1.2,
    }),
  );
  for (const node of [stars(glint), ...worlds()]) scene.add(node);
  const station = scene.add(new Station(course.station, materials, glint));
  const gates = scene.add(new Gates(course, materials));
  const dusts = LAYER.players.map((layer) => scene.add(new Dust(layer)));
  const rocks = rockNodes(course).map((rock) => scene.add(rock));

  return {
    scene,
    streaks: dusts,
    reset(): void {
      for (const rock of rocks) rock.visible = true;
    },
    react(event): void {
      if (event.type === 'shatter') rocks[event.rock].visible = false;
    },
    update(race, delta): void {
      station.blink(delta);
      gates.follow(race);
      dusts.forEach((dust, player) => dust.follow(race.ships[player]));
    },
  };
}

import { Node, PerspectiveCamera, UnlitMaterial, ViewTexture, type Scene } from 'scengine-ts';
import { GLOW } from '../../../common/kit.js';
import { CREAM, CYAN, NAVY } from '../../../common/palette.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { LAYER } from '../scenery.js';
import { kitAt } from './furniture.js';
import { lettering, sign } from './signs.js';

/** Great screens by the road, which show the first ship live. The engine draws that picture only while one is in view. */
export class Screens extends Node {
  readonly #camera = new PerspectiveCamera({ fov: 0.7, near: 0.5, far: 500 });

  constructor(
    scene: Scene,
    { path, halfWidth }: SurfaceCourse,
    places: readonly (readonly [along: number, side: number])[],
  ) {
    super({ name: 'screens' });
    const map = new ViewTexture({ scene, camera: this.#camera, width: 384, height: 216 });
    Object.assign(map.view, { layers: LAYER.base | LAYER.players[0], shadowQuality: 0.25, antialias: false });
    const [live, caption] = [new UnlitMaterial({ map, fog: false }), lettering('Live', CYAN)];
    for (const [along, side] of places) {
      const screen = this.add(kitAt(path, along));
      screen.translate([side * (halfWidth + 22), 0, 0]).rotate([0, 1, 0], -0.4 * side);
      screen.block([34, 20, 2], [0, 10, 0], NAVY);
      screen.block([34, 0.4, 0.4], [0, 9.6, 1], CYAN, GLOW);
      for (const x of [-9, 9]) screen.block([2.4, 70, 1.6], [x, -55, -1.4], CREAM);
      screen.add(sign(caption, [0, 20, 1.05], 30));
      screen.add(sign(live, [0, 20, 1.2], 32, 18)).layers = LAYER.luxury;
    }
  }

  film(ship: Node): void {
    const target = ship.getPosition();
    this.#camera.setPosition(target).setRotation(ship.getRotation()).translate([4, 2.4, -8]).lookAt(target);
  }
}

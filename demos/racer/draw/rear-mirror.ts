import {
  Geometry,
  Mesh,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  UnlitMaterial,
  View,
  ViewTexture,
} from 'scengine-ts';
import { CREAM } from '../../common/palette.js';
import type { Pose } from '../sim/state.js';
import { LAYER, type Scenery } from './scenery.js';

/** Its width over its height. */
const SHAPE = 4;
const VIEWPORT = [0.36, 0.005, 0.28, 0.125];

/** A small view over the race, whose glass shows a nested view of what is behind the ship. */
export class RearMirror {
  readonly view: View;
  readonly #camera = new PerspectiveCamera({ fov: 0.36, near: 0.5 });
  readonly #lens = new OrthographicCamera({ position: [0, 0, 1] });
  readonly #picture: ViewTexture;

  constructor({ scene, effectsOf }: Scenery) {
    this.#picture = new ViewTexture({
      scene,
      effects: effectsOf?.(0).filter(({ stage }) => stage === 'lighting'),
      camera: this.#camera,
      width: 512,
      height: 512 / SHAPE,
    });
    this.#picture.view.shadowQuality = 0.25;
    const overlay = new Scene({ background: null });
    overlay.add(new Mesh(glass(0), new UnlitMaterial({ color: CREAM })));
    overlay.add(new Mesh(glass(0.025), new UnlitMaterial({ map: this.#picture }), { position: [0, 0, 0.1] }));
    this.view = new View({ scene: overlay, camera: this.#lens, viewport: VIEWPORT });
  }

  set antialias(antialias: boolean) {
    this.#picture.view.antialias = antialias;
  }

  /** It shows what the view `ahead` does, but for luxuries. */
  update({ position, rotation }: Pose, aspect: number, ahead: View): void {
    this.#camera
      .setPosition(position)
      .setRotation(rotation)
      .translate([0, 1.6, 5])
      .rotate([0, 1, 0], Math.PI);
    this.#lens.height = Math.max(1, (SHAPE * VIEWPORT[3]) / (aspect * VIEWPORT[2]));
    this.#picture.view.layers = ahead.layers & ~LAYER.luxury;
    this.antialias = ahead.antialias;
  }
}

/** A pane with its lower corners cut off. Its picture is flipped from side to side. */
function glass(inset: number): Geometry {
  const [x, y, cut] = [SHAPE / 2 - inset, 0.5 - inset, 0.3];
  const corners = [[-x, y], [-x, cut - y], [cut - x, -y], [x - cut, -y], [x, cut - y], [x, y]]; // prettier-ignore
  return new Geometry({
    positions: corners.flatMap((corner) => [...corner, 0]),
    uvs: corners.flatMap(([across, up]) => [0.5 - across / SHAPE, 0.5 - up]),
    indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5],
  });
}

import { LOD, Mesh, Node, UnlitMaterial, type Geometry } from 'scengine-ts';
import type { SpaceCourse } from '../../courses/course.js';
import { plated } from '../../courses/orbit/plating.js';
import type { Finish } from '../../courses/orbit/skins.js';
import type { Vec3 } from '../../maths/vector.js';
import type { RaceState } from '../../sim/state.js';
import { LAYER } from '../scenery.js';
import type { Finishes } from './finishes.js';
import { gateFrame, gateLamps, gateVeil, startFrame } from './gate-shapes.js';

/** The light of a player's next gate, which is like nothing else on the course, and of the one after it. */
const GLOWS: readonly Vec3[] = [
  [0.25, 3, 1.2],
  [0.04, 0.42, 0.3],
];
/** Metres, and the share of the view's height that each is for. The ring widens with distance, to stay plain to see. */
const LAMP_WIDTHS = [[1, 0.8], [1.7, 0.5], [2.5, 0.32], [3.4, 0]]; // prettier-ignore

export class Gates extends Node {
  readonly #course: SpaceCourse;
  /** For each player, one for each of `GLOWS`. */
  readonly #markers: Node[][];

  constructor(course: SpaceCourse, finishes: Finishes) {
    super({ name: 'gates' });
    this.#course = course;
    const { checkpoints, gateRadius } = course;
    const frame = plated((plating) => gateFrame(plating, gateRadius));
    const start = plated((plating) => startFrame(plating, gateRadius));
    checkpoints.forEach((_, index) => {
      const parts = index === checkpoints.length - 1 ? [...frame, ...start] : frame;
      this.#place(this.add(structure(parts, finishes)), index);
    });

    const lamps = LAMP_WIDTHS.map(([width, minSize]) => {
      const [[, geometry]] = plated((plating) => gateLamps(plating, gateRadius, width));
      return { geometry, minSize };
    });
    const veil = gateVeil(gateRadius);
    const solid = new UnlitMaterial({ fog: false });
    const sheer = new UnlitMaterial({ blend: 'additive', doubleSided: true, fog: false });
    this.#markers = LAYER.players.map((layers) =>
      GLOWS.map((tint) => {
        const levels = lamps.map(({ geometry, minSize }) => ({
          node: new Mesh(geometry, solid, { tint, layers, castShadows: false }),
          minSize,
        }));
        const marker = this.add(new LOD({ levels }));
        marker.add(new Mesh(veil, sheer, { tint, layers }));
        return marker;
      }),
    );
  }

  follow({ ships }: RaceState): void {
    this.#markers.forEach((markers, player) => {
      markers.forEach((marker, ahead) => this.#place(marker, ships[player].nextCheckpoint + ahead));
    });
  }

  #place(node: Node, gate: number): void {
    const { path, checkpoints } = this.#course;
    const along = checkpoints[gate % checkpoints.length];
    node.setPosition(path.pointAt(along)).setRotation(path.rotationAt(along));
  }
}

function structure(parts: [Finish, Geometry][], finishes: Finishes): Node {
  const gate = new Node();
  for (const [finish, geometry] of parts) gate.add(new Mesh(geometry, finishes[finish]));
  return gate;
}

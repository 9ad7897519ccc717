import { exhaust, loadOBJ, Node, Trail } from 'scengine-ts';
import { AMBER, CYAN, PINK } from '../common/palette.js';

/** Each racer's place in the formation, and the colour of its trails. */
const FORMATION = [
  { place: [0, 0, 0], color: CYAN },
  { place: [-15, 4, -14], color: PINK },
  { place: [10, 6.5, -26], color: AMBER },
];

/** Three racers that weave about their places, with jets at their nozzles and trails at their wingtips. */
export class Squadron extends Node {
  readonly racers: Node[] = [];
  readonly trails: Trail[] = [];

  static async load(): Promise<Squadron> {
    const squadron = new Squadron();
    const model = await loadOBJ('../art/racer.obj');
    // The model's own flames are meshes.
    model.find('exhaust')!.visible = false;
    for (const { color } of FORMATION) {
      const racer = squadron.add(model.clone());
      for (const side of [-1, 1]) {
        racer.add(exhaust({ position: [1.62 * side, 0, 3.5], scale: 1.5 }));
        const trail = racer.add(
          new Trail({ position: [3.92 * side, -0.28, 3.2], color, width: [0.1, 0.3, 0.2], lifetime: 1.2 }),
        );
        trail.color = [trail.color[0].map((channel) => 4 * channel), color];
        squadron.trails.push(trail);
      }
      squadron.racers.push(racer);
    }
    return squadron;
  }

  weave(time: number): void {
    FORMATION.forEach(({ place: [x, y, z] }, index) => {
      const phase = 1.7 * time + 2.1 * index;
      this.racers[index]
        .setPosition([x + 2.5 * Math.sin(phase), y + 0.8 * Math.sin(1.3 * phase), z])
        .setRotation([0, -0.07 * Math.cos(phase), 0.25 * Math.sin(phase), 1]);
    });
  }
}

import { Decal, StandardMaterial, type Node, type Scene } from 'scengine-ts';
import { paint } from '../common/paint.js';
import { Random } from '../common/random.js';

const MOST_MARKS = 400;
const random = new Random(5);

const markOf = (draw: (pen: CanvasRenderingContext2D) => void): StandardMaterial =>
  new StandardMaterial({ map: paint(64, 64, draw), blend: 'alpha', roughness: 1, specular: 0 });

const FOOTPRINT = markOf((pen) => {
  pen.fillStyle = '#5b402c70';
  for (let tread = 0; tread < 4; tread++) pen.roundRect(8, 5 + 14 * tread, 48, 11, 5);
  pen.fill();
});

const SCORCH = markOf((pen) => {
  const soot = pen.createRadialGradient(32, 32, 4, 32, 32, 30);
  soot.addColorStop(0, '#14100e');
  soot.addColorStop(1, '#2a1f1800');
  pen.fillStyle = soot;
  for (let ray = 0; ray < 28; ray++) {
    const reach = ray % 2 ? 17 : random.between(22, 31);
    pen.lineTo(32 + reach * Math.cos((ray * Math.PI) / 14), 32 + reach * Math.sin((ray * Math.PI) / 14));
  }
  pen.fill();
});

/** Footprints and scorches. The oldest go as new ones come. */
export class Marks {
  readonly #scene: Scene;
  readonly #decals: Node[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
    // This one is under the sea bed, and is there for `prepare` to find.
    this.scorch([0, -50, 0], [0, 1, 0], 1);
  }

  footprint([x, y, z]: number[], heading: number): void {
    const decal = new Decal({ material: FOOTPRINT, size: [0.16, 0.26, 0.5], position: [x, y - 0.05, z] });
    this.#add(decal.lookAt([x, y - 1, z], [Math.sin(heading), 0, Math.cos(heading)]));
  }

  scorch(position: readonly number[], normal: readonly number[], size: number): void {
    const decal = new Decal({ material: SCORCH, size, position }).lookAt(
      position.map((value, axis) => value - normal[axis]),
    );
    this.#add(decal.rotate([0, 0, 1], random.between(0, 7)));
  }

  #add(decal: Node): void {
    if (this.#decals.push(this.#scene.add(decal)) > MOST_MARKS) this.#scene.remove(this.#decals.shift()!);
  }
}

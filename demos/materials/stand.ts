import { Mesh, quad, UnlitMaterial, type Material } from 'scengine-ts';
import { Kit } from '../common/kit.js';
import { paint } from '../common/paint.js';
import { CREAM, NAVY, ORANGE, SLATE, STEEL } from '../common/palette.js';
import { createHelmet } from './helmet.js';

/** From one helmet to the next, in metres. */
const [ACROSS, UP, BACK] = [2.9, 2.25, 2.6];
const PLATE = quad({ size: [2.8, 0.35] });

/** Steps, with a row of helmets on each. */
export class Stand extends Kit {
  #rows = 0;

  /** Adds a step behind the last, with a helmet in each material, and its name. */
  addRow(materials: Material[]): void {
    const [y, z] = [UP * this.#rows, -BACK * this.#rows++];
    const width = ACROSS * materials.length;
    this.block([width, y + 0.6, BACK], [0, -0.8, z], SLATE);
    this.block([width + 0.1, 0.5, BACK + 0.1], [0, y - 0.5, z], STEEL);
    for (const side of [-1, 1]) this.block([0.4, y + 1, BACK], [side * (width / 2 + 0.2), -0.8, z], ORANGE);
    materials.forEach((material, i) => {
      const x = ACROSS * (i + 0.5) - width / 2;
      this.add(createHelmet(material)).setPosition([x, y, z]).rotate([0, 1, 0], 0.85);
      this.add(new Mesh(PLATE, label(material.name), { position: [x, y - 0.25, z + BACK / 2 + 0.06] }));
    });
  }
}

function label(text: string): Material {
  const map = paint(512, 64, (pen) => {
    pen.fillStyle = NAVY;
    pen.fillRect(0, 0, 512, 64);
    pen.fillStyle = CREAM;
    pen.font = '600 38px system-ui, sans-serif';
    pen.textAlign = 'center';
    pen.fillText(text, 256, 46, 490);
  });
  return new UnlitMaterial({ map });
}

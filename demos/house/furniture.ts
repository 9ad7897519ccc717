import {
  cylinder,
  icosphere,
  Mesh,
  PointLight,
  quad,
  sphere,
  SpotLight,
  StandardMaterial,
  torus,
} from 'scengine-ts';
import { lathe, type Point } from '../common/facets.js';
import { Kit } from '../common/kit.js';
import { paint } from '../common/paint.js';
import { Random } from '../common/random.js';
import { HEIGHT, IRON, WOOD } from './building.js';

const CLOTH = new StandardMaterial({ name: 'cloth', roughness: 1 });
const METAL = new StandardMaterial({ name: 'metal', metallic: 1, roughness: 0.22 });
const GLAZE = new StandardMaterial({ name: 'glaze', roughness: 0.12 });
const BALL = sphere({ radius: 0.5 });
const LEAF = icosphere({ radius: 0.5, detail: 1 });
const POT = cylinder({ radius: 0.2, radiusTop: 0.29, height: 0.55 });
const COLORS = ['#1f5f6b', '#d9a441', '#e9e2d4', '#8c2f2b', '#28324c', '#6f8a5b'];
const WARM = [1, 0.62, 0.3];

export class Furniture extends Kit {
  readonly #random = new Random(11);
  readonly #shade = new StandardMaterial({ name: 'shade', roughness: 0.8 });
  readonly #lamps = new Map<PointLight | SpotLight, number>();

  constructor() {
    super();
    this.#addSofa();
    this.#addShelves();
    this.#addTable();
    this.#addLamps();
    for (const place of [
      [-4.4, 0, 3],
      [-4.3, 0, -2.9],
      [-8.4, 0, 3.2],
    ])
      this.#addPlant(place);
  }

  /** From 0, off, to 1. */
  dim(share: number): void {
    this.#shade.emissive = WARM.map((channel) => 0.5 * share * channel);
    for (const [lamp, candela] of this.#lamps) lamp.intensity = share * candela;
  }

  #addSofa(): void {
    this.block([3.8, 0.015, 2.5], [-1.3, 0, -1.3], '#ddd0b4', CLOTH);
    this.block([3.5, 0.02, 2.2], [-1.3, 0, -1.3], '#b7452f', CLOTH);
    this.block([3.2, 0.025, 1.9], [-1.3, 0, -1.3], '#ddd0b4', CLOTH);
    this.block([3, 0.16, 1], [-1.4, 0.12, -2.85], WOOD);
    for (const x of [-2.8, 0]) {
      this.block([0.08, 0.12, 0.9], [x, 0, -2.85], IRON);
      this.block([0.2, 0.42, 1], [x, 0.28, -2.85], '#1f6773', CLOTH);
    }
    for (const x of [-2.27, -1.4, -0.53]) {
      this.block([0.86, 0.22, 0.95], [x, 0.28, -2.8], '#1f6773', CLOTH);
      this.block([0.86, 0.55, 0.24], [x, 0.46, -3.2], '#1f6773', CLOTH).rotate([1, 0, 0], -0.18);
    }
    for (const [x, tint] of [
      [-2.4, '#d9a441'],
      [-0.45, '#e9e2d4'],
    ] as const)
      this.part(BALL, [x, 0.7, -2.95], tint, CLOTH).setScale([0.52, 0.46, 0.2]).rotate([1, 0, 0], -0.4);

    this.part(cylinder({ radius: 0.62, height: 0.05, segments: 48 }), [-1.4, 0.4, -1.2], '#f2efe8', GLAZE);
    this.part(cylinder({ radius: 0.3, radiusTop: 0.14, height: 0.38 }), [-1.4, 0.19, -1.2], '#d8a857', METAL);
    this.part(BALL, [-1.25, 0.55, -1.1], '#eee', METAL).setScale(0.26);
    this.block([0.3, 0.04, 0.22], [-1.65, 0.425, -1.35], COLORS[3]).rotate([0, 1, 0], 0.5);
    this.part(torus({ radius: 0.24, tube: 0.19 }), [-3.3, 0.19, -0.5], '#d9a441', CLOTH);

    const map = paint(512, 256, (pen) => {
      pen.fillStyle = COLORS[2];
      pen.fillRect(0, 0, 512, 256);
      for (const [color, x, y, radius] of [
        [1, 350, 110, 62],
        [0, 130, 330, 220],
        [4, 420, 380, 210],
      ]) {
        pen.fillStyle = COLORS[color];
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
      }
    });
    this.block([2.1, 1.1, 0.04], [-1.4, 1.5, -3.48], IRON);
    this.add(
      new Mesh(quad({ size: [2, 1] }), new StandardMaterial({ map, roughness: 0.9 }), {
        position: [-1.4, 2.05, -3.45],
      }),
    );
  }

  #addShelves(): void {
    const random = this.#random;
    for (const x of [0.8, 2.2, 3.6]) this.block([0.04, 2.5, 0.34], [x, 0, -3.32], WOOD);
    for (let y = 0.1; y < 2.6; y += 0.48) {
      this.block([2.84, 0.04, 0.34], [2.2, y, -3.32], WOOD);
      for (let x = 0.9; x < 3.5 && y < 2.3; x += 0.062) {
        const size = [0.055, random.pick([0.24, 0.28, 0.33]), 0.2];
        if (Math.sin(4 * x + 9 * y) < 0.5) this.block(size, [x, y + 0.04, -3.32], random.pick(COLORS));
      }
    }
  }

  #addTable(): void {
    this.block([2, 0.06, 0.95], [-2.2, 0.72, 1.9], WOOD);
    for (const x of [-3, -1.4]) this.block([0.06, 0.72, 0.75], [x, 0, 1.9], IRON);
    const chair = new Kit();
    chair.block([0.44, 0.04, 0.44], [0, 0.44, 0], COLORS[2]);
    chair.block([0.44, 0.16, 0.03], [0, 0.72, 0.2], COLORS[2]);
    for (const x of [-0.19, 0.19])
      for (const z of [-0.19, 0.19]) chair.block([0.035, z > 0 ? 0.8 : 0.44, 0.035], [x, 0, z], WOOD);
    for (const x of [-2.6, -1.8]) {
      this.place(chair, [x, 0, 2.5]);
      this.place(chair, [x, 0, 1.25], Math.PI + 0.2 * x + 0.4);
    }
    const vase = lathe(20, [
      [0.05, 0],
      [0.11, 0.1],
      [0.1, 0.2],
      [0.035, 0.3],
      [0.05, 0.36],
    ]);
    this.part(vase, [-2.2, 0.78, 1.9], '#1d4f9c', GLAZE);
  }

  #addLamps(): void {
    const cone = cylinder({ radius: 0.24, radiusTop: 0.04, height: 0.22 });
    for (const x of [-2.65, -1.75]) {
      this.pipe(
        [
          [x, 2.2, 1.9],
          [x, HEIGHT, 1.9],
        ],
        0.012,
        IRON,
      );
      this.part(cone, [x, 2.12, 1.9], '#d8a857', METAL);
      const spot = new SpotLight({
        position: [x, 1.98, 1.9],
        direction: [0, -1, 0],
        angle: 0.85,
        color: WARM,
        range: 5,
        shadows: true,
      });
      this.#lamps.set(this.add(spot), 0.5);
    }
    this.pipe(
      [
        [-3.35, 0, -2.9],
        [-3.35, 1.5, -2.9],
      ],
      0.025,
      IRON,
    );
    this.part(BALL, [-3.35, 1.65, -2.9], '#fff', this.#shade).setScale(0.42).castShadows = false;
    this.#lamps.set(
      this.add(new PointLight({ position: [-3.35, 1.7, -2.9], color: WARM, range: 12, shadows: true })),
      0.3,
    );
  }

  #addPlant([x, y, z]: Point): void {
    const random = this.#random;
    this.part(POT, [x, y + 0.275, z], '#efe9dd', GLAZE);
    this.pipe(
      [
        [x, y + 0.5, z],
        [x + 0.05, y + 1.9, z],
      ],
      0.035,
      '#5b4530',
    );
    for (let leaf = 0; leaf < 46; leaf++) {
      const mesh = this.part(
        LEAF,
        [x, y + 0.95 + 0.024 * leaf, z],
        random.pick(['#3f6d2e', '#55853a', '#2f5a2c']),
      );
      mesh.rotate([0, 1, 0], 2.4 * leaf).rotate([0, 0, 1], random.between(0, 0.9));
      mesh.translate([random.between(0.18, 0.38), 0, 0]).setScale([0.34, 0.015, 0.17]);
    }
  }
}

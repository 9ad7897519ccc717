import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Mesh, Node, PointLight, Sprite, UnlitMaterial, type Texture } from 'scengine-ts';
import type { StationPart } from '../../courses/course.js';
import type { Finish } from '../../courses/orbit/skins.js';
import { beaconPlaces } from '../../courses/orbit/station.js';
import { wrap } from '../../maths/scalar.js';
import type { Finishes } from './finishes.js';

/** In seconds. */
const BLINK_PERIOD = 1.6;

export class Station extends Node {
  readonly #beacons: Sprite[];
  #clock = 0;

  constructor(parts: readonly StationPart[], finishes: Finishes, glint: Texture) {
    super({ name: 'station' });
    for (const { finish, geometry, ...place } of parts)
      this.add(new Mesh(geometry, finishes[finish as Finish], place));
    // The tunnel's lamps are warm at its ends and cool in its middle.
    for (const z of [-105, 0, 105]) {
      const color = z === 0 ? '#7fd8ff' : '#ffd2a0';
      this.add(new PointLight({ position: [0, 0, z], color, intensity: 4200, range: 85 }));
    }
    const material = new UnlitMaterial({ map: glint, blend: 'additive', fog: false });
    this.#beacons = beaconPlaces().map((position) => this.add(new Sprite({ material, position, scale: 36 })));
  }

  blink(delta: number): void {
    this.#clock += delta / BLINK_PERIOD;
    this.#beacons.forEach((beacon, i) => {
      beacon.tint = vec3.scale([], [9, 1, 0.6], 0.15 + Math.exp(-5 * wrap(this.#clock - i / 6, 1)));
    });
  }
}

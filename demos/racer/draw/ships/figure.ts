import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import {
  BillboardLight,
  exhaust,
  icosphere,
  LOD,
  Mesh,
  Node,
  Text,
  Trail,
  UnlitMaterial,
  type ParticleEmitter,
} from 'scengine-ts';
import { CYAN, NAVY } from '../../../common/palette.js';
import type { Course } from '../../courses/course.js';
import { UNTURNED } from '../../maths/rotation.js';
import { clamp, easing } from '../../maths/scalar.js';
import { FORWARD, RIGHT, ZERO } from '../../maths/vector.js';
import type { Craft, Pose, ShipState, TEAMS } from '../../sim/state.js';
import { LAYER } from '../scenery.js';
import { coarseHull, fineHull, MODEL_SCALE, NOZZLE, WING_TIP, type ShipModel } from './model.js';
import shield from './shield.glsl';

export const FORCE_FIELD = new UnlitMaterial({
  color: [0.3, 1.5, 3],
  surface: shield,
  blend: 'alpha',
  doubleSided: true,
});
/** Each craft's width, height and length. */
const BUILDS: Record<Craft, number[]> = {
  merlin: [1, 1, 1],
  wren: [1.15, 1.1, 0.74],
  swift: [0.76, 0.9, 1.24],
};
/** In metres: a rival's name shows between these distances from the first ship. */
const NAMED = { from: 14, to: 130 };
const BUBBLE = icosphere({ radius: 1 });

/** One ship as it is drawn: it leans into turns, and its flames and shield answer to its state. */
export class Figure extends Node {
  /** Between the simulation's last two steps. */
  pose: Pose = { position: ZERO, rotation: UNTURNED };
  readonly #body = this.add(new Node());
  readonly #flames = this.#body.add(new Node({ position: [0, 0, NOZZLE[2]] }));
  readonly #jets: ParticleEmitter[] = [];
  readonly #trails: Trail[] = [];
  readonly #bubble: Mesh;
  readonly #name: Text;
  /** Radians of roll in a full turn. */
  readonly #fullLean: number;
  #lean = 0;
  #flash = 0;
  #age = 0;

  constructor(model: ShipModel, { name, color }: (typeof TEAMS)[number], course: Course) {
    super();
    const body = this.#body;
    this.#fullLean = course.mode === 'space' ? 0.7 : 0.26;
    const levels = [{ node: fineHull(model, color), minSize: 0.05 }, { node: coarseHull(color) }];
    body.add(new LOD({ levels }));
    const { geometry, material } = model.exhaust;
    this.#flames.add(
      new Mesh(geometry, material, {
        position: [0, 0, -NOZZLE[2]],
        faceOrder: 'none',
        castShadows: false,
      }),
    );
    for (const side of [-1, 1]) {
      const [nozzle, tip] = [NOZZLE, WING_TIP].map(([x, y, z]) => [side * x, y, z]);
      this.#jets.push(body.add(exhaust({ position: nozzle, scale: 1.8 })));
      this.#trails.push(body.add(new Trail({ position: tip, color, width: [0.16, 0.02], lifetime: 0.45 })));
      if (course.id === 'city') {
        body.add(
          new BillboardLight({
            position: nozzle,
            color: CYAN,
            intensity: 3,
            radius: 0.3,
            layers: LAYER.luxury,
          }),
        );
      }
    }
    this.#bubble = body.add(new Mesh(BUBBLE, FORCE_FIELD, { scale: [4.9, 2.4, 5.6], castShadows: false }));
    this.#name = this.add(
      new Text({
        text: name.toUpperCase(),
        color,
        outline: NAVY,
        weight: 900,
        italic: true,
        faceCamera: true,
        fog: false,
      }),
    );
    body.traverse((node) => node instanceof Mesh && (node.receiveDecals = false));
  }

  /** Its name keeps about one size on screen. `distance` is 0 to hide it. */
  showName(distance: number): void {
    this.#name.visible = distance > NAMED.from && distance < NAMED.to;
    this.#name.setPosition([0, 2.2 + 0.012 * distance, 0]).setScale(0.3 + 0.022 * distance);
  }

  /** After a jump, so that nothing is drawn along the way. */
  forgetPath(): void {
    for (const trail of this.#trails) trail.reset();
  }

  flash(strength: number): void {
    this.#flash = Math.max(this.#flash, strength);
  }

  update(ship: ShipState, blend: number, delta: number): void {
    const { previous, pose, controls, boost } = ship;
    this.pose = {
      position: vec3.lerp([], previous.position, pose.position, blend),
      rotation: quat.slerp([], previous.rotation, pose.rotation, blend),
    };
    this.setPosition(this.pose.position).setRotation(this.pose.rotation);
    this.visible = !ship.isWrecked;

    this.#body.setScale(BUILDS[ship.craft].map((side) => MODEL_SCALE * side));

    this.#age += delta;
    const turn = controls.steer + 0.5 * (controls.brakeRight - controls.brakeLeft);
    this.#lean += (this.#fullLean * turn - this.#lean) * easing(7, delta);
    const nod = quat.setAxisAngle([], RIGHT, 0.12 * controls.pitch + 0.03 * boost);
    this.#body.setRotation(quat.multiply([], quat.setAxisAngle([], FORWARD, this.#lean), nod));
    this.#body.setPosition([0, 0.05 * Math.sin(3 * this.#age + ship.team), 0]);

    const flicker = 0.06 * Math.sin(47 * this.#age + ship.team);
    this.#flames.setScale([1, 1, 0.3 + 0.6 * controls.throttle + 0.7 * boost + flicker]);
    for (const jet of this.#jets) {
      jet.visible = boost > 0.01;
      jet.rate = 400 * boost;
    }
    const vapour = 0.8 * clamp(vec3.length(ship.velocity) / 80 - 0.3);
    for (const trail of this.#trails) trail.opacity = [vapour, 0];
    this.#flash *= 1 - easing(4, delta);
    this.#bubble.visible = this.#flash > 0.02;
    this.#bubble.custom = [this.#flash, 0, 0, 0];
    this.#bubble.tint = ship.shield < 0.3 ? [8, 0.3, 0.05] : [1, 1, 1];
  }
}

import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { bloom, blur, radialBlur, ssao, taa, View } from 'scengine-ts';
import { clamp, easing } from '../maths/scalar.js';
import type { Vec3 } from '../maths/vector.js';
import type { Pose, RaceEvent, RaceState, ShipState } from '../sim/state.js';
import { ChaseCamera } from './chase-camera.js';
import { LAYER, type Level, type Scenery } from './scenery.js';

/** In fractions of the viewport. Behind the camera, x and y still give the side to turn to. */
export interface Projected {
  x: number;
  y: number;
  isAhead: boolean;
}

interface Conditions {
  delta: number;
  /** Of the whole canvas. */
  aspect: number;
  level: Level;
  /** Reduced motion. */
  isCalm: boolean;
}

/** One player's part of the screen: a camera behind their ship, and effects that follow its state. */
export class PlayerView {
  readonly view: View;
  readonly #player: number;
  readonly #chase = new ChaseCamera();
  // The engine calls these functions in every frame, so nothing has to be passed on when the ship changes.
  readonly #damageBlur = blur({ offset: 0.004, percent: (): number => this.#damage() });
  readonly #boostBlur = radialBlur({ center: [0.5, 0.55], strength: (): number => 0.06 * this.#ship.boost });
  readonly #occlusion = ssao({ radius: 2.5 });
  readonly #smoothing = taa();
  #race: RaceState | null = null;
  #aspect = 1;
  /** From 1 after a hard hit, back to 0. */
  #shock = 0;

  constructor({ scene, effectsOf }: Scenery, player: number) {
    this.#player = player;
    const effects = [
      ...(effectsOf?.(player) ?? []),
      this.#occlusion,
      this.#smoothing,
      bloom(),
      this.#boostBlur,
      this.#damageBlur,
    ];
    this.view = new View({ scene, camera: this.#chase.camera, effects });
  }

  get #ship(): ShipState {
    return this.#race!.ships[this.#player];
  }

  start(race: RaceState): void {
    this.#race = race;
    this.#shock = 0;
    this.view.viewport = race.players > 1 ? [0, this.#player / 2, 1, 0.5] : [0, 0, 1, 1];
    this.#chase.start(race);
  }

  react(event: RaceEvent): void {
    if (!('ship' in event) || event.ship !== this.#player || this.#race!.players === 0) return;
    if (event.type === 'hit') this.#shock = Math.max(this.#shock, event.force);
    if (event.type === 'land') this.#shock = Math.max(this.#shock, 0.25);
    if (event.type === 'wreck') this.#shock = 1;
    if (event.type === 'respawn') this.#chase.cut();
  }

  update(pose: Pose, { delta, aspect, level, isCalm }: Conditions): void {
    const { view } = this;
    this.#shock *= 1 - easing(5, delta);
    this.#aspect = aspect / view.viewport[3];
    this.#chase.follow(pose, this.#ship, { delta, aspect: this.#aspect, shock: this.#shock, isCalm });
    view.layers = level.layers | LAYER.players[this.#player];
    view.antialias = level.antialias;
    view.shadowQuality = level.shadows || 0.25;
    this.#occlusion.enabled = level.finery;
    this.#smoothing.enabled = level.effects;
    const isRacing = level.effects && this.#race!.players > 0;
    this.#boostBlur.enabled = isRacing && !isCalm && this.#ship.boost > 0.02;
    this.#damageBlur.enabled = isRacing && this.#damage() > 0.02;
  }

  project(point: Vec3): Projected {
    const { camera, pose } = this.#chase;
    const offset = vec3.subtract([], point, pose.position);
    const [x, y, z] = vec3.transformQuat([], offset, quat.conjugate([], pose.rotation));
    const height = 2 * Math.tan(camera.fov / 2) * Math.max(Math.abs(z), 1e-3);
    return { x: 0.5 + x / (height * this.#aspect), y: 0.5 - y / height, isAhead: z < 0 };
  }

  #damage(): number {
    return clamp(0.7 * this.#shock + clamp(1 - 2 * this.#ship.shield));
  }
}

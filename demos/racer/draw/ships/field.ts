import * as vec3 from 'gl-matrix/esm/vec3.js';
import { explosion, Mesh, Node, sparks, UnlitMaterial, type ParticleEmitter } from 'scengine-ts';
import { lathe } from '../../../common/facets.js';
import type { Course } from '../../courses/course.js';
import { clamp } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';
import { TEAMS, type Pose, type RaceEvent, type RaceState } from '../../sim/state.js';
import type { Level } from '../scenery.js';
import { Figure, FORCE_FIELD } from './figure.js';
import { MODEL_SCALE, type ShipModel } from './model.js';
import { RoadMarks } from './road-marks.js';

const BOLT = lathe(4, [[0, -9], [0.3, 1], [0, 3]]); // prettier-ignore
const PLASMA = new UnlitMaterial({ color: [9, 9, 9], fog: false });

/** The ships of a race, their ghost, and what they shoot and strike. */
export class Field extends Node {
  /** In the order of the race's ships. */
  figures: Figure[] = [];
  readonly #byTeam: Figure[];
  readonly #ghost: Mesh;
  readonly #sparks: ParticleEmitter;
  readonly #marks: RoadMarks | null;
  readonly #bolts: Mesh[] = [];
  readonly #blasts = new Set<ParticleEmitter>();
  #race!: RaceState;
  #hasEffects = true;

  constructor(model: ShipModel, course: Course) {
    super({ name: 'field' });
    this.#byTeam = TEAMS.map((team) => this.add(new Figure(model, team, course)));
    this.#marks = course.mode === 'surface' ? this.add(new RoadMarks(course)) : null;
    this.#ghost = this.add(
      new Mesh(model.paint.geometry, FORCE_FIELD, {
        scale: MODEL_SCALE,
        castShadows: false,
        faceOrder: 'none',
      }),
    );
    const gravity = [0, course.mode === 'space' ? 0 : -20, 0];
    this.#sparks = this.add(sparks({ rate: 0, scale: 3, spread: Math.PI, lifetime: [0.2, 0.6], gravity }));
    this.#addBolt();
  }

  start(race: RaceState): void {
    this.#race = race;
    this.#sparks.reset();
    this.#marks?.wipe();
    // The players and the rivals leave out a team between them, unless there are two players.
    this.figures = race.ships.map(({ team }) => this.#byTeam[team]);
    for (const blast of this.#blasts) this.#removeBlast(blast);
    for (const figure of this.#byTeam) {
      figure.visible = false;
      figure.forgetPath();
    }
  }

  react(event: RaceEvent): void {
    const { ships, course } = this.#race;
    switch (event.type) {
      case 'hit':
        this.figures[event.ship].flash(0.35 + 0.65 * event.force);
        if (event.force > 0.1) this.#marks?.scorch(event.point, 3 + 5 * event.force);
        return this.#strike(event.point, 12 + 60 * event.force);
      case 'impact':
        return this.#strike(event.point, 25);
      case 'land':
        return this.#marks?.scorch(ships[event.ship].pose.position, 5);
      case 'wreck':
        this.#marks?.scorch(ships[event.ship].pose.position, 14);
        return this.#blast(ships[event.ship].pose.position, 2.2);
      case 'shatter':
        if (course.mode === 'space')
          this.#blast(course.rocks[event.rock].position, 0.8 + 0.5 * course.rocks[event.rock].scale);
        return;
      case 'respawn':
        this.figures[event.ship].flash(1);
        return this.figures[event.ship].forgetPath();
    }
  }

  update(blend: number, delta: number, ghost: Pose | null, level: Level): void {
    const { ships, shots, players } = this.#race;
    this.#hasEffects = level.effects;
    ships.forEach((ship, i) => {
      this.figures[i].update(ship, blend, delta);
      // With two players, a name would be the wrong size for one of them.
      this.figures[i].showName(players === 1 ? vec3.distance(ship.pose.position, ships[0].pose.position) : 0);
    });
    this.#showGhost(ghost);
    for (const blast of this.#blasts) if (blast.finished) this.#removeBlast(blast);

    while (this.#bolts.length < shots.length) this.#addBolt();
    this.#bolts.forEach((bolt, i) => {
      bolt.visible = i < shots.length;
      if (!bolt.visible) return;
      const { previous, position, team } = shots[i];
      const at = vec3.lerp([], previous, position, blend);
      bolt
        .setPosition(at)
        .lookAt(vec3.add([], at, vec3.subtract([], position, previous)))
        .rotate([1, 0, 0], -Math.PI / 2);
      bolt.tint = TEAMS[team].color;
    });
  }

  #showGhost(pose: Pose | null): void {
    this.#ghost.visible = pose !== null;
    if (!pose) return;
    this.#ghost.setPosition(pose.position).setRotation(pose.rotation);
    // It fades as it nears the player, whose view it would otherwise fill.
    this.#ghost.custom = [
      clamp(vec3.distance(pose.position, this.figures[0].pose.position) / 20, 0.1, 0.8),
      0,
      0,
      0,
    ];
  }

  #strike(point: Vec3, count: number): void {
    this.#sparks.setPosition(point).burst(Math.round(count));
  }

  #blast(position: Vec3, scale: number): void {
    const gravity = [0, this.#race.course.mode === 'space' ? 0 : 4, 0];
    const softness = this.#hasEffects ? 0.3 : 0;
    this.#blasts.add(this.add(explosion({ position, scale, gravity, softness, lifetime: [0.4, 1.4] })));
    this.#strike(position, 120);
  }

  #removeBlast(blast: ParticleEmitter): void {
    this.#blasts.delete(blast);
    this.remove(blast);
  }

  #addBolt(): void {
    this.#bolts.push(this.add(new Mesh(BOLT, PLASMA, { castShadows: false, visible: false })));
  }
}

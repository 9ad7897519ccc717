import { Random } from '../../../common/random.js';
import type { SurfaceCourse } from '../../courses/course.js';
import { clamp, lerp, wrap } from '../../maths/scalar.js';
import { IDLE } from '../controls.js';
import { turnRate } from '../handling.js';
import type { Ship } from '../ship.js';
import type { Controls } from '../state.js';
import type { World } from '../world.js';
import { RacingLine } from './racing-line.js';
import type { Skill } from './skills.js';
import { steerInto, type Lane } from './steering.js';
import { clearOfTraffic } from './traffic.js';

/** In metres: what it leaves between its middle and a wall, and how far it strays from the path in space. */
const WALL_MARGIN = 5;
const SPACE_ROOM = 10;
const PAD_APPROACH = 170;
/** Rubber-banding: a rival slows down the most when it leads every player by this many metres. */
const MERCY_LEAD = 350;
/** In seconds. */
const LOOK_AHEAD = { lane: 0.55, corner: 0.9, boost: 1.6 };
const BURST = 0.35;
const CEASEFIRE = 5;
/** It leaves a ship with less shield than this alone, so nobody is wrecked by the AI's guns. */
const SPARED_SHIELD = 0.35;

/** Flies one ship, through the same controls as a person. */
export class Pilot {
  readonly #ship: Ship;
  readonly #skill: Skill;
  readonly #world: World;
  readonly #line: RacingLine;
  readonly #random: Random;
  /** So that no two pilots weave, or leave the grid, in step. */
  readonly #phase: number;
  readonly #reaction: number;
  #pad = { index: -1, isWanted: false };
  #nextBoost: number;
  #burstEnd = 0;
  #nextBurst: number;

  constructor(ship: Ship, skill: Skill, world: World, seed: number) {
    this.#ship = ship;
    this.#skill = skill;
    this.#world = world;
    this.#line = RacingLine.of(world.course);
    this.#random = new Random(seed);
    this.#phase = this.#random.between(0, 100);
    this.#reaction = this.#random.between(0, 0.25);
    this.#nextBoost = this.#random.between(0, skill.boostRest);
    this.#nextBurst = CEASEFIRE + this.#random.between(0, skill.gunRest);
  }

  decide(): Controls {
    const ship = this.#ship;
    const { course, time } = this.#world;
    if (time < this.#reaction) return IDLE;
    const { steer, pitch, brakeLeft, brakeRight } = steerInto(
      this.#lane(),
      ship,
      course,
      this.#skill.braking,
    );
    const { speed } = ship;
    const cornerSpeed = this.#cornerSpeed(speed * LOOK_AHEAD.corner);
    const stopping = clamp((speed - cornerSpeed - 12) / 30);
    return {
      throttle: clamp(0.75 + (Math.min(this.#cruisingSpeed(), cornerSpeed) - speed) / 6),
      steer,
      pitch,
      brakeLeft: clamp(brakeLeft + stopping),
      brakeRight: clamp(brakeRight + stopping),
      boost: this.#wantsBoost(),
      fire: this.#wantsToFire(),
      respawn: false,
    };
  }

  #lane(): Lane {
    const ship = this.#ship;
    const { course, time } = this.#world;
    const room = course.mode === 'surface' ? course.halfWidth - WALL_MARGIN : SPACE_ROOM;
    const swing = this.#line.swingAt(ship.along + ship.speed * LOOK_AHEAD.lane);
    const weave = Math.sin(0.5 * time + this.#phase);
    const onLine = room * lerp(weave, swing, 0.9 * this.#skill.line);
    if (course.mode === 'surface') {
      return {
        across: clearOfTraffic(this.#padAhead(course) ?? onLine, room, ship, this.#world),
        above: ship.above,
      };
    }
    // Under fire it jinks, so that a kill takes some aim.
    const isHunted = time - ship.last.damage < 1.5;
    const above = 0.8 * room * Math.sin((isHunted ? 2.5 : 0.35) * time + 2 * this.#phase);
    return { across: clearOfTraffic(onLine, room, ship, this.#world), above };
  }

  /** How far across the road the pad is that it is going for, if any. */
  #padAhead({ boostPads, path }: SurfaceCourse): number | undefined {
    const index = boostPads.findIndex(
      (pad) => wrap(pad.along - this.#ship.along, path.length) < PAD_APPROACH,
    );
    if (index !== this.#pad.index) this.#pad = { index, isWanted: this.#random.between() < this.#skill.pads };
    return this.#pad.isWanted ? boostPads[index]?.across : undefined;
  }

  #cruisingSpeed(): number {
    const { ships, players } = this.#world;
    const { pace, mercy } = this.#skill;
    if (pace >= 1 || this.#ship.boost > 0.2) return Infinity;
    const lead = players ? this.#ship.along - Math.max(ships[0].along, ships[players - 1].along) : 0;
    return this.#ship.handling.topSpeed * pace * (1 - mercy * clamp(lead / MERCY_LEAD));
  }

  /** The speed at which it can turn as tightly as the next so many metres do. */
  #cornerSpeed(metres: number): number {
    const ship = this.#ship;
    const { handling } = ship;
    const rate = turnRate(handling, ship.speed) + 0.8 * handling.brakeTurn * this.#skill.braking;
    return rate * this.#line.tightestRadius(ship.along, metres);
  }

  #wantsBoost(): boolean {
    const ship = this.#ship;
    const { time } = this.#world;
    if (!ship.isBurningEnergy && (time < this.#nextBoost || ship.energy < 0.35)) return false;
    const { boostSpeed } = ship.handling;
    if (this.#cornerSpeed(boostSpeed * LOOK_AHEAD.boost) < boostSpeed) return false;
    if (!ship.isBurningEnergy) this.#nextBoost = time + this.#rest(this.#skill.boostRest);
    return true;
  }

  #wantsToFire(): boolean {
    const { lead, target, finishTime } = this.#ship;
    const { time } = this.#world;
    if (!lead?.isOnTarget || !target || target.shield < SPARED_SHIELD || finishTime !== null) return false;
    if (time >= this.#nextBurst) {
      this.#burstEnd = time + BURST;
      this.#nextBurst = time + this.#rest(this.#skill.gunRest);
    }
    return time < this.#burstEnd;
  }

  #rest(mean: number): number {
    return mean * this.#random.between(0.6, 1.4);
  }
}

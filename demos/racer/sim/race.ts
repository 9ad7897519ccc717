import { Random } from '../../common/random.js';
import type { Course } from '../courses/course.js';
import { clamp, range } from '../maths/scalar.js';
import { Pilot } from './ai/pilot.js';
import { skillOf } from './ai/skills.js';
import { keptToLane } from './ai/steering.js';
import { burnBoost, takePad } from './boost.js';
import { bumpShips } from './bumps.js';
import { followControls, IDLE } from './controls.js';
import { fly } from './flight.js';
import { GhostRecorder } from './ghost-recorder.js';
import { lineUp } from './grid.js';
import { Guns } from './guns.js';
import { hover } from './hover.js';
import { Marshal } from './laps.js';
import { findLead } from './lead.js';
import { Obstacles } from './obstacles.js';
import { projectedTime, rankShips } from './ranks.js';
import { needsRespawn, respawn } from './respawn.js';
import { recoverShield } from './shields.js';
import type { Ship } from './ship.js';
import {
  RIVALS,
  type Controls,
  type Craft,
  type Difficulty,
  type Ghost,
  type RaceEvent,
  type RaceState,
  type ShotState,
} from './state.js';
import { STEP } from './step.js';
import type { World } from './world.js';

/** In seconds. */
const COUNTDOWN = 3;
const TIME_TO_FINISH = 30;
const LONGEST_CATCH_UP = 0.5;
const STEPS_PER_SECOND = Math.round(1 / STEP);
/** The AI thinks once in so many steps. */
const STEPS_PER_THOUGHT = 5;

interface RaceOptions {
  course: Course;
  players: 0 | 1 | 2;
  difficulty: Difficulty;
  /** The players' own. By default they fly what the rivals do. */
  crafts?: readonly Craft[];
  /** The same seed and the same controls give the same race. */
  seed?: number;
}

/** One race, from the countdown on. It needs no page and no engine, so it also runs in Node. */
export class Race implements RaceState {
  readonly course: Course;
  readonly players: number;
  readonly ships: readonly Ship[];
  /** The AI flies the players' ships. */
  autopilot = false;

  readonly #world: World;
  readonly #marshal: Marshal;
  readonly #guns = new Guns();
  readonly #pilots: Pilot[];
  /** What each ship's pilot last decided. */
  readonly #decisions: Controls[];
  readonly #recorders: GhostRecorder[];
  /** From the start, so below 0 in the countdown. */
  #steps = -COUNTDOWN * STEPS_PER_SECOND;
  #stepsOwed = 0;

  constructor({ course, players, difficulty, crafts = [], seed = 1 }: RaceOptions) {
    const ships = lineUp(course, players, crafts);
    const world = { course, players, ships, obstacles: new Obstacles(course), time: -COUNTDOWN, events: [] };
    const random = new Random(seed);
    this.course = course;
    this.players = players;
    this.ships = ships;
    this.#world = world;
    this.#marshal = new Marshal(course);
    this.#pilots = ships.map((ship) => {
      // The strongest rival starts in front, so that a player works up through the field.
      const talent = ship.index < players ? 1 : 1 - (ship.index - players) / (RIVALS - 1);
      return new Pilot(ship, skillOf(difficulty, talent), world, Math.floor(random.between(0, 2 ** 31)));
    });
    this.#decisions = ships.map(() => IDLE);
    this.#recorders = range(0, players).map((player) => new GhostRecorder(ships[player]));
    rankShips(world);
  }

  get time(): number {
    return this.#world.time;
  }

  get shots(): readonly ShotState[] {
    return this.#guns.shots;
  }

  get deadline(): number | null {
    const first = Math.min(...this.ships.slice(0, this.players).map((ship) => ship.finishTime ?? Infinity));
    return first < Infinity ? first + TIME_TO_FINISH : null;
  }

  /** A display has no players, and never ends. */
  get isOver(): boolean {
    return (
      this.players > 0 &&
      this.ships.slice(0, this.players).every((ship) => ship.finishTime !== null || ship.isRetired)
    );
  }

  /** The ships' indices, by their finishing times or the estimates of those. */
  get finishingOrder(): number[] {
    return range(0, this.ships.length).sort((a, b) => this.projectedTime(a) - this.projectedTime(b));
  }

  /** The interpolation factor from each ship's `previous` to its `pose`, from 0 to 1. */
  get blend(): number {
    return clamp(this.#stepsOwed);
  }

  /** Runs the steps that fit, asking for each player's controls at every one. Returns what happened. */
  advance(seconds: number, controlsOf: (player: number) => Controls): RaceEvent[] {
    this.#world.events = [];
    this.#stepsOwed += clamp(seconds, 0, LONGEST_CATCH_UP) / STEP;
    // The allowance keeps rounding from holding back a step that is due.
    for (; this.#stepsOwed > 1 - 1e-9; this.#stepsOwed--) this.#step(controlsOf);
    return this.#world.events;
  }

  /** Seconds into a ship's lap at the moment that is drawn, so that a ghost keeps step. It stops at the finish. */
  lapClock(ship: number): number {
    const { finishTime, lapTimes, last } = this.ships[ship];
    if (finishTime !== null) return lapTimes.at(-1)!;
    return Math.max(this.time - (1 - this.blend) * STEP - last.lapStart, 0);
  }

  /** A player's best finished lap of this race. */
  bestLap(player: number): Ghost | null {
    return this.#recorders[player]?.best ?? null;
  }

  /** A player's first lap, from the grid. */
  openingLap(player: number): Ghost | null {
    return this.#recorders[player]?.opening ?? null;
  }

  /** A ship's finishing time, or an estimate from its pace. */
  projectedTime(ship: number): number {
    return projectedTime(this.ships[ship], this.#world);
  }

  #step(controlsOf: (player: number) => Controls): void {
    const world = this.#world;
    const isFirst = world.time === -COUNTDOWN;
    if (isFirst) world.events.push({ type: 'count', left: COUNTDOWN });
    world.time = ++this.#steps / STEPS_PER_SECOND;
    if (world.time <= 0 && Number.isInteger(world.time))
      world.events.push({ type: 'count', left: Math.abs(world.time) });

    for (const ship of this.ships) {
      const held = ship.controls;
      ship.controls = followControls(held, this.#ask(ship, controlsOf));
      if (ship.controls.steer !== held.steer) ship.last.steering = world.time;
      if (world.time > 0) this.#move(ship, ship.controls.respawn && !held.respawn);
    }
    if (world.time <= 0) return;
    bumpShips(world);
    if (this.course.mode === 'space') this.#shoot();
    for (const recorder of this.#recorders) recorder.record(world.time);
    rankShips(world);
    if (world.time < (this.deadline ?? Infinity)) return;
    for (const ship of this.ships.slice(0, this.players)) ship.isRetired = ship.finishTime === null;
  }

  #ask(ship: Ship, controlsOf: (player: number) => Controls): Controls {
    const { index } = ship;
    if (index < this.players && !this.autopilot && ship.finishTime === null && !ship.isRetired)
      return keptToLane(controlsOf(index), ship, this.course);
    if (this.#isTurnOf(ship)) this.#decisions[index] = this.#pilots[index].decide();
    return this.#decisions[index];
  }

  #move(ship: Ship, asksForRespawn: boolean): void {
    const world = this.#world;
    if (needsRespawn(ship, world) || (asksForRespawn && !ship.isWrecked)) return respawn(ship, world);
    ship.previous = ship.pose;
    if (ship.isWrecked) return;
    recoverShield(ship, world.time);
    burnBoost(ship, world.time);
    if (this.course.mode === 'surface') {
      takePad(ship, this.course, world);
      hover(ship, world);
    } else {
      fly(ship, world);
    }
    this.#marshal.watch(ship, world);
  }

  #shoot(): void {
    for (const ship of this.ships) {
      // A player sees the marker, and it would shake if it were any older than the ships.
      const isDue = ship.index < this.players || ship.controls.fire || this.#isTurnOf(ship);
      if (isDue && !ship.isWrecked) findLead(ship, this.#world);
    }
    this.#guns.step(this.#world);
  }

  #isTurnOf(ship: Ship): boolean {
    return (this.#steps + ship.index) % STEPS_PER_THOUGHT === 0;
  }
}

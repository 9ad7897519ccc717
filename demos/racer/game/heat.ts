import { medalsFor } from '../courses/catalogue.js';
import type { Stage } from '../draw/stage.js';
import { range } from '../maths/scalar.js';
import type { Table } from '../sim/championship.js';
import type { Race } from '../sim/race.js';
import type { Difficulty, Pose, RaceEvent } from '../sim/state.js';
import type { Saves } from '../storage/saves.js';
import { find } from '../ui/dom.js';
import { Hud } from '../ui/hud.js';
import { showResults } from '../ui/results.js';
import { formatTime } from '../ui/wording.js';
import { Timekeeper } from './timekeeper.js';

/** Seconds from the last player's finish to the results. */
const VICTORY_LAP = 2.5;

/**
 * A race with all that the page shows of it. A display race, behind the menu, has no players, and so no HUD
 * and no records.
 */
export class Heat {
  readonly race: Race;
  readonly #timekeeper: Timekeeper;
  readonly #saves: Saves;
  readonly #huds: Hud[];

  constructor(race: Race, difficulty: Difficulty, saves: Saves, stage: Stage) {
    this.race = race;
    this.#saves = saves;
    this.#timekeeper = new Timekeeper(race, difficulty, saves);
    this.#huds = range(0, race.players).map(
      (player) => new Hud(race, player, (point) => stage.project(player, point)),
    );
    find('#huds').replaceChildren(...this.#huds.map((hud) => hud.element));
  }

  get areResultsDue(): boolean {
    const { isOver, ships, players, time, deadline } = this.race;
    return (
      isOver && ships.slice(0, players).every((ship) => time > (ship.finishTime ?? deadline!) + VICTORY_LAP)
    );
  }

  get ghostPose(): Pose | null {
    return this.#timekeeper.ghostPose;
  }

  react(event: RaceEvent): void {
    this.#timekeeper.react(event);
  }

  /** After drawing, so that the markers use this frame's cameras. `aspect` is the whole canvas's. */
  updateHuds(aspect: number): void {
    const { race } = this;
    const { standings, bestLap } = this.#timekeeper;
    this.#huds.forEach((hud, player) => {
      const readings = { ...standings[player], lapClock: race.lapClock(player), bestLap: bestLap?.lapTime };
      hud.update(readings, race.blend, aspect * race.players);
    });
  }

  /** `table` is the championship's, if this race is a round of one. */
  showResults(table: Table | null): void {
    const records = Object.entries(this.#timekeeper.records);
    const notes = records.map(([kind, time]) => `New ${kind} record ${formatTime(time)}`);
    const { autopilot, course, ships, players } = this.race;
    const { next } = medalsFor(course.id, this.#saves.bestRace(course.id));
    const { won } = medalsFor(
      course.id,
      Math.min(...ships.slice(0, players).map((ship) => ship.finishTime ?? Infinity)),
    );
    if (won) notes.push(`${won} medal`);
    if (next) notes.push(`${next.medal} at ${formatTime(next.time)}`);
    showResults(this.race, autopilot ? ['Autopilot sets no records'] : notes, table);
  }
}

import { ghostPoseAt } from '../sim/ghost.js';
import type { Race } from '../sim/race.js';
import type { Difficulty, Ghost, Pose, RaceEvent } from '../sim/state.js';
import type { Lap } from '../storage/format.js';
import type { Saves } from '../storage/saves.js';

/** Measures one race against the personal bests, and saves each record as it falls, so that quitting loses none. */
export class Timekeeper {
  bestLap: Lap | undefined;
  /** The best lap, and the best first lap. */
  ghost: Ghost | null;
  readonly opening: Ghost | null;
  /** The records that this race has set. */
  readonly records: { lap?: number; race?: number } = {};
  /** For each player: seconds behind the best lap at the last checkpoint, and whether the last lap was a record. */
  readonly standings: { gap: number | null; isRecord: boolean }[];
  readonly #race: Race;
  readonly #difficulty: Difficulty;
  readonly #saves: Saves;

  constructor(race: Race, difficulty: Difficulty, saves: Saves) {
    this.#race = race;
    this.#difficulty = difficulty;
    this.#saves = saves;
    this.bestLap = saves.times(race.course.id).lap;
    this.ghost = saves.ghost(race.course.id);
    this.opening = saves.opening(race.course.id);
    this.standings = Array.from({ length: race.players }, () => ({ gap: null, isRecord: false }));
  }

  /** The picture has one ghost, and two players would each need their own. */
  get ghostPose(): Pose | null {
    const race = this.#race;
    const ghost = race.ships[0].lapTimes.length > 0 ? this.ghost : this.opening;
    const isRacingAlone = race.players === 1 && race.time > 0 && !race.isOver;
    return ghost && isRacingAlone ? ghostPoseAt(ghost, race.lapClock(0)) : null;
  }

  react(event: RaceEvent): void {
    if (!('ship' in event) || event.ship >= this.#race.players) return;
    if (event.type === 'checkpoint') this.standings[event.ship].gap = this.#gapOf(event.ship);
    if (event.type === 'lap') this.#addLap(event.ship);
    if (event.type === 'finish') this.#addRace(event.ship);
  }

  #gapOf(player: number): number | null {
    const { splits } = this.#race.ships[player];
    const perLap = this.#race.course.checkpoints.length;
    const best = splits.length > perLap ? this.bestLap : this.opening;
    if (best?.splits.length !== perLap) return null;
    const checkpoint = (splits.length - 1) % perLap;
    const lapStart = splits[splits.length - 2 - checkpoint] ?? 0;
    return splits.at(-1)! - lapStart - best.splits[checkpoint];
  }

  #addLap(player: number): void {
    const { autopilot, course } = this.#race;
    const lap = this.#race.bestLap(player);
    if (!lap) return;
    if (lap.lapTime < (this.bestLap?.lapTime ?? Infinity)) this.bestLap = lap;
    if (lap.lapTime < (this.ghost?.lapTime ?? Infinity)) this.ghost = lap;
    const isRecord = !autopilot && this.#saves.addLap(course.id, lap);
    const opening = this.#race.openingLap(player);
    if (opening && !autopilot) this.#saves.addOpening(course.id, opening);
    this.standings[player].isRecord = isRecord;
    if (isRecord) this.records.lap = lap.lapTime;
  }

  #addRace(player: number): void {
    const { autopilot, course, ships } = this.#race;
    const time = ships[player].finishTime!;
    if (!autopilot && this.#saves.addRace(course.id, this.#difficulty, time)) this.records.race = time;
  }
}

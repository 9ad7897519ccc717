import { COURSES } from '../courses/catalogue.js';
import type { CourseId } from '../courses/course.js';
import { scoreRound, tableOf, type Round, type Table } from '../sim/championship.js';
import type { Race } from '../sim/race.js';
import type { Series } from '../storage/format.js';
import type { Saves } from '../storage/saves.js';

/** A championship that is being played. Each round is saved as it ends, so that it can be taken up on another day. */
export class Season {
  readonly #saves: Saves;
  /** It stays the same to the end, whatever is plugged in meanwhile. */
  readonly series: Series;
  #rounds: Round[];

  constructor(saves: Saves, { difficulty, players }: Series) {
    this.#saves = saves;
    this.series = { difficulty, players };
    // A release with more courses may have saved more rounds.
    this.#rounds = saves.championship(this.series).rounds.slice(0, COURSES.length - 1);
  }

  get table(): Table {
    return tableOf(this.#rounds);
  }

  get nextCourse(): CourseId {
    return COURSES[this.#rounds.length].id;
  }

  giveUp(): void {
    this.#saves.setChampionship(this.series, { rounds: [] });
  }

  score(race: Race): void {
    this.#rounds = [...this.#rounds, scoreRound(race)];
    if (race.autopilot) return;
    const { rows, isFinal } = this.table;
    if (!isFinal) return this.#saves.setChampionship(this.series, { rounds: this.#rounds });
    const place = 1 + rows.findIndex(({ team }) => team < race.players);
    const { best = place } = this.#saves.championship(this.series);
    this.#saves.setChampionship(this.series, { rounds: [], best: Math.min(best, place) });
  }
}

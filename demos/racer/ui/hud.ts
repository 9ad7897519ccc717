import * as vec3 from 'gl-matrix/esm/vec3.js';
import { LAPS, TEAMS, type RaceState, type ShipState } from '../sim/state.js';
import { classOutlet, copyOf, find, styleOutlet, textOutlet, type Outlet } from './dom.js';
import { Minimap } from './minimap.js';
import { Sights, type Project } from './sights.js';
import { formatGap, formatTime, ordinal, suffixOf } from './wording.js';

/** In seconds of the race. */
const SHOWN_FOR = { go: 0.9, hints: 4, split: 3, lap: 2.2 };
const LOW_SHIELD = 0.3;

const TEXTS = [
  'rank',
  'suffix',
  'lap',
  'clock',
  'last',
  'best',
  'split',
  'speed',
  'count',
  'banner',
] as const;
const STATES = ['boosting', 'failing', 'away', 'starting', 'warned', 'astray', 'ahead'] as const;

/** What the HUD shows that a ship does not know. */
interface Readings {
  lapClock: number;
  bestLap: number | undefined;
  /** Seconds behind the personal best, at the last checkpoint. */
  gap: number | null;
  /** The last lap was a personal best. */
  isRecord: boolean;
}

/** One player's instruments, for one race. */
export class Hud {
  readonly element = copyOf('#hud');
  readonly #race: RaceState;
  readonly #player: number;
  readonly #minimap: Minimap;
  readonly #sights: Sights | null;
  readonly #text = outlets(TEXTS, (name) => textOutlet(find(`.${name}`, this.element)));
  readonly #is = outlets(STATES, (name) => classOutlet(this.element, `is-${name}`));
  readonly #bars = outlets(['energy', 'shield'], (name) =>
    styleOutlet(find(`.${name} i`, this.element), 'scale'),
  );

  constructor(race: RaceState, player: number, project: Project) {
    const { element } = this;
    this.#race = race;
    this.#player = player;
    this.#minimap = new Minimap(find<SVGElement>('.minimap', element), race, player);
    this.#sights = race.course.mode === 'space' ? new Sights(element, race, player, project) : null;
    element.style.setProperty('--team', TEAMS[race.ships[player].team].color);
    find('.field', element).textContent = `/ ${race.ships.length}`;
  }

  update(readings: Readings, blend: number, aspect: number): void {
    const ship = this.#race.ships[this.#player];
    this.#showProgress(ship, readings);
    this.#showGauges(ship);
    this.#showCalls(ship, readings);
    this.#minimap.update();
    this.#sights?.update(blend, aspect);
  }

  #showProgress(
    { rank, lapTimes, splits, finishTime }: ShipState,
    { lapClock, bestLap, gap }: Readings,
  ): void {
    const text = this.#text;
    text.rank(String(rank));
    text.suffix(suffixOf(rank));
    text.lap(`${Math.min(lapTimes.length + 1, LAPS)} / ${LAPS}`);
    text.clock(formatTime(finishTime ?? lapClock));
    text.last(formatTime(lapTimes.at(-1)));
    text.best(formatTime(bestLap));
    const isFresh = gap !== null && this.#race.time < splits.at(-1)! + SHOWN_FOR.split;
    text.split(isFresh ? formatGap(gap) : '');
    this.#is.ahead(isFresh && gap < 0);
  }

  #showGauges({ velocity, boost, energy, shield }: ShipState): void {
    this.#text.speed((3.6 * vec3.length(velocity)).toFixed(0));
    this.#bars.energy(`${energy.toFixed(2)} 1`);
    this.#bars.shield(`${shield.toFixed(2)} 1`);
    this.#is.boosting(boost > 0.3);
    this.#is.failing(shield < LOW_SHIELD);
  }

  #showCalls(ship: ShipState, readings: Readings): void {
    const { time } = this.#race;
    this.#text.count(time < 0 ? String(Math.min(Math.ceil(-time), 3)) : time < SHOWN_FOR.go ? 'Go' : '');
    this.#is.away(time >= 0);
    this.#is.starting(time < SHOWN_FOR.hints);

    const warning = ship.isRetired ? '' : warningFor(ship);
    this.#text.banner(warning || this.#timeLeft(ship) || newsFor(ship, readings));
    this.#is.warned(!!warning);
    this.#is.astray(!!warning && !ship.isWrecked);
  }

  #timeLeft({ finishTime, isRetired }: ShipState): string {
    const { deadline, time } = this.#race;
    if (deadline === null || finishTime !== null) return '';
    return isRetired ? 'Out of time' : `${Math.ceil(deadline - time)} s to finish`;
  }
}

function warningFor({ finishTime, isWrecked, hasMissedCheckpoint, isWrongWay }: ShipState): string {
  if (finishTime !== null) return '';
  if (isWrecked) return 'Wrecked';
  if (hasMissedCheckpoint) return 'Missed checkpoint';
  return isWrongWay ? 'Wrong way' : '';
}

function newsFor({ finishTime, rank, lapTimes }: ShipState, { lapClock, isRecord }: Readings): string {
  if (finishTime !== null) return `Finished ${ordinal(rank)}`;
  if (!lapTimes.length || lapClock > SHOWN_FOR.lap) return '';
  if (lapTimes.length === LAPS - 1) return 'Final lap';
  return isRecord ? 'Lap record' : `Lap ${lapTimes.length + 1}`;
}

function outlets<Name extends string, T>(
  names: readonly Name[],
  make: (name: Name) => Outlet<T>,
): Record<Name, Outlet<T>> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Outlet<T>>;
}

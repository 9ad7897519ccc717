import type { CourseId } from '../courses/course.js';
import type { Difficulty, Ghost } from '../sim/state.js';
import {
  championshipKey,
  ghostKey,
  isChampionship,
  openingKey,
  type Championship,
  type Series,
  isFields,
  isGhost,
  isTimes,
  knownSettings,
  SETTINGS_KEY,
  timesKey,
  type Fields,
  type Settings,
  type Times,
} from './format.js';
import { Slot, type OpenStorage, type Trouble } from './slot.js';

const DEFAULTS: Settings = {
  course: 'canyon',
  difficulty: 'normal',
  players: 1,
  craft: 'merlin',
  secondCraft: 'merlin',
  quality: 'auto',
  volume: 0.7,
  muted: false,
  music: true,
  reducedMotion: false,
  invertPitch: false,
  ghost: true,
  autoAccelerate: false,
  statistics: false,
};

/** The player's settings, records and ghosts. Nothing here throws, whatever state the storage is in. */
export class Saves {
  readonly #open: OpenStorage;
  readonly #slots = new Map<string, Slot<object>>();

  constructor(open: OpenStorage) {
    this.#open = open;
  }

  /** Why some of what was read or changed so far is not being saved. */
  get trouble(): Trouble | null {
    return [...this.#slots.values()].find((slot) => slot.trouble)?.trouble ?? null;
  }

  /** `defaults` stand for what the player has never changed. */
  settings(defaults: Partial<Settings> = {}): Settings {
    return { ...DEFAULTS, ...defaults, ...knownSettings(this.#settingsSlot().read() ?? {}) };
  }

  set<Name extends keyof Settings>(name: Name, value: Settings[Name]): void {
    this.#settingsSlot().change(name, (fields) => ({ ...fields, [name]: value }));
  }

  times(course: CourseId): Times {
    return this.#timesSlot(course).read() ?? {};
  }

  /** At any difficulty, or `Infinity` if no race has been finished. */
  bestRace(course: CourseId): number {
    return Math.min(...Object.values(this.times(course).race ?? {}));
  }

  /** The fastest lap that there was room for. */
  ghost(course: CourseId): Ghost | null {
    return this.#ghostSlot(course).read();
  }

  /** The fastest first lap. It starts from the grid, so a flying lap is no measure for it. */
  opening(course: CourseId): Ghost | null {
    return this.#slot(openingKey(course), isGhost).read();
  }

  addOpening(course: CourseId, ghost: Ghost): void {
    keepFaster(this.#slot(openingKey(course), isGhost), ghost);
  }

  championship(series: Series): Championship {
    return this.#slot(championshipKey(series), isChampionship).read() ?? { rounds: [] };
  }

  setChampionship(series: Series, championship: Championship): void {
    this.#slot(championshipKey(series), isChampionship).change('all', (old) => ({ ...old, ...championship }));
  }

  /** Says whether it is a record. */
  addLap(course: CourseId, ghost: Ghost): boolean {
    const { lapTime, splits } = ghost;
    const beats = (other = Infinity): boolean => lapTime < other;
    const isRecord = beats(this.times(course).lap?.lapTime);
    // The time goes first, so that the far larger ghost cannot take its room.
    if (isRecord) {
      this.#timesSlot(course).change('lap', (times) =>
        beats(times?.lap?.lapTime) ? { ...times, lap: { ...times?.lap, lapTime, splits } } : times!,
      );
    }
    keepFaster(this.#ghostSlot(course), ghost);
    return isRecord;
  }

  /** Says whether it is a record. */
  addRace(course: CourseId, difficulty: Difficulty, time: number): boolean {
    const beats = (times: Times | null): boolean => time < (times?.race?.[difficulty] ?? Infinity);
    if (!beats(this.times(course))) return false;
    this.#timesSlot(course).change(difficulty, (times) =>
      beats(times) ? { ...times, race: { ...times?.race, [difficulty]: time } } : times!,
    );
    return true;
  }

  #settingsSlot(): Slot<Fields> {
    return this.#slot(SETTINGS_KEY, isFields);
  }

  #timesSlot(course: CourseId): Slot<Times> {
    return this.#slot(timesKey(course), isTimes);
  }

  #ghostSlot(course: CourseId): Slot<Ghost> {
    return this.#slot(ghostKey(course), isGhost);
  }

  #slot<T extends object>(key: string, isValid: (value: unknown) => value is T): Slot<T> {
    if (!this.#slots.has(key)) this.#slots.set(key, new Slot<object>(this.#open, key, isValid));
    return this.#slots.get(key) as unknown as Slot<T>;
  }
}

function keepFaster(slot: Slot<Ghost>, ghost: Ghost): void {
  const beats = (old: Ghost | null): boolean => ghost.lapTime < (old?.lapTime ?? Infinity);
  if (beats(slot.read())) slot.change('lap', (old) => (beats(old) ? { ...old, ...ghost } : old!));
}

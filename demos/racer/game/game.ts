import { LoadError } from 'scengine-ts';
import { clearError, showError } from '../../common/errors.js';
import { Sound } from '../audio/sound.js';
import { COURSES } from '../courses/catalogue.js';
import type { Course, CourseId } from '../courses/course.js';
import type { Stage } from '../draw/stage.js';
import { Input, type Command } from '../input/input.js';
import { Race } from '../sim/race.js';
import type { Settings } from '../storage/format.js';
import type { Saves } from '../storage/saves.js';
import { classOutlet, find, outlet } from '../ui/dom.js';
import {
  addCourseCards,
  announce,
  listenToSettings,
  offerTwoPlayers,
  showCourseName,
  showSaves,
  showSettings,
} from '../ui/menu.js';
import { Screens, type Screen } from '../ui/screens.js';
import { ACTIONS, type Action } from './actions.js';
import { CourseLoader } from './course-loader.js';
import { Heat } from './heat.js';
import { nextPaint, onAbsence, onAction, onGesture } from './page-events.js';
import { Season } from './season.js';

/**
 * In seconds. The results take no orders until the boost has been left alone for so long, since its key and its button
 * also work the menus.
 */
const RESULTS_GUARD = 1;
const FAILED_DOWNLOAD =
  'Part of the game could not be downloaded. Check your connection, and choose Race to try again.';

/** Leads from the menu through a race to its results, and joins the simulation to the picture, sound and page. */
export class Game {
  readonly #stage: Stage;
  readonly #saves: Saves;
  readonly #courses = new Map<CourseId, Course>(COURSES.map(({ id, build }) => [id, build()]));
  readonly #screens = new Screens();
  readonly #sound = new Sound();
  readonly #input = new Input(find('#touch'), (command) => this.#obey(command));
  readonly #loader = new CourseLoader(
    (course) => this.#load(course),
    (course) => this.#begin(course),
  );
  readonly #showGuard = classOutlet(find('#results'), 'is-guarded');
  readonly #showRoomForTwo = outlet<boolean>((hasRoom) => {
    offerTwoPlayers(hasRoom);
    this.#applySettings();
  });
  #settings: Settings;
  /** Null while a course loads. */
  #heat: Heat | null = null;
  /** Null outside a championship. */
  #season: Season | null = null;
  #guardLeft = 0;
  #isContextLost = false;
  /** A paused picture is drawn only when it is out of date. */
  #needsPicture = false;

  constructor(stage: Stage, saves: Saves) {
    this.#stage = stage;
    this.#saves = saves;
    const calm = matchMedia('(prefers-reduced-motion: reduce)');
    this.#settings = saves.settings({ reducedMotion: calm.matches });

    addCourseCards((id) => this.#courses.get(id)!);
    listenToSettings((name, value) => this.#change(name, value));
    onAction((action) => this.#act(action));
    onGesture(() => this.#sound.wake());
    onAbsence(() => this.#pause());
    addEventListener('storage', () => showSaves(saves, this.#inForce));
    new ResizeObserver(() => (this.#needsPicture = true)).observe(stage.engine.canvas as HTMLCanvasElement);
    calm.addEventListener('change', () => {
      this.#settings.reducedMotion = saves.settings({ reducedMotion: calm.matches }).reducedMotion;
      this.#applySettings();
    });
    stage.engine.on('contextlost', () => this.#setContextLost(true));
    stage.engine.on('contextrestored', () => this.#setContextLost(false));

    this.#applySettings();
    this.#enter('menu');
  }

  /** The settings as they apply. A choice of two players stays saved while there are controls for only one. */
  get #inForce(): Settings {
    const players = this.#input.hasRoomForTwo ? this.#settings.players : 1;
    return { ...this.#settings, players, ...this.#season?.series };
  }

  frame(seconds: number): void {
    this.#input.beginFrame();
    this.#guardLeft -= seconds;
    this.#showGuard(this.#screens.current === 'results' && this.#guardLeft > 0);
    this.#showRoomForTwo(this.#input.hasRoomForTwo);
    const heat = this.#heat;
    const isStill = this.#screens.base === 'paused';
    if (heat && !this.#isContextLost && (!isStill || this.#needsPicture)) {
      if (!isStill) this.#simulate(heat, seconds);
      this.#draw(heat, isStill ? 0 : seconds);
    }
    this.#sound.followMusic(this.#settings.music ? (heat?.race ?? null) : null);
    this.#input.endFrame();
  }

  #simulate(heat: Heat, seconds: number): void {
    const { race } = heat;
    const { invertPitch, autoAccelerate } = this.#settings;
    const scheme = { isSpace: race.course.mode === 'space', invertPitch, autoAccelerate };
    const isRacing = this.#screens.current === 'race';
    const wasOver = race.isOver;
    const isBoostHeld = this.#input.controls(0, 1, scheme).boost;
    if (isBoostHeld && this.#guardLeft > 0) this.#guardLeft = RESULTS_GUARD;
    const events = race.advance(seconds, (player) => this.#input.controls(player, race.players, scheme));
    for (const event of events) {
      this.#stage.react(event);
      heat.react(event);
      if (isRacing) this.#sound.react(event, race);
    }
    if (isRacing) this.#sound.followEngines(race);
    if (race.isOver && !wasOver) this.#season?.score(race);
    // Rivals are still crossing the line behind the results. A round's stay as they were scored.
    const hasNews = !wasOver || (!this.#season && events.some(({ type }) => type === 'lap'));
    if (race.isOver && hasNews) heat.showResults(this.#season?.table ?? null);
    if (!isRacing || !heat.areResultsDue) return;
    this.#guardLeft = RESULTS_GUARD;
    this.#show('results');
  }

  #draw(heat: Heat, delta: number): void {
    this.#needsPicture = false;
    this.#stage.draw({ blend: heat.race.blend, delta, ghost: this.#settings.ghost ? heat.ghostPose : null });
    if (this.#screens.current === 'race') heat.updateHuds(innerWidth / innerHeight);
  }

  /** `menu` leads to a display of the chosen course, and `loading` to a race on it. */
  #enter(screen: 'menu' | 'loading'): void {
    if (screen === 'menu') this.#season = null;
    this.#show(screen);
    this.#requestCourse();
  }

  #requestCourse(): void {
    this.#heat = null;
    clearError();
    const course = this.#season?.nextCourse ?? this.#settings.course;
    showCourseName(course);
    showSettings(this.#inForce);
    find('#give-up').hidden = !this.#season;
    this.#loader.request(this.#courses.get(course)!).catch((error) => {
      find('#busy').hidden = true;
      this.#season = null;
      this.#show('menu');
      showError(error instanceof LoadError ? new Error(FAILED_DOWNLOAD, { cause: error }) : error);
    });
  }

  async #load(course: Course): Promise<void> {
    find('#busy').hidden = false;
    await nextPaint();
    await this.#stage.load(course);
  }

  #begin(course: Course): void {
    const { difficulty, craft, secondCraft } = this.#inForce;
    const players = this.#screens.base === 'loading' ? this.#inForce.players : 0;
    const race = new Race({
      course,
      players,
      difficulty,
      crafts: [craft, secondCraft],
      seed: Math.floor(Math.random() * 2 ** 31),
    });
    race.autopilot = new URLSearchParams(location.search).has('autopilot');
    this.#stage.start(race);
    this.#heat = new Heat(race, difficulty, this.#saves, this.#stage);
    document.body.dataset.mode = course.mode;
    find('#busy').hidden = true;
    if (!players) return;
    this.#show('race');
    // The player may have left while it loaded.
    if (!document.hasFocus() || this.#isContextLost) this.#pause();
  }

  #show(screen: Screen): void {
    this.#screens.show(screen);
    this.#input.isFlying = screen === 'race';
    this.#needsPicture = true;
    if (screen !== 'race') this.#sound.restEngines();
    this.#applyVolume();
    showSaves(this.#saves, this.#inForce);
  }

  #pause(): void {
    if (this.#screens.current === 'race') this.#show('paused');
  }

  #setContextLost(isLost: boolean): void {
    this.#isContextLost = isLost;
    this.#needsPicture = true;
    find('#lost').hidden = !isLost;
    this.#pause();
  }

  #act(action: Action): void {
    if (this.#screens.current === 'results' && this.#guardLeft > 0) return;
    if (action === 'giveUp') this.#season?.giveUp();
    // A round that has been scored cannot be raced again.
    if (action === 'restart' && this.#season && this.#heat?.race.isOver) return this.#show('results');
    if (action === 'championship') this.#season = new Season(this.#saves, this.#inForce);
    if (action === 'start' || action === 'championship' || action === 'restart') this.#enter('loading');
    if (action === 'askRestart') {
      this.#pause();
      this.#screens.open('restart');
    }
    if (action === 'askGiveUp') this.#screens.open('resign');
    if (action === 'quit' || action === 'giveUp') this.#enter('menu');
    if (action === 'pause') this.#pause();
    if (action === 'resume') this.#show('race');
    if (action === 'settings' || action === 'controls') this.#screens.open(action);
    if (action === 'back') this.#screens.close();
    if (action === 'next') this.#goToNextCourse();
    this.#applyVolume();
    this.#sound.play('click');
  }

  #goToNextCourse(): void {
    if (this.#season) return this.#enter(this.#season.table.isFinal ? 'menu' : 'loading');
    const ids = [...this.#courses.keys()];
    this.#show('loading');
    this.#change('course', ids[(ids.indexOf(this.#settings.course) + 1) % ids.length]);
  }

  #obey(command: Command): void {
    const { current } = this.#screens;
    if (command === 'mute') return this.#change('muted', !this.#settings.muted);
    if (command === 'accept' || command === 'start') this.#sound.wake();
    const action = ACTIONS[current][command];
    if (action) return this.#act(action);
    if (current !== 'race') this.#screens.navigate(command);
  }

  #change<Name extends keyof Settings>(name: Name, value: Settings[Name]): void {
    if (this.#settings[name] === value) return;
    this.#settings[name] = value;
    this.#saves.set(name, value);
    this.#applySettings();
    this.#sound.play('click');
    if (name === 'muted') announce(value ? 'Sound off' : 'Sound on');
    if (name === 'course') this.#requestCourse();
  }

  #applySettings(): void {
    this.#stage.governor.quality = this.#settings.quality;
    this.#stage.reducedMotion = this.#settings.reducedMotion;
    this.#needsPicture = true;
    this.#applyVolume();
    showSettings(this.#inForce);
    showSaves(this.#saves, this.#inForce);
  }

  #applyVolume(): void {
    const { muted, volume } = this.#settings;
    // The settings are heard even in a pause, so that the volume can be set by ear.
    const isPaused = this.#screens.base === 'paused' && this.#screens.current !== 'settings';
    this.#sound.volume = muted || isPaused ? 0 : volume;
  }
}

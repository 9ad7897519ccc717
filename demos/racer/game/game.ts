import { clearError, showError } from '../../common/errors.js';
import { Sound } from '../audio/sound.js';
import { COURSES } from '../courses/catalogue.js';
import type { Course, CourseId } from '../courses/course.js';
import type { Stage } from '../draw/stage.js';
import { Input, type Command } from '../input/input.js';
import { Race } from '../sim/race.js';
import type { Settings } from '../storage/format.js';
import type { Saves } from '../storage/saves.js';
import { find } from '../ui/dom.js';
import { addCourseCards, listenToSettings, showSaves, showSettings } from '../ui/menu.js';
import { Screens, type Screen } from '../ui/screens.js';
import { ACTIONS, type Action } from './actions.js';
import { CourseLoader } from './course-loader.js';
import { Heat } from './heat.js';
import { nextPaint, onAbsence, onAction, onGesture } from './page-events.js';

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
  #settings: Settings;
  /** Null while a course loads. */
  #heat: Heat | null = null;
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
    addEventListener('storage', () => showSaves(saves, this.#settings));
    addEventListener('resize', () => (this.#needsPicture = true));
    calm.addEventListener('change', () => {
      this.#settings.reducedMotion = saves.settings({ reducedMotion: calm.matches }).reducedMotion;
      this.#applySettings();
    });
    stage.engine.on('contextlost', () => this.#setContextLost(true));
    stage.engine.on('contextrestored', () => this.#setContextLost(false));

    this.#applySettings();
    this.#enter('menu');
  }

  frame(seconds: number): void {
    this.#input.beginFrame();
    const heat = this.#heat;
    const isStill = this.#screens.base === 'paused';
    if (heat && !this.#isContextLost && (!isStill || this.#needsPicture)) {
      if (!isStill) this.#simulate(heat, seconds);
      this.#draw(heat, isStill ? 0 : seconds);
    }
    this.#input.endFrame();
  }

  #simulate(heat: Heat, seconds: number): void {
    const { race } = heat;
    const { invertPitch, autoAccelerate } = this.#settings;
    const scheme = { isSpace: race.course.mode === 'space', invertPitch, autoAccelerate };
    const isRacing = this.#screens.current === 'race';
    const events = race.advance(seconds, (player) => this.#input.controls(player, race.players, scheme));
    for (const event of events) {
      this.#stage.react(event);
      heat.react(event);
      if (isRacing) this.#sound.react(event, race);
    }
    if (isRacing) this.#sound.followEngines(race);
    if (!heat.areResultsDue) return;
    // Rivals are still crossing the line behind the results.
    if (isRacing || events.some(({ type }) => type === 'lap')) heat.showResults();
    if (isRacing) this.#show('results');
  }

  #draw(heat: Heat, delta: number): void {
    const { canvas } = this.#stage.engine;
    this.#needsPicture = false;
    this.#stage.draw({ blend: heat.race.blend, delta, ghost: this.#settings.ghost ? heat.ghostPose : null });
    if (this.#screens.current === 'race') heat.updateHuds(canvas.width / canvas.height);
  }

  /** `menu` leads to a display of the chosen course, and `loading` to a race on it. */
  #enter(screen: 'menu' | 'loading'): void {
    this.#show(screen);
    this.#requestCourse();
  }

  #requestCourse(): void {
    this.#heat = null;
    clearError();
    this.#loader.request(this.#courses.get(this.#settings.course)!).catch((error) => {
      find('#busy').hidden = true;
      this.#show('menu');
      showError(error);
    });
  }

  async #load(course: Course): Promise<void> {
    find('#busy').hidden = false;
    await nextPaint();
    await this.#stage.load(course);
  }

  #begin(course: Course): void {
    const { difficulty } = this.#settings;
    const players = this.#screens.base === 'loading' ? this.#settings.players : 0;
    const race = new Race({ course, players, difficulty, seed: Math.floor(Math.random() * 2 ** 31) });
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
    showSaves(this.#saves, this.#settings);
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
    if (action === 'start') this.#enter('loading');
    if (action === 'quit') this.#enter('menu');
    if (action === 'pause') this.#pause();
    if (action === 'resume') this.#show('race');
    if (action === 'settings' || action === 'controls') this.#screens.open(action);
    if (action === 'back') this.#screens.close();
    if (action === 'next') {
      const ids = [...this.#courses.keys()];
      this.#show('loading');
      this.#change('course', ids[(ids.indexOf(this.#settings.course) + 1) % ids.length]);
    }
    this.#sound.play('click');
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
    if (name === 'course') this.#requestCourse();
  }

  #applySettings(): void {
    this.#stage.governor.quality = this.#settings.quality;
    this.#stage.reducedMotion = this.#settings.reducedMotion;
    this.#needsPicture = true;
    this.#applyVolume();
    showSettings(this.#settings);
    showSaves(this.#saves, this.#settings);
  }

  #applyVolume(): void {
    const { muted, volume } = this.#settings;
    this.#sound.volume = muted || this.#screens.base === 'paused' ? 0 : volume;
  }
}

import { Engine, Light, type View } from 'scengine-ts';
import type { Course } from '../courses/course.js';
import type { Vec3 } from '../maths/vector.js';
import type { Pose, RaceEvent, RaceState } from '../sim/state.js';
import { canyonScenery } from './canyon/scenery.js';
import { cavernsScenery } from './caverns/scenery.js';
import { cityScenery } from './city/scenery.js';
import { PlayerView, type Projected } from './player-view.js';
import { Governor } from './quality.js';
import { RearMirror } from './rear-mirror.js';
import type { Scenery } from './scenery.js';
import { Field } from './ships/field.js';
import { loadShipModel, type ShipModel } from './ships/model.js';
import { spaceScenery } from './space/scenery.js';

const MOST_PIXELS = 2560 * 1440;
/** For a device that can draw no effects, even tone mapping a large canvas is too much. */
const MOST_BARE_PIXELS = 854 * 480;

interface StageFrame {
  /** The interpolation factor from each ship's previous pose to its present one. */
  blend: number;
  /** In seconds, and 0 while paused. */
  delta: number;
  ghost: Pose | null;
}

/** All that belongs to one course. Dropping it is enough to free it. */
interface Setting {
  scenery: Scenery;
  field: Field;
  players: PlayerView[];
  mirror: RearMirror;
  shadowLights: Light[];
  /** Views share their bounced light only if their layers are the same, so none is given one that nothing is on. */
  layersInUse: number;
}

/** Draws races. It reads the simulation and never changes it. */
export class Stage {
  readonly engine: Engine;
  readonly governor = new Governor();
  reducedMotion = false;
  #model: ShipModel | null = null;
  #setting: Setting | null = null;
  #race: RaceState | null = null;
  #time = 0;
  #drawnAt = 0;

  constructor(canvas: HTMLCanvasElement) {
    // With the game's own clock, a pause also stops particles, trails and shaders.
    this.engine = new Engine(canvas, { clock: (): number => this.#time });
  }

  /** Builds a course, and compiles all that any race on it needs. */
  async load(course: Course): Promise<void> {
    this.#race = this.#setting = null;
    this.#model ??= await loadShipModel();
    const scenery = sceneryOf(course);
    const { scene } = scenery;
    const field = scene.add(new Field(this.#model, course));
    const shadowLights: Light[] = [];
    let layersInUse = 0;
    scene.traverse((node) => {
      layersInUse |= node.layers;
      if (node instanceof Light && node.shadows) shadowLights.push(node);
    });
    const players = [0, 1].map((player) => new PlayerView(scenery, player));
    const mirror = new RearMirror(scenery);
    this.#setting = { scenery, field, players, mirror, shadowLights, layersInUse };
    this.#fitCanvas();
    players[0].view.resolutionScale = 'auto';
    // Drivers build a pipeline for each number of samples. Those of another level can wait until it is reached.
    players[0].view.antialias = mirror.antialias = this.governor.level.antialias;
    players[0].view.layers = layersInUse;
    await this.engine.prepare(players[0].view, mirror.view);
    this.governor.reset();
  }

  start(race: RaceState): void {
    const { scenery, field, players } = this.#setting!;
    this.#race = race;
    scenery.reset?.();
    field.start(race);
    for (const player of players) player.start(race);
  }

  react(event: RaceEvent): void {
    const { scenery, field, players } = this.#setting!;
    scenery.react?.(event);
    field.react(event);
    for (const player of players) player.react(event);
  }

  draw({ blend, delta, ghost }: StageFrame): void {
    const { scenery, field, players, mirror, shadowLights, layersInUse } = this.#setting!;
    const race = this.#race!;
    const now = performance.now() / 1000;
    if (delta > 0) this.governor.record(now - this.#drawnAt, players[0].view.resolutionScale);
    this.#drawnAt = now;
    this.#time += delta;

    const { level } = this.governor;
    this.#fitCanvas();
    for (const light of shadowLights) light.shadows = level.shadows > 0 || !!scenery.needsShadows;
    field.update(blend, delta, ghost, level);
    const followed = field.figures.slice(0, Math.max(race.players, 1));
    scenery.update?.(race, delta, followed, level);
    for (const node of scenery.streaks ?? []) node.visible = !this.reducedMotion;

    // The canvas has the window's shape, but gets its new size only as it is drawn.
    const aspect = innerWidth / innerHeight;
    const views: View[] = players.slice(0, followed.length).map((player, i) => {
      player.update(followed[i].pose, { delta, aspect, level, isCalm: this.reducedMotion });
      player.view.layers &= layersInUse;
      player.view.resolutionScale = this.governor.resolutionScale;
      return player.view;
    });
    if (scenery.lightAround && !level.effects) {
      for (const [player, view] of views.entries()) {
        scenery.lightAround(followed[player]);
        this.engine.render(view);
      }
      return;
    }
    if (race.players === 1 && level.effects) {
      mirror.update(followed[0].pose, aspect, views[0]);
      views.push(mirror.view);
    }
    this.engine.render(...views);
  }

  /** Where a point of the world shows in a player's view. */
  project(player: number, point: Vec3): Projected {
    return this.#setting!.players[player].project(point);
  }

  /** The view's images are as large as the canvas, whatever their scale, so the browser is left to upscale a large one. */
  #fitCanvas(): void {
    const ratio = Math.sqrt(
      (this.governor.level.effects ? MOST_PIXELS : MOST_BARE_PIXELS) / (innerWidth * innerHeight),
    );
    this.engine.pixelRatio = ratio < Math.min(devicePixelRatio, 2) ? ratio : undefined;
  }
}

function sceneryOf(course: Course): Scenery {
  if (course.mode === 'space') return spaceScenery(course);
  if (course.id === 'caverns') return cavernsScenery(course);
  return course.id === 'city' ? cityScenery(course) : canyonScenery(course);
}

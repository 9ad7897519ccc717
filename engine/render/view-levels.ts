import type { LevelChooser, Leveled } from '../scene/lod-choice.js';
import type { CameraState } from './camera-state.js';

const sphere = /* @__PURE__ */ new Float64Array(4);

/** The levels of detail that one view has chosen, which its shadow maps use too. */
export class ViewLevels implements LevelChooser {
  /** Rises whenever a choice is first made, or changes. */
  changes = 0;
  readonly #choices = new WeakMap<Leveled, { level: number; round: number }>();
  #camera: CameraState | null = null;
  #round = 0;

  /** Starts a selection. */
  from(camera: CameraState): this {
    this.#camera = camera;
    this.#round++;
    return this;
  }

  choose(lod: Leveled): number {
    let choice = this.#choices.get(lod);
    if (!choice) this.#choices.set(lod, (choice = { level: -1, round: -1 }));
    if (choice.round === this.#round) return choice.level;

    const { position, orthographic, halfHeight } = this.#camera!;
    lod._writeSphere(sphere);
    // Distance, not depth, so that turning the camera changes nothing.
    const distance2 =
      (sphere[0] - position[0]) ** 2 + (sphere[1] - position[1]) ** 2 + (sphere[2] - position[2]) ** 2;
    const size = sphere[3] / (halfHeight * (orthographic ? 1 : Math.max(Math.sqrt(distance2), 1e-9)));
    const level = lod._levelFor(size, choice.level);
    if (level !== choice.level) this.changes++;
    choice.level = level;
    choice.round = this.#round;
    return level;
  }
}

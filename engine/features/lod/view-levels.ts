import * as vec3 from 'gl-matrix/esm/vec3.js';
import { grown } from '../../core/growable.js';
import type { LevelChooser, LodColumns, Viewpoint } from '../../scene/lod-columns.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import type { LOD } from './lod.js';

/** The fields of one LOD's cached choice. It stays valid while the squared screen size is between `Least` and `Most`. */
const enum Choice {
  Version = 0,
  Level = 1,
  Least = 2,
  Most = 3,
  Size = 4,
}

/**
 * The fields of an LOD's level in the current round (see `begin`). They are read for every mesh, which is
 * twice as fast from a separate array.
 */
const enum Answer {
  Round = 0,
  Level = 1,
  Size = 2,
}

/** The levels of detail that one view has chosen, which its nested depth views use too. */
export class ViewLevels implements LevelChooser {
  /** Two views of the same words, by slot. */
  #ints: Int32Array = new Int32Array(0);
  #floats: Float32Array = new Float32Array(0);
  /** By slot. Within a round an LOD is measured once, however many meshes it has and views it falls in. */
  #answers: Int32Array = new Int32Array(0);
  #round = 0;
  /**
   * The round's viewpoint and scene. The scene is identified by its LOD columns, so that a view does not keep
   * an old scene alive.
   */
  readonly #viewpoint = { position: new Float64Array(3), orthographic: false, halfHeight: 0 };
  #columns: LodColumns | null = null;
  #sceneVersion = 0;

  /** Starts a new round if the viewpoint or the scene has changed. */
  begin({ position, orthographic, halfHeight }: Viewpoint, store: SceneStore): void {
    const last = this.#viewpoint;
    const isSameScene = store.lods === this.#columns && store.version === this.#sceneVersion;
    const isSameLens = orthographic === last.orthographic && halfHeight === last.halfHeight;
    if (isSameScene && isSameLens && vec3.exactEquals(position, last.position)) return;
    last.position.set(position);
    last.orthographic = orthographic;
    last.halfHeight = halfHeight;
    this.#columns = store.lods;
    this.#sceneVersion = store.version;
    this.#round = (this.#round + 1) | 0;
    this.#answers = grown(this.#answers, Answer.Size * store.nodes.length);
  }

  isChosen(store: SceneStore, slot: number): boolean {
    const { places } = store.lods;
    const answers = this.#answers;
    do {
      const level = places[2 * slot + 1];
      slot = places[2 * slot];
      if (level < 0) continue;
      const at = Answer.Size * slot;
      if (answers[at + Answer.Round] !== this.#round) {
        answers[at + Answer.Round] = this.#round;
        answers[at + Answer.Level] = this.#measure(store, slot);
      }
      if (answers[at + Answer.Level] !== level) return false;
    } while (store.flags[slot] & Flag.UnderLod);
    return true;
  }

  #measure(store: SceneStore, lod: number): number {
    const { spheres } = store.octree;
    if (store.flags[lod] & Flag.Unmeasured) {
      lodAt(store, lod)._writeSphere(spheres, 4 * lod);
      store.flags[lod] &= ~Flag.Unmeasured;
    }
    const { position, orthographic, halfHeight } = this.#viewpoint;
    // Distance, not depth, so that turning the camera changes nothing.
    const x = spheres[4 * lod] - position[0];
    const y = spheres[4 * lod + 1] - position[1];
    const z = spheres[4 * lod + 2] - position[2];
    const span = spheres[4 * lod + 3] / halfHeight;
    const size2 = (span * span) / (orthographic ? 1 : x * x + y * y + z * z + 1e-18);

    const at = Choice.Size * lod;
    const isKnown = at < this.#ints.length && this.#ints[at + Choice.Version] === store.lods.versions[lod];
    if (!isKnown || size2 < this.#floats[at + Choice.Least] || size2 >= this.#floats[at + Choice.Most]) {
      this.#decide(store, lod, Math.sqrt(size2), isKnown ? this.#ints[at + Choice.Level] : -1);
    }
    return this.#ints[at + Choice.Level];
  }

  #decide(store: SceneStore, lod: number, size: number, before: number): void {
    const at = Choice.Size * lod;
    if (at >= this.#ints.length) {
      this.#ints = grown(this.#ints, Choice.Size * store.nodes.length);
      this.#floats = new Float32Array(this.#ints.buffer);
    }
    const node = lodAt(store, lod);
    const level = node._levelFor(size, before);
    this.#ints[at + Choice.Version] = store.lods.versions[lod];
    this.#ints[at + Choice.Level] = level;
    this.#floats[at + Choice.Least] = node._threshold(level, level) ** 2;
    this.#floats[at + Choice.Most] = node._threshold(level - 1, level) ** 2;
  }
}

function lodAt({ nodes }: SceneStore, lod: number): LOD {
  return nodes[lod] as LOD;
}

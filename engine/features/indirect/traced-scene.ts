import { nextVersion } from '../../core/version.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { RenderServices } from '../../render/view/feature.js';
import { lastEdit } from '../../resources/last-edit.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Snapshot, type Scope } from './snapshot.js';
import { Thumbnails } from './thumbnails.js';
import { TracedShapes } from './traced-shapes.js';

/** A mesh counts as at rest after so many updates without a change. */
const REST = 30;
/** If more meshes than this change in a frame, the others wait for a new snapshot. */
const MOST_FOLLOWED = 150;

/** Keeps a snapshot of a scene on the GPU. Moves are followed at once, and other changes get a new one, built over some frames. */
export class TracedScene {
  readonly table: MirroredTable;
  readonly shapes: TracedShapes;
  readonly thumbnails: Thumbnails;
  snapshot: Snapshot | null = null;
  /** Rises whenever rays may find something else. */
  version = 0;
  /** A build refers to its scene, which a pinned volume must not keep alive. So it is stored under that. */
  #builds = new WeakMap<SceneStore, Generator<void, Snapshot>>();
  #isOutdated = true;
  /** The version at which the newest snapshot was begun. */
  #begunAt = 0;
  #updates = 0;
  /** By slot: the update in which it last moved. */
  readonly #movers = new Map<number, number>();
  #scope: Scope | null = null;

  constructor(services: RenderServices) {
    this.table = new MirroredTable(services.device);
    this.shapes = services.feature(TracedShapes);
    this.thumbnails = new Thumbnails(services);
  }

  /** Catches up with a scene that has been refreshed, and begins a new snapshot if it must. */
  update(store: SceneStore, wanted: Omit<Scope, 'movers'>): void {
    this.#updates++;
    if (this.snapshot) this.#followChanges(store, this.snapshot);
    if (this.#builds.has(store)) return;
    const scope = this.#scope;
    const isInScope =
      scope?.spacing === wanted.spacing &&
      scope.layers === wanted.layers &&
      wanted.center.every((value, axis) => Math.abs(value - scope.center[axis]) < scope.reach / 4);
    if (isInScope && !this.#isOutdated && !this.#haveResourcesChanged(store)) return;
    this.#isOutdated = false;
    this.#begunAt = nextVersion();
    this.#scope = isInScope ? scope : { ...wanted, movers: this.#movers };
    this.#builds.set(store, new Snapshot(this.#scope).build(store, this.shapes, this.thumbnails));
  }

  /** Goes on with the new snapshot for some milliseconds. Returns whether there is more to do. No pass may be open. */
  build(store: SceneStore, milliseconds: number): boolean {
    const build = this.#builds.get(store);
    const end = performance.now() + milliseconds;
    while (build) {
      const { done, value: snapshot } = build.next();
      if (done) {
        this.#builds.delete(store);
        this.#adopt(snapshot);
        return false;
      }
      if (performance.now() > end) return true;
    }
    return false;
  }

  forgetScene(): void {
    this.#builds = new WeakMap();
    this.snapshot = this.#scope = null;
    this.#movers.clear();
  }

  destroy(): void {
    this.table.destroy();
    this.thumbnails.destroy();
  }

  #adopt(snapshot: Snapshot): void {
    const texels = snapshot.words.length / 4;
    this.snapshot = snapshot;
    this.table.reserve(texels);
    this.table.ints.set(snapshot.words);
    if (texels > 0) this.table.touch(0, texels);
    this.version = nextVersion();
  }

  #followChanges(store: SceneStore, snapshot: Snapshot): void {
    const touch = (start: number, end: number): void => {
      this.table.ints.set(snapshot.words.subarray(4 * start, 4 * end), 4 * start);
      this.table.touch(start, end);
      this.version = nextVersion();
    };
    const { items, length } = store.changedSince(snapshot.version);
    const since = snapshot.version;
    snapshot.version = store.version;
    let followed = 0;
    for (let i = 0; i < length && followed < MOST_FOLLOWED; i++) {
      const slot = items[i];
      const isTraced = snapshot.has(slot);
      if (!isTraced && store.batchKeys.bySlot[slot] === 0) continue;
      if (store.addedAt[slot] < since) this.#movers.set(slot, this.#updates);
      if (snapshot.follow(store, slot, touch)) this.#isOutdated = true;
      if (isTraced && ++followed === MOST_FOLLOWED) this.#isOutdated = true;
    }
    if (snapshot.hasNewTints(store)) this.#isOutdated = true;
    if (this.#updates % REST !== 0) return;
    for (const [slot, movedAt] of this.#movers) {
      if (movedAt > this.#updates - REST) continue;
      this.#movers.delete(slot);
      this.#isOutdated ||= !snapshot.has(slot) && snapshot.isWanted(store, slot);
    }
  }

  #haveResourcesChanged({ meshes }: SceneStore): boolean {
    const since = this.#begunAt;
    const isNew = (resource: { _version: number } | null | undefined): boolean =>
      !!resource && resource._version > since;
    if (lastEdit.geometry > since && meshes.geometries.items.some(isNew)) return true;
    return meshes.materials.items.some(
      (material) =>
        !!material &&
        (material._stateVersion > since ||
          (material._isSolid && (isNew(material) || isNew(material._maps.map)))),
    );
  }
}

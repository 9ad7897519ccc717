import { grown } from '../core/growable.js';
import { nextVersion } from '../core/version.js';

/** Assigns small integer ids to a scene's geometries or materials, counting the meshes that use each. */
export class Registry<T> {
  /** By id; `null` where an id is free. */
  readonly items: (T | null)[] = [];
  /** Rises when an id is given out or freed. */
  version = 0;
  readonly #ids = new Map<T, number>();
  readonly #freeIds: number[] = [];
  #users: Uint32Array = new Uint32Array(0);

  acquire(item: T): number {
    let id = this.#ids.get(item);
    if (id === undefined) {
      id = this.#freeIds.pop() ?? this.items.length;
      this.version = nextVersion();
      this.items[id] = item;
      this.#ids.set(item, id);
      this.#users = grown(this.#users, id + 1);
    }
    this.#users[id]++;
    return id;
  }

  release(id: number): void {
    if (--this.#users[id] > 0) return;
    this.#ids.delete(this.items[id]!);
    this.items[id] = null;
    this.#freeIds.push(id);
    this.version = nextVersion();
  }

  users(id: number): number {
    return this.#users[id];
  }
}

/** Identifies a group of nodes of type `T`. A feature makes one key, and its nodes return that key as their `_group`. */
export class GroupKey<T> {
  declare private readonly member: T;
}

/** The nodes of one group in a scene, in the order of adding. */
export class NodeGroup<T> {
  readonly #members = new Set<T>();
  #list: T[] | null = null;

  /** A snapshot: adding or removing a node makes a new array. */
  get nodes(): readonly T[] {
    return (this.#list ??= [...this.#members]);
  }

  add(node: T): void {
    this.#members.add(node);
    this.#list = null;
  }

  delete(node: T): void {
    this.#members.delete(node);
    this.#list = null;
  }
}

/** The nodes of one class in a scene, in the order in which they came. */
export class NodeGroup<T> {
  readonly #members = new Set<T>();
  #list: T[] | null = null;

  /** An array, since going through a set allocates. A change makes a new one. */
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

import { Local } from '../math/transform.enums.js';
import type { Mesh } from '../scene/mesh.js';
import type { Node } from '../scene/node.js';
import { mix, shares } from './mix.js';
import type { TrackProperty } from './track.js';

/** One animated property of one node. It accumulates the weighted values of all the player's clips. */
export class Channel {
  readonly node: Node;
  readonly property: TrackProperty;
  /** Where a clip puts its value before {@link add}. */
  readonly incoming: Float64Array;
  /** How many tracks drive it. */
  users = 0;
  /** The rest value: the property's value before it was animated. */
  readonly #rest: Float64Array;
  readonly #blend: Float64Array;
  #weight = 0;

  constructor(node: Node, property: TrackProperty) {
    this.node = node;
    this.property = property;
    this.#rest = new Float64Array((node as Mesh)[property]);
    this.#blend = this.#rest.slice();
    this.incoming = this.#rest.slice();
  }

  /** Takes {@link incoming} into the weighted mean. */
  add({ weight }: { readonly weight: number }): void {
    if (this.#weight === 0) {
      for (let i = 0; i < this.#blend.length; i++) this.#blend[i] = this.incoming[i];
    } else {
      shares[1] = weight / (this.#weight + weight);
      this.#mixIn(this.incoming);
    }
    this.#weight += weight;
  }

  /**
   * Sets the node's property, and resets the accumulator. If the weights sum to less than 1, the rest value
   * makes up the difference.
   */
  write(): void {
    const { node, property } = this;
    const value = this.#weight === 0 ? this.#rest : this.#blend;
    if (this.#weight > 0 && this.#weight < 1) {
      shares[1] = 1 - this.#weight;
      this.#mixIn(this.#rest);
    }
    this.#weight = 0;
    if (property === 'morphWeights') writeWeights(node as Mesh, value);
    else
      writeLocal(
        node,
        property === 'rotation' ? Local.Rotation : property === 'scale' ? Local.Scale : 0,
        value,
      );
  }

  #mixIn(value: Float64Array): void {
    shares[0] = 1 - shares[1];
    mix(this.#blend, this.#blend, 0, value, 0, this.property === 'rotation');
  }
}

/**
 * Bypasses the node's setters. They see every kind of array, so V8 boxes each number that they read: 220
 * bytes for a rotation.
 */
function writeLocal(node: Node, part: number, value: Float64Array): void {
  const store = node._store;
  if (!store) {
    for (let i = 0; i < value.length; i++) node._ownLocal![part + i] = value[i];
    return;
  }
  const at = Local.Size * node._slot + part;
  // An unchanged pose must not invalidate shadow maps.
  let hasMoved = false;
  for (let i = 0; i < value.length; i++) {
    hasMoved ||= store.local[at + i] !== value[i];
    store.local[at + i] = value[i];
  }
  if (hasMoved) node._moved(store);
}

/** Bypasses the setter, as `writeLocal` does, while the mesh is in a scene and has this many morph targets. */
function writeWeights(mesh: Mesh, value: Float64Array): void {
  const weights = mesh._store?.poses.bySlot.get(mesh._slot)?.morphWeights;
  if (weights?.length === value.length) {
    for (let i = 0; i < value.length; i++) {
      const before = weights[i];
      weights[i] = value[i];
      if (weights[i] !== before) mesh._store!.markChanged(mesh._slot);
    }
  } else {
    mesh.morphWeights = value;
  }
}

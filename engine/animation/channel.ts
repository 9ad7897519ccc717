import * as quat from 'gl-matrix/esm/quat.js';
import { Local } from '../math/transform.enums.js';
import type { Material } from '../resources/material.js';
import type { Mesh } from '../scene/mesh.js';
import type { Node } from '../scene/node.js';
import { mix, shares } from './mix.js';
import { isAutomatic, readProperty, writeProperty } from './properties.js';
import { isPoseProperty, type TrackProperty } from './track.js';

export type Target = Node | Material;

const NO_TURN = /* @__PURE__ */ Float64Array.of(0, 0, 0, 1);
const inverse = /* @__PURE__ */ new Float64Array(4);

/** One animated property of one node or material. Each layer takes the weighted mean of its clips, and lays that over the value so far. */
export class Channel {
  readonly target: Target;
  readonly property: TrackProperty;
  /** Where a clip puts its value before {@link add}. */
  readonly incoming: Float64Array;
  /** The property's value before it was animated. */
  readonly rest: Float64Array;
  /** How many tracks drive it. */
  users = 0;
  /** What the layers so far have made of it, unless it `#isAtRest`. */
  #value: Float64Array;
  #isAtRest = true;
  /** The present layer's mean, and its weight. */
  #mean: Float64Array;
  #weight = 0;
  readonly #isPose: boolean;
  readonly #isRotation: boolean;
  readonly #wasAutomatic: boolean;

  constructor(target: Target, property: TrackProperty) {
    this.target = target;
    this.property = property;
    this.#isPose = isPoseProperty(property);
    this.#isRotation = property === 'rotation';
    this.#wasAutomatic = isAutomatic(target, property);
    this.rest = new Float64Array(
      this.#isPose ? Reflect.get(target, property) : readProperty(target, property),
    );
    this.#value = this.rest.slice();
    this.#mean = this.rest.slice();
    this.incoming = this.rest.slice();
  }

  /** Turns {@link incoming} into its difference from `reference`. */
  subtract(reference: Float64Array): void {
    const { incoming } = this;
    if (this.#isRotation) quat.multiply(incoming, quat.conjugate(inverse, reference), incoming);
    else for (let i = 0; i < incoming.length; i++) incoming[i] -= reference[i];
  }

  /** Takes {@link incoming} into the layer's mean. */
  add({ weight }: { readonly weight: number }): void {
    if (this.#weight === 0) {
      for (let i = 0; i < this.#mean.length; i++) this.#mean[i] = this.incoming[i];
    } else {
      shares[1] = weight / (this.#weight + weight);
      this.#mixIntoMean(this.incoming);
    }
    this.#weight += weight;
  }

  /** Where the weights come to less than 1, the value so far makes up the difference. */
  endLayer(layer: { readonly weight: number; readonly additive: boolean }): void {
    const share = Math.min(this.#weight, 1) * layer.weight;
    this.#weight = 0;
    if (share === 0) return;
    const under = this.#isAtRest ? this.rest : this.#value;
    const mean = this.#mean;
    shares[1] = 1 - share;
    if (!layer.additive) {
      if (share < 1) this.#mixIntoMean(under);
    } else if (this.#isRotation) {
      this.#mixIntoMean(NO_TURN);
      quat.multiply(mean, under, mean);
    } else {
      for (let i = 0; i < mean.length; i++) mean[i] = under[i] + share * mean[i];
    }
    this.#mean = this.#value;
    this.#value = mean;
    this.#isAtRest = false;
  }

  /** Sets the property, and starts again from rest. */
  write(): void {
    const { target, property } = this;
    const value = this.#isAtRest ? this.rest : this.#value;
    this.#isAtRest = true;
    if (this.#wasAutomatic && value === this.rest) Reflect.set(target, property, undefined);
    else if (!this.#isPose) writeProperty(target, property, value);
    else if (property === 'morphWeights') writeWeights(target as Mesh, value);
    else
      writeLocal(
        target as Node,
        this.#isRotation ? Local.Rotation : property === 'scale' ? Local.Scale : 0,
        value,
      );
  }

  #mixIntoMean(value: Float64Array): void {
    shares[0] = 1 - shares[1];
    mix(this.#mean, this.#mean, 0, value, 0, this.#isRotation);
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

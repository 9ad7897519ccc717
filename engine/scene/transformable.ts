import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { checkNumber, invalid } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { aimRotation, composeAffine, NO_PARENT, untransformDirection } from '../math/transform.js';
import { Affine, Local } from '../math/transform.enums.js';
import type { SceneStore } from './scene-store.js';

/**
 * An array that a getter can fill.
 * @category Scene graph
 */
export interface OutArray {
  [index: number]: number;
}

const UP = [0, 1, 0];
const evenScale = [0.5, 0.5, 0.5];
const vector = /* @__PURE__ */ new Float64Array(3);
const upVector = /* @__PURE__ */ new Float64Array(3);
const rotation = /* @__PURE__ */ new Float64Array(4);
const turn = /* @__PURE__ */ new Float64Array(4);
const local = /* @__PURE__ */ new Float64Array(Local.Size);
const affine = /* @__PURE__ */ new Float64Array(Affine.Size);
const lineage: Transformable[] = [];

/**
 * The transform of a {@link Node}: position, rotation and scale within its parent, in float64.
 * No live array is exposed, so every change is noticed. A number that is not finite throws `INVALID_ARGUMENT`.
 * @category Scene graph
 */
export abstract class Transformable {
  /** @internal The columns that hold the transform while the node is in a scene. */
  _store: SceneStore | null = null;
  /** @internal */
  _slot = 0;
  /** @internal The transform while the node is in no scene. */
  _ownLocal: number[] | null = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
  /** @internal */
  abstract _parent: Transformable | null;
  /** @internal */
  abstract _firstChild: Transformable | null;

  /** @internal Called on every change while the node is in a scene. */
  abstract _moved(store: SceneStore): void;

  /** A frozen copy. Assigning throws: use {@link setPosition}. */
  get position(): readonly number[] {
    return Object.freeze(this.getPosition<number[]>());
  }
  set position(_: never) {
    throw this.#readOnly('position', 'setPosition([x, y, z])');
  }

  /** A frozen copy. Assigning throws: use {@link setRotation}. */
  get rotation(): readonly number[] {
    return Object.freeze(this.getRotation<number[]>());
  }
  set rotation(_: never) {
    throw this.#readOnly('rotation', 'setRotation([x, y, z, w]) or rotate(axis, angle)');
  }

  /** A frozen copy. Assigning throws: use {@link setScale}. */
  get scale(): readonly number[] {
    return Object.freeze(this.getScale<number[]>());
  }
  set scale(_: never) {
    throw this.#readOnly('scale', 'setScale(factor or [x, y, z])');
  }

  /** In metres. */
  setPosition(position: ArrayLike<number>): this {
    if (!isVector(position)) throw invalid(this, 'position', 'three finite numbers', position);
    return this.#write(0, position);
  }

  /** Takes a quaternion, `[x, y, z, w]`, and normalises it. */
  setRotation(q: ArrayLike<number>): this {
    const length = q ? Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]) : 0;
    if (!(length > 0 && length < Infinity)) {
      throw invalid(this, 'rotation', 'a quaternion [x, y, z, w] (for an angle, use rotate)', q);
    }
    const factor = 1 / length;
    const store = this._store;
    if (store) {
      const at = Local.Size * this._slot + Local.Rotation;
      store.local[at] = q[0] * factor;
      store.local[at + 1] = q[1] * factor;
      store.local[at + 2] = q[2] * factor;
      store.local[at + 3] = q[3] * factor;
      this.#markPlaced(store);
    } else {
      for (let i = 0; i < 4; i++) this._ownLocal![Local.Rotation + i] = q[i] * factor;
    }
    return this;
  }

  /** One factor, or one for each axis. Negative factors mirror. */
  setScale(scale: number | ArrayLike<number>, y?: never): this {
    if (y !== undefined)
      throw invalid(this, 'scale', 'one number or one array, as in setScale([x, y, z])', y);
    if (typeof scale === 'number') {
      evenScale[0] = evenScale[1] = evenScale[2] = checkNumber(this, 'scale', scale);
      return this.#write(Local.Scale, evenScale);
    }
    if (!isVector(scale)) throw invalid(this, 'scale', 'one or three finite numbers', scale);
    return this.#write(Local.Scale, scale);
  }

  /** Moves along the node's own axes. Its own scale does not lengthen the step. */
  translate(offset: ArrayLike<number>): this {
    this.#readVector(upVector, 'the offset', offset);
    vec3.transformQuat(upVector, upVector, this.getRotation(rotation));
    return this.setPosition(vec3.add(vector, this.getPosition(vector), upVector));
  }

  /** Turns about one of the node's own axes by `angle` radians, counter-clockwise as seen from its tip. */
  rotate(axis: ArrayLike<number>, angle: number): this {
    this.#readVector(vector, 'the axis', axis);
    if (vec3.squaredLength(vector) === 0) throw invalid(this, 'the axis', 'longer than zero', axis);
    quat.setAxisAngle(turn, vec3.normalize(vector, vector), checkNumber(this, 'the angle', angle));
    return this.setRotation(quat.multiply(rotation, this.getRotation(rotation), turn));
  }

  /** Aims -Z at a world point, with +Y as near to the world direction `up` as it can be. Default up is +Y. */
  lookAt(point: ArrayLike<number>, up: ArrayLike<number> = UP): this {
    this.#readVector(upVector, 'the point to look at', point);
    vec3.subtract(vector, upVector, this.getWorldPosition(vector));
    this.#readVector(upVector, 'up', up);
    if (vec3.squaredLength(vector) === 0) return this;
    if (this._parent) {
      this._parent._worldAffine(affine);
      untransformDirection(vector, affine);
      untransformDirection(upVector, affine);
    }
    return this.setRotation(aimRotation(rotation, vector, upVector));
  }

  /** Within the parent, in metres. Like every getter here, it fills `out` if given, and returns it. */
  getPosition<T extends OutArray = number[]>(out?: T): T {
    return this.#read(0, 3, out);
  }

  /** Within the parent, as a unit quaternion. */
  getRotation<T extends OutArray = number[]>(out?: T): T {
    return this.#read(Local.Rotation, 4, out);
  }

  /** One factor for each axis. */
  getScale<T extends OutArray = number[]>(out?: T): T {
    return this.#read(Local.Scale, 3, out);
  }

  /** Always current, with no update call. */
  getWorldPosition<T extends OutArray = number[]>(out: T = [] as OutArray as T): T {
    this._worldAffine(affine);
    for (let i = 0; i < 3; i++) out[i] = affine[Affine.Translation + i];
    return out;
  }

  /** A unit quaternion. Always current, with no update call. Scale, mirroring included, does not turn it. */
  getWorldRotation<T extends OutArray = number[]>(out: T = [] as OutArray as T): T {
    this.getRotation(rotation);
    for (let node = this._parent; node; node = node._parent)
      quat.multiply(rotation, node.getRotation(turn), rotation);
    for (let i = 0; i < 4; i++) out[i] = rotation[i];
    return out;
  }

  /** 16 numbers, column by column as in gl-matrix. Always current, with no update call. */
  getWorldMatrix<T extends OutArray = number[]>(out: T = [] as OutArray as T): T {
    this._worldAffine(affine);
    for (let column = 0; column < 4; column++) {
      for (let row = 0; row < 3; row++) out[4 * column + row] = affine[3 * column + row];
      out[4 * column + 3] = column === 3 ? 1 : 0;
    }
    return out;
  }

  /** @internal */
  _worldAffine(out: Float64Array): Float64Array {
    const store = this._store;
    if (store) {
      const world = store.worldOf(this._slot);
      for (let i = 0; i < Affine.Size; i++) out[i] = world[Affine.Size * this._slot + i];
      return out;
    }
    lineage.push(this);
    for (let node = this._parent; node; node = node._parent) lineage.push(node);
    for (let parent = NO_PARENT; lineage.length > 0; parent = 0) {
      composeAffine(out, 0, lineage.pop()!.#read(0, Local.Size, local), 0, parent, null, 0);
    }
    return out;
  }

  /** @internal Takes the position, rotation and scale of `source`. */
  _copyLocal(source: Transformable): void {
    const store = this._store;
    source.#read(0, Local.Size, this._ownLocal ?? store!.local.subarray(Local.Size * this._slot));
    if (store) this._moved(store);
  }

  /** @internal Moves the transform into a scene's columns. */
  _storeLocal(store: SceneStore, slot: number): void {
    for (let i = 0; i < Local.Size; i++) store.local[Local.Size * slot + i] = this._ownLocal![i];
    this._store = store;
    this._slot = slot;
    this._ownLocal = null;
  }

  /** @internal Moves the transform back out of the scene's columns. */
  _retrieveLocal(): void {
    this._ownLocal = this.#read(0, Local.Size, new Array<number>(Local.Size));
    this._store = null;
  }

  /** It takes an array, since V8 would box three float arguments wherever the call is not inlined. */
  #write(part: number, values: ArrayLike<number>): this {
    const store = this._store;
    if (store) {
      const at = Local.Size * this._slot + part;
      store.local[at] = values[0];
      store.local[at + 1] = values[1];
      store.local[at + 2] = values[2];
      if (part === Local.Scale) this._moved(store);
      else this.#markPlaced(store);
    } else {
      for (let i = 0; i < 3; i++) this._ownLocal![part + i] = values[i];
    }
    return this;
  }

  #markPlaced(store: SceneStore): void {
    if (this._firstChild) this._moved(store);
    else store.markPlaced(this._slot);
  }

  #read<T extends OutArray = number[]>(part: number, count: number, out: T = [] as OutArray as T): T {
    const source = this._store?.local ?? this._ownLocal!;
    const from = this._store ? Local.Size * this._slot + part : part;
    for (let i = 0; i < count; i++) out[i] = source[from + i];
    return out;
  }

  #readVector(out: Float64Array, property: string, value: ArrayLike<number>): void {
    if (!isVector(value)) throw invalid(this, property, 'three finite numbers', value);
    vec3.set(out, value[0], value[1], value[2]);
  }

  #readOnly(property: string, setter: string): EngineError {
    return new EngineError('READ_ONLY', `${this}: ${property} cannot be assigned. Call ${setter}.`);
  }
}

/** One test for all three, since the sum is finite only if each is. */
function isVector(value: ArrayLike<number>): boolean {
  return value != null && Number.isFinite(value[0] + value[1] + value[2]);
}

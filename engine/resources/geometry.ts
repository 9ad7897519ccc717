import { checkChoice, checkInteger, label, shown } from '../core/checks.js';
import { EngineError } from '../core/errors.js';
import { rejectUnknownOptions } from '../core/options.js';
import { nextVersion } from '../core/version.js';
import { boundsOf, type Bounds } from '../math/bounds.js';
import { ChangeLog, type Span } from './change-log.js';
import { lastEdit } from './last-edit.js';
import { NormalGenerator } from './normals.js';

/** @category Resources */
export type GeometryMode = 'triangles' | 'lines' | 'points';

/** @category Resources */
export type GeometryAttribute = 'positions' | 'normals' | 'uvs' | 'uvs2' | 'colors' | 'tangents';

/**
 * What a morph adds to each vertex at a weight of 1, as xyz.
 * @category Resources
 */
export interface MorphTarget<Values = ArrayLike<number>> {
  readonly positions?: Values;
  readonly normals?: Values;
  readonly tangents?: Values;
}

/** @category Resources */
export interface GeometryOptions {
  name?: string;
  /** xyz for each vertex, in metres. */
  positions: ArrayLike<number>;
  /** xyz for each vertex. Triangles without them get smooth ones; lines and points without them are unlit. */
  normals?: ArrayLike<number>;
  /** uv for each vertex, from the image's top left. Default (0, 0). */
  uvs?: ArrayLike<number>;
  /** A second set, for maps whose `mapTransforms` ask for it. */
  uvs2?: ArrayLike<number>;
  /** Linear RGB or RGBA for each vertex, which multiplies the material's colour. */
  colors?: ArrayLike<number>;
  /** xyzw for each vertex, as in glTF. Normal maps also work without them. */
  tangents?: ArrayLike<number>;
  /** Four for each vertex: which of a {@link Skin}'s joints move it. */
  joints?: ArrayLike<number>;
  /** Four for each vertex: the weight of each of those joints. */
  weights?: ArrayLike<number>;
  /** What a mesh's `morphWeights` blend in. */
  morphTargets?: readonly MorphTarget[];
  /** Three for each triangle, two for each line. Without them the vertices are taken in order. */
  indices?: ArrayLike<number>;
  /** Default `'triangles'`. */
  mode?: GeometryMode;
}

/** Coarser triangles over a geometry's vertices, and how far they stray from its surface, in its own units. */
export interface DetailLevel {
  readonly indices: Uint32Array;
  readonly error: number;
}

const CORNERS = { triangles: 3, lines: 2, points: 1 } as const;
const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([]);
const MODES = ['triangles', 'lines', 'points'] as const;
const UPDATABLE = ['positions', 'normals', 'uvs', 'uvs2', 'colors', 'tangents', 'indices'] as const;

/**
 * The shape of a mesh. It copies its arrays; they are for reading, and {@link Geometry.update} changes them.
 *
 * @example
 * const triangle = new Geometry({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
 * triangle.update('positions', [0, 2, 0], 2); // moves the third vertex
 * @see {@link GeometryOptions} for the meaning and default of each option.
 * @category Resources
 */
export class Geometry {
  /** @internal */
  static readonly _kind: string = 'Geometry';
  /** @internal Whether a sprite has had it. */
  _isOfSprite = false;
  name: string;
  readonly mode: GeometryMode;
  readonly vertexCount: number;
  /** 0 for lines and points. */
  readonly triangleCount: number;
  readonly positions: Float32Array;
  readonly uvs: Float32Array | undefined;
  readonly uvs2: Float32Array | undefined;
  readonly joints: Float32Array | undefined;
  readonly weights: Float32Array | undefined;
  readonly morphTargets: readonly MorphTarget<Float32Array>[];
  /** @internal How many joints a skin needs for it. */
  readonly _jointCount: number;
  readonly colors: Float32Array | undefined;
  readonly tangents: Float32Array | undefined;
  readonly indices: Uint16Array | Uint32Array | undefined;
  /** @internal Rises with every update. */
  _version = 0;
  /** @internal Rises when positions or indices change. */
  _shapeVersion = 0;

  /** @internal Its automatic levels of detail, from fine to coarse. An edit drops them. */
  _levels: readonly DetailLevel[] = NONE;
  readonly #normals: Float32Array | undefined;
  #makesNormals: boolean;
  #normalsShapeVersion = -1;
  #normalGenerator: NormalGenerator | null = null;
  /** Whether every vertex is in use, which makes its bounds quicker to find. It is worked out at the first edit. */
  #usesAllVertices: boolean | undefined;
  #bounds: Bounds | null = null;
  #logs: Partial<Record<string, ChangeLog>> | null = null;

  /** @throws `INVALID_GEOMETRY` for arrays that disagree in length, numbers that are not finite, or indices out of range. */
  constructor(options: GeometryOptions) {
    const { name = '', mode = 'triangles', joints, weights, morphTargets, ...arrays } = options ?? {};
    const { positions, normals, uvs, uvs2, colors, tangents, indices, ...rest } = arrays;
    this.name = name;
    rejectUnknownOptions(this, rest);
    this.mode = checkChoice(this, 'mode', mode, MODES);
    if (!(positions?.length % 3 === 0)) {
      throw this.#fault(
        `positions must be a flat array of x, y, z for each vertex, not ${shown(positions)}.`,
      );
    }
    this.vertexCount = positions.length / 3;
    this.positions = this.#copyAttribute('positions', positions, [3]);
    this.uvs = uvs && this.#copyAttribute('uvs', uvs, [2]);
    this.uvs2 = uvs2 && this.#copyAttribute('uvs2', uvs2, [2]);
    if (!joints !== !weights) throw this.#fault('joints and weights go together. Give both or neither.');
    this.joints = joints && this.#copyAttribute('joints', joints, [4]);
    this.weights = weights && this.#copyAttribute('weights', weights, [4]);
    this._jointCount = this.#countJoints();
    this.morphTargets = morphTargets?.length
      ? Object.freeze(morphTargets.map((target) => this.#copyMorph(target)))
      : NONE;
    this.colors = colors && this.#copyAttribute('colors', colors, [3, 4]);
    this.tangents = tangents && this.#copyAttribute('tangents', tangents, [4]);
    this.#makesNormals = !normals && mode === 'triangles';
    if (normals) this.#normals = this.#copyAttribute('normals', normals, [3]);
    else if (this.#makesNormals) this.#normals = new Float32Array(positions.length);
    if (indices) {
      this.#checkIndices(indices);
      // WebGL2 treats the index 65535 in a 16-bit array as a primitive restart.
      this.indices = this.vertexCount > 0xffff ? new Uint32Array(indices) : new Uint16Array(indices);
    }
    const corners = indices?.length ?? this.vertexCount;
    if (corners % CORNERS[mode] !== 0) {
      const counted = indices ? 'indices' : 'vertices';
      throw this.#fault(`${corners} ${counted} do not make whole ${mode}. Give ${CORNERS[mode]} for each.`);
    }
    this.triangleCount = mode === 'triangles' ? corners / 3 : 0;
  }

  /** The normals given or, for triangles, ones generated from the current positions. */
  get normals(): Float32Array | undefined {
    this.#generateNormals();
    return this.#normals;
  }

  /** @internal */
  get _bounds(): Bounds {
    if (this._shapeVersion > 0)
      this.#usesAllVertices ??= !this.indices || new Set(this.indices).size === this.vertexCount;
    return (this.#bounds ??= boundsOf(this.positions, this.#usesAllVertices ? undefined : this.indices));
  }

  /**
   * Overwrites part of an attribute, from the vertex `first` on (for `'indices'`, from that index on). Only
   * that part is uploaded. Bounds and generated normals are updated too.
   * @throws `INVALID_GEOMETRY` if the geometry lacks the attribute, or the values do not fit.
   */
  update(attribute: GeometryAttribute | 'indices', values: ArrayLike<number>, first = 0): this {
    const array = this[checkChoice(this, 'the attribute to update', attribute, UPDATABLE)];
    if (!array) throw this.#fault(`it has no ${attribute} to update. Give them to its constructor.`);
    const size = attribute === 'indices' ? 1 : array.length / this.vertexCount || 1;
    const start = size * checkInteger(this, 'first', first, 0, array.length / size);
    if (!(values?.length % size === 0) || start + values.length > array.length) {
      throw this.#fault(
        `${attribute} has room for ${array.length - start} numbers from ${first} on, ${size} at a time, ` +
          `but got ${shown(values)}. To change its size, make a new Geometry.`,
      );
    }
    if (attribute === 'indices') this.#checkIndices(values);
    else this.#checkFinite(attribute, values);

    array.set(values, start);
    lastEdit.geometry = this._version = nextVersion();
    this._levels = NONE;
    this.#record(attribute, start, start + values.length);
    if (attribute === 'normals') this.#makesNormals = false;
    if (attribute === 'positions' || attribute === 'indices') {
      lastEdit.bounds = this._shapeVersion = this._version;
      this.#bounds = null;
    }
    if (attribute === 'indices') {
      this.#normalGenerator = null;
      this.#usesAllVertices = false;
    }
    return this;
  }

  /** @internal The ranges of an attribute's array that changed after `version`. */
  _changedSince(attribute: string, version: number): Span[] {
    if (attribute === 'normals') this.#generateNormals();
    return this.#logs?.[attribute]?.since(version) ?? [];
  }

  /** How error messages name it. */
  toString(): string {
    return label(this, this.name);
  }

  #generateNormals(): void {
    const seen = this.#normalsShapeVersion;
    if (!this.#makesNormals || seen === this._shapeVersion) return;
    const generator = (this.#normalGenerator ??= new NormalGenerator(this.positions, this.indices));
    const isAllNew = seen < 0 || this._changedSince('indices', seen).length > 0;
    const ranges = isAllNew
      ? [{ start: 0, end: this.vertexCount }]
      : this._changedSince('positions', seen).map(({ start, end }) =>
          generator.neighboursOf({ start: start / 3, end: end / 3 }),
        );
    for (const range of ranges) {
      generator.compute(this.#normals!, range);
      if (seen >= 0) this.#record('normals', 3 * range.start, 3 * range.end);
    }
    this.#normalsShapeVersion = this._shapeVersion;
  }

  #record(attribute: GeometryAttribute | 'indices', start: number, end: number): void {
    this.#logs ??= {};
    (this.#logs[attribute] ??= new ChangeLog()).record(this._version, start, end);
  }

  #copyMorph({ positions, normals, tangents }: MorphTarget): MorphTarget<Float32Array> {
    return {
      positions: positions && this.#copyAttribute("a morph target's positions", positions, [3]),
      normals: normals && this.#copyAttribute("a morph target's normals", normals, [3]),
      tangents: tangents && this.#copyAttribute("a morph target's tangents", tangents, [3]),
    };
  }

  #countJoints(): number {
    let count = 0;
    this.joints?.forEach((joint, i) => {
      if (!Number.isInteger(joint) || joint < 0)
        throw this.#fault(`joints[${i}] is ${joint}. Count joints from 0.`);
      // Exporters leave arbitrary joint indices where the weight is 0.
      if (this.weights![i] === 0) this.joints![i] = 0;
      count = Math.max(count, this.joints![i] + 1);
    });
    return count;
  }

  #copyAttribute(attribute: string, values: ArrayLike<number>, sizes: number[]): Float32Array {
    const lengths = sizes.map((size) => size * this.vertexCount);
    if (!lengths.includes(values.length)) {
      throw this.#fault(
        `${attribute} has ${values.length} numbers, but ${this.vertexCount} vertices need ${lengths.join(' or ')}.`,
      );
    }
    this.#checkFinite(attribute, values);
    return new Float32Array(values);
  }

  #checkFinite(attribute: string, values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) {
      if (Number.isFinite(Math.fround(values[i]))) continue;
      throw this.#fault(`${attribute}[${i}] is ${shown(values[i])}. Give a flat array of finite numbers.`);
    }
  }

  #checkIndices(indices: ArrayLike<number>): void {
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i];
      if (Number.isInteger(index) && index >= 0 && index < this.vertexCount) continue;
      throw this.#fault(`indices[${i}] is ${shown(index)}. Use a vertex from 0 to ${this.vertexCount - 1}.`);
    }
  }

  #fault(message: string): EngineError {
    return new EngineError('INVALID_GEOMETRY', `${this}: ${message}`);
  }
}

import { checkInstance, invalid } from '../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { Affine } from '../math/transform.enums.js';
import { Node } from './node.js';

/** @category Animation */
export interface SkinOptions {
  /** Ordinary nodes, in the scene of the mesh that they move. A geometry's `joints` are indices into this list. */
  joints: readonly Node[];
  /** 16 numbers for each joint, from the geometry's space into the joint's. Default identities. */
  inverseBindMatrices?: ArrayLike<number>;
}

/**
 * The joints that move a mesh's vertices. As in glTF, the joints alone place the mesh: its own transform has
 * no effect.
 *
 * @example
 * arm.skin = new Skin({ joints: [shoulder, elbow], inverseBindMatrices });
 * elbow.rotate([0, 0, 1], 0.5);
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Animation
 */
export class Skin {
  /** @internal */
  static readonly _kind: string = 'Skin';
  readonly joints: readonly Node[];
  /** Do not write to it. */
  readonly inverseBindMatrices: Float64Array;
  /** @internal The same matrices, as 12-number affines. */
  readonly _inverseBinds: Float64Array;

  constructor(options: SkinOptions) {
    const { joints, inverseBindMatrices, ...rest } = optionsOf('Skin', options);
    rejectUnknownOptions('Skin', rest);
    if (!Array.isArray(joints)) throw invalid('Skin', 'joints', 'an array of nodes', joints);
    this.joints = Object.freeze(joints.map((joint) => checkInstance('Skin', 'each joint', joint, Node)));
    const length = 16 * joints.length;
    const matrices = Float64Array.from({ length }, (_, i) =>
      inverseBindMatrices ? inverseBindMatrices[i] : Number((i % 16) % 5 === 0),
    );
    if (!matrices.every(Number.isFinite)) {
      throw invalid(
        'Skin',
        'inverseBindMatrices',
        `${length} finite numbers, 16 for each joint`,
        inverseBindMatrices,
      );
    }
    this.inverseBindMatrices = matrices;
    this._inverseBinds = Float64Array.from(
      { length: Affine.Size * joints.length },
      (_, i) => matrices[i + Math.floor(i / 3)],
    );
  }
}

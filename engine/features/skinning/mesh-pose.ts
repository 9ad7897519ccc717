import { grown } from '../../core/growable.js';
import { enclose } from '../../math/spheres.js';
import { Affine } from '../../math/transform.enums.js';
import { invertAffine, multiplyAffines, transformSphere } from '../../math/transform.js';
import { Geometry } from '../../resources/geometry.js';
import type { Pose, Posed } from '../../scene/poses.js';
import { deformBoundsOf } from './deform-bounds.js';

const intoMesh = /* @__PURE__ */ new Float64Array(Affine.Size);
const jointWorld = /* @__PURE__ */ new Float64Array(Affine.Size);
const joint = /* @__PURE__ */ new Float64Array(Affine.Size);
let parts: Float64Array = /* @__PURE__ */ new Float64Array(0);

/**
 * Joint matrices are given in the mesh's own space, where float32 is enough
 * however far from the origin the mesh is.
 */
export class MeshPose implements Pose {
  readonly mesh: Posed;
  readonly morphWeights: Float64Array;
  readonly jointCount: number;
  /** Texels for skinning/pose.glsl: the counts of joints, morphs and vertices; each joint's three rows; each morph in use. */
  readonly texels: Float32Array;
  address = 0;
  version = 0;
  #shape: Geometry | null = null;
  #shapeTexels: Float32Array | null = null;
  #shapeVersion = -1;

  constructor(mesh: Posed, morphWeights: ArrayLike<number>) {
    const { morphTargets, _jointCount } = mesh.geometry;
    this.mesh = mesh;
    this.morphWeights = Float64Array.from(morphTargets, (_, target) => morphWeights[target] ?? 0);
    this.jointCount = mesh.skin ? _jointCount : 0;
    this.texels = new Float32Array(4 * (1 + 3 * this.jointCount + morphTargets.length));
  }

  compute(sphere: Float64Array, at: number): void {
    const { mesh, texels, jointCount } = this;
    const { geometry, skin, material } = mesh;
    const { jointSpheres, morphReaches } = deformBoundsOf(geometry);
    const reach = this.#listMorphs(morphReaches);
    texels[0] = jointCount;
    texels[2] = geometry.vertexCount;
    if (jointCount > 0) invertAffine(mesh._worldAffine(intoMesh));

    parts = grown(parts, jointSpheres.length);
    let used = 0;
    for (let index = 0; 4 * index < jointSpheres.length; index++) {
      if (jointSpheres[4 * index + 3] < 0) continue;
      for (let i = 0; i < 4; i++) parts[used + i] = jointSpheres[4 * index + i];
      parts[used + 3] += reach;
      if (index < jointCount) {
        multiplyAffines(
          joint,
          skin!.joints[index]._worldAffine(jointWorld),
          skin!._inverseBinds,
          Affine.Size * index,
        );
        multiplyAffines(joint, intoMesh, joint, 0);
        for (let i = 0; i < Affine.Size; i++)
          texels[4 + 12 * index + 4 * (i % 3) + Math.floor(i / 3)] = joint[i];
        transformSphere(parts, used, joint, 0);
      }
      used += 4;
    }
    enclose(sphere, at, parts, used);
    sphere[at + 3] += material.boundsPadding;
  }

  /** Only queries make the CPU pose the vertices. */
  get shape(): Geometry {
    const { geometry } = this.mesh;
    this.compute(jointWorld, 0);
    const isSame =
      this.#shapeVersion === geometry._shapeVersion &&
      this.#shapeTexels!.every((value, i) => value === this.texels[i]);
    if (isSame) return this.#shape!;
    const positions = this.#posedPositions();
    if (this.#shapeVersion === geometry._shapeVersion) this.#shape!.update('positions', positions);
    else
      this.#shape = new Geometry({
        positions,
        uvs: geometry.uvs,
        indices: geometry.indices,
        mode: geometry.mode,
      });
    this.#shapeTexels = this.texels.slice();
    this.#shapeVersion = geometry._shapeVersion;
    return this.#shape!;
  }

  /** Returns how far the morphs can move a vertex. */
  #listMorphs(reaches: readonly number[]): number {
    const { texels, morphWeights } = this;
    let reach = 0;
    texels[1] = 0;
    for (let target = 0; target < morphWeights.length; target++) {
      if (morphWeights[target] === 0) continue;
      const at = 4 * (1 + 3 * this.jointCount + texels[1]++);
      texels[at] = target;
      texels[at + 1] = morphWeights[target];
      reach += Math.abs(morphWeights[target]) * reaches[target];
    }
    return reach;
  }

  #posedPositions(): Float32Array {
    const { joints, weights, morphTargets, positions: rest } = this.mesh.geometry;
    const { texels } = this;
    const positions = rest.slice();
    this.morphWeights.forEach((weight, target) => {
      if (weight !== 0) morphTargets[target].positions?.forEach((step, i) => (positions[i] += weight * step));
    });
    for (let vertex = 0; this.jointCount > 0 && 3 * vertex < positions.length; vertex++) {
      const x = positions[3 * vertex];
      const y = positions[3 * vertex + 1];
      const z = positions[3 * vertex + 2];
      const total =
        weights![4 * vertex] + weights![4 * vertex + 1] + weights![4 * vertex + 2] + weights![4 * vertex + 3];
      for (let axis = 0; total > 0 && axis < 3; axis++) {
        let sum = 0;
        for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
          const row = 4 + 12 * joints![at] + 4 * axis;
          sum +=
            weights![at] * (texels[row] * x + texels[row + 1] * y + texels[row + 2] * z + texels[row + 3]);
        }
        positions[3 * vertex + axis] = sum / total;
      }
    }
    return positions;
  }
}

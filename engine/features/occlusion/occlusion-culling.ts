import * as vec3 from 'gl-matrix/esm/vec3.js';
import { grown, type UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import { Affine } from '../../math/transform.enums.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import { Selection } from '../../render/visibility/selection.js';
import { GeometryAnalysis } from '../../resources/geometry-analysis.js';
import type { Geometry } from '../../resources/geometry.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import type { Occluder } from './find-occluders.job.js';
import { OcclusionBuffer } from './occlusion-buffer.js';

/** A larger geometry takes too long to analyse. */
const MOST_TRIANGLES = 100_000;
/** Culling must hide this share of the triangles, and so many for each mesh that it tests. */
const LEAST_HIDDEN_SHARE = 0.15;
const TRIANGLES_PER_TEST = 24;
/** Where it does not, it rests for so many frames, or until the camera has turned or moved far. */
const REST_FRAMES = 30;
const WAKING_TURN = Math.cos(Math.PI / 6);
const WAKING_SHARE_OF_DEPTH = 0.25;

/** What can be done with the meshes of a batch key. */
const enum Role {
  /** They may be drawn outside their bounds. */
  AlwaysDrawn,
  /** They leave their geometry's box, and stay in their sphere. */
  TestedBySphere,
  TestedByBox,
  Occluder,
}

const found = new WeakMap<Geometry, { version: number; occluders: readonly Occluder[] }>();

const analysis = new GeometryAnalysis(
  () => import('./find-occluders.job.js?worker-script'),
  () => import('./find-occluders.job.js'),
  ({ positions, indices }) => ({ positions, indices }),
  (geometry, occluders) => void found.set(geometry, { version: geometry._version, occluders }),
);

export function findAllOccluders({ meshes }: SceneStore): Promise<void> {
  return analysis.complete(
    meshes.geometries.items.filter((geometry) => geometry !== null).filter(mayOcclude),
  );
}

function mayOcclude({ triangleCount, joints, morphTargets }: Geometry): boolean {
  return triangleCount > 0 && triangleCount <= MOST_TRIANGLES && !joints && morphTargets.length === 0;
}

/**
 * Leaves out the opaque meshes that others hide. It goes through them near to far, tests each against the occluders so far, and adds
 * those of each that shows. It uses nothing of an earlier frame, so no cut or move can leave a hole.
 */
export class OcclusionCuller {
  readonly #buffer = new OcclusionBuffer();
  readonly #sorter = new RadixSorter();
  readonly #shown = new Selection();
  /** Places in the queue, near to far. */
  #order: Uint32Array = new Uint32Array(0);
  /** By place in the queue. */
  #isHidden: Uint8Array = new Uint8Array(0);
  /** By batch key. */
  #roles: Uint8Array = new Uint8Array(0);
  readonly #rest = { frames: 0, camera: new CameraState(), distance: 0, analysisVersion: 0 };

  /** `null` if nothing is culled. */
  cull(view: ViewPlan): Selection | null {
    const { camera, selection, store } = view;
    const { items, length } = selection.opaque;
    if (camera.orthographic || camera.isClipped || length < 2 || this.#isResting(camera)) return null;

    selection.tally(store);
    const triangles = this.#assignRoles(view);
    const enough = Math.max(LEAST_HIDDEN_SHARE * triangles, TRIANGLES_PER_TEST * length);
    const hiddenTriangles = triangles > enough ? this.#findHidden(view) : 0;
    if (hiddenTriangles < enough) this.#startRest(view);
    if (hiddenTriangles === 0) return null;

    // The queue keeps its order, which decides between surfaces in one plane.
    const { opaque } = this.#shown;
    const isHidden = this.#isHidden;
    opaque.length = 0;
    for (let i = 0; i < length; i++) if (!isHidden[i]) opaque.push(items[i]);
    this.#shown.forgetTally();
    view.services.counters.culled.occluded += length - opaque.length;
    return this.#shown;
  }

  destroy(): void {}

  #isResting({ position, axes }: CameraState): boolean {
    const rest = this.#rest;
    const before = rest.camera;
    const turn = axes[6] * before.axes[6] + axes[7] * before.axes[7] + axes[8] * before.axes[8];
    const hasMoved = turn < WAKING_TURN || vec3.distance(position, before.position) > rest.distance;
    if (hasMoved || rest.analysisVersion !== analysis.version) rest.frames = 0;
    return rest.frames-- > 0;
  }

  #startRest({ camera, selection: { opaque }, store }: ViewPlan): void {
    const rest = this.#rest;
    const middle = store.octree.spheres.subarray(4 * opaque.items[opaque.length >> 1]);
    rest.frames = REST_FRAMES;
    rest.camera.copy(camera);
    rest.distance = WAKING_SHARE_OF_DEPTH * vec3.distance(middle, camera.position);
    rest.analysisVersion = analysis.version;
  }

  /** Returns the triangles of the whole queue. */
  #assignRoles({ selection, store, gpuScene, frame }: ViewPlan): number {
    const { keys, counts } = selection.opaqueKeys;
    const { fields, count } = store.batchKeys;
    const roles = (this.#roles = grown(this.#roles, count));
    let triangles = 0;
    for (let i = 0; i < keys.length; i++) {
      const key = keys.items[i];
      const geometry = store.meshes.geometries.items[fields[KeyField.Size * key + KeyField.Geometry]]!;
      const materialId = fields[KeyField.Size * key + KeyField.Material];
      const material = store.meshes.materials.items[materialId]!;
      const binding = gpuScene.materials.bindingOf(materialId, material);
      // A material with a fault is not drawn, and one that discards has holes.
      binding.refresh(frame.inputs);
      triangles += counts[key] * geometry.triangleCount;
      if (geometry.triangleCount === 0 || (material.vertex && material.boundsPadding === 0))
        roles[key] = Role.AlwaysDrawn;
      else if (material.vertex) roles[key] = Role.TestedBySphere;
      else
        roles[key] =
          binding.group?.shapesDepth === false && mayOcclude(geometry) ? Role.Occluder : Role.TestedByBox;
    }
    return triangles;
  }

  /** Returns the triangles of the hidden meshes. */
  #findHidden({ selection: { opaque }, store, camera, sceneArea, lodError }: ViewPlan): number {
    const { geometries, geometryIds } = store.meshes;
    const order = this.#sortByDepth(opaque, store, camera);
    const isHidden = (this.#isHidden = grown(this.#isHidden, opaque.length));
    this.#buffer.begin(camera, sceneArea, lodError);
    let triangles = 0;
    for (let i = 0; i < opaque.length; i++) {
      const slot = opaque.items[order[i]];
      isHidden[order[i]] = this.#testAndDraw(store, slot) ? 1 : 0;
      if (isHidden[order[i]]) triangles += geometries.items[geometryIds[slot]]!.triangleCount;
    }
    return triangles;
  }

  /** Returns whether the mesh is hidden. */
  #testAndDraw(store: SceneStore, slot: number): boolean {
    const buffer = this.#buffer;
    const role = this.#roles[store.batchKeys.bySlot[slot]];
    if (role === Role.AlwaysDrawn) return false;
    if (buffer.hidesSphere(store.octree.spheres, 4 * slot)) return true;
    if (role === Role.TestedBySphere || store.flags[slot] & (Flag.Posed | Flag.FacesCamera)) return false;

    const { geometries, geometryIds, materials, materialIds } = store.meshes;
    const geometry = geometries.items[geometryIds[slot]]!;
    if (buffer.hidesBox(store.worldOf(slot), Affine.Size * slot, geometry._bounds)) return true;
    if (role !== Role.Occluder || !buffer.isBoxLarge) return false;
    const known = found.get(geometry);
    if (known?.version === geometry._version)
      buffer.draw(known.occluders, materials.items[materialIds[slot]]!.doubleSided);
    else analysis.request(geometry);
    return false;
  }

  /** By the nearest point of each sphere, so that a long wall comes before what stands behind it. */
  #sortByDepth(
    { items, length }: UintList,
    { octree: { spheres } }: SceneStore,
    camera: CameraState,
  ): Uint32Array {
    const order = (this.#order = grown(this.#order, length));
    const depths = this.#sorter.floatKeys(length);
    for (let i = 0; i < length; i++) {
      const at = 4 * items[i];
      order[i] = i;
      depths[i] = camera.depthOf(spheres[at], spheres[at + 1], spheres[at + 2]) - spheres[at + 3];
    }
    this.#sorter.sortByFloats(order, length);
    return order;
  }
}

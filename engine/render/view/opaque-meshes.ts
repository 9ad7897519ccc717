/*
 * Without EXT_clip_control, clip-space depth runs from -1 to 1, which leaves about 24 bits of fixed-point
 * precision. Reversed depth is tiny in the distance, where that error is metres. So a view that reaches far
 * draws its opaque meshes in two depth partitions. Each is stretched over the whole clip range, and
 * `depthRange` maps it back to its place. The stored depth means the same either way, so passes that read it
 * are unaffected.
 */
import { UintList } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import type { RenderPass } from '../../gpu/encoder.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import type { Tolerance } from '../draw/detail-levels.js';
import { DrawList, type DrawListOptions } from '../draw/draw-list.js';
import type { GpuScene } from '../draw/gpu-scene.js';
import type { MeshPass } from '../draw/mesh-shaders.js';
import type { CameraState } from '../visibility/camera-state.js';
import { Selection } from '../visibility/selection.js';
import { GlobalsBlock, type GlobalValues } from './view-uniforms.js';

/** As multiples of the near distance: where the partitions meet, and how far a view must reach to need them. */
const SPLIT = 512;
const REACH = 2048;
/** How far the far partition overlaps the near one, so that no crack opens between them. */
const OVERLAP = 1.02;

/** The draw lists of a render state's opaque, depth-tested meshes. */
export class OpaqueMeshes {
  readonly list: DrawList;
  /** The meshes in `list`. */
  slots = new UintList();
  readonly #device: Device;
  #partitions: { selection: Selection; nearList: DrawList; near: GlobalsBlock; far: GlobalsBlock } | null =
    null;
  /** The stored depth at which the partitions meet, or 0 if there is only one. */
  #split = 0;

  constructor(device: Device) {
    this.#device = device;
    this.list = new DrawList(device);
  }

  get isPartitioned(): boolean {
    return this.#split > 0;
  }

  build(
    selection: Selection,
    scene: GpuScene,
    inputs: UserInputs,
    globals: GlobalValues,
    tolerance: Tolerance,
  ): void {
    const device = this.#device;
    const {
      camera,
      scene: { _store: store },
    } = globals;
    buildOpaqueList(this.list, selection, store, scene, inputs, { tolerance });
    this.slots = selection.opaque;
    this.#split = 0;
    if (device.capabilities.zeroToOneDepth || camera.orthographic || camera.isClipped) return;
    if (camera.far <= REACH * camera.near) return;

    const {
      selection: nearer,
      nearList,
      near,
      far,
    } = (this.#partitions ??= {
      selection: new Selection(),
      nearList: new DrawList(device),
      near: new GlobalsBlock(device),
      far: new GlobalsBlock(device),
    });
    const farthest = selectNearer(nearer, selection.opaque, store, camera, SPLIT * camera.near);
    if (farthest <= REACH * camera.near) return;
    this.#split = camera.zOffset / (SPLIT * camera.near) - camera.zSlope;
    buildOpaqueList(nearList, nearer, store, scene, null, { tolerance });
    far.fill(globals, 0, OVERLAP * this.#split);
    near.fill(globals, this.#split, 1);
  }

  /** Returns how many triangles it drew. */
  draw(pass: RenderPass, meshPass: MeshPass): number {
    if (!this.isPartitioned) return this.list.draw(pass, meshPass);
    const { nearList, near, far } = this.#partitions!;
    pass.setDepthRange(0, OVERLAP * this.#split);
    const triangles = this.list.draw(pass, meshPass, { ScGlobals: far });
    pass.setDepthRange(this.#split, 1);
    return triangles + nearList.draw(pass, meshPass, { ScGlobals: near });
  }

  destroy(): void {
    this.list.destroy();
    this.#partitions?.nearList.destroy();
    this.#partitions?.near.destroy();
    this.#partitions?.far.destroy();
  }
}

/** Fills `list` with a selection's opaque queue. */
export function buildOpaqueList(
  list: DrawList,
  selection: Selection,
  store: SceneStore,
  scene: GpuScene,
  inputs: UserInputs | null,
  options?: DrawListOptions,
): void {
  selection.tally(store);
  list.begin(store, scene, [selection.opaqueKeys], inputs, options);
  list.appendOpaque(selection);
  list.finish();
}

/**
 * Selects those of the slots whose bounds come nearer than `depth`. Returns the greatest depth that any of
 * the slots reaches.
 */
function selectNearer(
  out: Selection,
  { items, length }: UintList,
  store: SceneStore,
  { axes, position }: CameraState,
  depth: number,
): number {
  const { spheres } = store.octree;
  const ofEye = axes[6] * position[0] + axes[7] * position[1] + axes[8] * position[2];
  out.forgetTally();
  out.opaque.length = 0;
  let farthest = 0;
  for (let i = 0; i < length; i++) {
    const at = 4 * items[i];
    const middle = ofEye - axes[6] * spheres[at] - axes[7] * spheres[at + 1] - axes[8] * spheres[at + 2];
    farthest = Math.max(farthest, middle + spheres[at + 3]);
    if (middle - spheres[at + 3] <= depth) out.opaque.push(items[i]);
  }
  return farthest;
}

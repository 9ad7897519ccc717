import * as vec3 from 'gl-matrix/esm/vec3.js';
import { UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import type { Bindings } from '../../gpu/encoder.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { FrameGraph, ImageHandle } from '../../graph/frame-graph.js';
import { aimBasis } from '../../math/transform.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import { depthVersionOf } from '../../render/view/shadow-version.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GlobalsBlock } from '../../render/view/view-uniforms.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { Mesh } from '../../scene/mesh.js';
import { DepthList } from '../transparency/peeling.js';
import type { TintedCaster } from './tinted-casters.js';

/** As in glass/tinted-shadows.glsl. */
export const MOST_TINTS = 32;
const FIRST_TINT = 8;
const WORDS_PER_TINT = 16;
/** The side of each picture, in texels. */
const SIZE = 256;
/** No picture can hold a mesh from a lamp that is nearer than so many of its radii. */
const NEAREST_LAMP = 1.1;
const UP = /* @__PURE__ */ Float64Array.of(0, 1, 0);

export const TINT_PASS: MeshPass = {
  variant: { stage: 'glass/tint-stage.glsl', defines: [] },
  draws: (material) => material._transmits,
  state: () => WRITE_DEPTH,
};

/** A view's pictures of coloured glass from its lights. Each is kept until its mesh or its light changes. */
export class TintMaps {
  readonly #device: Device;
  readonly #block: UniformBlock;
  #texture: GpuTexture | null = null;
  /** By layer: what it shows, and the graph that drew it. */
  #drawn: { signature: string; graph: FrameGraph }[] = [];

  constructor(device: Device) {
    this.#device = device;
    this.#block = new UniformBlock(device, FIRST_TINT + WORDS_PER_TINT * MOST_TINTS);
  }

  /** Adds the passes that bring the pictures up to date. */
  plan(casters: readonly TintedCaster[], view: ViewPlan): Bindings {
    const { floats, ints } = this.#block;
    const maps = view.graph.importImage(this.#textureFor(casters.length));
    const fromEye = (point: Float64Array): number[] =>
      [0, 1, 2].map((axis) => point[axis] - view.camera.position[axis]);
    const { background, scene } = view;
    ints[0] = casters.length;
    // A page is taken to be white. Under a sky, the shadow stays grey.
    floats.fill(background ? 0 : 1 / view.camera.exposure, 4, 7);
    if (Array.isArray(background))
      floats.set(
        background.map((channel) => channel * scene.backgroundIntensity),
        4,
      );
    casters.forEach(({ slot, light, hue }, layer) => {
      const at = FIRST_TINT + WORDS_PER_TINT * layer;
      const sphere = view.store.octree.spheres.subarray(4 * slot, 4 * slot + 4);
      const isSun = light[3] === Infinity;
      floats.set([...fromEye(sphere), sphere[3]], at);
      floats.set(isSun ? [-light[0], -light[1], -light[2], 0] : [...fromEye(light), 1], at + 4);
      const distance = isSun ? 1 : vec3.distance(sphere, light);
      if (!isSun && distance < NEAREST_LAMP * sphere[3]) return floats.set([...hue, 1], at + 8);

      const camera = cameraFor(sphere, light);
      const axes = camera.axes.map((value) => value / (distance * camera.halfWidth));
      floats.set([...axes.subarray(0, 3), 0, ...axes.subarray(3, 6)], at + 8);
      this.#draw(view, maps, layer, slot, camera);
    });
    this.#block.upload();
    return { ScTintBlock: this.#block, scTintMaps: maps };
  }

  destroy(): void {
    this.#block.destroy();
    this.#texture?.destroy();
  }

  #textureFor(count: number): GpuTexture {
    if (this.#texture && this.#texture.layers >= count) return this.#texture;
    this.#texture?.destroy();
    this.#drawn = [];
    const layers = 2 ** Math.ceil(Math.log2(count));
    return (this.#texture = new GpuTexture(this.#device, {
      width: SIZE,
      height: SIZE,
      format: 'srgba8',
      layers,
    }));
  }

  #draw(view: ViewPlan, maps: ImageHandle, layer: number, slot: number, camera: CameraState): void {
    const { store, scene, services, gpuScene } = view;
    const { geometry, tint } = store.nodes[slot] as Mesh;
    const look = depthVersionOf(store.meshes.materialIds[slot], view);
    const pose = store.poses.bySlot.get(slot)?.version;
    const signature = [
      slot,
      store.slotVersions[slot],
      geometry._version,
      look,
      pose,
      tint,
      camera.position,
      camera.axes,
    ].join();
    const drawn = this.#drawn[layer];
    if (drawn?.signature === signature && !drawn.graph.wasDropped) return;
    this.#drawn[layer] = { signature, graph: view.graph };

    const list = view.retained(DepthList, TINT_PASS, layer).fill(view, [slot]);
    const globals = { frame: services.frame, scene, camera, size: maps, coverageSteps: 1 };
    view.addPass({
      name: 'shadowTints',
      color: [maps],
      depth: view.graph.createImage({ width: SIZE, height: SIZE, format: 'depth32f' }),
      layer,
      clearDepth: true,
      clearColor: [1, 1, 1, 1],
      bindings: {
        ...gpuScene.bindings,
        ScGlobals: view.retained(GlobalsBlock, this, layer).fill(globals),
      },
      textures: list.groups,
      meshes: { store, pass: TINT_PASS },
      draw: (pass) => list.draw(pass, TINT_PASS),
    });
  }
}

/** Looks from a light at a sphere, which fills its picture. */
function cameraFor(sphere: Float64Array, light: Float64Array): CameraState {
  const camera = new CameraState();
  const radius = sphere[3];
  if (light[3] === Infinity) {
    camera.position.set(sphere.subarray(0, 3));
    aimBasis(camera.axes, light, UP);
    return Object.assign(camera, {
      orthographic: true,
      halfWidth: radius,
      halfHeight: radius,
      near: -2 * radius,
      far: 2 * radius,
    });
  }
  const distance = vec3.distance(sphere, light);
  const half = radius / Math.sqrt(distance ** 2 - radius ** 2);
  camera.position.set(light.subarray(0, 3));
  aimBasis(camera.axes, vec3.subtract(new Float64Array(3), sphere, light) as Float64Array, UP);
  return Object.assign(camera, {
    halfWidth: half,
    halfHeight: half,
    near: (distance - radius) / 2,
    far: Infinity,
  });
}

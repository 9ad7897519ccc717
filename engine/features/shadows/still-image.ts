import type { UintList } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { Rectangle } from '../../math/rectangle.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** A copy of a shadow map that has only its still casters, from which the places where movers have been are restored. */
export class StillImage {
  /** That of the casters in it, or 0. */
  version = 0;
  readonly #device: Device;
  #texture: GpuTexture | null = null;
  /** The part of the map that has movers drawn over it. */
  #dirty: Rectangle = { x: 0, y: 0, width: 0, height: 0 };

  constructor(device: Device) {
    this.#device = device;
  }

  /** Adds a pass that copies a map's `area` here. */
  save({ graph }: ViewPlan, atlas: ImageHandle, layer: number, area: Rectangle): void {
    const { width, height } = area;
    const texture = (this.#texture ??= new GpuTexture(this.#device, {
      width,
      height,
      format: 'depth32f',
      layers: 1,
    }));
    graph.addPass({
      name: 'shadows',
      reads: [atlas],
      run: (encoder) => encoder.copyDepth({ depth: atlas.resource, layer }, area, { depth: texture }, 0, 0),
    });
  }

  /** Adds a pass that rubs out the movers that were last drawn. */
  restore({ graph }: ViewPlan, atlas: ImageHandle, layer: number, { x, y }: Rectangle): void {
    const dirty = this.#dirty;
    const texture = this.#texture;
    if (dirty.width <= 0 || dirty.height <= 0) return;
    graph.addPass({
      name: 'shadows',
      writes: [atlas],
      run: (encoder) =>
        encoder.copyDepth(
          { depth: texture },
          dirty,
          { depth: atlas.resource, layer },
          x + dirty.x,
          y + dirty.y,
        ),
    });
  }

  /** Notes where these movers are drawn. */
  markDirty(movers: UintList, { octree, meshes }: SceneStore, camera: CameraState): void {
    const size = this.#texture!.width;
    const center = new Float64Array(3);
    const [least, most] = [
      [size, size],
      [0, 0],
    ];
    for (const slot of movers.used) {
      const sphere = octree.spheres.subarray(4 * slot);
      camera.toOwnSpace(center, sphere);
      const [nearest, farthest] = camera.orthographic
        ? [1, 1]
        : [-center[2] - sphere[3], -center[2] + sphere[3]];
      // A `vertex` function may go beyond the bounds, and what it drew there must not stay.
      const isUnbounded = nearest <= 0 || !!meshes.materials.items[meshes.materialIds[slot]]!.vertex;
      for (let axis = 0; axis < 2; axis++) {
        // Rows run downwards.
        const middle = axis === 0 ? center[0] : -center[1];
        const start = Math.min((middle - sphere[3]) / nearest, (middle - sphere[3]) / farthest);
        const end = Math.max((middle + sphere[3]) / nearest, (middle + sphere[3]) / farthest);
        least[axis] = Math.min(
          least[axis],
          isUnbounded ? 0 : (size / 2) * (1 + start / camera.halfWidth) - 1,
        );
        most[axis] = Math.max(most[axis], isUnbounded ? size : (size / 2) * (1 + end / camera.halfWidth) + 1);
      }
    }
    const [x, y] = least.map((texel) => Math.max(Math.floor(texel), 0));
    const [right, bottom] = most.map((texel) => Math.min(Math.ceil(texel), size));
    this.#dirty = { x, y, width: right - x, height: bottom - y };
  }

  destroy(): void {
    this.#texture?.destroy();
  }
}

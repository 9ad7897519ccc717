import type { UintList } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { Rectangle } from '../../math/rectangle.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { SceneStore } from '../../scene/scene-store.js';

const NOWHERE: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
const center = /* @__PURE__ */ new Float64Array(3);
/** The least x and y of the movers, and then the greatest, in fractions of the map's half width. */
const extent = /* @__PURE__ */ new Float64Array(4);

/** A copy of a shadow map that has only its still casters, from which the places where movers have been are restored. */
export class StillImage {
  /** That of the casters in it, or 0. */
  version = 0;
  readonly #device: Device;
  #texture: GpuTexture | null = null;
  /** The part of the map that has movers drawn over it. */
  #dirty = NOWHERE;

  constructor(device: Device) {
    this.#device = device;
  }

  /** Adds a pass that copies a map's `area` here. */
  save({ graph }: ViewPlan, atlas: ImageHandle, layer: number, area: Rectangle, version: number): void {
    this.version = version;
    this.#dirty = NOWHERE;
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

  /** Adds the passes that clear a whole layer, and put the still casters back, moved by so many columns and rows. */
  restoreShifted({ graph }: ViewPlan, atlas: ImageHandle, layer: number, [x, y]: readonly number[]): void {
    const texture = this.#texture;
    const kept = {
      x: Math.max(-x, 0),
      y: Math.max(-y, 0),
      width: atlas.width - Math.abs(x),
      height: atlas.height - Math.abs(y),
    };
    graph.addPass({ name: 'shadows', depth: atlas, layer, clearDepth: true });
    graph.addPass({
      name: 'shadows',
      writes: [atlas],
      run: (encoder) =>
        encoder.copyDepth({ depth: texture }, kept, { depth: atlas.resource, layer }, kept.x + x, kept.y + y),
    });
  }

  /** Notes where these movers are drawn. */
  markDirty(
    { items, length }: UintList,
    { octree: { spheres }, meshes }: SceneStore,
    camera: CameraState,
  ): void {
    const { axes, position } = camera;
    extent.set([1, 1, -1, -1]);
    for (let i = 0; i < length; i++) {
      const at = 4 * items[i];
      const x = spheres[at] - position[0];
      const y = spheres[at + 1] - position[1];
      const z = spheres[at + 2] - position[2];
      for (let axis = 0; axis < 3; axis++)
        center[axis] = axes[3 * axis] * x + axes[3 * axis + 1] * y + axes[3 * axis + 2] * z;
      const radius = spheres[at + 3];
      const nearest = camera.halfWidth * (camera.orthographic ? 1 : -center[2] - radius);
      const farthest = camera.halfWidth * (camera.orthographic ? 1 : -center[2] + radius);
      // A `vertex` function may go beyond the bounds, and what it drew there must not stay.
      if (nearest <= 0 || meshes.materials.items[meshes.materialIds[items[i]]]!.vertex)
        extent.set([-1, -1, 1, 1]);
      for (let axis = 0; axis < 2 && nearest > 0; axis++) {
        // Rows run downwards.
        const middle = axis === 0 ? center[0] : -center[1];
        extent[axis] = Math.min(extent[axis], (middle - radius) / nearest, (middle - radius) / farthest);
        extent[2 + axis] = Math.max(
          extent[2 + axis],
          (middle + radius) / nearest,
          (middle + radius) / farthest,
        );
      }
    }
    const size = this.#texture!.width;
    const [x, y, right, bottom] = extent.map((share, i) =>
      Math.min(Math.max(Math.round((size / 2) * (1 + share)) + (i < 2 ? -2 : 2), 0), size),
    );
    this.#dirty = { x, y, width: right - x, height: bottom - y };
  }

  destroy(): void {
    this.#texture?.destroy();
  }
}

import type { ImageHandle } from '../../graph/frame-graph.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { CameraState } from '../../render/visibility/camera-state.js';

/** A move of an orthographic map by whole texels across the light. Most of the old map then still holds. */
export class Scroll {
  readonly #from: CameraState;
  /** How far the camera has moved along its own axes, in metres. */
  readonly #move: Float64Array;
  /** How far the picture moves, in columns and rows. */
  readonly #texels: number[];

  /** `null` unless `aim` differs from the map's camera only by such a move, and reaches no deeper. */
  static between(camera: CameraState, aim: CameraState, size: number): Scroll | null {
    const isAlike =
      aim.orthographic &&
      aim.halfWidth === camera.halfWidth &&
      aim.axes.every((value, i) => value === camera.axes[i]);
    if (!isAlike) return null;
    const scroll = new Scroll(camera, aim, size);
    const isWhole = scroll.#texels.every(
      (texels) => Math.abs(texels) < size / 2 && Math.abs(texels - Math.round(texels)) < 1e-3,
    );
    return isWhole && aim.far - scroll.#move[2] <= camera.far ? scroll : null;
  }

  private constructor(camera: CameraState, aim: CameraState, size: number) {
    this.#from = new CameraState();
    this.#from.copy(camera);
    this.#move = camera.toOwnSpace(new Float64Array(3), aim.position);
    // Rows run downwards.
    this.#texels = [-this.#move[0], this.#move[1]].map((metres) => (metres * size) / (2 * camera.halfWidth));
  }

  /** The new camera's near and far distances, at which its planes stay where they were. */
  get near(): number {
    return this.#from.near + this.#move[2];
  }

  get far(): number {
    return this.#from.far + this.#move[2];
  }

  /** Whether a sphere reaches into the part of the map that is new. */
  exposes(spheres: Float64Array, at: number): boolean {
    const { axes, position, halfWidth } = this.#from;
    for (let axis = 0; axis < 2; axis++) {
      if (Math.round(this.#texels[axis]) === 0) continue;
      let along = 0;
      for (let i = 0; i < 3; i++) along += axes[3 * axis + i] * (spheres[at + i] - position[i]);
      if (Math.sign(this.#move[axis]) * along + spheres[at + 3] >= halfWidth) return true;
    }
    return false;
  }

  /** Adds the passes that move a layer's picture, and clear the rest. */
  addPasses({ graph }: ViewPlan, atlas: ImageHandle, layer: number): void {
    const size = atlas.width;
    const [x, y] = this.#texels.map(Math.round);
    const kept = {
      x: Math.max(-x, 0),
      y: Math.max(-y, 0),
      width: size - Math.abs(x),
      height: size - Math.abs(y),
    };
    const copy = graph.createImage({ width: size, height: size, format: 'depth32f' });
    graph.addPass({
      name: 'shadows',
      reads: [atlas],
      writes: [copy],
      run: (encoder) =>
        encoder.copyDepth({ depth: atlas.resource, layer }, kept, { depth: copy.resource }, kept.x, kept.y),
    });
    graph.addPass({ name: 'shadows', depth: atlas, layer, clearDepth: true });
    graph.addPass({
      name: 'shadows',
      reads: [copy],
      writes: [atlas],
      run: (encoder) =>
        encoder.copyDepth(
          { depth: copy.resource },
          kept,
          { depth: atlas.resource, layer },
          kept.x + x,
          kept.y + y,
        ),
    });
  }
}

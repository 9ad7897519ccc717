import type { FrameGraph } from '../../graph/frame-graph.js';
import { CameraState } from '../visibility/camera-state.js';

/** What an engine remembers of a view from one frame to the next. */
export class ViewTimeline {
  /** How many times the view has been drawn, this time included. */
  frame = 0;
  previousCamera = new CameraState();
  #camera = new CameraState();
  #plannedIn: FrameGraph | null = null;

  /** A plan that never ran, such as that of `prepare`, does not count as a frame. */
  advance(camera: CameraState, graph: FrameGraph): void {
    if (!this.#plannedIn?.wasDropped) {
      const older = this.previousCamera;
      this.previousCamera = this.#camera;
      this.#camera = older;
      this.frame++;
    }
    if (this.frame === 1) this.previousCamera.copy(camera);
    this.#camera.copy(camera);
    this.#plannedIn = graph;
  }
}

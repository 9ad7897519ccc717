import { CameraState } from '../visibility/camera-state.js';

/** What an engine remembers of a view from one frame to the next. Its history images are cached under this. */
export class ViewTimeline {
  /** How many times the view has been drawn, this time included. */
  frame = 0;
  previousCamera = new CameraState();
  #camera = new CameraState();

  advance(camera: CameraState): void {
    [this.previousCamera, this.#camera] = [this.#camera, this.previousCamera];
    if (++this.frame === 1) this.previousCamera.copy(camera);
    this.#camera.copy(camera);
  }
}

import { CameraState } from '../visibility/camera-state.js';

/** What an engine remembers of a view from one frame to the next. Its history images are cached under this. */
export class ViewTimeline {
  /** How many times the view has been drawn, this time included. */
  frame = 0;
  /** The seconds since it was drawn before. */
  elapsed = 0;
  #time = 0;
  previousCamera = new CameraState();
  #camera = new CameraState();

  advance(camera: CameraState, time: number): void {
    this.elapsed = this.frame > 0 ? Math.max(time - this.#time, 0) : 0;
    this.#time = time;
    [this.previousCamera, this.#camera] = [this.#camera, this.previousCamera];
    if (++this.frame === 1) this.previousCamera.copy(camera);
    this.#camera.copy(camera);
  }
}

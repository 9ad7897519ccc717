// Which casters a sun's map keeps while it is redrawn in every frame.
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { expect, test } from 'vitest';
import { OrthographicCamera, PerspectiveCamera } from 'scengine-ts';
import { ReceiverVolume } from '../../engine/features/suns/receiver-volume.js';
import { CameraState } from '../../engine/render/visibility/camera-state.js';
import { seededRandom } from '../support/random.js';

function stateOf(camera, width = 16) {
  const state = new CameraState();
  state.capture(camera, { width, height: 9 });
  return state;
}

/** The frustum of a sun whose map is too large to matter, and too fine to need a margin. */
function trimmed(viewer, receivers, sunDirection) {
  const sun = stateOf(new OrthographicCamera().lookAt(sunDirection));
  const volume = new ReceiverVolume();
  sun.frustum.clear();
  volume.set(viewer, receivers);
  volume.trim(sun, 1e6);
  return sun.frustum;
}

test('all that lies between a receiver and the sun is kept', () => {
  const random = seededRandom(5);
  const between = (low, high) => low + (high - low) * random();
  // Along an axis too, where planes are parallel or edge on to the sun.
  const direction = () =>
    random() < 0.3 ? [0, -1, 0] : vec3.normalize([], [between(-1, 1), between(-1, 1), between(-1, 1)]);
  for (let scene = 0; scene < 300; scene++) {
    const position = [between(-1e4, 1e4), between(-1e4, 1e4), between(-1e4, 1e4)];
    const camera = new PerspectiveCamera({ position, fov: between(0.1, 2.5) });
    const viewer = stateOf(camera.lookAt(vec3.add([], position, direction())), between(4, 30));
    const [sunDirection, start, reach] = [direction(), scene % 2 ? 28 : 0, 100];
    const points = Array.from({ length: 4 }, () => {
      const ray = viewer.rayThrough(Math.round(random()), between(0, 1));
      return vec3.scaleAndAdd([], position, ray.direction, [start + 0.1, reach, between(30, 99)][scene % 3]);
    });
    const heights = points.map((point) => point[1]);
    const receivers = { start, reach, heights: { min: Math.min(...heights), max: Math.max(...heights) } };
    const frustum = trimmed(viewer, receivers, sunDirection);
    for (const point of points) {
      for (const distance of [0, 1, 50, 5000]) {
        expect(frustum.touchesSphere(...vec3.scaleAndAdd([], point, sunDirection, -distance), 1e-4)).toBe(
          true,
        );
      }
    }
  }
});

test('over a ground, what shades only other cascades, or nothing in view, is left out', () => {
  const viewer = stateOf(new PerspectiveCamera({ position: [0, 20, 0] }).lookAt([0, 0, -40]));
  const receivers = { start: 85, reach: 300, heights: { min: 0, max: 2 } };
  const frustum = trimmed(viewer, receivers, [1, -1, 0]);
  const isKept = (point) => frustum.touchesSphere(...point, 1);
  expect([[0, 1, -150], [-400, 400, -150]].map(isKept)).toEqual([true, true]); // prettier-ignore
  // Near the viewer; and beside the view, with a shadow that would enter it only under the ground.
  expect([[0, 1, -20], [-190, 1, -150]].map(isKept)).toEqual([false, false]); // prettier-ignore
});

import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { describe, expect, test } from 'vitest';
import { ChaseCamera } from '../../demos/racer/draw/chase-camera.js';
import { Governor, LEVELS } from '../../demos/racer/draw/quality.js';
import { MODEL_SCALE, NOZZLE } from '../../demos/racer/draw/ships/model.js';
import { UNTURNED } from '../../demos/racer/maths/rotation.js';
import { ZERO } from '../../demos/racer/maths/vector.js';

describe('the governor', () => {
  /** Twenty seconds on a machine whose frames take `cost(level)`, or the screen's 1/60. */
  function play(governor, cost) {
    for (let time = 0; time < 20;) {
      const seconds = Math.max(cost(governor.level), 1 / 60);
      governor.record(seconds, seconds > 1 / 60 ? 0.5 : 1);
      time += seconds;
    }
    return LEVELS.indexOf(governor.level);
  }

  test('finds the finest level that a machine draws smoothly', () => {
    expect(play(new Governor(), () => 0)).toBe(LEVELS.length - 1);
    expect(play(new Governor(), ({ antialias }) => (antialias ? 0.045 : 0))).toBe(1);
    expect(play(new Governor(), () => 0.1)).toBe(0);
  });

  test.for([
    ['low', 0],
    ['high', 1],
  ])('learns nothing from frames at %s quality', ([quality, seconds]) => {
    const governor = new Governor();
    const before = governor.level;
    governor.quality = quality;
    play(governor, () => seconds);
    governor.quality = 'auto';
    expect(governor.level).toBe(before);
  });
});

describe.for(['surface', 'space'])('the chase camera in %s mode', (mode) => {
  test.for([9 / 19, 16 / 9, 32 / 9, 39 / 9])("holds the ship's tail in a view of aspect %f", (aspect) => {
    const chase = new ChaseCamera();
    chase.start({ time: 10, players: 1, course: { mode } });
    const ship = { velocity: ZERO, boost: 0 };
    chase.follow({ position: ZERO, rotation: UNTURNED }, ship, { delta: 1, aspect, shock: 0, isCalm: false });
    const { position, rotation } = chase.pose;
    const [, y, z] = vec3.transformQuat(
      [],
      vec3.subtract([], vec3.scale([], NOZZLE, MODEL_SCALE), position),
      quat.conjugate([], rotation),
    );
    expect(y / z / Math.tan(chase.camera.fov / 2)).toBeLessThan(0.95);
  });
});

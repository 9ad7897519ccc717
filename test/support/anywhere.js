import { expect } from 'vitest';

const FAR = [1e7, 0, -1e7];

/**
 * Checks that a view looks the same 10,000 km out, beside another in a split screen, and after a lost context. `build` is
 * given an offset for its scene and camera.
 */
export async function expectSameAnywhere(stage, build, { frames = 1, tolerance = 3 } = {}) {
  const { width, height } = stage.canvas;
  const draw = async (...views) => {
    await stage.engine.prepare(...views);
    for (let frame = 1; frame < frames; frame++) stage.engine.render(...views);
    return stage.draw(...views);
  };
  const view = build([0, 0, 0]);
  const expected = await draw(view);
  const expectSame = (picture, where) => {
    const wrong = Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]).filter(
      ([x, y]) =>
        picture
          .rgba(x, y)
          .some((value, channel) => Math.abs(value - expected.rgba(x, y)[channel]) > tolerance),
    );
    expect(wrong.length, where).toBeLessThan(0.02 * width * height);
  };
  expectSame(await draw(build(FAR)), 'far out');

  await stage.loseContext();
  await stage.restoreContext();
  expectSame(await draw(view), 'after a lost context');

  stage.resize(2 * width, height);
  const left = Object.assign(build([0, 0, 0]), { viewport: [0, 0, 0.5, 1] });
  const right = Object.assign(build([0, 0, 0]), {
    viewport: [0.5, 0, 0.5, 1],
    scene: left.scene,
    effects: left.effects,
  });
  right.camera.rotate([0, 1, 0], 2);
  expectSame(await draw(right, left), 'in a split screen');
}

export const moved = (point, offset) => point.map((value, axis) => value + offset[axis]);

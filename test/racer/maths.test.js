import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Path } from '../../demos/racer/courses/path.js';
import {
  facing,
  inverse,
  mixRotations,
  multiply,
  rotated,
  turnAbout,
} from '../../demos/racer/maths/rotation.js';
import { range } from '../../demos/racer/maths/scalar.js';
import {
  cross,
  distance,
  dot,
  FORWARD,
  length,
  moved,
  RIGHT,
  scale,
  unit,
  UP,
} from '../../demos/racer/maths/vector.js';

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
const vector = fc.tuple(between(-1, 1), between(-1, 1), between(-1, 1));
const axis = vector.filter((v) => length(v) > 0.1).map(unit);
const rotation = fc.tuple(axis, between(-6, 6)).map(([about, angle]) => turnAbout(about, angle));
const holds = (...property) => fc.assert(fc.property(...property), { seed: 5 });
const expectNear = (a, b, within = 1e-9) => expect(distance(a, b)).toBeLessThan(within);

describe('rotations', () => {
  it("turn a vector as Rodrigues' formula does", () => {
    holds(vector, axis, between(-6, 6), (v, about, angle) => {
      const swung = moved(scale(v, Math.cos(angle)), cross(about, v), Math.sin(angle));
      expectNear(
        rotated(v, turnAbout(about, angle)),
        moved(swung, about, dot(about, v) * (1 - Math.cos(angle))),
      );
    });
  });

  it('compose right to left, and are undone by their inverses', () => {
    holds(vector, rotation, rotation, (v, a, b) => {
      expectNear(rotated(v, multiply(a, b)), rotated(rotated(v, b), a));
      expectNear(rotated(rotated(v, a), inverse(a)), v);
    });
  });

  it('are found again from a nose and a rough up', () => {
    holds(vector, rotation, between(-2, 2), (v, turn, lean) => {
      const nose = rotated(FORWARD, turn);
      expectNear(rotated(v, facing(nose, moved(rotated(UP, turn), nose, lean))), rotated(v, turn));
    });
  });

  it('mix the short way round', () => {
    const halfway = mixRotations(turnAbout(UP, 0.2), turnAbout(UP, 2 * Math.PI - 0.6), 0.5);
    expectNear(rotated(RIGHT, halfway), rotated(RIGHT, turnAbout(UP, -0.2)));
  });
});

describe('a path round a circle', () => {
  const step = Math.PI / 24;
  const controls = range(0, 48).map((i) => [200 * Math.cos(i * step), 0, 200 * Math.sin(i * step)]);
  const path = new Path(controls, { banking: 40 });
  // A B-spline passes this far inside its controls.
  const radius = (200 * (2 + Math.cos(step))) / 3;

  it("has the circle's length, points and curvature, on any lap, and banks inwards", () => {
    expect(path.length).toBeCloseTo(2 * Math.PI * radius, 1);
    holds(between(-2000, 4000), (along) => {
      const { position, forward, right, up, curvature } = path.frameAt(along);
      const angle = (2 * Math.PI * along) / path.length;
      expectNear(position, [radius * Math.cos(angle), 0, radius * Math.sin(angle)], 0.01);
      expectNear(forward, [-Math.sin(angle), 0, Math.cos(angle)], 1e-3);
      expectNear(cross(right, forward), up, 1e-4);
      expect(curvature * radius).toBeCloseTo(1, 1);
      expect(dot(up, unit(position))).toBeCloseTo(-Math.sin(0.5 * Math.tanh(40 / radius / 0.5)), 2);
    });
  });

  it('finds the place of a point beside it', () => {
    holds(between(10, 1200), between(-14, 14), between(-5, 5), (along, across, above) => {
      const point = path.pointAt(along, across, above);
      expect(path.nearest(point)).toBeCloseTo(along, 1);
      expect(path.follow(point, along + path.length - 15)).toBeCloseTo(along + path.length, 1);
    });
  });
});

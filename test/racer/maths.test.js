import fc from 'fast-check';
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { describe, expect, it } from 'vitest';
import { Path } from '../../demos/racer/courses/path.js';
import { facing } from '../../demos/racer/maths/rotation.js';
import { range } from '../../demos/racer/maths/scalar.js';
import { FORWARD, RIGHT, UP } from '../../demos/racer/maths/vector.js';

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
const vector = fc.tuple(between(-1, 1), between(-1, 1), between(-1, 1));
const axis = vector.filter((v) => vec3.length(v) > 0.1).map((v) => vec3.normalize([], v));
const rotation = fc.tuple(axis, between(-6, 6)).map(([about, angle]) => quat.setAxisAngle([], about, angle));
const holds = (...property) => fc.assert(fc.property(...property), { seed: 5 });
const expectNear = (a, b, within = 1e-9) => expect(vec3.distance(a, b)).toBeLessThan(within);

describe('rotations', () => {
  it("turn a vector as Rodrigues' formula does", () => {
    holds(vector, axis, between(-6, 6), (v, about, angle) => {
      const swung = vec3.scaleAndAdd(
        [],
        vec3.scale([], v, Math.cos(angle)),
        vec3.cross([], about, v),
        Math.sin(angle),
      );
      expectNear(
        vec3.transformQuat([], v, quat.setAxisAngle([], about, angle)),
        vec3.scaleAndAdd([], swung, about, vec3.dot(about, v) * (1 - Math.cos(angle))),
      );
    });
  });

  it('compose right to left, and are undone by their inverses', () => {
    holds(vector, rotation, rotation, (v, a, b) => {
      expectNear(
        vec3.transformQuat([], v, quat.multiply([], a, b)),
        vec3.transformQuat([], vec3.transformQuat([], v, b), a),
      );
      expectNear(vec3.transformQuat([], vec3.transformQuat([], v, a), quat.conjugate([], a)), v);
    });
  });

  it('are found again from a nose and a rough up', () => {
    holds(vector, rotation, between(-2, 2), (v, turn, lean) => {
      const nose = vec3.transformQuat([], FORWARD, turn);
      const roughUp = vec3.scaleAndAdd([], vec3.transformQuat([], UP, turn), nose, lean);
      expectNear(vec3.transformQuat([], v, facing(nose, roughUp)), vec3.transformQuat([], v, turn));
    });
  });

  it('mix the short way round', () => {
    const halfway = quat.slerp(
      [],
      quat.setAxisAngle([], UP, 0.2),
      quat.setAxisAngle([], UP, 2 * Math.PI - 0.6),
      0.5,
    );
    expectNear(
      vec3.transformQuat([], RIGHT, halfway),
      vec3.transformQuat([], RIGHT, quat.setAxisAngle([], UP, -0.2)),
    );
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
      expectNear(vec3.cross([], right, forward), up, 1e-4);
      expect(curvature * radius).toBeCloseTo(1, 1);
      expect(vec3.dot(up, vec3.normalize([], position))).toBeCloseTo(
        -Math.sin(0.5 * Math.tanh(40 / radius / 0.5)),
        2,
      );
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

import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Mesh, Scene, UnlitMaterial } from 'scengine-ts';
import { describe, expect, it } from 'vitest';
import { orbit } from '../../demos/racer/courses/orbit.js';
import { range } from '../../demos/racer/maths/scalar.js';

const { path, checkpoints, gateRadius, rocks, station } = orbit();
const gates = checkpoints.map((along) => path.frameAt(along));
const scene = new Scene();
const material = new UnlitMaterial({ doubleSided: true });
for (const { geometry, position, rotation, scale, finish = 'rock' } of [...rocks, ...station]) {
  scene.add(new Mesh(geometry, material, { name: finish, position, rotation, scale }));
}

function sweep(from, to, radius) {
  return scene.sweepSphere(from, vec3.subtract([], to, from), radius, {
    maxDistance: vec3.distance(from, to),
  });
}

describe('the space course', () => {
  it('has over 20,000 rocks of a few shapes, mostly small and some giant', () => {
    expect(rocks.length).toBeGreaterThanOrEqual(20000);
    expect(new Set(rocks.map((rock) => rock.geometry)).size).toBeLessThanOrEqual(12);
    expect(rocks.filter((rock) => rock.scale < 10).length).toBeGreaterThan(0.8 * rocks.length);
    expect(rocks.filter((rock) => rock.scale >= 50).length).toBeGreaterThan(10);
  });

  it('is the same every time', () => {
    expect(orbit().rocks.at(-1)).toEqual(rocks.at(-1));
  });

  it('has wide turns, gentle climbs and a straight for the grid', () => {
    for (const along of range(0, path.length, 10)) {
      const [here, next] = [path.frameAt(along), path.frameAt(along + 10)];
      expect(10 / vec3.distance(here.forward, next.forward), `radius at ${along}`).toBeGreaterThan(150);
      expect(Math.abs(here.forward[1])).toBeLessThan(Math.sin((35 * Math.PI) / 180));
    }
    expect(
      vec3.distance(path.pointAt(-75), vec3.lerp([], path.pointAt(-150), path.pointAt(0), 0.5)),
    ).toBeLessThan(0.5);
  });

  it('keeps 20 m around the path, and the whole of each gate, clear', () => {
    const blocked = range(0, path.length, 5).filter((at) =>
      sweep(path.pointAt(at), path.pointAt(at + 5), 20),
    );
    expect(blocked).toEqual([]);
    for (const { position } of gates) expect(scene.querySphere(position, gateRadius)).toEqual([]);
  });

  it('shows each gate from the one before', () => {
    expect(gates.length).toBeGreaterThanOrEqual(12);
    expect(gates.length).toBeLessThanOrEqual(16);
    expect(checkpoints.at(-1)).toBe(path.length);
    gates.forEach(({ position }, i) => {
      const before = gates.at(i - 1);
      expect(sweep(before.position, position, 2)?.mesh.name, `gate ${i}`).toBeUndefined();
      expect(
        vec3.dot(before.forward, vec3.normalize([], vec3.subtract([], position, before.position))),
        `gate ${i}`,
      ).toBeGreaterThan(0.7);
    });
  });

  it('runs through the hub, with hull on every side', () => {
    const { position, right, up } = path.frameAt(path.nearest([0, 0, 10]));
    for (const way of [right, up, vec3.subtract([], [0, 0, 0], right), vec3.subtract([], [0, 0, 0], up)]) {
      expect(scene.raycast(position, way).distance).toBeLessThan(50);
    }
  });

  it('puts rocks in the way of those who cut corners', () => {
    const cuts = gates.filter(({ position }, i) => sweep(gates.at(i - 1).position, position, 8));
    expect(cuts.length).toBeGreaterThan(gates.length / 2);
  });
});

import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Geometry } from 'scengine-ts';
import { facing, UNTURNED, type Quat } from '../../maths/rotation.js';
import { lerp, range } from '../../maths/scalar.js';
import { directionBetween, RIGHT, UP, ZERO, type Vec3 } from '../../maths/vector.js';
import { CELL_METRES, CELLS, type Finish, type Skin } from './skins.js';

export const AXIS: Vec3 = [0, 0, 1];
export const TURN = 2 * Math.PI;

/** A radius, a place along Z, and the skin from here to the next. Outsides run towards +Z, and insides back. */
export type Profile = readonly (readonly [number, number, Skin?])[];

type Sheet = Record<'positions' | 'normals' | 'uvs' | 'colors' | 'indices', number[]>;

/** Gathers flat faces into one geometry for each finish. */
export class Plating {
  readonly #sheets = new Map<Finish, Sheet>();
  #origin = ZERO;
  #rotation = UNTURNED;
  #faces = 0;

  /** What `build` adds is about this place and these axes. */
  at(position: Vec3, rotation: Quat, build: () => void): void {
    const before = [this.#origin, this.#rotation] as const;
    this.#origin = this.#placed(position);
    this.#rotation = quat.multiply([], this.#rotation, rotation);
    build();
    [this.#origin, this.#rotation] = before;
  }

  /** Builds with +Z running from one point to another. */
  between(from: Vec3, to: Vec3, build: (length: number) => void): void {
    const back = directionBetween(to, from);
    this.at(from, facing(back, Math.abs(back[1]) > 0.95 ? RIGHT : UP), () => build(vec3.distance(from, to)));
  }

  /** Builds at even turns about Z. */
  around(count: number, build: (index: number) => void, offset = 0): void {
    for (const i of range(0, count))
      this.at(ZERO, quat.setAxisAngle([], AXIS, (TURN * (i + offset)) / count), () => build(i));
  }

  /** A convex face, anticlockwise from outside. */
  face(corners: readonly Vec3[], { finish, color }: Skin): void {
    const points = corners.map((corner) => this.#placed(corner));
    const diagonal = vec3.subtract([], points[2], points[0]);
    const otherDiagonal = vec3.subtract([], points.at(-1)!, points[1]);
    const normal = vec3.normalize([], vec3.cross([], diagonal, otherDiagonal));
    const along = directionBetween(points[0], points[1]);
    const us = fitted(points, along, 3 * this.#faces++);
    const vs = fitted(points, vec3.cross([], along, normal), Math.floor(this.#faces / 3));
    const sheet = this.#sheets.get(finish) ?? {
      positions: [],
      normals: [],
      uvs: [],
      colors: [],
      indices: [],
    };
    this.#sheets.set(finish, sheet);
    const first = sheet.positions.length / 3;
    points.forEach((point, i) => {
      sheet.positions.push(...point);
      sheet.normals.push(...normal);
      sheet.uvs.push(us[i], vs[i]);
      sheet.colors.push(...color);
      if (i > 1) sheet.indices.push(first, first + i - 1, first + i);
    });
  }

  /** Sweeps a profile about Z. An `arc` of less than a turn is centred on +X, and its ends are open. */
  revolve(sides: number, profile: Profile, arc = TURN): void {
    const corner = ([radius, z]: Profile[number], side: number): Vec3 => {
      const angle = lerp(-arc / 2, arc / 2, side / sides) + (arc === TURN ? Math.PI / sides : 0);
      return [radius * Math.cos(angle), radius * Math.sin(angle), z];
    };
    profile.slice(1).forEach((to, i) => {
      const from = profile[i];
      if (!from[2]) return;
      for (let side = 0; side < sides; side++) {
        const corners = [corner(from, side), corner(from, side + 1), corner(to, side + 1), corner(to, side)];
        this.face(corners.slice(from[0] === 0 ? 1 : 0, to[0] === 0 ? 3 : 4), from[2]);
      }
    });
  }

  /** A block whose sides lean in by `chamfer` towards its +Z face. */
  block([x, y, z]: Vec3, [width, height, depth]: Vec3, side: Skin, top = side, chamfer = 0): void {
    const ring = (inset: number, at: number): Vec3[] => {
      const [across, up] = [width / 2 - inset, height / 2 - inset];
      // prettier-ignore
      return [[x - across, y - up, at], [x + across, y - up, at], [x + across, y + up, at], [x - across, y + up, at]];
    };
    const [low, high] = [ring(0, z - depth / 2), ring(chamfer, z + depth / 2)];
    for (let i = 0; i < 4; i++) this.face([low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]], side);
    this.face(high, top);
    this.face(low.reverse(), side);
  }

  /** A bar with open ends. */
  strut(from: Vec3, to: Vec3, radius: number, skin: Skin, sides = 3): void {
    // prettier-ignore
    this.between(from, to, (length) => this.revolve(sides, [[radius, 0, skin], [radius, length]]));
  }

  /** Three chords with a zigzag between each pair. */
  truss(from: Vec3, to: Vec3, radius: number, chord: Skin, brace: Skin): void {
    const trim: Skin = { ...brace, finish: 'trim' };
    this.between(from, to, (length) => {
      const bays = Math.round(length / (2.6 * radius));
      const joint = (index: number, bay: number): Vec3 => {
        const angle = (TURN * index) / 3 - Math.PI / 2;
        return [radius * Math.cos(angle), radius * Math.sin(angle), (length * bay) / bays];
      };
      for (let i = 0; i < 3; i++) {
        this.strut(joint(i, 0), joint(i, bays), 0.2 * radius, chord, 4);
        for (const bay of range(0, bays))
          this.strut(joint(i + (bay % 2), bay), joint(i + 1 - (bay % 2), bay + 1), 0.12 * radius, trim);
      }
    });
  }

  geometries(): [Finish, Geometry][] {
    return [...this.#sheets].map(([finish, sheet]) => [finish, new Geometry({ name: finish, ...sheet })]);
  }

  #placed(point: Vec3): Vec3 {
    return vec3.add([], this.#origin, vec3.transformQuat([], point, this.#rotation));
  }
}

export function plated(build: (plating: Plating) => void): [Finish, Geometry][] {
  const plating = new Plating();
  build(plating);
  return plating.geometries();
}

/** Texture coordinates along a direction, stretched so that no panel or window is cut by the face's edge. */
function fitted(points: readonly Vec3[], direction: Vec3, firstCell: number): number[] {
  const places = points.map((point) => vec3.dot(point, direction) / CELL_METRES);
  const start = Math.min(...places);
  const span = Math.max(...places) - start;
  const stretch = span < 0.5 ? 1 : Math.round(span) / span;
  return places.map((place) => ((firstCell % CELLS) + (place - start) * stretch) / CELLS);
}

import { Mesh, Node, StandardMaterial, UnlitMaterial, type Geometry, type Material } from 'scengine-ts';
import { bevelledBox, lathe, type Point } from './facets.js';

/** White, so that each mesh's `tint` is its colour. */
export const PAINT = new StandardMaterial({ name: 'paint', roughness: 0.6 });
export const GLOW = new UnlitMaterial({ name: 'glow', color: [3, 3, 3] });

const ROD = lathe(8, [
  [0.5, 0],
  [0.5, 1],
]);
const boxes = new Map<string, Geometry>();

/** Scenery that is put together from parts. Every part is a plain mesh. */
export class Kit extends Node {
  part(geometry: Geometry, position: Point, tint: string, material: Material = PAINT): Mesh {
    return this.add(new Mesh(geometry, material, { position, tint }));
  }

  /** A bevelled box, with the middle of its underside at `[x, y, z]`. */
  block(size: Point, [x, y, z]: Point, tint: string, material?: Material): Mesh {
    const key = size.map((side) => side.toFixed(2)).join();
    if (!boxes.has(key)) boxes.set(key, bevelledBox(size));
    return this.part(boxes.get(key)!, [x, y + size[1] / 2, z], tint, material);
  }

  /** A girder between two points. Its `depth` is along Z, unless it leans that way. */
  beam(from: Point, to: Point, [width, depth]: Point, tint: string, material?: Material): Mesh {
    const beam = this.block([width, distance(from, to), depth], from, tint, material);
    return aim(beam, from, to).translate([0, distance(from, to) / 2, 0]);
  }

  /** A tube through points. */
  pipe(points: Point[], width: number, tint: string): void {
    points.slice(1).forEach((to, i) => {
      const from = points[i];
      aim(this.part(ROD, from, tint), from, to).setScale([width, distance(from, to), width]);
    });
  }

  /** Adds a copy of `prop`, turned about +Y. */
  place(prop: Node, position: Point, turn = 0): Node {
    return this.add(prop.clone()).setPosition(position).rotate([0, 1, 0], turn);
  }
}

const distance = (from: Point, to: Point): number => Math.hypot(...to.map((value, i) => value - from[i]));

/** Moves a mesh to `from`, with its +Y towards `to`. */
function aim(mesh: Mesh, from: Point, to: Point): Mesh {
  const [x, y, z] = to.map((value, i) => value - from[i]);
  const axis = x === 0 && z === 0 ? [0, 0, 1] : [z, 0, -x];
  return mesh.setPosition(from).rotate(axis, Math.atan2(Math.hypot(x, z), y));
}

import { Mesh, Node, quad, StandardMaterial } from 'scengine-ts';
import surface from './pane.glsl';

/** A level circle about the planet, and the room around it that is kept free of rocks, in metres. */
export const TRACK = { radius: 700, height: 13, clearance: 9 };

const GATES = 280;
const SIDES = 6;
const GATE_RADIUS = 5.4;
const PANE = [5.7, 2.6];
const TINTS = ['#18c8ff', '#ff3d8b', '#ffa51f'];

/** A node on the track, `angle` radians round it, with -Z ahead and the planet to its right. */
export function placeOnTrack(node: Node, angle: number): Node {
  node.setPosition([-TRACK.radius * Math.cos(angle), TRACK.height, -TRACK.radius * Math.sin(angle)]);
  return node.setRotation([0, -Math.sin(angle / 2), 0, Math.cos(angle / 2)]);
}

/** Hexagonal gates. Each pane is a mesh of its own, which the engine sorts from far to near. */
export function createGates(): Node {
  const geometry = quad({ size: PANE });
  const glass = new StandardMaterial({
    opacity: 0.07,
    roughness: 0.15,
    doubleSided: true,
    fog: false,
    surface,
  });
  const gates = new Node({ name: 'gates' });
  for (let i = 0; i < GATES; i++) {
    const gate = placeOnTrack(gates.add(new Node()), (2 * Math.PI * i) / GATES);
    for (let side = 0; side < SIDES; side++) {
      const pane = new Mesh(geometry, glass, { tint: TINTS[i % TINTS.length], custom: [...PANE, 0, 0] });
      pane.rotate([0, 0, 1], (2 * Math.PI * side) / SIDES).translate([0, GATE_RADIUS, 0]);
      gate.add(pane).rotate([1, 0, 0], Math.PI / 2);
    }
  }
  return gates;
}

import { Geometry, Mesh, Node, StandardMaterial } from 'scengine-ts';
import { loft, type Point } from '../common/facets.js';
import { GLOW, Kit } from '../common/kit.js';
import { compute, honeycomb, paint, ramp } from '../common/paint.js';
import { CREAM, CYAN, NAVY, ORANGE, SLATE } from '../common/palette.js';

/** In metres. */
export const LENGTH = 2000;
const STEP = 5;
const STATIONS = Array.from({ length: LENGTH / STEP + 1 }, (_, i) => STEP * i);

/** The middle of the road, `distance` metres from the start. */
export function centerAt(distance: number): number[] {
  const lift = ramp(0, 220, Math.min(distance, LENGTH - distance));
  return [-45 * Math.sin(distance / 210), 0.4 + lift * (19 + 9 * Math.cos(distance / 110)), -distance];
}

/** Puts a node on the road, with -Z ahead. */
export function placeOnTrack(node: Node, distance: number): Node {
  return node.setPosition(centerAt(distance)).lookAt(centerAt(distance + 1));
}

export function createTrack(): Node {
  const track = new Kit({ name: 'track' });
  const road = new StandardMaterial({ map: paint(512, 512, paintRoad), roughness: 0.85 });
  const wire = compute(64, 128, (u, v) => [1, 1, 1, ramp(0.1, 0.06, honeycomb(u, v * Math.sqrt(3)))]);
  const fence = new StandardMaterial({ map: wire, color: SLATE, alphaCutoff: 0.5, doubleSided: true });
  track.add(new Mesh(ribbon([-8, 0], [8, 0], 1, 20), road));
  track.part(
    extrude([
      [-8.6, -0.05],
      [8.6, -0.05],
      [5, -2],
      [-5, -2],
    ]),
    [0, 0, 0],
    NAVY,
  );

  for (const x of [-8.3, 8.3]) {
    track.add(new Mesh(ribbon([x, 0.6], [x, 3.8], 4, 1.4), fence));
    track.part(
      extrude([
        [-0.2, 0.6],
        [0.2, 0.6],
        [0.45, -0.4],
        [-0.45, -0.4],
      ]),
      [x, 0, 0],
      CREAM,
    );
    track.part(
      extrude([
        [-0.1, 0.1],
        [0.1, 0.1],
        [0.1, -0.1],
        [-0.1, -0.1],
      ]),
      [x, 3.8, 0],
      ORANGE,
    );
  }

  const posts = new Kit();
  for (const x of [-8.3, 8.3]) posts.block([0.3, 4.2, 0.3], [x, 0, 0], CREAM);
  const gate = createGate();
  for (let distance = 0; distance <= LENGTH; distance += 10) {
    placeOnTrack(track.add((distance % 50 === 0 ? gate : posts).clone()), distance);
  }
  return track;
}

/** A hexagon around the road, on two legs. */
function createGate(): Node {
  const gate = new Kit();
  for (const side of [-1, 1]) {
    gate.beam([7.5 * side, -3.4, 0], [12.5 * side, 5.3, 0], [1.2, 2.2], CREAM);
    gate.beam([12.5 * side, 4.7, 0], [7.5 * side, 13.4, 0], [1.2, 2.1], ORANGE);
    gate.beam([11.3 * side, 5.6, 0], [7.6 * side, 12, 0], [0.15, 0.5], CYAN, GLOW);
    gate.block([1.9, 1.6, 2.6], [12.3 * side, 4.2, 0], NAVY);
    gate.beam([11 * side, -30, 0], [6 * side, -2.5, 0], [2, 2.6], CREAM);
  }
  gate.block([16.4, 1.3, 2.4], [0, 12.5, 0], CREAM);
  gate.block([16.4, 1.5, 2.8], [0, -3.6, 0], ORANGE);
  return gate;
}

/** A point of the cross-section, `distance` metres from the start. */
function pointAt([across, up]: Point, distance: number): Point {
  const [x, y, z] = centerAt(distance);
  return [x + across, y + up, z];
}

function extrude(section: Point[]): Geometry {
  return loft(STATIONS.map((distance) => section.map((point) => pointAt(point, distance))));
}

/** A strip along the track. Its image repeats `across` times, and once in every `along` metres. */
function ribbon(from: Point, to: Point, across: number, along: number): Geometry {
  return new Geometry({
    positions: STATIONS.flatMap((distance) => [...pointAt(from, distance), ...pointAt(to, distance)]),
    uvs: STATIONS.flatMap((distance) => [0, -distance / along, across, -distance / along]),
    indices: STATIONS.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner)),
  });
}

function paintRoad(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = '#aeaaa6';
  pen.fillRect(0, 0, 512, 512);
  pen.fillStyle = '#94918f';
  for (const y of [0, 256]) pen.fillRect(0, y, 512, 2);
  for (const x of [150, 360]) pen.fillRect(x, 0, 2, 512);
  for (let y = 0; y < 512; y += 64) {
    pen.fillStyle = y % 128 ? CREAM : ORANGE;
    for (const x of [0, 480]) pen.fillRect(x, y, 32, 64);
  }
  pen.fillStyle = CREAM;
  for (const y of [60, 120]) pen.fill(new Path2D(`M256 ${y} l50 50 v26 l-50 -50 l-50 50 v-26 z`));
}

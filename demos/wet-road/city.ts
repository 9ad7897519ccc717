import { box, Mesh, torus, UnlitMaterial, type Geometry, type Node, type Texture } from 'scengine-ts';
import { bevelledBox } from '../common/facets.js';
import { GLOW, Kit } from '../common/kit.js';
import { compute, mix, ramp } from '../common/paint.js';
import { AMBER, CREAM, CYAN, NAVY, ORANGE, PINK, SLATE } from '../common/palette.js';
import { Random } from '../common/random.js';
import { WIDTH } from './road.js';
import { StreetLamp } from './street-lamp.js';
import windows from './windows.glsl';

export const MIST = [0.025, 0.018, 0.07];
/** The street is the same after this many metres, so a racer can go round for ever. */
export const REPEAT = 4 * WIDTH;

const CUBE = box();
const BULB = bevelledBox([0.24, 0.4, 0.24]);
const FLOOD = bevelledBox([1.3, 0.2, 0.4]);
const NEON = torus({ radius: 0.62, tube: 0.08, segments: 6, tubeSegments: 4 });
const BRIGHT = new UnlitMaterial({ color: [9, 9, 9] });
const TOWER = new UnlitMaterial({ surface: windows });

/** Cloud, lit from below by the city. */
export function nightSky(): Texture {
  return compute(128, 64, (_, v) => {
    const dusk = mix([0.002, 0.005, 0.02], MIST, ramp(0.28, 0.5, v));
    // High up, out of the camera's sight, a paler patch gives things their shape.
    return mix(dusk, [0.9, 1.05, 1.7], ramp(0.26, 0.1, v));
  });
}

/** 25 blocks along -Z, with 20 lamps each. */
export function createCity(): Node {
  const city = new Kit({ name: 'city' });
  for (let i = 0; i < 25; i++) {
    const random = new Random(i % 4);
    const block = city.add(new Kit({ position: [0, 0, WIDTH * (1 - i)] }));
    for (const side of [-1, 1]) {
      addKerb(block, side);
      addGate(block, side, i % 2 ? CREAM : ORANGE);
      addTowers(block, side, random);
    }
  }
  return city;
}

function addLamp(block: Kit, position: number[], color: string, intensity: number, body: Geometry): Mesh {
  const lamp = block.add(new StreetLamp(position, color, intensity));
  return lamp.add(new Mesh(body, BRIGHT, { tint: color }));
}

function addKerb(block: Kit, side: number): void {
  block.block([1, 0.8, WIDTH], [12.5 * side, 0, 0], SLATE);
  block.block([60, 0.3, WIDTH], [43 * side, 0, 0], NAVY);
  for (const z of [-9, -3, 3, 9]) {
    block.block([0.5, 1.5, 0.3], [11.9 * side, 0, z - 0.3], NAVY);
    addLamp(block, [11.6 * side, 1.7, z], side < 0 ? PINK : CYAN, 10, BULB);
  }
}

/** Half an arch over the road. */
function addGate(block: Kit, side: number, tint: string): void {
  block.beam([13 * side, 0, 0], [14.5 * side, 6, 0], [0.8, 1.2], tint);
  block.beam([14.5 * side, 5.7, 0], [10.5 * side, 11, 0], [0.8, 1.1], tint);
  block.block([10.9, 0.7, 1.2], [5.45 * side, 10.5, 0], SLATE);
  block.beam([13.7 * side, 6, 0.6], [10.6 * side, 10.1, 0.6], [0.12, 0.12], side < 0 ? PINK : CYAN, GLOW);
  for (const x of [1.7, 5.1, 8.5])
    addLamp(block, [x * side, 10.2, 0.9], x < 2 ? '#ffe9d0' : '#ff9a3c', 75, FLOOD);
}

function addTowers(block: Kit, side: number, random: Random): void {
  for (const [x, least] of [
    [26, 12],
    [52, 45],
  ]) {
    const size = [random.between(14, 18), least * random.between(1, 2.6), random.between(15, 22)];
    block.add(
      new Mesh(CUBE, TOWER, {
        position: [x * side, size[1] / 2, 0],
        scale: size,
        custom: [...size, random.between()],
      }),
    );
  }
  const [color, y] = [random.pick([PINK, CYAN, AMBER, '#7a5cff', '#2dffb0']), random.between(3, 6)];
  block.block([1.7, y + 5.2, 0.3], [15.5 * side, 0, -11.5], NAVY);
  for (let i = 0; i < 3; i++)
    addLamp(block, [15.5 * side, y + 2 * i, -11], color, 45, NEON).rotate([1, 0, 0], Math.PI / 2);
}

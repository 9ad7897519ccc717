// The island's shape. The sea is at y = 0, and the game starts on the south shore, towards +Z.
import { ramp } from '../common/paint.js';
import { billows } from '../common/skies.js';

/** The side of the square that the land lies in, in metres. */
export const SIDE = 320;
export const HOUSE = [-9, 3.2, 66];
export const LIGHTHOUSE = [44, 9, 58];

/** The corners of the footpath. */
const PATH = [
  [6, 96],
  [2, 84],
  [-7, 76],
  [-9, 70],
  [-7, 76],
  [6, 72],
  [20, 60],
  [40, 58],
  [20, 60],
  [14, 40],
  [-6, 22],
  [-30, 16],
  [-58, 30],
  [-80, 50],
];

export function heightAt(x: number, z: number): number {
  const inland = 112 - Math.hypot(x, 1.12 * z) + 13 * billows(x / 47 + 1, z / 47);
  const shore = Math.max(0.085 * inland, -14) * (inland > 0 ? 1 / (1 + inland / 60) : 1.4);
  const peak = (atX: number, atZ: number, radius: number): number =>
    Math.exp(-((x - atX) ** 2 + (z - atZ) ** 2) / radius ** 2);
  const crags = 1 - 0.3 * Math.abs(billows(x / 17, z / 17));
  const hills = (46 * peak(12, -28, 33) + 24 * peak(-42, -22, 26) + 15 * peak(58, 4, 22)) * crags;
  let height = shore + ramp(8, 45, inland) * (hills + 1.8 * billows(x / 15 + 4, z / 15));
  for (const [site, flat, reach] of [
    [HOUSE, 8, 19],
    [LIGHTHOUSE, 7, 21],
  ] as const)
    height += (site[1] - height) * ramp(reach, flat, Math.hypot(x - site[0], z - site[2]));
  return height;
}

export function normalAt(x: number, z: number): number[] {
  const slope = [heightAt(x - 1, z) - heightAt(x + 1, z), 2, heightAt(x, z - 1) - heightAt(x, z + 1)];
  return slope.map((value) => value / Math.hypot(...slope));
}

export function distanceToPath(x: number, z: number): number {
  const distances = PATH.slice(1).map(([toX, toZ], index) => {
    const [fromX, fromZ] = PATH[index];
    const [spanX, spanZ] = [toX - fromX, toZ - fromZ];
    const share = Math.min(
      Math.max(((x - fromX) * spanX + (z - fromZ) * spanZ) / (spanX ** 2 + spanZ ** 2), 0),
      1,
    );
    return Math.hypot(x - fromX - share * spanX, z - fromZ - share * spanZ);
  });
  return Math.min(...distances);
}

/** From 0 in the open to 1 in thick woods. */
export function woodsAt(x: number, z: number): number {
  const clearing = Math.min(...[HOUSE, LIGHTHOUSE].map((site) => Math.hypot(x - site[0], z - site[2])));
  const room =
    ramp(2.5, 7, distanceToPath(x, z)) * ramp(10, 20, clearing) * ramp(26, 36, Math.hypot(x - 14, z - 80));
  const height = heightAt(x, z);
  return room * ramp(1.6, 3, height) * ramp(38, 26, height) * ramp(-0.7, 0.1, billows(x / 23, z / 23 + 2));
}

import { Geometry, Mesh, plane, StandardMaterial } from 'scengine-ts';
import { compute, paint, ramp } from '../common/paint.js';
import { CREAM, ORANGE } from '../common/palette.js';
import { Random } from '../common/random.js';

/** In metres. The maps repeat at this length too. */
export const WIDTH = 24;
const LENGTH = 60 * WIDTH;
const random = new Random(6);

/** Asphalt that is smooth where water stands, and grainy and duller elsewhere. */
export function createRoad(): Mesh<StandardMaterial> {
  const [hollows, swellX, swellY] = [waves(2, 14), waves(20, 90), waves(30, 120)];
  const wetAt = (u: number, v: number): number => ramp(-0.8, 0.5, hollows(u, v));
  // Specular is read from red, and roughness from green.
  const puddles = compute(256, 256, (u, v) => {
    const wet = wetAt(u, v);
    return [0.55 + 0.45 * wet, 1 - 0.5 * wet, 0];
  });
  const ripples = compute(512, 512, (u, v) => {
    const grain = 0.016 * (1 - wetAt(u, v));
    const tilt = (swell: number): number => 0.5 + 0.005 * swell + grain * random.bell();
    return [tilt(swellX(u, v)), tilt(swellY(u, v)), 1];
  });
  const material = new StandardMaterial({
    map: paint(1024, 1024, paintMarkings),
    roughness: 0.36,
    specularMap: puddles,
    metalRoughnessMap: puddles,
    normalMap: ripples,
  });
  const { positions, indices, uvs } = plane({ size: [WIDTH, LENGTH] });
  const tiled = uvs!.map((value, i) => (i % 2 ? (value * LENGTH) / WIDTH : value));
  return new Mesh(new Geometry({ positions, indices, uvs: tiled }), material, { name: 'road' });
}

/** Noise that tiles, from about -1 to 1, of waves that repeat between `fewest` and `most` times. */
function waves(fewest: number, most: number): (u: number, v: number) => number {
  const parts = Array.from({ length: 10 }, (_, i) => {
    const [count, heading] = [fewest * (most / fewest) ** (i / 9), 2.4 * i + random.between()];
    return [Math.round(count * Math.cos(heading)), Math.round(count * Math.sin(heading)), random.between()];
  });
  return (u, v) =>
    parts.reduce((sum, [x, y, phase]) => sum + Math.sin(2 * Math.PI * (x * u + y * v + phase)), 0) / 3;
}

function paintMarkings(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = '#2a2b31';
  pen.fillRect(0, 0, 1024, 1024);
  for (let y = 0; y < 1024; y += 128) {
    pen.fillStyle = y % 256 ? CREAM : ORANGE;
    for (const x of [0, 984]) pen.fillRect(x, y, 40, 128);
  }
  pen.fillStyle = '#b9b6b0';
  for (const x of [338, 678]) for (const y of [0, 512]) pen.fillRect(x, y, 8, 256);
  for (const x of [64, 954]) pen.fillRect(x, 0, 6, 1024);
}

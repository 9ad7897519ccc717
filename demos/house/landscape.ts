import { cone, Geometry, Mesh, Node, plane, StandardMaterial } from 'scengine-ts';
import { ramp } from '../common/paint.js';
import { Random } from '../common/random.js';
import ripples from '../common/ripples.glsl';

const WATER = -0.9;
const LAND = new StandardMaterial({ name: 'land', roughness: 1, specular: 0 });

/** The lake lies to the west, between hills that rise with the distance. */
function heightAt(x: number, z: number): number {
  const fromLake = Math.hypot((x + 900) / 900, z / (260 + 0.25 * Math.abs(x))) - 1;
  let ridges = 0;
  for (let octave = 0; octave < 6; octave++) {
    const [scale, turn] = [1.9 ** octave / 700, 2.1 * octave + 0.4];
    const along = scale * (x * Math.cos(turn) + z * Math.sin(turn));
    ridges += (1 - Math.abs(Math.sin(along + Math.sin(scale * (z - 0.6 * x))))) / 2.1 ** octave;
  }
  return (
    WATER +
    Math.min(Math.max(90 * fromLake, -3), 0.55) +
    ridges * (45 * ramp(0.03, 0.5, fromLake) + 190 * ramp(0.5, 4, fromLake))
  );
}

export function createLandscape(): Node {
  const landscape = new Node();
  // Its cells are small near the house, and large far away.
  const ground = plane({ size: 2, segments: 150 });
  const { positions } = ground;
  for (let at = 0; at < positions.length; at += 3) {
    const [x, z] = [positions[at], positions[at + 2]].map((share) => Math.sinh(6 * share) * 30);
    positions.set([x, heightAt(x, z), z], at);
  }
  const land = new Geometry({ positions, indices: ground.indices! });
  landscape.add(new Mesh(land, LAND, { tint: '#5d7040', castShadows: false }));
  const water = new StandardMaterial({
    name: 'lake',
    color: '#0b2a30',
    roughness: 0.05,
    surface: ripples,
    uniforms: { wavelength: 7, steepness: 0.012 },
  });
  landscape.add(new Mesh(plane({ size: 4000 }), water, { position: [-1000, WATER, 0], castShadows: false }));

  const random = new Random(5);
  const fir = cone({ radius: 0.22, height: 1, segments: 7 });
  for (let tree = 0; tree < 2500; tree++) {
    const [x, z] = [random.between(-700, 120), random.between(-520, 520)];
    const [y, size] = [heightAt(x, z), random.between(9, 17)];
    if (y < WATER + 0.4 || Math.hypot(x, z) < 45) continue;
    const tint = random.pick(['#27452a', '#315230', '#3d5a2c']);
    landscape.add(new Mesh(fir, LAND, { position: [x, y + 0.48 * size, z], scale: size, tint }));
  }
  return landscape;
}

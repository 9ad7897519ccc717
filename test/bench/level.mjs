// The workload that is most like a game's level, and least like a field of particles.
import { TAU, describeScene, ground, list, onCircle, pick, seededRandom, yaw } from './scene-description.mjs';
import { unit } from './vectors.mjs';

const TEXTURE_SIZE = 64;
const CUT_OUTS = [0, 1, 2];
const BLENDED = [3, 4];
const SHADERS = { 5: 'stripes', 6: 'sway', 7: 'rim' };

/** A smooth, lumpy ball of about so many triangles. Most are not convex. */
function lump(triangles, random) {
  const rings = Math.ceil(Math.sqrt(triangles / 4));
  const sides = Math.round(triangles / 2 / rings);
  const [lobes, depth] = [2 + pick(random, 4), random(0, 0.25)];
  const arrays = { positions: [], normals: [], uvs: [], indices: [] };
  for (let ring = 0; ring <= rings; ring++) {
    for (let side = 0; side <= sides; side++) {
      const [down, around] = [(Math.PI * ring) / rings, (TAU * side) / sides];
      const way = unit(onCircle(-around, Math.sin(down), Math.cos(down)));
      const reach = 1 - depth * Math.sin(down) * Math.sin(lobes * around) ** 2;
      const here = arrays.positions.length / 3;
      arrays.positions.push(...way.map((part) => reach * part));
      arrays.normals.push(...way);
      arrays.uvs.push(side / sides, ring / rings);
      const above = here - sides - 1;
      if (ring > 0 && side > 0) arrays.indices.push(above - 1, here - 1, here, above - 1, here, above);
    }
  }
  return {
    positions: Float32Array.from(arrays.positions),
    normals: Float32Array.from(arrays.normals),
    uvs: Float32Array.from(arrays.uvs),
    indices: Uint16Array.from(arrays.indices),
  };
}

/** Bands of two colours. With `hasHoles`, one of them is clear. */
function bands(random, hasHoles) {
  const colors = list(2, (k) => [...list(3, () => random(120, 255)), hasHoles && k ? 0 : 255]);
  const texels = list(TEXTURE_SIZE ** 2, (texel) => colors[Math.floor(texel / TEXTURE_SIZE / 16) % 2]);
  return { width: TEXTURE_SIZE, height: TEXTURE_SIZE, data: Uint8Array.from(texels.flat()) };
}

function chooseMaterial(random) {
  const share = random(0, 1);
  if (share < 0.1) return CUT_OUTS[pick(random, CUT_OUTS.length)];
  return share < 0.15 ? BLENDED[pick(random, BLENDED.length)] : 5 + pick(random, 27);
}

/** 20,000 objects, with any geometry under any material. One in a hundred moves, so no shadow map lasts. */
export function level(scale) {
  const random = seededRandom(7);
  const count = Math.round(20000 * scale);
  const half = 500 * Math.sqrt(scale);
  const lampAt = () => onCircle(random(0, TAU), random(0, 0.3 * half), 7);
  return describeScene(random, {
    needs: 'level',
    count,
    geometries: [...list(40, (k) => lump(200 * 10 ** (k / 39), random)), ground()],
    materials: list(32, (k) => ({
      color: [1, 1, 1],
      opacity: BLENDED.includes(k) ? 0.5 : 1,
      alphaCutoff: CUT_OUTS.includes(k) ? 0.5 : 0,
      map: bands(random, CUT_OUTS.includes(k)),
      shader: SHADERS[k],
    })),
    lamps: list(64, () => ({
      position: lampAt(),
      color: list(3, () => random(0.3, 1)),
      intensity: 60,
      range: 30,
    })),
    far: 0.5 * half,
    shadow: { size: 2048, extent: 0.5 * half },
    object(id) {
      if (id === 0) return { geometry: 40, material: 8, position: [0, 0, 0], rotation: yaw(0), scale: half };
      return {
        geometry: pick(random, 40),
        material: chooseMaterial(random),
        position: [random(-half, half), random(1, 3), random(-half, half)],
        scale: random(1, 2.5),
      };
    },
    cameras: (angle) => [
      { position: onCircle(angle, 0.2 * half, 18), target: onCircle(angle + 2, 0.05 * half, 0) },
    ],
    motion: list(7, () => list(Math.round(count / 100), (k) => 1 + k)),
  });
}

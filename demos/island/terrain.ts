import { Geometry, Mesh, plane, StandardMaterial, type Texture } from 'scengine-ts';
import surface from './ground.glsl';
import { distanceToPath, heightAt, normalAt, SIDE, woodsAt } from './land.js';
import { MAP, SOLID, WORLD } from './layers.js';

const TILES = 8;
const TILE = SIDE / TILES;

/** Tiles are culled and simplified one by one, and a decal redraws only those that it touches. */
export function createTerrain(grounds: Texture): Mesh[] {
  const material = new StandardMaterial({
    name: 'ground',
    surface,
    uniforms: { grounds },
    roughness: 0.95,
    specular: 0.2,
  });
  const { positions: grid, indices } = plane({ size: TILE, segments: 26 });
  return Array.from({ length: TILES ** 2 }, (_, tile) => {
    const [tileX, tileZ] = [tile % TILES, Math.floor(tile / TILES)].map(
      (cell) => (cell + 0.5) * TILE - SIDE / 2,
    );
    const [positions, normals, uvs2]: number[][] = [[], [], []];
    for (let at = 0; at < grid.length; at += 3) {
      const [x, z] = [tileX + grid[at], tileZ + grid[at + 2]];
      positions.push(grid[at], heightAt(x, z), grid[at + 2]);
      normals.push(...normalAt(x, z));
      uvs2.push(Math.min(distanceToPath(x, z), 4), woodsAt(x, z));
    }
    const geometry = new Geometry({ positions, normals, uvs2, indices });
    return new Mesh(geometry, material, { position: [tileX, 0, tileZ], layers: WORLD | MAP | SOLID });
  });
}

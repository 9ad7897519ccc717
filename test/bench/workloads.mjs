// Seeded scenes. Each takes a scale, which multiplies the number of objects and keeps their density.
import { level } from './level.mjs';
import {
  HEIGHT,
  TAU,
  WIDTH,
  bipyramid,
  describeScene,
  ground,
  list,
  onCircle,
  pick,
  seededRandom,
  yaw,
} from './scene-description.mjs';

const POSES = 7;

const shapes = (count) =>
  list(count, (k) => bipyramid(k % 2 ? 6 : 4, 0.9 - (0.5 * k) / count, 0.5 + (0.5 * k) / count));
const palette = (random, count, opacity = 1) =>
  list(count, () => ({ color: list(3, () => random(0.15, 1)), opacity }));
const inCube = (random, half) => list(3, () => random(-half, half));
const orbit = (radius, y) => (angle) => [{ position: onCircle(angle, radius, y), target: [0, 0, 0] }];

/** 100,000 still objects on a plain, of which a moving camera sees a tenth. `spread` adds more, all out of sight. */
function city(scale, spread = 1) {
  const random = seededRandom(1);
  const half = 500 * Math.sqrt(scale);
  return describeScene(random, {
    count: Math.round(100000 * scale * spread ** 2),
    geometries: shapes(8),
    materials: palette(random, 16),
    far: 0.62 * half,
    object: () => ({
      position: [spread * random(-half, half), random(0, 4), spread * random(-half, half)],
      rotation: yaw(random(0, TAU)),
      scale: random(0.8, 1.8),
    }),
    cameras: (angle) => [
      { position: onCircle(angle, 0.2 * half, 25), target: onCircle(angle + 0.8, 0.25 * half, 5) },
    ],
  });
}

/** 20,000 objects, all seen, that all move in every frame. */
function swarm(scale) {
  const random = seededRandom(2);
  const count = Math.round(20000 * scale);
  const half = 50 * Math.cbrt(scale);
  return describeScene(random, {
    count,
    geometries: shapes(4),
    materials: palette(random, 4),
    far: 8 * half,
    object: () => ({ position: inCube(random, half) }),
    cameras: () => orbit(3.6 * half, half)(1),
    motion: list(POSES, () => list(count, (id) => id)),
  });
}

/** 1,000 trees of 31 objects. A tenth of the roots move in each frame. */
function fleet(scale) {
  const TREE_SIZE = 31;
  const random = seededRandom(3);
  const roots = list(Math.round(1000 * scale), (tree) => TREE_SIZE * tree);
  const half = 60 * Math.cbrt(scale);
  return describeScene(random, {
    count: TREE_SIZE * roots.length,
    geometries: shapes(4),
    materials: palette(random, 4),
    far: 8 * half,
    object(id) {
      const place = id % TREE_SIZE; // in a complete binary tree, in heap order
      if (place === 0) return { position: inCube(random, half), scale: 1.6 };
      return {
        parent: id - place + Math.floor((place - 1) / 2),
        position: [place % 2 ? -1.2 : 1.2, 1, 0],
        rotation: yaw(random(0, TAU)),
        scale: 0.8,
      };
    },
    cameras: () => orbit(3.8 * half, half)(1),
    motion: list(10, (phase) => roots.filter((_, tree) => tree % 10 === phase)),
  });
}

/** 10,000 transparent objects, sorted anew for an orbiting camera. */
function glass(scale) {
  const random = seededRandom(4);
  const half = 30 * Math.cbrt(scale);
  return describeScene(random, {
    count: Math.round(10000 * scale),
    geometries: shapes(4),
    materials: palette(random, 8, 0.5),
    far: 8 * half,
    object: () => ({ position: inCube(random, half), scale: 1.3 }),
    cameras: orbit(3.6 * half, half),
  });
}

/** Four viewports and a shadow map over 20,000 still objects and 200 moving ones. */
function views(scale) {
  const random = seededRandom(5);
  const still = Math.round(20000 * scale);
  const moving = Math.round(200 * scale);
  const half = 250 * Math.sqrt(scale);
  const [width, height] = [WIDTH / 2, HEIGHT / 2];
  return describeScene(random, {
    count: still + moving,
    geometries: [...shapes(4), ground()],
    materials: palette(random, 8),
    views: list(4, (view) => ({
      viewport: [(view % 2) * width, Math.floor(view / 2) * height, width, height],
      fovY: 60,
      near: 1,
      far: 0.5 * half,
    })),
    shadow: { size: 1024, extent: 1.45 * half },
    object(id) {
      if (id === 0) return { geometry: 4, position: [0, 0, 0], rotation: yaw(0), scale: half };
      return {
        geometry: pick(random, 4),
        position: [random(-half, half), random(2, 5), random(-half, half)],
        scale: random(1, 2),
      };
    },
    cameras: (turn) =>
      list(4, (view) => {
        const angle = turn + (view * TAU) / 4;
        return { position: onCircle(angle, 0.4 * half, 22), target: onCircle(angle + 0.3, 0.4 * half, 0) };
      }),
    motion: list(POSES, () => list(moving, (k) => still + k)),
  });
}

/** 3,000 objects that share no geometry, so that instancing cannot help. */
function unique(scale) {
  const random = seededRandom(6);
  const count = Math.round(3000 * scale);
  const half = 25 * Math.cbrt(scale);
  return describeScene(random, {
    count,
    materials: palette(random, 100),
    geometries: list(count, () => bipyramid(4 + 2 * pick(random, 2), random(0.5, 1.2), random(0.5, 1.2))),
    far: 8 * half,
    object: (id) => ({ geometry: id, position: inCube(random, half) }),
    cameras: orbit(3.6 * half, half),
  });
}

/** `city` with a million objects, of which as many are seen. */
function metropolis(scale) {
  return city(scale, Math.sqrt(10));
}

/** 20,000 objects, all seen, of which 500 are removed and 500 made in every frame. */
function churn(scale) {
  const random = seededRandom(8);
  const count = Math.round(20000 * scale);
  const half = 50 * Math.cbrt(scale);
  const ids = list(count, (id) => ({ id, order: random(0, 1) })).sort((a, b) => a.order - b.order);
  return describeScene(random, {
    needs: 'churn',
    count,
    geometries: shapes(4),
    materials: palette(random, 4),
    far: 8 * half,
    object: () => ({ position: inCube(random, half) }),
    cameras: orbit(3.6 * half, half),
    motion: list(40, (phase) => ids.filter((_, k) => k % 40 === phase).map(({ id }) => id)),
  });
}

/** A few large lit and shadowed surfaces at 1280 x 720, where pixels are all the cost. */
function surfaces() {
  const random = seededRandom(9);
  return describeScene(random, {
    needs: 'size',
    width: 1280,
    height: 720,
    count: 7,
    geometries: [...shapes(4), ground()],
    materials: palette(random, 4),
    far: 200,
    shadow: { size: 2048, extent: 40 },
    object(id) {
      if (id === 0) return { geometry: 4, position: [0, 0, 0], rotation: yaw(0), scale: 28 };
      return { geometry: id % 4, position: onCircle(id, 8, 4), scale: 4 };
    },
    cameras: orbit(14, 18),
    motion: list(POSES, () => [1]),
  });
}

export const workloads = { city, swarm, fleet, glass, views, unique, level, churn, surfaces, metropolis };

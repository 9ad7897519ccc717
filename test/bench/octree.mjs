// Times the octree against a flat scan of the same spheres. Run it with `node test/bench/octree.mjs`.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { seeded } from '../spatial/random.js';

const bundle = await build({
  stdin: {
    contents: ['spatial/octree', 'math/frustum', 'core/growable']
      .map((file) => `export * from './${file}.js';`)
      .join('\n'),
    resolveDir: fileURLToPath(new URL('../../engine', import.meta.url)),
  },
  bundle: true,
  format: 'esm',
  write: false,
});
const { Frustum, Octree, UintList } = await import(
  `data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`
);

const FRAMES = 200;

/** A level 16:9 camera with a vertical field of 60°, which turns about Y. */
function aim(frustum, eye, yaw, far) {
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
  const add = (right, up, ahead, offset = 0) => {
    const normal = [right * cos - ahead * sin, up, -right * sin - ahead * cos];
    frustum.add([...normal, offset - normal[0] * eye[0] - normal[1] * eye[1] - normal[2] * eye[2]]);
  };
  const tan = Math.tan(Math.PI / 6);
  frustum.clear();
  add(1, 0, (tan * 16) / 9);
  add(-1, 0, (tan * 16) / 9);
  add(0, 1, tan);
  add(0, -1, tan);
  add(0, 0, 1, -1);
  add(0, 0, -1, far);
}

function flatScan(spheres, count, frustum, out) {
  out.reserve(count);
  const items = out.items;
  let length = 0;
  for (let id = 0; id < count; id++) {
    const at = 4 * id;
    if (frustum.touchesSphere(spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + 3])) {
      items[length++] = id;
    }
  }
  out.length = length;
}

function placeAll(tree, count) {
  for (let id = 0; id < count; id++) tree.place(id);
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** `motion`, if any, gives the next value of each coordinate. Only the work that follows a move is timed. */
function measure(name, { count, halfSizes, eye, turn = 0.03, far, motion }) {
  const random = seeded(1);
  const tree = new Octree();
  tree.reserve(count);
  const spheres = tree.spheres;
  for (let id = 0; id < count; id++) {
    spheres.set([...halfSizes.map((half) => random(-half, half)), random(0.8, 1.8)], 4 * id);
  }
  const first = spheres.slice();
  const velocities = spheres.map(() => random(-1, 1));
  const buildStart = performance.now();
  placeAll(tree, count);
  const buildTime = performance.now() - buildStart;

  const frustum = new Frustum();
  const out = new UintList();
  const times = { place: [], cull: [], flat: [] };
  const time = (list, work) => {
    const start = performance.now();
    work();
    list.push(performance.now() - start);
  };
  let seen = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    for (let at = 0; motion && at < 4 * count; at++) {
      if (at % 4 < 3) spheres[at] = motion({ spheres, first, velocities, random }, at, halfSizes[at % 4]);
    }
    aim(frustum, eye, frame * turn, far);
    out.length = 0;
    time(times.place, () => motion && placeAll(tree, count));
    time(times.cull, () => tree.cull(frustum, eye, out));
    seen = out.length;
    out.length = 0;
    time(times.flat, () => flatScan(spheres, count, frustum, out));
    if (out.length !== seen) throw new Error(`${name}: the octree found ${seen}, the scan ${out.length}.`);
  }

  const [place, cull, flat] = [times.place, times.cull, times.flat].map(median);
  const round = (value, digits = 3) => Number(value.toFixed(digits));
  results[name] = {
    items: count,
    seen,
    tested: tree.tested,
    'build ms': round(buildTime, 0),
    'place ms': round(place),
    'cull ms': round(cull),
    'flat ms': round(flat),
    'flat / octree': round(flat / (place + cull), 2),
  };
}

const jitter = ({ first, random }, at) => first[at] + random(-1, 1);
const teleport = ({ random }, at, half) => random(-half, half);
/** Up to a metre a frame on each axis, which is about 200 km/h, bouncing off the walls. */
function fly({ spheres, velocities }, at, half) {
  if (Math.abs(spheres[at] + velocities[at]) > half) velocities[at] *= -1;
  return spheres[at] + velocities[at];
}

const results = {};
for (const count of [100_000, 1_000_000]) {
  const half = 500 * Math.sqrt(count / 100_000);
  measure(`static city ${count}`, { count, halfSizes: [half, 2, half], eye: [0, 25, 0], far: 0.62 * half });
}
measure('static cloud', { count: 1_000_000, halfSizes: [500, 500, 500], eye: [0, 0, 0], far: 500 });
const swarm = { count: 20_000, halfSizes: [50, 50, 50], far: 400 };
for (const [name, motion] of Object.entries({ jitter, fly, teleport })) {
  measure(`${name}, all seen`, { ...swarm, motion, eye: [0, 0, 180], turn: 0 });
  measure(`${name}, from within`, { ...swarm, motion, eye: [0, 0, 0] });
}
console.table(results);

import { expect, test } from 'vitest';
import { box, Geometry, Mesh, quad, sphere, Texture, torus, UnlitMaterial } from 'scengine-ts';
import { seededRandom } from '../support/random.js';
import { pixelsOf, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

const stage = sharedStage({ width: 192, height: 128 });
const ball = sphere({ radius: 0.3, segments: 24 });
const plain = new UnlitMaterial();

/** One geometry of several, each moved by an offset. */
function merged(...pieces) {
  const positions = pieces.flatMap(([{ positions, indices }, offset = [0, 0, 0]]) =>
    [...indices].flatMap((vertex) => offset.map((shift, axis) => positions[3 * vertex + axis] + shift)),
  );
  return new Geometry({ positions });
}

function withTriangles({ positions, indices }, change) {
  return new Geometry({ positions, indices: change([...indices]) });
}

const slab = box({ size: [6, 4, 0.4] });
const WALLS = [
  slab,
  box({ size: 3 }),
  quad({ size: [6, 4] }),
  sphere({ radius: 2, segments: 32 }),
  torus({ radius: 2, tube: 0.8 }),
  // A doorway, slats with narrow gaps, a box that lacks two sides, and one that is inside out.
  merged(
    [box({ size: [2, 4, 0.5] }), [-2, 0, 0]],
    [box({ size: [2, 4, 0.5] }), [2, 0, 0]],
    [box({ size: [2, 1, 0.5] }), [0, 1.5, 0]],
  ),
  merged(...[0, 1, 2, 3, 4, 5].map((i) => [box({ size: [0.95, 4, 0.2] }), [i - 2.5, 0, 0]])),
  withTriangles(box({ size: 4 }), (indices) => indices.slice(12)),
  withTriangles(box({ size: 4 }), (indices) => indices.reverse()),
];
const WALL_MATERIALS = [
  plain,
  plain,
  plain,
  new UnlitMaterial({ doubleSided: true }),
  new UnlitMaterial({ alphaCutoff: 0.5, map: new Texture(pixelsOf(2, [255, 255, 255, 255], [0, 0, 0, 0])) }),
  new UnlitMaterial({ surface: 'void surface(inout Surface s) { if (s.objectPosition.x > 0.0) discard; }' }),
  new UnlitMaterial({ vertex: 'void vertex(inout Vertex v) { v.position *= 0.5; }' }),
];

function crowd(random, count, place) {
  return Array.from(
    { length: count },
    () => new Mesh(ball, plain, { position: place(), tint: [random(), random(), random()] }),
  );
}

/** Draws with culling and without, and returns how many meshes were culled. */
async function expectSamePicture(view, message) {
  view.occlusionCulling = true;
  const culled = await stage.draw(view);
  const { occluded } = stage.engine.stats.culled;
  view.occlusionCulling = false;
  const whole = await stage.draw(view);
  for (let at = 0; at < whole.data.length; at += 4) {
    if ([0, 1, 2].every((channel) => culled.data[at + channel] === whole.data[at + channel])) continue;
    // SwiftShader may leave a sample between two triangles of one wall, which the geometry does not.
    const [column, row] = [(at / 4) % whole.width, Math.floor(at / 4 / whole.width)];
    const hits = Array.from(
      { length: 256 },
      (_, i) =>
        view.pick(
          (column + ((i % 16) + 0.5) / 16) / whole.width,
          (row + ((i >> 4) + 0.5) / 16) / whole.height,
        )?.mesh,
    );
    const isCrack = new Set(hits).size === 1 && WALLS.includes(hits[0]?.geometry);
    expect(isCrack, `${message}, at ${column}, ${row}`).toBe(true);
  }
  expect(culled.differences(whole, 0), message).toBeLessThanOrEqual(1);
  expect(stage.engine.stats.culled.occluded).toBe(0);
  return occluded;
}

test.each([1, 2, 3, 4, 5, 6])('no pixel differs with culling on and off, from seed %i', async (seed) => {
  const random = seededRandom(seed);
  const any = (list) => list[Math.floor(random() * list.length)];
  const origin = seed % 2 ? 0 : 1e5;
  const place = () => [origin + 24 * (random() - 0.5), 4 * (random() - 0.5), 24 * (random() - 0.5)];
  const walls = Array.from({ length: 40 }, () => {
    const scale = [any([1, 1, -1]) * (0.6 + random()), 0.8 + random(), 0.6 + random()];
    const wall = new Mesh(any(WALLS), any(WALL_MATERIALS), {
      position: place(),
      scale,
      tint: [random(), random(), random()],
    });
    return wall.rotate([0.2 * random(), 1, 0], any([0, Math.PI / 2, 7 * random()]));
  });
  const scene = sceneOf([...walls, ...crowd(random, 400, place)], { background: '#000' });
  let occluded = 0;
  for (let cut = 0; cut < 12; cut++) {
    const view = viewFrom(scene, place(), place(), { antialias: cut % 2 === 0, lodError: cut % 3 ? 1 : 0 });
    Object.assign(view.camera, { fov: 0.5 + 1.5 * random(), near: any([0.1, 0.1, 2]) });
    if (cut === 0) await stage.engine.prepare(viewFrom(scene, place(), place()));
    any(walls).setPosition(place());
    occluded += await expectSamePicture(view, `cut ${cut}`);
  }
  expect(occluded).toBeGreaterThan(300);
});

async function behindWall() {
  const random = seededRandom(1);
  const wall = new Mesh(box({ size: [30, 20, 0.4] }), new UnlitMaterial());
  const balls = crowd(random, 200, () => [6 * (random() - 0.5), 4 * (random() - 0.5), -2 - 5 * random()]);
  const view = viewFrom(sceneOf([wall, ...balls], { background: '#000' }), [0, 0, 5], [0, 0, 0]);
  await stage.engine.prepare(view);
  expect(await expectSamePicture(view)).toBe(200);
  return { wall, view };
}

test.each([
  ['moves', (wall) => wall.setPosition([15, 0, 0])],
  ['is hidden', (wall) => (wall.visible = false)],
  ['fades', (wall) => (wall.material.opacity = 0.5)],
  [
    'is edited',
    ({ geometry }) =>
      geometry.update(
        'positions',
        geometry.positions.map((value) => value / 20),
      ),
  ],
])('the first frame after a wall %s is whole', async (_, change) => {
  const { wall, view } = await behindWall();
  change(wall);
  expect(await expectSamePicture(view)).toBeLessThan(150);
});

test('it rests where it hides nothing, and wakes at a cut', async () => {
  const { wall, view } = await behindWall();
  const occluded = () => (stage.engine.render(view), stage.engine.stats.culled.occluded);
  view.occlusionCulling = true;
  wall.visible = false;
  occluded();
  wall.visible = true;
  const frames = Array.from({ length: 40 }, occluded);
  expect([frames[0], frames.at(-1)]).toEqual([0, 200]);

  view.camera.setPosition([0, 0, -15]).lookAt([0, 0, 0]);
  expect(occluded()).toBeLessThan(30);
  view.camera.setPosition([0, 0, 5]).lookAt([0, 0, 0]);
  expect(occluded()).toBe(200);
});

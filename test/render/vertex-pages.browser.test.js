// Geometries that are too large for the corner pool share buffers, and one call where the device allows.
import { expect, test } from 'vitest';
import { Geometry, Mesh, UnlitMaterial } from 'scengine-ts';
import { seededRandom, shuffled } from '../support/random.js';
import { createStage, expectLight, frontView, sceneOf } from '../support/stage.js';

const SIDE = 12;
const CELL = 2 / SIDE;

/** A unit square of so many strips, whose vertices have the colour `[shade, 0, 1]`. */
function strips(count, shade, attributes = {}) {
  const rungs = Array.from({ length: count + 1 }, (_, rung) => rung / count - 0.5);
  return new Geometry({
    positions: rungs.flatMap((x) => [x, -0.5, 0, x, 0.5, 0]),
    colors: rungs.flatMap(() => [shade, 0, 1, shade, 0, 1]),
    indices: rungs.slice(1).flatMap((_, strip) => [0, 2, 3, 0, 3, 1].map((corner) => 2 * strip + corner)),
    ...attributes,
  });
}

const shapes = (count, size = 40) => Array.from({ length: count }, (_, i) => strips(size + i, i / count));

/** A mesh in each cell of the view, with the geometries in turn, added in no order. */
function tiles(geometries, materialOf, scaleOf = () => CELL) {
  const meshes = Array.from({ length: SIDE * SIDE }, (_, cell) => {
    const position = [CELL * ((cell % SIDE) + 0.5) - 1, 1 - CELL * (Math.floor(cell / SIDE) + 0.5), 0];
    return new Mesh(geometries[cell % geometries.length], materialOf(cell), {
      position,
      scale: scaleOf(cell),
    });
  });
  return { meshes, view: frontView(sceneOf(shuffled(meshes, seededRandom(1)))) };
}

function expectTiles(picture, meshes) {
  meshes.forEach(({ geometry, material: { opacity }, parent }, cell) => {
    const color = parent ? [opacity * geometry.colors[0], 0, opacity] : 0;
    expectLight(picture.at(((cell % SIDE) + 0.5) / SIDE, (Math.floor(cell / SIDE) + 0.5) / SIDE), color, 2);
  });
}

const solid = new UnlitMaterial();

test('100 geometries, some mirrored, take one vertex array, and with multi-draw three calls', async () => {
  const stage = createStage({ width: 4 * SIDE });
  const { meshes, view } = tiles(
    shapes(100),
    () => solid,
    (cell) => [cell % 7 ? CELL : -CELL, CELL, CELL],
  );
  const merging = stage.gl.getExtension('WEBGL_multi_draw');
  const merged = merging && stage.countCalls('multiDrawElementsInstancedWEBGL', merging);
  const single = stage.countCalls('drawElementsInstanced');
  const vertexArrays = stage.countCalls('createVertexArray');
  expectTiles(await stage.draw(view), meshes);
  expect(vertexArrays.count).toBe(1);
  const draws = new Set(meshes.map(({ geometry, scale }) => `${geometry.vertexCount} ${scale}`)).size;
  expect(stage.engine.stats.drawCalls).toBe(draws + 1);
  // A call takes 64 draws, and mirrored meshes need one of their own.
  expect([merged?.count, single.count]).toEqual(merging ? [3, 0] : [undefined, draws]);
});

test('geometries of other layouts, past a page, or with sorted faces are drawn as themselves', async () => {
  const stage = createStage({ width: 4 * SIDE });
  const mapped = strips(50, 0.5, { uvs: new Float32Array(204) });
  const geometries = [...shapes(6, 7000), mapped, strips(33_000, 0.25), ...shapes(136)];
  const glass = new UnlitMaterial({ opacity: 0.5 });
  const { meshes, view } = tiles(geometries, (cell) => (cell % 3 === 2 ? glass : solid));
  for (const mesh of meshes.slice(100)) mesh.faceOrder = 'back-to-front';
  expectTiles(await stage.draw(view), meshes);
});

test('a page keeps its geometries as it is added to, edited and packed, and shrinks as they go', async () => {
  const stage = createStage({ width: 4 * SIDE });
  const { meshes, view } = tiles(shapes(SIDE * SIDE), () => solid);
  view.scene.clear();
  for (const [cell, mesh] of meshes.entries()) {
    view.scene.add(mesh);
    if (cell % 20 === 3) expectTiles(await stage.draw(view), meshes);
  }
  stage.engine.render(view);
  const full = stage.engine.stats.gpuBytes;

  const { geometry } = meshes[140];
  geometry.update(
    'colors',
    geometry.colors.map((value, i) => (i % 3 === 0 ? 0.1 : value)),
  );
  expectTiles(await stage.draw(view), meshes);
  expect(stage.engine.stats.uploadedBytes).toBe(geometry.colors.byteLength);
  // The first strip's two triangles change places with the last's.
  const [first, last] = [geometry.indices.slice(0, 6), geometry.indices.slice(-6)];
  geometry.update('indices', last).update('indices', first, geometry.indices.length - 6);
  expectTiles(await stage.draw(view), meshes);

  const dropped = meshes.filter((_, cell) => cell % 10 !== 0);
  for (const mesh of dropped) view.scene.remove(mesh);
  for (; stage.time < 6; stage.time++) stage.engine.render(view);
  expectTiles(await stage.draw(view), meshes);
  const bytesOf = ({ geometry: { positions, normals, colors } }) =>
    4 * (positions.length + normals.length + colors.length);
  expect(full - stage.engine.stats.gpuBytes).toBeGreaterThan(
    dropped.reduce((sum, mesh) => sum + bytesOf(mesh), 0),
  );
});

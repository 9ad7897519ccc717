// Geometries that are too large for the vertex-pulling buffer share buffers.
import { expect, test, vi } from 'vitest';
import { Geometry, Mesh, UnlitMaterial } from 'scengine-ts';
import { seededRandom, shuffled } from '../support/random.js';
import { createStage, expectLight, frontView, sceneOf } from '../support/stage.js';

const SIDE = 12;
const CELL = 2 / SIDE;

/** A unit square of so many strips, whose vertices have the colour `[shade, 0, 1]`. */
function strips(count, shade, attributes = {}) {
  const columns = Array.from({ length: count + 1 }, (_, column) => column / count - 0.5);
  return new Geometry({
    positions: columns.flatMap((x) => [x, -0.5, 0, x, 0.5, 0]),
    colors: columns.flatMap(() => [shade, 0, 1, shade, 0, 1]),
    indices: columns.slice(1).flatMap((_, strip) => [0, 2, 3, 0, 3, 1].map((corner) => 2 * strip + corner)),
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

test('100 geometries, some mirrored, take one vertex array, and change the winding once', async () => {
  const stage = createStage({ width: 4 * SIDE });
  const { meshes, view } = tiles(
    shapes(100),
    () => solid,
    (cell) => [cell % 7 ? CELL : -CELL, CELL, CELL],
  );
  const windings = stage.countCalls('frontFace');
  const vertexArrays = stage.countCalls('createVertexArray');
  expectTiles(await stage.draw(view), meshes);
  expect(vertexArrays.count).toBe(1);
  const drawOf = ({ geometry, scale }) => `${geometry.vertexCount}, mirrored: ${scale[0] < 0}`;
  const draws = new Set(meshes.map(drawOf)).size;
  expect(stage.engine.stats.drawCalls).toBe(1 + (stage.gl.getExtension('WEBGL_multi_draw') ? 2 : draws));
  expect(windings.count).toBe(2);
});

test('geometries of other layouts, past a page, or with sorted faces are drawn as themselves', async () => {
  const stage = createStage({ width: 4 * SIDE });
  const mapped = strips(50, 0.5, { uvs: new Float32Array(204) });
  const geometries = [...shapes(6, 28_000), mapped, strips(33_000, 0.25), ...shapes(136)];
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

  const { geometry } = meshes[140];
  geometry.update(
    'colors',
    geometry.colors.map((value, i) => (i % 3 === 0 ? 0.1 : value)),
  );
  expectTiles(await stage.draw(view), meshes);
  expect(stage.engine.stats.uploadedBytes).toBe(geometry.colors.byteLength);
  const { indices } = geometry;
  const whole = indices.slice();
  geometry.update('indices', new Uint16Array(indices.length - 12), 6);
  expectTiles(await stage.draw(view), meshes.with(140, { material: solid }));
  geometry.update('indices', whole);

  // Nothing is kept of what has gone, be that little or nearly all.
  const bytesOf = ({ geometry: { positions, normals, colors, indices } }) =>
    positions.byteLength + normals.byteLength + colors.byteLength + indices.byteLength;
  for (const goes of [(cell) => cell % 10 === 1, (cell) => cell % 10 > 1]) {
    const dropped = meshes.filter((_, cell) => goes(cell));
    const before = stage.engine.stats.gpuBytes;
    for (const mesh of dropped) view.scene.remove(mesh);
    for (const end = stage.time + 10; stage.time < end; stage.time++) stage.engine.render(view);
    expectTiles(await stage.draw(view), meshes);
    const droppedBytes = dropped.reduce((sum, mesh) => sum + bytesOf(mesh), 0);
    expect(before - stage.engine.stats.gpuBytes).toBeGreaterThanOrEqual(droppedBytes);
  }
});

test('a geometry that is edited in every frame gets buffers of its own', async () => {
  const stage = createStage({ width: 4 * SIDE });
  const { meshes, view } = tiles(shapes(5), () => solid);
  const { geometry } = meshes[2];
  const written = vi.spyOn(stage.gl, 'bufferData');
  for (let frame = 0; frame < 30; frame++, stage.time += 0.1) {
    geometry.update(
      'colors',
      geometry.colors.map((value, i) => (i % 3 === 0 ? frame / 30 : value)),
    );
    expectTiles(await stage.draw(view), meshes);
  }
  const vertexBytes =
    geometry.positions.byteLength + geometry.normals.byteLength + geometry.colors.byteLength;
  expect(written.mock.calls.filter(([, bytes]) => bytes === vertexBytes)).toHaveLength(1);
});

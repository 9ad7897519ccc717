import { loadOBJ, Mesh } from 'scengine-ts';
import { expect } from 'vitest';

/** A `fetch` option that serves `files` by their exact path, and lists what was asked for in `requests`. */
export function serve(files) {
  const fetch = (url) => {
    fetch.requests.push(url);
    const body = files[decodeURIComponent(url.split(/[?#]/)[0])];
    return new Response(body, { status: body === undefined ? 404 : 200 });
  };
  fetch.requests = [];
  return fetch;
}

/** Loads OBJ text as `model.obj`, with other files beside it. */
export function loadText(text, files = {}) {
  return loadOBJ('model.obj', { fetch: serve({ 'model.obj': text, ...files }) });
}

export const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n';

/** Loads one triangle with a material made of these statements. */
export async function loadMaterial(statements, files = {}, header = '') {
  const mtl = `${header}\nnewmtl paint\n${statements}`;
  const model = await loadText(`mtllib model.mtl\nusemtl paint\n${TRIANGLE}`, { 'model.mtl': mtl, ...files });
  const [{ material, geometry }] = meshesOf(model);
  return { material, geometry, warnings: model.warnings };
}

export function meshesOf(model) {
  const meshes = [];
  model.traverse((node) => node instanceof Mesh && meshes.push(node));
  return meshes;
}

/** Each index of a mesh as `{ position, normal }`, in the file's coordinates. */
export function cornersOf(mesh) {
  const { indices, positions, normals } = mesh.geometry;
  const origin = mesh.getWorldPosition();
  return Array.from(indices, (vertex) => ({
    position: [0, 1, 2].map((axis) => positions[vertex * 3 + axis] + origin[axis]),
    normal: normals && [...normals.subarray(vertex * 3, vertex * 3 + 3)],
  }));
}

/** Each triangle as its `corners`, its `area` and its `cross` product. */
export function trianglesOf(model) {
  const all = meshesOf(model).flatMap((mesh) => (mesh.geometry.mode === 'triangles' ? cornersOf(mesh) : []));
  return Array.from({ length: all.length / 3 }, (_, i) => {
    const corners = all.slice(i * 3, i * 3 + 3);
    const [a, b] = [1, 2].map((end) => corners[end].position.map((x, axis) => x - corners[0].position[axis]));
    const cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    return { corners, cross, area: Math.hypot(...cross) / 2 };
  });
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function boundsOf(corners) {
  const extreme = (pick) => [0, 1, 2].map((axis) => pick(...corners.map(({ position }) => position[axis])));
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

export function expectNear(actual, expected, tolerance = 1e-5) {
  expect(actual.length).toBe(expected.length);
  const isNear = expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  if (!isNear) expect([...actual]).toEqual(expected);
}

/** Every normal has unit length. `Geometry` itself refuses numbers that are not finite. */
export function expectUnitNormals(model) {
  const lengths = trianglesOf(model).flatMap(({ corners }) =>
    corners.map(({ normal }) => Math.hypot(...normal)),
  );
  expect(lengths.filter((length) => Math.abs(length - 1) > 1e-5)).toEqual([]);
}

/** Checks a load against its entry in obj-cases/expected.json. `textureOf` gives a material's texture path. */
export async function expectCase(loading, expected, textureOf) {
  if (expected.error) {
    await expect(loading).rejects.toMatchObject({
      name: 'LoadError',
      code: 'LOAD_MALFORMED',
      ...expected.error,
    });
    return;
  }
  const model = await loading;
  const triangles = trianglesOf(model);
  expect(triangles).toHaveLength(expected.triangles);
  expectNear([sum(triangles.map(({ area }) => area))], [expected.area], 1e-5 * expected.area);
  const { min, max } = boundsOf(triangles.flatMap(({ corners }) => corners));
  expectNear([...min, ...max], [...expected.min, ...expected.max]);
  expectUnitNormals(model);

  if (!expected.materials) return;
  const meshes = meshesOf(model);
  expect(new Set(meshes.map(({ material }) => material)).size).toBe(expected.materials.length);
  for (const { name, triangles, opacity, diffuse, texture } of expected.materials) {
    const users = meshes.filter(({ material }) => material.name === (name ?? ''));
    expect(sum(users.map(({ geometry }) => geometry.triangleCount))).toBe(triangles);
    const [{ material }] = users;
    expect(material.opacity).toBeCloseTo(opacity, 9);
    if (diffuse) expect(material.color).toEqual(diffuse);
    if (textureOf) expect(textureOf(material)).toBe(texture);
  }
}

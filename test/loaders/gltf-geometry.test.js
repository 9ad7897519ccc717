import { createRequire } from 'node:module';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { getWorldBounds } from 'scengine-ts';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addView, CORNERS, expectRefusal, FACING_Z, fixture } from './gltf-support.js';
import { expectNear, meshesOf } from './support.js';

const geometryOf = (model) => meshesOf(model)[0].geometry;
const firstPrimitive = (json) => json.meshes[0].primitives[0];

test.each([
  [0, 'points', [4, 3, 2, 1, 0]],
  [1, 'lines', [4, 3, 2, 1]],
  [2, 'lines', [4, 3, 3, 2, 2, 1, 1, 0, 0, 4]],
  [3, 'lines', [4, 3, 3, 2, 2, 1, 1, 0]],
  [4, 'triangles', [4, 3, 2]],
  [5, 'triangles', [4, 3, 2, 3, 1, 2, 2, 1, 0]],
  [6, 'triangles', [3, 2, 4, 2, 1, 4, 1, 0, 4]],
])('mode %i becomes %s, with and without indices', async (mode, name, indices) => {
  const { primitive, accessor, ...file } = fixture(Array(15).fill(1));
  primitive.setMode(mode).setAttribute('NORMAL', accessor('VEC3', Array(15).fill(1)));
  const plain = geometryOf(await file.load());
  expect([...(plain.indices ?? [0, 1, 2, 3, 4])]).toEqual(indices.map((index) => 4 - index));
  for (const type of [Uint8Array, Uint16Array, Uint32Array]) {
    primitive.setIndices(accessor('SCALAR', type.of(4, 3, 2, 1, 0)));
    const geometry = geometryOf(await file.load());
    expect([geometry.mode, ...geometry.indices]).toEqual([name, ...indices]);
  }
});

test.each([
  [Int8Array, -128, 127, -1],
  [Uint8Array, 51, 255, 0.2],
  [Int16Array, -32768, 32767, -1],
  [Uint16Array, 13107, 65535, 0.2],
])('%o is read as it is, or normalised', async (type, low, one, fraction) => {
  const { primitive, accessor, ...file } = fixture(type.of(low, 0, 0, one, 0, 0, 0, one, 0));
  primitive.setAttribute('TEXCOORD_1', accessor('VEC2', type.of(low, one, 0, 0, 0, one)).setNormalized(true));
  const { positions, uvs2 } = geometryOf(await file.load());
  expectNear(positions, [low, 0, 0, one, 0, 0, 0, one, 0]);
  expectNear(uvs2, [fraction, 1, 0, 0, 0, 1]);
});

test('sparse values replace those of a buffer view, or zeros, also from an odd offset', async () => {
  const load = (edit) =>
    fixture().loadEdited((json) => {
      const indices = { bufferView: addView(json, Uint8Array.of(2)), componentType: 5121 };
      const bytes = Uint8Array.of(0, ...new Uint8Array(Float32Array.of(7, 8, 9).buffer));
      json.accessors[0].sparse = {
        count: 1,
        indices,
        values: { bufferView: addView(json, bytes), byteOffset: 1 },
      };
      edit?.(json.accessors[0]);
    });
  expectNear(geometryOf(await load()).positions, [0, 0, 0, 1, 0, 0, 7, 8, 9]);
  const overZeros = await load((accessor) => delete accessor.bufferView);
  expectNear(geometryOf(overZeros).positions, [0, 0, 0, 0, 0, 0, 7, 8, 9]);
});

test('missing normals are flat, and follow a morph target', async () => {
  const { document, primitive, accessor, ...file } = fixture([...CORNERS, 0, 0, 1]);
  primitive.setIndices(accessor('SCALAR', Uint8Array.of(0, 1, 2, 0, 2, 3)));
  const fold = accessor('VEC3', [0, 0, 0, -1, 0, -1, 0, 0, 0, 0, 0, 0]);
  primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', fold));
  const { normals, morphTargets } = geometryOf(await file.load());
  expectNear(normals, [...FACING_Z, 1, 0, 0, 1, 0, 0, 1, 0, 0]);
  expectNear(morphTargets[0].normals, [1, 0, -1, 1, 0, -1, 1, 0, -1, ...Array(9).fill(0)]);
});

test("a normal map gets tangents from its own UV set, split along a mirror's seam", async () => {
  const { primitive, accessor, ...file } = fixture([...CORNERS, -1, 0, 0]);
  primitive
    .setIndices(accessor('SCALAR', Uint8Array.of(0, 1, 2, 0, 2, 3)))
    .setAttribute('NORMAL', accessor('VEC3', [...FACING_Z, 0, 0, 1]))
    .setAttribute('TEXCOORD_1', accessor('VEC2', [0, 1, 1, 1, 0, 0, 1, 1]));
  expect(geometryOf(await file.load()).tangents).toBeUndefined();
  const { tangents, indices } = geometryOf(
    await file.loadEdited((json) => {
      Object.assign(json, { textures: [{}], materials: [{ normalTexture: { index: 0, texCoord: 1 } }] });
      firstPrimitive(json).material = 0;
    }),
  );
  // The tangent follows u, and the bitangent, w times normal × tangent, points up the image.
  indices.forEach((vertex, corner) =>
    expectNear(tangents.subarray(4 * vertex, 4 * vertex + 4), corner < 3 ? [1, 0, 0, 1] : [-1, 0, 0, -1]),
  );
});

test('normals that are NaN are made anew, with a warning', async () => {
  const { primitive, accessor, ...file } = fixture();
  primitive.setAttribute('NORMAL', accessor('VEC3', Array(9).fill(NaN)));
  const model = await file.load();
  expectNear(geometryOf(model).normals, FACING_Z);
  expect(model.warnings).toEqual([expect.stringContaining('NORMAL of meshes[0].primitives[0]')]);
});

test('the strongest four of eight joints are kept, and add up to 1', async () => {
  const { primitive, accessor, ...file } = fixture();
  const thrice = (values) => accessor('VEC4', [...values, ...values, ...values]);
  primitive
    .setAttribute('JOINTS_0', thrice([0, 1, 2, 3]))
    .setAttribute('WEIGHTS_0', thrice([0.2, 0.1, 0.2, 0.1]));
  primitive
    .setAttribute('JOINTS_1', thrice([4, 5, 6, 7]))
    .setAttribute('WEIGHTS_1', thrice([0, 0.2, 0.2, 0]));
  const model = await file.load();
  expect([...geometryOf(model).joints.subarray(0, 4)].sort()).toEqual([0, 2, 5, 6]);
  expectNear(geometryOf(model).weights, Array(12).fill(0.25));
  expect(model.warnings).toEqual([expect.stringContaining('more than four joints')]);
});

describe('compression', () => {
  const expectTriangle = (model) => expectNear(getWorldBounds(model).max, [1, 1, 0], 1e-3);

  async function withMeshopt(damage = () => {}) {
    await MeshoptEncoder.ready;
    const packed = MeshoptEncoder.encodeGltfBuffer(
      new Uint8Array(new Float32Array(CORNERS).buffer),
      3,
      12,
      'ATTRIBUTES',
    );
    damage(packed);
    return (json) => {
      const { buffer, byteLength } = json.bufferViews[addView(json, packed)];
      const EXT_meshopt_compression = { buffer, byteLength, byteStride: 12, count: 3, mode: 'ATTRIBUTES' };
      json.bufferViews[0].extensions = { EXT_meshopt_compression };
    };
  }

  async function withDraco(damage = () => {}, metadata = [], isSequential = false) {
    const draco = await createRequire(import.meta.url)('draco3dgltf').createEncoderModule();
    const [builder, mesh, out] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
    builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2));
    const POSITION = builder.AddFloatAttribute(mesh, draco.POSITION, 3, 3, new Float32Array(CORNERS));
    const COLOR_0 = builder.AddUInt8Attribute(mesh, draco.COLOR, 3, 3, new Uint8Array(9).fill(51));
    const encoder = new draco.Encoder();
    if (isSequential) encoder.SetEncodingMethod(draco.MESH_SEQUENTIAL_ENCODING);
    const length = encoder.EncodeMeshToDracoBuffer(mesh, out);
    const plain = Array.from({ length }, (_, i) => out.GetValue(i));
    // Metadata follows the header, whose last bit announces it.
    const packed = Int8Array.from(plain.toSpliced(10, 1, metadata.length > 0 ? 0x80 : 0, ...metadata));
    damage(packed);
    return (json) => {
      const primitive = firstPrimitive(json);
      const colors = { componentType: 5121, normalized: true, count: 3, type: 'VEC3' };
      primitive.attributes.COLOR_0 = json.accessors.push(colors) - 1;
      const KHR_draco_mesh_compression = {
        bufferView: addView(json, packed),
        attributes: { POSITION, COLOR_0 },
      };
      primitive.extensions = { KHR_draco_mesh_compression };
      json.extensionsRequired = ['KHR_draco_mesh_compression'];
    };
  }

  test('meshopt and Draco need no set-up, and their fallback is not fetched', async () => {
    for (const compress of [await withMeshopt(), await withDraco()]) {
      expectTriangle(await fixture().loadEdited((json, files) => [compress(json), delete files['data.bin']]));
    }
    expectNear(geometryOf(await fixture().loadEdited(await withDraco())).colors, Array(9).fill(0.2));
  });

  /** One attribute's and the mesh's own, with a value too long for one byte of length, and nested branches. */
  function metadata() {
    const name = (text) => [text.length, ...new TextEncoder().encode(text)];
    const entry = [...name('note'), 200 | 128, 200 >> 7, ...Array(200).fill(255)];
    const tree = (...branches) => [
      1,
      ...entry,
      branches.length,
      ...branches.flatMap((branch, i) => [...name(`b${i}`), ...branch]),
    ];
    return [1, 0, ...tree(), ...tree(tree(tree()), tree())];
  }

  test.each([
    ['corners', 11],
    ['vertices', 12],
  ])('sequential Draco data that states too many %s is refused too', async (things, at) => {
    const overstate = (bytes) => {
      expect([bytes[8], bytes[11], bytes[12]]).toEqual([0, 1, 3]);
      bytes.set([255, 255, 255, 127], at);
    };
    await expectRefusal(fixture().loadEdited(await withDraco(overstate, [], true)), 'LIMIT_EXCEEDED', things);
  });

  test('Draco data with metadata loads', async () => {
    expectTriangle(await fixture().loadEdited(await withDraco(undefined, metadata())));
  });

  test.each([
    ['vertices', 'without', 12, []],
    ['corners', 'without', 13, []],
    ['vertices', 'with', 12, metadata()],
    ['corners', 'with', 13, metadata()],
  ])(
    'Draco data that states too many %s is refused before it is decoded, %s metadata',
    async (things, _, at, extra) => {
      const overstate = (bytes) => {
        // Edgebreaker coding, and one triangle of three vertices.
        expect([bytes[8], bytes[12 + extra.length], bytes[13 + extra.length]]).toEqual([1, 3, 1]);
        bytes.set([255, 255, 255, 127], at + extra.length);
      };
      await expectRefusal(fixture().loadEdited(await withDraco(overstate, extra)), 'LIMIT_EXCEEDED', things);
    },
  );

  test.each([
    ['of an older version, whose size is not read', (bytes) => (bytes[6] = 1), [], 'version'],
    ['whose metadata never ends', () => {}, [255, 255, 255, 255, 15], 'damaged'],
  ])('Draco data %s is refused', async (_, damage, extra, word) => {
    await expectRefusal(fixture().loadEdited(await withDraco(damage, extra)), 'LOAD_MALFORMED', word);
  });

  test('damaged data is refused by name', async () => {
    const damage = (bytes) => bytes.fill(99, 0, 12);
    await expectRefusal(
      fixture().loadEdited(await withMeshopt(damage)),
      'LOAD_MALFORMED',
      'meshopt',
      'damaged',
    );
    await expectRefusal(fixture().loadEdited(await withDraco(damage)), 'LOAD_MALFORMED', 'Draco', 'damaged');
  });

  test('where WebAssembly is forbidden, the fallback is read unless the extension is required', async () => {
    const compress = await withDraco();
    const spy = vi.spyOn(WebAssembly, 'instantiate').mockRejectedValue(new Error('Forbidden by policy'));
    onTestFinished(() => spy.mockRestore());
    await expectRefusal(fixture().loadEdited(compress), 'LOAD_FAILED', 'KHR_draco', 'wasm-unsafe-eval');
    expectTriangle(await fixture().loadEdited((json) => [compress(json), delete json.extensionsRequired]));
  });
});

import { MeshoptEncoder } from 'meshoptimizer/encoder';
import {
  AnimationClip,
  AnimationPlayer,
  loadTexture,
  Node,
  PerspectiveCamera,
  StandardMaterial,
} from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { encodeKTX2 } from './encode-ktx2.js';
import { tgaOf } from './encode-tga.js';
import { addView, CORNERS, expectRefusal, fixture, pixelFile } from './gltf-support.js';
import { expectNear, meshesOf, serve } from './support.js';

const primitiveOf = (json) => json.meshes[0].primitives[0];
const materialOf = (model) => meshesOf(model)[0].material;

/** The triangle with this material, one texture, and any further edit. */
function loadWith(material, edit = () => {}, image = pixelFile(10, 20, 30)) {
  return fixture().loadEdited((json, files) => {
    Object.assign(json, { materials: [material], textures: [{ source: 0 }], images: [{ uri: 'image' }] });
    files.image = image;
    primitiveOf(json).material = 0;
    edit(json);
  });
}

describe('materials', () => {
  const map = { index: 0 };

  test('every number and map of the extensions arrives, in range', async () => {
    const extensions = {
      KHR_materials_ior: { ior: 1.33 },
      KHR_materials_transmission: { transmissionFactor: 1.0001, transmissionTexture: map },
      KHR_materials_volume: {
        thicknessFactor: 2,
        thicknessTexture: { ...map, texCoord: 1 },
        attenuationDistance: 0,
        attenuationColor: [1, 0.5, 0],
      },
      KHR_materials_dispersion: { dispersion: 3 },
      KHR_materials_sheen: {
        sheenColorFactor: [0.25, 0, 0],
        sheenColorTexture: map,
        sheenRoughnessFactor: 0.4,
        sheenRoughnessTexture: map,
      },
      KHR_materials_iridescence: {
        iridescenceFactor: 0.5,
        iridescenceTexture: map,
        iridescenceIor: 2,
        iridescenceThicknessMinimum: 5,
        iridescenceThicknessMaximum: 6,
        iridescenceThicknessTexture: map,
      },
      KHR_materials_anisotropy: { anisotropyStrength: 0.7, anisotropyRotation: -1, anisotropyTexture: map },
    };
    const model = await loadWith(
      { extensions },
      (json) => (json.extensionsRequired = Object.keys(extensions)),
    );
    const material = materialOf(model);
    expect(model.warnings).toEqual([]);
    const expected = {
      ior: 1.33,
      transmission: 1,
      thickness: 2,
      attenuationDistance: Infinity,
      attenuationColor: [1, 0.5, 0],
      dispersion: 3,
      sheenColor: [0.25, 0, 0],
      sheenRoughness: 0.4,
      iridescence: 0.5,
      iridescenceIor: 2,
      iridescenceThicknessMinimum: 5,
      iridescenceThicknessMaximum: 6,
      anisotropy: 0.7,
      anisotropyRotation: -1,
    };
    for (const [name, value] of Object.entries(expected)) expect(material[name], name).toEqual(value);
    for (const name of [
      'transmission',
      'thickness',
      'sheenColor',
      'sheenRoughness',
      'iridescence',
      'iridescenceThickness',
      'anisotropy',
    ])
      expect(material[`${name}Map`]?.name, name).toBe('image');
    expect(material.mapTransforms.thicknessMap.uvSet).toBe(1);
  });

  test('a wrong one is named, in a file and in code', async () => {
    await expectRefusal(
      loadWith({ extensions: { KHR_materials_ior: { ior: 'glass' } } }),
      'LOAD_MALFORMED',
      'KHR_materials_ior.ior',
    );
    await expectRefusal(
      loadWith({ extensions: { KHR_materials_sheen: { sheenColorTexture: { index: 4 } } } }),
      'LOAD_MALFORMED',
      'out of range',
    );
    expect(() => new StandardMaterial({ transmission: 2 })).toThrow(/transmission must be/);
    expect(() => new StandardMaterial({ transmision: 1 })).toThrow(/transmision/);
  });

  test('specular and glossiness become a non-metal of that reflectance', async () => {
    const old = { diffuseFactor: [0.5, 0.25, 0, 1], specularFactor: [0.5, 0.5, 0.25], glossinessFactor: 0.5 };
    const plain = materialOf(await loadWith({ extensions: { KHR_materials_pbrSpecularGlossiness: old } }));
    expect([plain.color, plain.specularColor, plain.metallic, plain.roughness, plain.ior]).toEqual([
      [0.5, 0.25, 0],
      old.specularFactor,
      0,
      0.5,
      0,
    ]);
    const extensions = { KHR_materials_pbrSpecularGlossiness: { ...old, specularGlossinessTexture: map } };
    const mapped = materialOf(await loadWith({ extensions }, undefined, tgaOf([1, 2, 3, 100])));
    expect([mapped.roughness, mapped.metalRoughnessMap.source.data[1], mapped.specularColorMap.name]).toEqual(
      [1, 205, 'image'],
    );
  });

  test.each([
    [{ magFilter: 9728, minFilter: 9986 }, 'nearest', true],
    [{ magFilter: 9728, minFilter: 9728 }, 'nearest', false],
    [{ minFilter: 9729 }, 'linear', false],
    [{}, 'linear', true],
  ])('the sampler %o is followed', async (sampler, filter, mipmaps) => {
    const model = await loadWith({ emissiveTexture: map }, (json) => {
      json.samplers = [sampler];
      json.textures[0].sampler = 0;
    });
    expect(materialOf(model).emissiveMap).toMatchObject({ filter, mipmaps });
  });
});

describe('variants', () => {
  const withVariants = (variants) =>
    loadWith({ name: 'plain' }, (json) => {
      json.materials.push({ name: 'red' });
      json.extensions = { KHR_materials_variants: { variants: [{ name: 'Red' }, { name: 'Red' }, {}] } };
      primitiveOf(json).extensions = { KHR_materials_variants: { mappings: [{ material: 1, variants }] } };
    });

  test('each clone chooses for itself', async () => {
    const model = await withVariants([0, 2]);
    expect([model.variants, model.variant, materialOf(model).name]).toEqual([
      ['Red', 'Red 1', 'Variant 2'],
      null,
      'plain',
    ]);
    expect(model.findMaterial('red').name).toBe('red');
    model.variant = 'Red';
    const clone = model.clone();
    expect([clone.variant, materialOf(clone).name]).toEqual(['Red', 'red']);
    clone.variant = 'Red 1';
    expect([materialOf(model).name, materialOf(clone).name]).toEqual(['red', 'plain']);
    model.variant = null;
    expect(materialOf(model).name).toBe('plain');
    expect(() => (model.variant = 'Blue')).toThrow(/one of "Red", "Red 1", "Variant 2", null/);
  });

  test('one that does not exist is refused', () =>
    expectRefusal(withVariants([3]), 'LOAD_MALFORMED', 'variants'));
});

test('extras and XMP packets arrive as userData, which a clone copies', async () => {
  const xmp = { KHR_xmp_json_ld: { packet: 0 } };
  const model = await loadWith({ extras: 7 }, (json) => {
    json.extensions = { KHR_xmp_json_ld: { packets: [{ 'dc:title': 'Thing' }] } };
    json.asset.extensions = xmp;
    json.scenes[0].extras = { level: 2 };
    json.meshes[0].extras = { mass: 1, solid: true };
    json.nodes[0].extras = { mass: 3, tags: ['door'] };
  });
  const thing = model.find('thing');
  expect(model.userData).toEqual({ level: 2, xmp: { 'dc:title': 'Thing' } });
  expect([thing.userData, thing.material.userData]).toEqual([
    { mass: 3, solid: true, tags: ['door'] },
    { extras: 7 },
  ]);

  const body = new Node({ userData: { id: 1 } });
  Object.assign(thing.userData, { body, self: thing.userData });
  const copy = model.clone().find('thing').userData;
  copy.tags.push('open');
  expect([thing.userData.tags, copy.body === body, copy.self === copy]).toEqual([['door'], true, true]);
});

test('nodes of one mesh have their own extras, and a packet that does not exist is refused', async () => {
  const model = await loadWith({}, (json) => {
    json.meshes[0].extras = { tags: [] };
    json.scenes[0].nodes.push(json.nodes.push({ mesh: 0 }) - 1);
  });
  const [first, second] = meshesOf(model);
  expect(first.userData.tags).not.toBe(second.userData.tags);
  const camera = { perspective: { yfov: 1, znear: 1 }, extensions: { KHR_xmp_json_ld: { packet: 3 } } };
  await expectRefusal(
    loadWith({}, (json) => (json.cameras = [camera])),
    'LOAD_MALFORMED',
    'packets',
  );
});

describe('pointers', () => {
  /** Each channel is a pointer, and its values at 0 and 2 seconds. */
  function animated(channels, interpolation = 'LINEAR', edit = () => {}) {
    const material = {
      alphaMode: 'BLEND',
      emissiveFactor: [1, 0.5, 0],
      pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
    };
    return loadWith(material, (json) => {
      const accessor = (type, rows) =>
        json.accessors.push({
          bufferView: addView(json, Float32Array.from(rows.flat())),
          componentType: 5126,
          count: 2,
          type,
        }) - 1;
      json.cameras = [{ orthographic: { ymag: 1, znear: 0, zfar: 9 } }];
      json.extensions = { KHR_lights_punctual: { lights: [{ type: 'spot' }] } };
      json.nodes.push(
        { name: 'eye', camera: 0 },
        {
          name: 'lamp',
          extensions: { KHR_lights_punctual: { light: 0 }, KHR_node_visibility: { visible: false } },
        },
      );
      json.scenes[0].nodes.push(1, 2);
      edit(json);
      json.animations = [
        {
          name: 'all',
          samplers: Object.values(channels).map((rows) => ({
            input: accessor('SCALAR', [0, 2]),
            output: accessor(rows[0].length ? `VEC${rows[0].length}` : 'SCALAR', rows),
            interpolation,
          })),
          channels: Object.keys(channels).map((pointer, sampler) => ({
            sampler,
            target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
          })),
        },
      ];
    });
  }
  const STRENGTH = '/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength';

  test("drive nodes, materials, maps, lights and cameras, a clone's too, and stopping restores them", async () => {
    const original = await animated({
      '/nodes/0/translation': [
        [0, 0, 0],
        [2, 4, 6],
      ],
      '/nodes/2/extensions/KHR_node_visibility/visible': [1, 1],
      '/materials/0/pbrMetallicRoughness/baseColorFactor': [
        [1, 1, 1, 1],
        [0, 1, 0.5, 0],
      ],
      '/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset': [
        [0, 0],
        [1, 2],
      ],
      '/materials/0/extensions/KHR_materials_transmission/transmissionFactor': [0, 3],
      [STRENGTH]: [0, 8],
      '/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle': [0.25, 0.75],
      '/cameras/0/orthographic/ymag': [1, 3],
    });
    const model = original.clone();
    const player = new AnimationPlayer(model).play('all');
    player.update(1);
    const { color, opacity, mapTransforms, transmission, emissive } = materialOf(model);
    expectNear(
      [
        ...model.find('thing').position,
        ...color,
        opacity,
        ...mapTransforms.map.offset,
        transmission,
        ...emissive,
      ],
      [1, 2, 3, 0.5, 1, 0.75, 0.5, 0.5, 1, 1, 4, 2, 0],
    );
    expect([model.find('lamp').visible, model.find('lamp').angle, model.find('eye').height]).toEqual([
      true,
      0.5,
      4,
    ]);
    expect([original.find('lamp').visible, original.find('eye').height, model.warnings]).toEqual([
      false,
      2,
      [],
    ]);
    player.stop();
    player.update(0);
    expect([model.find('lamp').visible, materialOf(model).opacity, materialOf(model).transmission]).toEqual([
      false,
      1,
      0,
    ]);
  });

  test.each([
    ['LINEAR', [2, 0, 0]],
    ['STEP', [0, 0, 0]],
  ])("a glow's colour and strength multiply, by %s", async (interpolation, expected) => {
    const model = await animated(
      {
        '/materials/0/emissiveFactor': [
          [0, 0, 0],
          [1, 0, 0],
        ],
        [STRENGTH]: [2, 6],
      },
      interpolation,
    );
    new AnimationPlayer(model).play('all').update(1);
    expectNear([...materialOf(model).emissive], expected, 1e-3);
  });

  test("a lamp's range follows its intensity again once the clip stops", async () => {
    const model = await animated({ '/extensions/KHR_lights_punctual/lights/0/range': [1, 3] });
    const [lamp, player] = [model.find('lamp'), new AnimationPlayer(model)];
    const before = lamp.range;
    player.play('all').update(1);
    expect(lamp.range).toBe(2);
    player.stop();
    player.update(0);
    lamp.intensity *= 4;
    expect(lamp.range).toBeCloseTo(2 * before);
  });

  test('one may drive a single morph weight', async () => {
    const model = await animated({ '/nodes/0/weights/1': [0, 1] }, 'LINEAR', (json) => {
      const { POSITION } = primitiveOf(json).attributes;
      primitiveOf(json).targets = [{ POSITION }, { POSITION }];
    });
    new AnimationPlayer(model).play('all').update(1);
    expect([meshesOf(model)[0].morphWeights, model.warnings]).toEqual([[0, 0.5], []]);
  });

  test('a perspective near plane stays in front of the camera', () => {
    const camera = new PerspectiveCamera();
    const clip = new AnimationClip({
      tracks: [{ target: camera, property: 'near', times: [0], values: [-1] }],
    });
    new AnimationPlayer(camera).play(clip).update(0);
    expect(camera.near).toBeGreaterThan(0);
  });

  test('an unknown one is a warning, and a wrong one an error', async () => {
    expect((await animated({ '/materials/0/extras/wet': [0, 1] })).warnings.join()).toContain(
      '/materials/0/extras/wet',
    );
    await expectRefusal(
      animated({ '/cameras/5/perspective/yfov': [0, 1] }),
      'LOAD_MALFORMED',
      '/cameras/5',
      'out of range',
    );
    await expectRefusal(
      animated({ '/materials/0/emissiveFactor': [0, 1] }),
      'LOAD_MALFORMED',
      'emissiveFactor',
      'VEC3',
    );
  });

  test('a track of a property that its target lacks is refused', () => {
    const root = new Node();
    const clip = new AnimationClip({
      tracks: [{ target: root, property: 'intensity', times: [0], values: [1] }],
    });
    expect(() => new AnimationPlayer(root).play(clip)).toThrow(/has no intensity/);
  });
});

test('KHR_meshopt_compression is read, with its colour filter', async () => {
  await MeshoptEncoder.ready;
  const model = await fixture().loadEdited((json) => {
    const pack = (bytes, byteStride, filter) => {
      const source =
        json.bufferViews[addView(json, MeshoptEncoder.encodeVertexBufferLevel(bytes, 3, byteStride, 2, 1))];
      const KHR_meshopt_compression = { ...source, byteStride, count: 3, mode: 'ATTRIBUTES', filter };
      return (
        json.bufferViews.push({
          buffer: 0,
          byteLength: 3 * byteStride,
          extensions: { KHR_meshopt_compression },
        }) - 1
      );
    };
    const colors = MeshoptEncoder.encodeFilterColor(
      Float32Array.from(Array(3).fill([1, 0.5, 0, 1]).flat()),
      3,
      4,
      8,
    );
    json.accessors[0].bufferView = pack(new Uint8Array(Float32Array.from(CORNERS).buffer), 12);
    primitiveOf(json).attributes.COLOR_0 =
      json.accessors.push({
        bufferView: pack(colors, 4, 'COLOR'),
        componentType: 5121,
        normalized: true,
        count: 3,
        type: 'VEC4',
      }) - 1;
    json.extensionsRequired = ['KHR_meshopt_compression'];
  });
  const { positions, colors } = meshesOf(model)[0].geometry;
  expect([...positions]).toEqual(CORNERS);
  expectNear([...colors.subarray(0, 3)], [1, 0.5, 0], 0.01);
});

describe('KTX2', () => {
  const load = (bytes) => loadTexture('a.ktx2', { fetch: serve({ 'a.ktx2': bytes }) });
  const file = () => encodeKTX2(8, 8, () => [10, 20, 30, 255]);
  const withWord = (at, value) => {
    const bytes = file();
    new DataView(bytes.buffer).setUint32(at, value, true);
    return bytes;
  };

  test('with no GPU, it gives RGBA, in a model too', async () => {
    const model = await loadWith(
      { emissiveTexture: { index: 0 } },
      (json) => (json.textures = [{ extensions: { KHR_texture_basisu: { source: 0 } } }]),
      file(),
    );
    expect([...materialOf(model).emissiveMap.source.data]).toEqual(Array(64).fill([10, 20, 30, 255]).flat());
  });

  test('each fault is named', async () => {
    for (const length of [30, 100, 230, file().length - 1])
      await expectRefusal(load(file().slice(0, length)), 'LOAD_MALFORMED', 'cut off');
    await expectRefusal(load(withWord(12, 37)), 'LOAD_MALFORMED', 'Vulkan format 37');
    await expectRefusal(load(withWord(36, 6)), 'LOAD_MALFORMED', 'cube');
    await expectRefusal(load(withWord(40, 1e6)), 'LOAD_MALFORMED', 'levels');
    await expectRefusal(load(withWord(20, 2 ** 30)), 'LIMIT_EXCEEDED', 'pixels');
  });

  test('random damage gives an image or a LoadError, and the next file loads', async () => {
    const random = seededRandom(3);
    for (let round = 0; round < 25; round++) {
      const bytes = file();
      bytes[44 + Math.floor(random() * (bytes.length - 44))] = 256 * random();
      await load(bytes).catch((error) => expect(error.code).toBe('LOAD_MALFORMED'));
    }
    expect((await load(file())).source.width).toBe(8);
  });
});

import fc from 'fast-check';
import { AnimationPlayer, getWorldBounds, Mesh, Node, Scene, SpotLight, UnlitMaterial } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { addView, fixture, pixelFile } from './gltf-support.js';
import { expectNear, meshesOf } from './support.js';

const namesOf = (node) => node.children.map(({ name }) => name);

describe('nodes', () => {
  test('any matrix of a position, a rotation and a scale comes back, mirrored or flattened', async () => {
    const unit = fc.integer({ min: -8, max: 8 }).map((eighths) => eighths / 8);
    const rotation = fc.tuple(unit, unit, unit, unit).filter((q) => q.some(Boolean));
    const factor = fc.constantFrom(0, 1, -1, 0.001, -2.5, 300);
    const property = fc.asyncProperty(rotation, fc.tuple(factor, factor, factor), async (rotation, scale) => {
      const matrix = new Node({ position: [1e7 + 0.1, 2, 3], rotation, scale }).getWorldMatrix();
      const model = await fixture().loadEdited((json) => (json.nodes[0].matrix = matrix));
      expectNear(model.find('thing').getWorldMatrix(), matrix, 1e-9);
      expect(model.warnings).toEqual([]);
    });
    await fc.assert(property, { seed: 5, numRuns: 150 });
  });

  test('the default scene is loaded, or else the first, or else every node', async () => {
    const load = (rest) =>
      fixture().loadEdited((json) => {
        const nodes = [{ name: 'a', children: [2] }, { name: 'b' }, { name: 'c' }];
        Object.assign(json, { nodes, scenes: [{ nodes: [2, 0] }, { nodes: [1] }], ...rest });
      });
    expect(namesOf(await load({ scene: 1 }))).toEqual(['b']);
    expect(namesOf(await load())).toEqual(['a']);
    expect(namesOf(await load({ scenes: undefined }))).toEqual(['a', 'b']);
  });

  test('a chain of 20,000 nodes loads', async () => {
    const nodes = Array.from({ length: 20_000 }, (_, i) => ({ translation: [1, 0, 0], children: [i + 1] }));
    const model = await fixture().loadEdited((json) => (json.nodes = [...nodes, { name: 'end' }]));
    expect(model.find('end').getWorldPosition()).toEqual([20_000, 0, 0]);
  });

  test('cameras and lights are their nodes, and an impossible one is a warning', async () => {
    const model = await fixture().loadEdited((json) => {
      json.cameras = [
        { perspective: { yfov: 0.7, znear: 0.5 } },
        { orthographic: { xmag: 9, ymag: 3, znear: 0, zfar: 40 } },
        { perspective: { yfov: 0.7, znear: 0 } },
      ];
      const spot = { innerConeAngle: 0.2, outerConeAngle: 0.6 };
      const lights = [
        { type: 'spot', color: [1, 0.5, 0], intensity: 80, range: 9, spot },
        { type: 'directional' },
      ];
      json.extensions = { KHR_lights_punctual: { lights } };
      const lit = (light) => ({ extensions: { KHR_lights_punctual: { light } } });
      json.nodes = [{ camera: 0 }, { camera: 1 }, { camera: 2 }, lit(0), { ...lit(1), mesh: 0 }];
      delete json.scenes;
    });
    const [eye, map, , torch, both] = model.children;
    expect([eye.fov, eye.near, eye.far, map.height, map.far]).toEqual([0.7, 0.5, Infinity, 6, 40]);
    expect(torch).toBeInstanceOf(SpotLight);
    expect(torch).toMatchObject({ color: [1, 0.5, 0], intensity: 80, range: 9, angle: 0.6, innerAngle: 0.2 });
    expect(both.children).toEqual([expect.any(Mesh), expect.objectContaining({ intensity: 1 })]);
    expect(model.warnings).toEqual([expect.stringMatching(/cameras\[2\] is left out.*near/)]);
  });

  test('instances are meshes of one geometry, within their node', async () => {
    const model = await fixture().loadEdited((json) => {
      const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
      Object.assign(json.nodes[0], { scale: [2, 2, 2], extensions });
    });
    const meshes = meshesOf(model);
    expect(meshes.flatMap((mesh) => mesh.getWorldPosition())).toEqual([0, 0, 0, 2, 0, 0, 0, 2, 0]);
    expect(new Set(meshes.map(({ geometry }) => geometry)).size).toBe(1);
  });
});

describe('skins and morphs', () => {
  function arm() {
    const file = fixture([0, 0, 0, 2, 0, 0, 3, 1, 0]);
    const { document, primitive, accessor } = file;
    primitive.setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.of(0, 9, 9, 9, 0, 1, 0, 0, 1, 0, 0, 0)));
    primitive.setAttribute('WEIGHTS_0', accessor('VEC4', [1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0]));
    const elbow = document.createNode('elbow').setTranslation([1, 0, 0]);
    const shoulder = document.createNode('shoulder').setTranslation([0, 0, 5]).addChild(elbow);
    const binds = [0, -1].flatMap((x) => new Node({ position: [x, 0, 0] }).getWorldMatrix());
    const skin = document.createSkin().addJoint(shoulder).addJoint(elbow);
    file.node.setSkin(skin.setInverseBindMatrices(accessor('MAT4', binds))).setTranslation([100, 0, 0]);
    file.animate('bend', elbow, 'rotation', 'LINEAR', [0, 1], [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2]);
    return { ...file, shoulder };
  }

  /** Each vertex is the weighted sum of joint × inverse bind × position. The mesh's own transform has no part. */
  function expectBent(model, angle) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const vertices = [
      [0, 0, 5],
      [0.25 * 2 + 0.75 * (1 + cos), 0.75 * sin, 5],
      [1 + 2 * cos - sin, 2 * sin + cos, 5],
    ];
    const [{ geometry, skin }] = meshesOf(model);
    const apply = (m, p) => [0, 1, 2].map((i) => m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i]);
    vertices.forEach((expected, vertex) => {
      const sum = [0, 0, 0];
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        const joint = geometry.joints[at];
        const bound = apply(
          skin.inverseBindMatrices.subarray(16 * joint),
          geometry.positions.subarray(3 * vertex),
        );
        apply(skin.joints[joint].getWorldMatrix(), bound).forEach(
          (x, i) => (sum[i] += geometry.weights[at] * x),
        );
      }
      expectNear(sum, expected);
    });
    expectNear(
      getWorldBounds(model).max,
      [0, 1, 2].map((i) => Math.max(...vertices.map((vertex) => vertex[i]))),
    );
  }

  test('skinned positions follow the formula, and each clone has a pose of its own', async () => {
    const file = arm();
    file.scene.addChild(file.shoulder);
    const model = await file.load();
    const clones = [model.clone(), model.clone().clone()];
    clones.forEach((clone, i) => new AnimationPlayer(clone).play('bend').update((i + 1) / 3));
    [model, ...clones].forEach((each, i) => expectBent(each, (i * Math.PI) / 6));
  });

  test('joints that the scene does not list still move their mesh', async () => {
    const model = await arm().load();
    new AnimationPlayer(model).play('bend', { time: 0.5 });
    expectBent(model, Math.PI / 4);
  });

  test("weights come from the node, or else the mesh, and a clip moves all its primitives'", async () => {
    const { document, primitive, accessor, mesh, node, ...file } = fixture();
    const target = () =>
      document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', Array(9).fill(1)));
    mesh.addPrimitive(primitive.addTarget(target()).addTarget(target()).clone()).setWeights([0.5, 0.25]);
    file.animate('grin', node, 'weights', 'LINEAR', [0, 2], [0, 1, 1, 0]);
    const weightsOf = (model) => meshesOf(model).flatMap(({ morphWeights }) => morphWeights);
    expect(weightsOf(await file.load())).toEqual([0.5, 0.25, 0.5, 0.25]);
    node.setWeights([1, 1]);
    const model = await file.load();
    for (const clone of [model.clone(), new Scene().add(model.clone())]) {
      new AnimationPlayer(clone).play('grin').update(0.5);
      expect(weightsOf(clone)).toEqual([0.25, 0.75, 0.25, 0.75]);
    }
    expect(weightsOf(model)).toEqual([1, 1, 1, 1]);
  });
});

describe('materials', () => {
  async function load(material, rest, options) {
    const edit = (json, files) => {
      Object.assign(files, { 'red.tga': pixelFile(255, 0, 0), 'blue.tga': pixelFile(0, 0, 255) });
      const images = [{ uri: 'red.tga' }, { uri: './red.tga' }, { uri: 'blue.tga' }, { uri: 'gone.png' }];
      const header = new Uint8Array(80);
      header.set([0xab, ...new TextEncoder().encode('KTX 20')]);
      images.push({ bufferView: addView(json, header) });
      Object.assign(json, { images, textures: [{ source: 0 }], materials: [material], ...rest });
      json.meshes[0].primitives[0].material = material && 0;
    };
    const model = await fixture().loadEdited(edit, options);
    return { material: meshesOf(model)[0].material, warnings: model.warnings };
  }
  const texture = { index: 0 };
  const colored = { pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0, 0.25], baseColorTexture: texture } };

  test("what is not given has glTF's defaults, not the engine's", async () => {
    const { material } = await load(undefined, { materials: undefined });
    expect(material).toMatchObject({ metallic: 1, roughness: 1, color: [1, 1, 1], opacity: 1 });
    expect((await load({ emissiveTexture: texture })).material.emissive).toEqual([0, 0, 0]);
  });

  test.each([
    ['OPAQUE', { opacity: 1, alphaCutoff: 0, depthWrite: true }],
    ['MASK', { opacity: 0.25, alphaCutoff: 0.5, blend: 'opaque' }],
    ['BLEND', { opacity: 0.25, alphaCutoff: 0, blend: 'alpha' }],
  ])('alphaMode %s', async (alphaMode, expected) => {
    expect((await load({ ...colored, alphaMode })).material).toMatchObject({
      color: [1, 0.5, 0],
      ...expected,
    });
  });

  test('extensions reach their options', async () => {
    const KHR_texture_transform = { offset: [1, 2], rotation: 3, scale: [4, 5], texCoord: 1 };
    const { material } = await load({
      emissiveFactor: [1, 0.5, 0],
      occlusionTexture: { index: 0, strength: 0.5, extensions: { KHR_texture_transform } },
      extensions: {
        KHR_materials_emissive_strength: { emissiveStrength: 8 },
        KHR_materials_specular: {
          specularFactor: 0.3,
          specularTexture: texture,
          specularColorFactor: [2, 1, 0],
        },
        KHR_materials_clearcoat: {
          clearcoatFactor: 1.0000001,
          clearcoatNormalTexture: { index: 0, scale: 2 },
        },
      },
    });
    expect(material).toMatchObject({
      emissive: [8, 4, 0],
      occlusionStrength: 0.5,
      specular: 0.3,
      specularChannel: 'a',
      specularColor: [2, 1, 0],
      clearcoat: 1,
      clearcoatNormalScale: 2,
      mapTransforms: { occlusionMap: { uvSet: 1, offset: [1, 2], rotation: 3, scale: [4, 5] } },
    });
    expect(material.clearcoatNormalMap).toBe(material.specularMap);
    const unlit = await load({ ...colored, normalTexture: texture, extensions: { KHR_materials_unlit: {} } });
    expect(unlit.material).toBeInstanceOf(UnlitMaterial);
  });

  test('an image is decoded once, however it is listed and sampled', async () => {
    const samplers = [{ magFilter: 9728, wrapS: 33071, wrapT: 33648 }];
    const textures = [{ source: 0 }, { source: 1 }, { source: 1, sampler: 0 }];
    const maps = { emissiveTexture: { index: 1 }, occlusionTexture: { index: 2 } };
    const { material } = await load({ ...colored, ...maps }, { samplers, textures });
    expect(material.emissiveMap).toBe(material.map);
    expect(material.occlusionMap._source).toBe(material.map._source);
    expect(material.occlusionMap).toMatchObject({ filter: 'nearest', wrap: ['clamp', 'mirror'] });
  });

  test('a missing image is a warning, and does not leave its surface glowing', async () => {
    const glowing = { emissiveTexture: texture, emissiveFactor: [1, 1, 1] };
    const { material, warnings } = await load(glowing, { textures: [{ source: 3 }] });
    expect(material).toMatchObject({ emissiveMap: null, emissive: [0, 0, 0] });
    expect(warnings).toEqual([expect.stringMatching(/^model\.gltf: gone\.png.*404/)]);
  });

  test('WebP and Basis images come before the fallback, where they can be decoded', async () => {
    const pixelOf = async (textures, options) => {
      const { material, warnings } = await load(colored, { textures }, options);
      return material.map ? [...material.map.source.data] : warnings;
    };
    const extensions = { KHR_texture_basisu: { source: 4 } };
    const decoders = { basis: async () => ({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) }) };
    expect(await pixelOf([{ source: 0, extensions }], { decoders })).toEqual([1, 2, 3, 4]);
    expect(await pixelOf([{ source: 0, extensions }])).toEqual([255, 0, 0, 255]);
    expect(await pixelOf([{ extensions }])).toEqual([
      expect.stringContaining('KTX2 image could not be decoded'),
    ]);
    expect(await pixelOf([{ source: 0, extensions: { EXT_texture_webp: { source: 2 } } }])).toEqual([
      0, 0, 255, 255,
    ]);
    expect(await pixelOf([{ source: 0, extensions: { EXT_texture_webp: { source: 3 } } }])).toEqual([
      255, 0, 0, 255,
    ]);
  });
});

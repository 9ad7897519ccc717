import fc from 'fast-check';
import { AnimationPlayer, fetchFromFiles, LoadError, loadGLTF } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { CORNERS, expectRefusal, fixture, pixelFile } from './gltf-support.js';
import { expectNear, meshesOf, serve } from './support.js';

const loadBytes = (bytes, name = 'model.glb') => loadGLTF(name, { fetch: serve({ [name]: bytes }) });
const expectTriangle = (model) => expectNear(meshesOf(model)[0].geometry.positions, CORNERS);
const PAGE = '<!DOCTYPE html><html><body>Not found, and long enough to pass for a buffer</body></html>';

describe('loading', () => {
  test('from blob and data URLs', async () => {
    const glb = await fixture().glb();
    expectTriangle(await loadGLTF(URL.createObjectURL(new Blob([glb]))));
    expectTriangle(await loadGLTF(`data:model/gltf-binary;base64,${Buffer.from(glb).toString('base64')}`));
    const { json } = await fixture().split();
    const lone = loadGLTF(URL.createObjectURL(new Blob([JSON.stringify(json)])));
    await expectRefusal(lone, 'LOAD_FAILED', 'data.bin', 'fetch option');
  });

  test.each([
    ['my%20d%C3%A9j%C3%A0/%E8%88%B9.bin', 'my déjà/船.bin'],
    ['my déjà/船 #1.bin', 'my déjà/船 #1.bin'],
    ['100%.bin', '100%.bin'],
    ['a%20b.bin', 'a%20b.bin'],
    ['parts\\data.bin', 'parts/data.bin'],
    ['C:\\art\\data.bin', 'data.bin'],
    ['data.bin?v=2', 'data.bin'],
  ])('the uri %s finds %s', async (uri, path) => {
    const { json, resources } = await fixture().split();
    json.buffers[0].uri = uri;
    const text = `\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`;
    const fetch = serve({ 'модели/a ship.gltf': text, [`модели/${path}`]: resources['data.bin'] });
    expectTriangle(await loadGLTF('модели/a ship.gltf', { fetch }));
  });

  test('from dropped files, with progress over all of them', async () => {
    const { json, resources } = await fixture().split();
    const files = [
      new File([JSON.stringify(json)], 'Ship #2.GLTF'),
      new File([resources['data.bin']], 'DATA.bin'),
    ];
    const reports = [];
    const onProgress = (report) => reports.push(report);
    expectTriangle(await loadGLTF(files[0].name, { fetch: fetchFromFiles(files), onProgress }));
    const total = files[0].size + files[1].size;
    expect(reports.at(-1)).toEqual({ loaded: total, total, url: 'data.bin' });
  });

  test('a signal cancels it while a buffer or a transcoder keeps it waiting', async () => {
    const { json, resources } = await fixture().split();
    Object.assign(json, { images: [{ uri: 'a.ktx2' }], textures: [{ source: 0 }] });
    json.materials = [{ emissiveTexture: { index: 0 } }];
    json.meshes[0].primitives[0].material = 0;
    const ktx2 = Buffer.from('\xabKTX 20'.padEnd(80, '\0'), 'latin1');
    const files = serve({ 'model.gltf': JSON.stringify(json), 'a.ktx2': ktx2, ...resources });
    for (const waitsFor of ['data.bin', 'the transcoder']) {
      const controller = new AbortController();
      const hang = () => new Promise(() => setImmediate(() => controller.abort('enough')));
      const fetch = (url) => (url === waitsFor ? hang() : files(url));
      const loading = loadGLTF('model.gltf', { fetch, signal: controller.signal, decoders: { basis: hang } });
      await expect(loading).rejects.toBe('enough');
    }
  });

  test('null stands for what is left out, and an unknown optional extension is a warning', async () => {
    const model = await fixture().loadEdited((json) => {
      Object.assign(json.nodes[0], { name: null, children: null });
      json.extensionsUsed = ['ACME_sparkle', 'KHR_materials_unlit'];
    });
    expectTriangle(model);
    expect(model.warnings).toEqual([expect.stringMatching(/^model\.gltf: .*ACME_sparkle/)]);
  });
});

describe('a LoadError names the file and the cause', () => {
  test('a file cut off anywhere', async () => {
    const glb = await fixture().glb();
    for (let length = 4; length < glb.length; length++) {
      await expectRefusal(loadBytes(glb.subarray(0, length)), 'LOAD_MALFORMED', 'model.glb', 'cut off');
    }
    const text = JSON.stringify((await fixture().split()).json, null, 1);
    for (let length = 1; length < text.length; length++) {
      await expectRefusal(loadBytes(text.slice(0, length), 'a.gltf'), 'LOAD_MALFORMED', 'a.gltf', 'cut off');
    }
    const short = fixture().loadEdited((_, files) => (files['data.bin'] = new Uint8Array(8)));
    await expectRefusal(short, 'LOAD_MALFORMED', 'model.gltf', 'data.bin', 'cut off');
  });

  test('a 404, or a page in place of a model or its data', async () => {
    await expectRefusal(loadGLTF('gone.glb', { fetch: serve({}) }), 'LOAD_FAILED', 'gone.glb', '404');
    await expectRefusal(loadBytes(PAGE), 'LOAD_MALFORMED', 'model.glb', 'HTML');
    const withData = (data) => fixture().loadEdited((_, files) => (files['data.bin'] = data));
    await expectRefusal(withData(undefined), 'LOAD_FAILED', 'model.gltf', 'data.bin', '404');
    await expectRefusal(withData(PAGE), 'LOAD_MALFORMED', 'model.gltf', 'data.bin', 'HTML');
    expect(meshesOf(await withData(new Uint8Array(36).fill('<'.charCodeAt(0))))).toHaveLength(1);
  });

  test('a name whose accent was saved in Latin-1', async () => {
    const { json } = await fixture().split();
    json.buffers[0].uri = 'café.bin';
    const bytes = Buffer.from(JSON.stringify(json), 'latin1');
    await expectRefusal(loadBytes(bytes, 'a.gltf'), 'LOAD_FAILED', 'a.gltf', 'not UTF-8');
  });

  test('a vertex index out of range', async () => {
    const { primitive, accessor, ...file } = fixture();
    primitive.setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 3)));
    await expectRefusal(
      file.load(),
      'LOAD_MALFORMED',
      'meshes[0].primitives[0] has 3, an index out of range',
    );
  });

  test.each([
    ['nodes[0].mesh is 7, an index out of range', (json) => (json.nodes[0].mesh = 7)],
    ['accessors[0] is out of range', (json) => (json.accessors[0].count = 4)],
    ['bufferViews[0] is out of range', (json) => (json.bufferViews[0].byteOffset = 4)],
    ['cycle: nodes[0] "thing"', (json) => (json.nodes[0].children = [0])],
    ['cycle: nodes[1]', (json) => (json.nodes = [{ children: [1] }, { children: [2] }, { children: [1] }])],
    ['nodes[2] has two parents', (json) => (json.nodes = [{ children: [2] }, { children: [2] }, {}])],
    ['nodes[0].scale must be 3 numbers', (json) => (json.nodes[0].scale = 2)],
    ['requires ACME_sparkle', (json) => (json.extensionsRequired = ['ACME_sparkle'])],
    ['needs glTF 1.0', (json) => Object.assign(json, { asset: { version: '1.0' }, nodes: {} })],
    ['asset is missing', (json) => delete json.asset],
  ])('%s', async (cause, edit) => {
    await expectRefusal(fixture().loadEdited(edit), 'LOAD_MALFORMED', 'model.gltf', cause);
  });

  test('what is no model at all', async () => {
    await expectRefusal(loadBytes(''), 'LOAD_MALFORMED', 'empty');
    await expectRefusal(loadBytes('v 0 0 0'), 'LOAD_MALFORMED', 'not a glTF model');
    await expectRefusal(loadBytes('version https://git-lfs.github.com/spec/v1'), 'LOAD_MALFORMED', 'Git LFS');
    expect((await expectRefusal(loadBytes('{\n"a": 1\n"b": 2\n}'), 'LOAD_MALFORMED', 'JSON')).line).toBe(3);
  });

  test.each([
    ['20,000,000 elements', (json) => (json.accessors[0].count = 2 ** 40)],
    ['bytes once unpacked', (json) => (json.buffers[0].byteLength = 2 ** 40)],
    [
      '1,000,000 nodes',
      (json) => {
        const SCALE = json.accessors.push({ componentType: 5126, type: 'VEC3', count: 1_000_000 }) - 1;
        json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { SCALE } } };
      },
    ],
  ])('more than the limit of %s', async (cause, edit) => {
    await expectRefusal(fixture().loadEdited(edit), 'LIMIT_EXCEEDED', cause);
  });
});

describe('a damaged file gives a model that plays, or a LoadError', () => {
  function richFixture() {
    const { document, primitive, accessor, node, ...file } = fixture();
    const numbers = (type, count) =>
      accessor(
        type,
        Array.from({ length: count }, (_, i) => i % 2),
      );
    const image = document
      .createTexture()
      .setImage(pixelFile(1, 2, 3))
      .setMimeType('image/png');
    const joints = [node, document.createNode()];
    primitive
      .setIndices(accessor('SCALAR', Uint8Array.of(0, 1, 2)))
      .setAttribute('NORMAL', numbers('VEC3', 9))
      .setAttribute('TEXCOORD_0', numbers('VEC2', 6))
      .setAttribute('JOINTS_0', numbers('VEC4', 12))
      .setAttribute('WEIGHTS_0', numbers('VEC4', 12))
      .addTarget(
        document.createPrimitiveTarget().setAttribute('POSITION', numbers('VEC3', 9).setSparse(true)),
      )
      .setMaterial(
        document.createMaterial().setNormalTexture(image).setAlphaMode('MASK').setAlphaCutoff(0.1),
      );
    const skin = document.createSkin().addJoint(joints[0]).addJoint(joints[1]);
    node.addChild(joints[1]).setSkin(skin.setInverseBindMatrices(numbers('MAT4', 32)));
    joints[1].setCamera(document.createCamera()).setRotation([1, 0, 0, 0]);
    file.animate('', joints[1], 'rotation', 'CUBICSPLINE', [0, 1], Array(24).fill(0.5));
    file.animate('', node, 'weights', 'LINEAR', [0, 1], [0, 1]);
    return file;
  }

  async function survive(loading) {
    const model = await loading.catch((error) => void expect(error, error.stack).toBeInstanceOf(LoadError));
    for (const clip of model?.animations ?? []) new AnimationPlayer(model.clone()).play(clip).update(0.4);
  }

  const placesIn = (object) =>
    Object.entries(object).flatMap(([key, value]) => [
      [object, key],
      ...(typeof value === 'object' ? placesIn(value) : []),
    ]);

  test('with any values changed in its JSON', async () => {
    const file = richFixture();
    expect((await file.load()).warnings).toEqual([]);
    const values = [
      undefined,
      null,
      -1,
      0,
      1,
      2,
      3,
      0.5,
      5121,
      1e12,
      1e300,
      '',
      'VEC4',
      'constructor',
      '\ud800',
      [],
      {},
      [0],
    ];
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(...values)), {
      minLength: 1,
      maxLength: 3,
    });
    const damage = (list) => (json) => {
      const places = placesIn(JSON.parse(JSON.stringify(json)));
      for (const [place, value] of list) {
        const [object, key] = places[place % places.length];
        object[key] = structuredClone(value);
      }
      Object.assign(json, places[0][0]);
    };
    await fc.assert(
      fc.asyncProperty(changes, (list) => survive(file.loadEdited(damage(list)))),
      { seed: 5, numRuns: 600 },
    );
  });

  test('with any bytes changed', async () => {
    const glb = await richFixture().glb();
    const change = fc.noBias(fc.tuple(fc.nat(glb.length - 1), fc.nat(255)));
    const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), (list) => {
      const bytes = glb.slice();
      for (const [at, byte] of list) bytes[at] = byte;
      return survive(loadBytes(bytes));
    });
    await fc.assert(property, { seed: 5, numRuns: 600 });
  });
});

import { expect, test } from 'vitest';
import { linearColor, UnlitMaterial } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { tgaOf } from './encode-tga.js';
import { expectNear, loadMaterial, loadText, meshesOf, TRIANGLE } from './support.js';

const BLENDER = "# Blender 4.2.0 MTL File: 'None'";

test.each([
  ['', { color: [1, 1, 1], opacity: 1, roughness: 0.5, metallic: 0, specular: 0, emissive: [0, 0, 0] }],
  ['Kd\u00a00.1\u00a00.2 0.3\0', { color: [0.1, 0.2, 0.3] }],
  ['Kd 0.25', { color: [0.25, 0.25, 0.25] }],
  ['Kd 0.1 0.2 \\\n 0.3 1', { color: [0.1, 0.2, 0.3] }],
  ['Kd 0 0 0', { color: [0, 0, 0] }],
  ['Kd 0 0 0\nmap_Kd gone.png', { color: [1, 1, 1] }],
  ['Ns 30', { roughness: 0.5 }],
  ['Ns 0', { roughness: 1 }],
  ['Ks 0.1 0.25 0.1', { specular: 0.5 }],
  ['Ks 1 1 1\nillum 1', { specular: 0 }],
  ['Ke 2 1 0', { emissive: [2, 1, 0] }],
  ['Ke 1 1 1\nmap_Ke gone.png', { emissive: [0, 0, 0] }],
  ['Ns 900\nPR 0.25\npm 0.75', { roughness: 0.25, metallic: 0.75, specular: 1 }],
  ['d -halo 0.5', { opacity: 0.5 }],
  ['d 7\nPr 2\nKd -1 0 0', { opacity: 1, roughness: 1, color: [0, 0, 0] }],
  ['Ka 1 1 1\nillum 3', { metallic: 0 }],
])('%j', async (statements, expected) => {
  expect((await loadMaterial(statements)).material).toMatchObject(expected);
});

test("Blender's roughness and metallic come back from Ns and Ka", async () => {
  const { material } = await loadMaterial('Ns 562.5\nKa 0.8 0.8 0.8\nKs 0.5 0.5 0.5\nillum 3', {}, BLENDER);
  expect(material).toMatchObject({ roughness: 0.25, metallic: 0.8, specular: 1 });
  expect((await loadMaterial('Ka 1 1 1\nillum 2', {}, BLENDER)).material.metallic).toBe(0);
});

test.each([
  ['0.6', 0.6],
  ['1', 0],
])("Blender's Ka %s with no specular gives metallic %d", async (ambient, metallic) => {
  expect((await loadMaterial(`Ka ${ambient}\nillum 1`, {}, BLENDER)).material.metallic).toBe(metallic);
});

test.each([
  ['Blender v2.80 (sub 75)', 'Blender', 225, true],
  ['Blender v3.0.0', 'Blender', 225, true],
  ['Blender v3.4.1', 'Blender', 250, true],
  ['Blender v2.79 (sub 0)', 'Blender 4.2.0', 250, true],
  ['Edited', 'Blender', 250, true],
  ['Blender v2.79 (sub 0)', 'Blender', 30, false],
  ['Blender3D v249', 'Blender3D', 30, false],
  ['Blender v3.4.1', 'Another', 30, false],
])(
  'with an OBJ file from %s and an MTL file from %s, Ns %i is half rough',
  async (obj, mtl, ns, isPacked) => {
    const load = async (statements) => {
      const files = {
        'a.mtl': `# ${mtl} MTL File: ''\nnewmtl a\n${statements}`,
        'a.tga': tgaOf([9, 9, 9, 255]),
      };
      return meshesOf(await loadText(`# ${obj} OBJ File: ''\nmtllib a.mtl\nusemtl a\n${TRIANGLE}`, files))[0];
    };
    expect((await load(`Ns ${ns}`)).material.roughness).toBe(0.5);
    // Elsewhere these are a picture of the surroundings, and of how sharp highlights are.
    expect((await load('refl a.tga')).material.metallic).toBe(isPacked ? 1 : 0);
    expect((await load('map_Ns a.tga')).material.metalRoughnessMap !== null).toBe(isPacked);
  },
);

test.each(['-o -0.25 0.5 0 -s 2 4 1 a.png', 'a b.png -S 2 4 -o -.25 .5'])(
  'map_Kd %s moves the UVs',
  async (text) => {
    expectNear((await loadMaterial(`map_Kd ${text}`)).geometry.uvs, [-0.25, 0.5, 1.75, 0.5, -0.25, -3.5]);
  },
);

test('a map statement of 200,000 words does not hang', async () => {
  expect((await loadMaterial(`map_Kd a${' #1'.repeat(200_000)}\nd 0.5`)).material.opacity).toBe(0.5);
});

test('a map that is placed unlike the colour map is named in a warning', async () => {
  const { warnings } = await loadMaterial('map_Kd -s 2 2 a.png\nbump b.png');
  expect(warnings).toContainEqual(expect.stringMatching(/b\.png gets the -o and -s of a\.png/));
});

test('a value that cannot be read is skipped, with its line in a warning', async () => {
  const { material, warnings } = await loadMaterial('Kd 0,5 0,5 0,5\nKs spectral gold.rfl\nd 0.5\nmap_Kd');
  expect(material).toMatchObject({ color: [1, 1, 1], opacity: 0.5 });
  expect(warnings).toEqual([expect.stringMatching(/^model\.mtl, line 3/), expect.stringMatching(/line 4/)]);
});

test.each([
  ['Red Paint', 'red_paint'],
  ['red # the hull', 'red'],
  ['red #hull', 'red'],
  ['Cafe\u0301', 'Caf\u00e9'],
  ['red\0', 'red'],
  ['__proto__', '__proto__'],
  ['Colour #ff0000', 'Colour #ff0000'],
])('usemtl %s finds newmtl %s', async (used, name) => {
  const mtl = `newmtl Colour #00ff00\nnewmtl ${name}\nd 0.5\nnewmtl other`;
  const model = await loadText(`mtllib a.mtl\nusemtl ${used}\n${TRIANGLE}`, { 'a.mtl': mtl });
  expect(meshesOf(model)[0].material).toMatchObject({ name, opacity: 0.5 });
  expect(model.warnings).toEqual([]);
});

test.each([
  ['is missing', undefined, /a\.mtl.*404/],
  ['is a web page', '\n<!DOCTYPE html>', /a\.mtl.*HTML/],
  ['is UTF-16', Buffer.from('\ufeffnewmtl brass', 'utf16le'), /a\.mtl.*UTF-8/],
  ['lacks the material', 'newmtl steel', /No material.*"brass"/],
])('an MTL file that %s gives a plain material and one warning', async (_, mtl, warning) => {
  const model = await loadText(`mtllib a.mtl\nusemtl brass\n${TRIANGLE}`, { 'a.mtl': mtl });
  expect(meshesOf(model)[0].material).toMatchObject({ name: 'brass', opacity: 1, color: [1, 1, 1] });
  expect(model.warnings).toEqual([expect.stringMatching(warning)]);
});

const SKETCHUP = '# Alias OBJ Model File\r\n# Exported from SketchUp\r\n# File units = meters\r\n';
const PAINT = { 'paint.tga': tgaOf([200, 60, 40, 255]) };

test.each(['OBJ', 'MTL'])('Kd is sRGB if the header of the %s file names SketchUp', async (file) => {
  const [objHeader, mtlHeader] = file === 'OBJ' ? [SKETCHUP, ''] : ['', `#\n${SKETCHUP}`];
  const model = await loadText(`${objHeader}mtllib model.mtl\nusemtl paint\n${TRIANGLE}`, {
    'model.mtl': `${mtlHeader}newmtl paint\nKd 0.784314 0.235294 0.156863`,
  });
  expectNear(model.findMaterial('paint').color, linearColor('#c83c28'));
});

test.each([
  ['SketchUp', SKETCHUP, [1, 1, 1]],
  ['Blender', BLENDER, [1, 1, 1]],
  ['an old Blender', '# Blender3D MTL File: a.blend', [1, 1, 1]],
  ['no exporter', '', [0.5, 0.25, 1]],
  ['SketchUp only further down', 'newmtl SketchUp\n# SketchUp', [0.5, 0.25, 1]],
])('Kd beside an image, in a file that names %s', async (_, header, color) => {
  const { material } = await loadMaterial('Kd 0.5 0.25 1\nmap_Kd paint.tga', PAINT, header);
  expect(material.color).toEqual(color);
});

test("Kd stands in for an exporter's image that is missing", async () => {
  const { material } = await loadMaterial('Kd 0.5 0.25 1\nmap_Kd gone.tga', {}, BLENDER);
  expect(material.color).toEqual([0.5, 0.25, 1]);
});

test('a model lists its materials, and names them if one is not found', async () => {
  const model = await loadText(`mtllib a.mtl\nusemtl oak\n${TRIANGLE}o other\nf 1 2 3\nl 1 2\n`, {
    'a.mtl': 'newmtl oak',
  });
  expect(model.materials).toEqual([model.findMaterial('oak'), model.findMaterial('oak', UnlitMaterial)]);
  expectError(() => model.findMaterial('ash'), 'INVALID_ARGUMENT', 'StandardMaterial', '"ash"', '"oak"');
});

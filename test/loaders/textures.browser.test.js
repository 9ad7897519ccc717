import { loadOBJ, loadTexture } from 'scengine-ts';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { tgaOf } from './encode-tga.js';
import { expectNear, loadMaterial, loadText, meshesOf, serve, TRIANGLE } from './support.js';

/** An image file of one row of RGBA pixels, or of several equal rows. */
function image(pixels, { type = 'image/png', rows = 1, quality } = {}) {
  const canvas = new OffscreenCanvas(pixels.length, rows);
  const row = new ImageData(new Uint8ClampedArray(pixels.flat()), pixels.length);
  for (let y = 0; y < rows; y++) canvas.getContext('2d').putImageData(row, 0, y);
  return canvas.convertToBlob({ type, quality });
}

/** The texels as WebGL gets them. */
function texelsOf(bitmap) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const texels = new Uint8Array(bitmap.width * bitmap.height * 4);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  expect(gl.getError()).toBe(gl.NO_ERROR);
  return texels;
}

const grey = (value) => [value, value, value, 255];
const RED = [255, 0, 0, 255];
const CLEAR = [0, 0, 0, 0];

afterEach(() => vi.restoreAllMocks());

describe('loadTexture', () => {
  test.each([['image/png'], ['image/jpeg'], ['image/webp', 0.9], ['image/webp', 1]])(
    'reads %s by its content',
    async (type, quality) => {
      const file = await image([grey(90), grey(90), grey(90)], { type, rows: 2, quality });
      const texture = await loadTexture('art/é #1.tga', {
        fetch: serve({ 'art/é #1.tga': file }),
        wrap: 'clamp',
      });
      expect(texture).toMatchObject({ name: 'art/é #1.tga', wrap: 'clamp', source: { width: 3, height: 2 } });
      expectNear(texelsOf(texture.source).subarray(0, 4), grey(90), 2);
    },
  );

  test('alpha is not multiplied into the colour', async () => {
    const texture = await loadTexture(URL.createObjectURL(await image([[255, 0, 0, 51]])));
    expect([...texelsOf(texture.source)]).toEqual([255, 0, 0, 51]);
  });

  test.each([
    ['a web page', () => '<!doctype html>', /HTML/],
    ['another format', () => 'GIF89a', /PNG, JPEG, WebP/],
    ['a cut-off header', async () => (await image([RED])).slice(0, 18), /cut off/],
    ['cut-off pixels', async () => (await image([RED])).slice(0, 36), /could not be decoded/],
  ])('%s is a LoadError', async (_, make, message) => {
    const error = await loadTexture('a.png', { fetch: serve({ 'a.png': await make() }) }).catch(
      (thrown) => thrown,
    );
    expect(error).toMatchObject({
      code: 'LOAD_MALFORMED',
      url: 'a.png',
      message: expect.stringMatching(message),
    });
  });

  const text = (letters) => [...letters].map((letter) => letter.charCodeAt(0));
  test.each([
    ['PNG', [...text('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'), 0, 0, 0x50, 0, 0, 0, 0x40, 0]],
    ['JPEG', [0xff, 0xd8, 0xff, 0xe0, 0, 3, 0, 0xff, 0xc2, 0, 17, 8, 0x40, 0, 0x50, 0]],
    ['WebP', [...text('RIFF\0\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0'), 0xff, 0x4f, 0, 0xff, 0x3f, 0]],
  ])('a huge %s is refused from its header', async (_, header) => {
    const loading = loadTexture('big', { fetch: serve({ big: new Uint8Array(header) }) });
    await expect(loading).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining('20480 × 16384'),
    });
  });
});

describe('the textures of an MTL file', () => {
  test('an image is fetched and decoded once, and only if it is used', async () => {
    const decode = vi.spyOn(globalThis, 'createImageBitmap');
    const fetch = serve({
      'a.obj': `mtllib a.mtl\n${['a', 'b', 'c'].map((name) => `usemtl ${name}\n${TRIANGLE}`).join('')}`,
      'a.mtl': ['a\nmap_Kd a.png', 'b\nmap_Kd .\\a.png', 'c\nmap_Kd -clamp on a.png', 'unused\nmap_Kd b.png']
        .map((material) => `newmtl ${material}\n`)
        .join(''),
      'a.png': await image([RED]),
    });
    const [a, b, c] = meshesOf(await loadOBJ('a.obj', { fetch })).map(({ material }) => material.map);
    expect(a).toBe(b);
    expect([a.wrap, c.wrap]).toEqual(['repeat', 'clamp']);
    expect(fetch.requests).toEqual(['a.obj', 'a.mtl', 'a.png']);
    expect(decode).toHaveBeenCalledOnce();
  });

  test.each([
    ['C:\\Users\\me\\maps\\oak.png', 'maps/oak.png'],
    ['-s 2 2 1 2 x  4 - #3 100%.png', '2 x  4 - #3 100%.png'],
    ['-front.png # seen from outside', '-front.png'],
    ['"old oak.png" #rough', 'old oak.png'],
  ])('map_Kd %s is found', async (written, path) => {
    const { material, warnings } = await loadMaterial(`map_Kd ${written}`, { [path]: await image([RED]) });
    expect(warnings).toEqual([]);
    expect(material.map.name).toBe(path);
  });

  test.each([undefined, '<html>'])(
    '%s in place of an image leaves the colour and a warning',
    async (file) => {
      const { material, warnings } = await loadMaterial('Kd 1 0 0\nmap_Kd a.png', { 'a.png': file });
      expect(material).toMatchObject({ map: null, color: [1, 0, 0] });
      expect(warnings).toEqual([expect.stringContaining('a.png')]);
    },
  );

  test.each([
    ['clear and solid', [RED, CLEAR], { alphaCutoff: 0.5, blend: 'auto', doubleSided: true }],
    ['half clear', [RED, [255, 0, 0, 128]], { alphaCutoff: 0, blend: 'alpha' }],
    ['solid', [RED, grey(0)], { alphaCutoff: 0, blend: 'auto' }],
  ])('map_d names a colour image that is %s', async (_, pixels, expected) => {
    const { material } = await loadMaterial('map_Kd a.png\nmap_d a.png', { 'a.png': await image(pixels) });
    expect(material).toMatchObject(expected);
    expect(material.map.source).toBeInstanceOf(ImageBitmap);
  });

  test('a grey mask becomes the alpha of the colour image', async () => {
    const files = { 'a.png': await image([RED]), 'mask.png': await image([grey(0), grey(255)]) };
    const { material } = await loadMaterial('map_Kd a.png\nmap_d mask.png', files);
    expect([...material.map.source.data]).toEqual([255, 0, 0, 0, ...RED]);
    expect(material).toMatchObject({ alphaCutoff: 0.5, map: { name: 'a.png' } });
  });

  test('a TGA mask merges with a PNG colour image', async () => {
    const files = { 'a.png': await image([RED]), 'mask.tga': tgaOf(grey(0), grey(255)) };
    const { material } = await loadMaterial('map_Kd a.png\nmap_d mask.tga', files);
    expect([...material.map.source.data]).toEqual([255, 0, 0, 0, ...RED]);
  });

  test.each(['map_Bump -bm 0.5', 'norm -bm 0.5'])('%s with a blue image is a normal map', async (keyword) => {
    const { material } = await loadMaterial(`${keyword} a.png`, {
      'a.png': await image([[128, 150, 250, 255]]),
    });
    expect(material).toMatchObject({ normalMap: { name: 'a.png' }, normalScale: 0.5, bumpMap: null });
  });

  test('a grey bump map is heights, in step with the size of the model', async () => {
    const files = { 'a.mtl': 'newmtl a\nbump -bm 2 a.png', 'a.png': await image([grey(0), grey(200)]) };
    const large = TRIANGLE.replace('v 1 0 0\nv 0 1 0', 'v 300 0 0\nv 0 300 0');
    const [{ material }] = meshesOf(await loadText(`mtllib a.mtl\nusemtl a\n${large}`, files));
    expect(material).toMatchObject({ bumpMap: { name: 'a.png' }, normalMap: null });
    expect(material.bumpScale).toBeCloseTo(0.01 * 2 * 300);
  });

  test.each([
    ['', 'map_Pr r.png\nmap_Pm m.png', 200, 1],
    ['', 'Pm 0.5\nmap_Pr r.png', 255, 0.5],
    ['# Blender MTL File', 'map_Ns r.png\nmap_refl m.png', 200, 1],
  ])('%s %j is packed as in glTF', async (header, statements, blue, metallic) => {
    const files = { 'r.png': await image([grey(60)]), 'm.png': await image([grey(200)]) };
    const { material } = await loadMaterial(statements, files, header);
    expect([...material.metalRoughnessMap.source.data]).toEqual([255, 60, blue, 255]);
    expect(material).toMatchObject({ roughness: 1, metallic });
  });

  test('black factors do not cancel their images', async () => {
    const statements = ['Kd', 'Ks', 'Ke'].map((key) => `${key} 0 0 0\nmap_${key} a.png`).join('\n');
    const { material } = await loadMaterial(statements, { 'a.png': await image([RED]) });
    expect(material).toMatchObject({ color: [1, 1, 1], specular: 1, emissive: [1, 1, 1] });
    expect([material.specularMap, material.emissiveMap].map(({ name }) => name)).toEqual(['a.png', 'a.png']);
  });
});

import { describe, expect, test } from 'vitest';
import {
  DirectionalLight,
  Geometry,
  Mesh,
  plane,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import {
  sharedStage,
  decode,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
} from '../support/stage.js';

const stage = sharedStage();

const CORNERS = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [128, 128, 128, 255],
];

function expectCorners(picture) {
  CORNERS.forEach((color, i) =>
    expectColor(picture.at(0.25 + (i % 2) / 2, 0.25 + (i >> 1) / 2), color.slice(0, 3)),
  );
}

describe('light', () => {
  test("a matte surface follows Lambert's cosine, and lights and ambient add up", async () => {
    const light = new DirectionalLight();
    const scene = sceneOf([panel(new StandardMaterial({ specular: 0 })), light], { ambient: [0, 0, 0] });
    for (const angle of [0, 0.5, 1.2, 2]) {
      light.direction = [Math.sin(angle), 0, -Math.cos(angle)];
      expectLight((await stage.draw(frontView(scene))).at(), Math.cos(angle));
    }
    scene.ambient = [0.1, 0.2, 0.3];
    scene.add(new DirectionalLight({ color: [1, 0, 0], intensity: Math.PI / 2 }));
    scene.add(new DirectionalLight({ visible: false }));
    expectLight((await stage.draw(frontView(scene))).at(), [0.6, 0.2, 0.3]);
  });

  test('the back of a double-sided surface is lit from its own side', async () => {
    const mesh = panel(new StandardMaterial({ specular: 0, color: [0.5, 0.5, 0.5] })).rotate(
      [0, 1, 0],
      Math.PI,
    );
    const view = frontView(sceneOf([mesh, new DirectionalLight()], { ambient: [0, 0, 0] }));
    expectLight((await stage.draw(view)).at(), 0);
    mesh.material.doubleSided = true;
    expectLight((await stage.draw(view)).at(), 0.5);
  });

  test('fog lets exp(-density x distance) through', async () => {
    const scene = sceneOf([panel({ color: [1, 0, 0] })], { fog: { color: [0, 0, 1], density: 0.1 } });
    expectLight((await stage.draw(frontView(scene))).at(), [Math.exp(-1), 0, 1 - Math.exp(-1)]);
    scene.children[0].material.fog = false;
    expectLight((await stage.draw(frontView(scene))).at(), [1, 0, 0]);
    scene.children[0].material.fog = true;
    scene.fog.density = 0;
    expectLight((await stage.draw(frontView(scene))).at(), [1, 0, 0]);
  });
});

describe('colour', () => {
  test('material, map, vertex colours and tint multiply, and edits show in the next frame', async () => {
    for (const segments of [1, 8]) {
      const { positions, indices, vertexCount } = plane({ size: 2, segments });
      const geometry = new Geometry({
        positions,
        indices,
        colors: Array(vertexCount).fill([1, 0.5, 1]).flat(),
      });
      const material = new UnlitMaterial({
        color: [0.5, 1, 1],
        map: new Texture(pixelsOf(1, [200, 200, 200, 255])),
      });
      const mesh = new Mesh(geometry, material, { tint: [1, 1, 0.25] }).rotate([1, 0, 0], Math.PI / 2);
      const view = frontView(sceneOf([mesh]));
      expectLight(
        (await stage.draw(view)).at(),
        [0.5, 0.5, 0.25].map((value) => value * decode(200)),
      );
      Object.assign(material, { color: '#fff', map: null });
      mesh.tint = [0.2, 1, 1];
      geometry.update('colors', Array(vertexCount).fill([1, 0.75, 0]).flat());
      expectLight((await stage.draw(view)).at(), [0.2, 0.75, 0]);
      mesh.material = new UnlitMaterial({ opacity: 0.5 });
      expectLight((await stage.draw(view)).at(), [0.1, 0.375, 0]);
    }
  });
});

describe('textures', () => {
  test('pixels, canvases, bitmaps and images all show upright', async () => {
    const pixels = pixelsOf(2, ...CORNERS);
    const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
    canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels.data), 2), 0, 0);
    const image = new Image();
    const material = new UnlitMaterial({ map: new Texture(image, { filter: 'nearest' }) });
    const view = frontView(sceneOf([panel(material)]));
    expectColor((await stage.draw(view)).at(), 255);
    image.src = canvas.toDataURL();
    await image.decode();
    expectCorners(await stage.draw(view));
    for (const source of [pixels, canvas, await createImageBitmap(canvas)]) {
      material.map = new Texture(source, { filter: 'nearest' });
      expectCorners(await stage.draw(view));
    }
  });

  test('sRGB is decoded before filtering and mipmapping, while a sampler uniform gets raw values', async () => {
    stage.resize(4);
    const checks = Array.from({ length: 64 * 64 }, (_, i) =>
      (i + (i >> 6)) % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255],
    );
    expectLight(
      (await stage.draw(frontView(sceneOf([panel({ map: new Texture(pixelsOf(64, ...checks)) })])))).at(),
      0.5,
    );

    const grey = new Texture(pixelsOf(1, [128, 128, 128, 255]));
    const surface =
      'uniform sampler2D raw; void surface(inout Surface s) { s.color.g = texture(raw, s.uv).g; }';
    const view = frontView(sceneOf([panel({ map: grey, surface, uniforms: { raw: grey } })]));
    expectLight((await stage.draw(view)).at(), [decode(128), 128 / 255, decode(128)]);
    grey.source.data.fill(255);
    grey.update();
    expectLight((await stage.draw(view)).at(), 1);
  });

  test('wrap decides what lies beyond the edge', async () => {
    const map = new Texture(pixelsOf(2, CORNERS[0], CORNERS[1]), { filter: 'nearest' });
    const vertex = 'void vertex(inout Vertex v) { v.uv.x += 1.0; }';
    const view = frontView(sceneOf([panel({ map, vertex })]));
    for (const [wrap, left, right] of [
      ['repeat', 0, 1],
      ['mirror', 1, 0],
      ['clamp', 1, 1],
    ]) {
      map.wrap = wrap;
      const picture = await stage.draw(view);
      expect([picture.at(0.25), picture.at(0.75)]).toEqual([left, right].map((i) => CORNERS[i].slice(0, 3)));
    }
  });
});

test('lines and points are drawn, unlit where they have no normals, and empty geometry is harmless', async () => {
  const material = new StandardMaterial({ color: [0, 1, 0], pointSize: 4 });
  const y = 1 - 17 / 32;
  const line = new Geometry({ positions: [-1, y, 0, 1, y, 0], mode: 'lines' });
  const point = new Geometry({ positions: [0, -0.5, 0], mode: 'points' });
  const scene = sceneOf(
    [line, point, new Geometry({ positions: [] })].map((geometry) => new Mesh(geometry, material)),
  );
  const picture = await stage.draw(frontView(scene, { antialias: false }));
  expect(picture.count(([, green]) => green === 255)).toBe(32 + 16);
  expect([picture.rgba(3, 8), picture.rgba(16, 24)]).toEqual([
    [0, 255, 0, 255],
    [0, 255, 0, 255],
  ]);
});

import { expect, test } from 'vitest';
import {
  box,
  Decal,
  DirectionalLight,
  getWorldBounds,
  Line,
  LOD,
  Mesh,
  Node,
  plane,
  PointLight,
  sphere,
  ssao,
  StandardMaterial,
  Text,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { expectError } from '../support/errors.js';
import {
  createStage,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  project,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 64 });
const draw = (...nodes) => stage.draw(frontView(sceneOf(nodes)));
const red = new UnlitMaterial({ color: '#f00' });
const [RED, WHITE, BLACK] = [
  [255, 0, 0],
  [255, 255, 255],
  [0, 0, 0],
];

test('its map spans its box the right way up, and its alpha counts', async () => {
  const texels = pixelsOf(2, [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 128]);
  const material = new UnlitMaterial({ map: new Texture(texels, { filter: 'nearest' }) });
  const picture = await draw(panel({}), new Decal({ material, size: [1, 1.5] }));
  expect([picture.at(0.3, 0.2), picture.at(0.7, 0.2), picture.at(0.3, 0.8)]).toEqual([
    RED,
    [0, 255, 0],
    [0, 0, 255],
  ]);
  expectLight(picture.at(0.7, 0.8), 127 / 255);
  expect(picture.count((pixel) => `${pixel}` !== '255,255,255,255')).toBe(32 * 48);
});

test('it wraps over an edge, stops where the surface does, and leaves backs and what is outside its box', async () => {
  const cube = new Mesh(box(), new UnlitMaterial());
  const decal = new Decal({ material: red, size: [0.6, 2, 0.8], position: [0.5, 0, 0.5] }).lookAt([0, 0, 0]);
  const view = viewFrom(sceneOf([cube, decal]), [2, 0, 2], [0, 0, 0]);
  const picture = await stage.draw(view);
  const at = (point) => picture.at(...project(view, picture, point));
  expect([at([0.5, 0, 0.3]), at([0.3, 0, 0.5]), at([-0.2, 0, 0.5]), at([0.5, 0.8, 0.5])]).toEqual([
    RED,
    RED,
    WHITE,
    BLACK,
  ]);

  expect((await draw(panel({}), new Decal({ material: red }).rotate([0, 1, 0], Math.PI))).at()).toEqual(
    WHITE,
  );
  expect((await draw(panel({}), new Decal({ material: red, position: [0, 0, 0.6] }))).at()).toEqual(WHITE);
  const kept = panel({}, { receiveDecals: false, position: [1, 0, 0.1] }).clone();
  const partly = await draw(panel({}), kept, new Decal({ material: red }));
  expect([partly.at(0.4), partly.at(0.6)]).toEqual([RED, WHITE]);
});

test('it is lit, shadowed and occluded as the surface would be in its colour', async () => {
  const pictureWith = (color, ...decals) => {
    const material = new StandardMaterial({ color, roughness: 0.7 });
    const scene = sceneOf([
      new Mesh(plane({ size: 20 }), material),
      new Mesh(sphere({ radius: 1, segments: 24 }), material, { position: [0, -0.6, 0] }),
      new Mesh(box({ size: 0.8 }), red, { position: [2.5, 3, 0] }),
      new DirectionalLight({ direction: [-1, -1, 0], shadows: true }),
      new PointLight({ position: [0, 1, 2], intensity: 2 }),
      ...decals,
    ]);
    return stage.draw(viewFrom(scene, [0, 2.5, 1], [0, 0, 0], { effects: [ssao()] }));
  };
  // The camera is inside this box.
  const paint = new Decal({
    material: new StandardMaterial({ color: '#36c', roughness: 0.7 }),
    size: 9,
  }).lookAt([0, -1, 0]);
  const [painted, expected] = [await pictureWith('#fff', paint), await pictureWith('#36c')];
  expect(painted.differences(expected, 8)).toBeLessThan(0.05 * 64 * 64);
});

test('it follows a moving parent and a displaced surface, also 10,000 km out and after a lost context', async () => {
  const own = createStage({ width: 64 });
  const wall = panel({ vertex: 'void vertex(inout Vertex v) { v.position.z += 3.0; }', boundsPadding: 3 });
  wall.add(new Decal({ material: red, size: 0.5, position: [0, 0, 3], scale: [-1, 1, 1] }).clone());
  const view = frontView(sceneOf([wall]));
  await own.engine.prepare(view);
  const links = own.countCalls('linkProgram');
  expect((await own.draw(view)).at()).toEqual(RED);
  expect(links.count).toBe(0);
  wall.setPosition([1e7 + 0.5, 0, 0]);
  view.camera.setPosition([1e7, 0, 10]);
  await own.loseContext();
  await own.restoreContext();
  const moved = await own.draw(view);
  expect([moved.at(), moved.at(0.75)]).toEqual([WHITE, RED]);
});

test('later ones lie on earlier ones unless renderOrder says otherwise, and all under what blends', async () => {
  const green = new Decal({
    material: new UnlitMaterial({ color: '#0f0', doubleSided: true }),
    position: [0, 0, -0.2],
  });
  const nodes = [panel({}), new Decal({ material: red }), green];
  expect((await draw(...nodes)).at()).toEqual([0, 255, 0]);
  green.renderOrder = -1;
  expect((await draw(...nodes)).at()).toEqual(RED);
  expectLight((await draw(...nodes, panel({ color: '#00f', opacity: 0.5 }))).at(), [0.5, 0, 0.5]);
});

test.each([
  ['a thousand of two materials and many sizes', 32, { color: '#f00' }],
  [
    'those of two shaders that do not overlap',
    10,
    { surface: 'void surface(inout Surface s) { s.color.g = 0.0; }' },
  ],
])('%s take a few draws', async (_, side, options) => {
  await draw(panel({}));
  const { drawCalls } = stage.engine.stats;
  const other = new UnlitMaterial(options);
  const holes = Array.from({ length: side ** 2 }, (_, i) => {
    const position = [i % side, Math.floor(i / side)].map((cell) => (2 * cell + 1) / side - 1);
    return new Decal({ material: i % 2 ? red : other, size: 0.04 + i / 1e6, position: [...position, 0] });
  });
  const picture = await draw(panel({}), ...holes);
  expect(stage.engine.stats.drawCalls - drawCalls).toBeLessThanOrEqual(3);
  expect(picture.count(([, green]) => green < 250)).toBeGreaterThanOrEqual(side ** 2);
});

test('it, text and lines show only with their level of an LOD', async () => {
  const levelOf = (color) => {
    const node = new Node();
    for (const part of [
      panel({ color: '#000' }),
      new Decal({ material: new UnlitMaterial({ color }), size: 0.3, position: [0.5, 0, 0] }),
      new Text({ text: 'I', color }),
      new Line({ points: [-1, 0.8, 0, 1, 0.8, 0], color }),
    ])
      node.add(part);
    return node;
  };
  const picture = await draw(
    new LOD({
      levels: [
        { node: levelOf('#f00'), minSize: 0.1 },
        { node: levelOf('#0f0'), minSize: 0.01 },
      ],
    }),
  );
  expect([picture.at(0.75), picture.count(([, green]) => green > 0)]).toEqual([RED, 0]);
});

test('its material may read the scene under it', async () => {
  const material = new UnlitMaterial({
    blend: 'alpha',
    surface: 'void surface(inout Surface s) { s.color = sceneColor(s.screenUv).gbr; }',
  });
  expect((await draw(panel({ color: '#0f0' }), new Decal({ material }))).at()).toEqual(RED);
});

test('queries and bounds do not see it, and bad options are named', async () => {
  const wall = panel({});
  const scene = sceneOf([wall, new Decal({ material: red, size: 5 })]);
  expect(scene.raycast([0, 0, 9], [0, 0, -1], { backFaces: true }).mesh).toBe(wall);
  expect(scene.querySphere([0, 0, 0], 9)).toEqual([wall]);
  expect(getWorldBounds(scene).size).toEqual([2, 2, 0]);
  expectColor((await draw(new Decal({ material: red }))).at(), BLACK);
  expectError(() => new Decal({ material: red, size: [1, 0] }), 'INVALID_ARGUMENT', 'size');
  expectError(() => new Decal({}), 'INVALID_ARGUMENT', 'material');
});

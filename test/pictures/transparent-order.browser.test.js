// The order of things that blend, where a sort by their centres is not enough.
import { describe, expect, test } from 'vitest';
import {
  box,
  Geometry,
  icosphere,
  Mesh,
  Node,
  OrthographicCamera,
  ParticleEmitter,
  plane,
  quad,
  Skin,
  sphere,
  Sprite,
  StandardMaterial,
  Texture,
  torus,
  Trail,
  UnlitMaterial,
} from 'scengine-ts';
import { CLIPS_LIGHT, IS_LLVMPIPE } from '../support/device.js';
import { seededRandom } from '../support/random.js';
import { hitsOf, rayThrough, trianglesOf } from '../support/ray-cast.js';
import {
  encode,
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

const SIZE = 96;
const stage = sharedStage({ width: SIZE });

const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const RED_OVER_BLUE = [0.5, 0, 0.25];
const BLUE_OVER_RED = [0.25, 0, 0.5];
const ON_BLACK = { background: [0, 0, 0] };
const WHITE = new Texture(pixelsOf(1, [255, 255, 255, 255]));

const glass = (color, options) => new UnlitMaterial({ color, opacity: 0.5, doubleSided: true, ...options });
const colorAt = (view, picture, point) => picture.at(...project(view, picture, point));
const sea = (position) => new Mesh(plane({ size: 400 }), glass(BLUE), { position });

/** The pixels whose four corners see one stack of surfaces, and which differ from that stack's blend. */
function wrongPixels(view, picture, meshes) {
  const triangles = meshes.flatMap(trianglesOf);
  const blendAt = (column, row) =>
    hitsOf(triangles, rayThrough(view, column / SIZE, row / SIZE))
      .reduce(
        (
          under,
          {
            mesh: {
              material: { color, opacity, blend },
            },
          },
        ) =>
          under.map((value, c) => {
            if (blend === 'multiply') return value * (1 - opacity + opacity * color[c]);
            return opacity * color[c] + (blend === 'additive' ? 1 : 1 - opacity) * value;
          }),
        view.scene.background,
      )
      .map(encode);
  const isNear = (a, b, levels) => a.every((value, c) => Math.abs(value - b[c]) <= levels);
  const wrong = [];
  let checked = 0;
  for (let row = 1; row < SIZE; row += 5) {
    for (let column = 1; column < SIZE; column += 5) {
      const wanted = blendAt(column + 0.5, row + 0.5);
      const corners = [-0.5, 1.5].flatMap((x) => [-0.5, 1.5].map((y) => blendAt(column + x, row + y)));
      if (!corners.every((corner) => isNear(wanted, corner, 0.5))) continue;
      checked++;
      if (!isNear(wanted, picture.rgba(column, row), 12)) wrong.push({ column, row, wanted });
    }
  }
  expect(checked).toBeGreaterThan(100);
  return wrong;
}

describe('beside a sea', () => {
  const THINGS = {
    pane: (position) => new Mesh(quad({ size: 4 }), glass(RED), { position }),
    'pane of a few pixels': (position) =>
      new Mesh(quad({ size: position[1] > 0 ? 2.2 : 1.2 }), glass(RED), { position }),
    sprite: (position) => new Sprite({ color: RED, opacity: 0.5, scale: 4, position }),
    particle: (position) =>
      new ParticleEmitter({
        position,
        map: WHITE,
        color: RED,
        opacity: 0.5,
        blend: 'alpha',
        rate: 0,
        speed: 0,
        size: 4,
        lifetime: 99,
      }).burst(1),
    trail: ([x, y, z]) =>
      new Trail({
        position: [x - 4, y, z],
        color: RED,
        opacity: 0.5,
        blend: 'alpha',
        width: 4,
        lifetime: 99,
      }),
  };
  const [ABOVE, BELOW] = [
    [8, 3, -30],
    [-4, -3, -5],
  ];

  test.each(Object.keys(THINGS).flatMap((kind) => [-15, 100, -150].map((z) => [kind, z])))(
    "a %s above it and one below it are in order, with the sea's centre at z = %i",
    async (kind, z) => {
      const things = [ABOVE, BELOW].map(THINGS[kind]);
      const view = viewFrom(sceneOf([sea([0, 0, z]), ...things], ON_BLACK), [0, 12, 15], [0, 0, -10]);
      for (let frame = 0; frame < 4; frame++) {
        stage.time += 0.1;
        if (kind === 'trail') for (const trail of things) trail.translate([2, 0, 0]);
        stage.engine.render(view);
      }
      const picture = await stage.read();
      // A trail is fully opaque only along its middle.
      const tolerance = kind === 'trail' ? 8 : 1;
      expectLight(colorAt(view, picture, ABOVE), RED_OVER_BLUE, tolerance);
      expectLight(colorAt(view, picture, BELOW), BLUE_OVER_RED, tolerance);
    },
  );

  test('panes that planes separate take no more draws than one pane', async () => {
    const panes = [1, 2, 3].map(
      (y) => new Mesh(plane({ size: 60 / y }), glass([y / 3, 0, 1]), { position: [0, y, -8 * y] }),
    );
    const view = viewFrom(sceneOf([panes[0]], ON_BLACK), [0, 12, 15], [0, 0, -10]);
    stage.engine.render(view);
    const { drawCalls } = stage.engine.stats;
    for (const pane of panes) view.scene.add(pane);
    expect(wrongPixels(view, await stage.draw(view), panes)).toEqual([]);
    expect(stage.engine.stats.drawCalls).toBe(drawCalls);
  });
});

describe('what crosses', () => {
  const turned = (angle, material) => new Mesh(quad({ size: 3 }), material).rotate([0, 1, 0], angle);

  test.each(['orthographic', 'perspective'])(
    'two panes are right on both sides, in an %s view',
    async (kind) => {
      const scene = sceneOf([turned(0.6, glass(RED)), turned(-0.6, glass(BLUE))], ON_BLACK);
      const picture = await stage.draw(
        kind === 'orthographic' ? frontView(scene) : viewFrom(scene, [0, 0, 3], [0, 0, 0]),
      );
      expectLight(picture.at(0.4), RED_OVER_BLUE);
      expectLight(picture.at(0.6), BLUE_OVER_RED);
    },
  );

  test('two lit panes are right on both sides, and prepare has compiled for that', async () => {
    const lit = (color) =>
      new StandardMaterial({ color: [0, 0, 0], emissive: color, specular: 0, opacity: 0.5 });
    const panes = [turned(0.6, lit(RED)), turned(-0.6, lit(BLUE)).setPosition([9, 0, 0])];
    const view = frontView(sceneOf(panes, ON_BLACK));
    await stage.engine.prepare(view);
    const links = stage.countCalls('linkProgram');
    panes[1].setPosition([0, 0, 0]);
    const picture = await stage.draw(view);
    expectLight(picture.at(0.4), RED_OVER_BLUE);
    expectLight(picture.at(0.6), BLUE_OVER_RED);
    expect(links.count).toBe(0);
  });

  test('a ball half under water is right in both halves, with no seams between its triangles', async () => {
    const meshes = [sea([0, 0, 0]), new Mesh(sphere({ radius: 1 }), glass(RED))];
    const view = viewFrom(sceneOf(meshes, ON_BLACK), [0, 1.5, 2.2], [0, 0, 0]);
    const picture = await stage.draw(view);
    expect(wrongPixels(view, picture, meshes)).toEqual([]);
    for (let column = 38; column < 58; column++)
      expectColor(picture.rgba(column, 40).slice(0, 3), picture.rgba(48, 40).slice(0, 3));
  });

  test('two trails are right on both sides', async () => {
    const trails = [RED, BLUE].map(
      (color) => new Trail({ color, opacity: 0.5, blend: 'alpha', width: 2, lifetime: 99 }),
    );
    const view = frontView(sceneOf(trails, ON_BLACK));
    for (const x of [-1, 0, 1]) {
      stage.time += 0.1;
      trails.forEach((trail, i) => trail.setPosition([x, 0, i ? x : -x]));
      stage.engine.render(view);
    }
    const picture = await stage.read();
    expectLight(picture.at(0.3), RED_OVER_BLUE, 2);
    expectLight(picture.at(0.7), BLUE_OVER_RED, 2);
  });

  test('two faces of one mesh are right on both sides', async () => {
    const sheet = (z) => [-2, -2, z, 2, -2, -z, 0, 4, 0];
    const colors = [RED, BLUE].flatMap((color) => [0, 1, 2].flatMap(() => [...color, 1]));
    const mesh = new Mesh(new Geometry({ positions: [...sheet(1), ...sheet(-1)], colors }), glass([1, 1, 1]));
    const picture = await stage.draw(frontView(sceneOf([mesh], ON_BLACK)));
    expectLight(picture.at(0.4), RED_OVER_BLUE);
    expectLight(picture.at(0.6), BLUE_OVER_RED);
  });

  test('the faces of a skinned mesh are ordered as they are posed', async () => {
    const sheet = (z) => [-2, -2, z, 2, -2, z, 0, 4, z];
    const geometry = new Geometry({
      positions: [...sheet(0.2), ...sheet(-0.2)],
      colors: [RED, BLUE].flatMap((color) => [0, 1, 2].flatMap(() => [...color, 1])),
      joints: new Array(24).fill(0),
      weights: Array.from({ length: 24 }, (_, i) => (i % 4 ? 0 : 1)),
    });
    const joint = new Node();
    const view = frontView(
      sceneOf(
        [joint, new Mesh(geometry, glass([1, 1, 1]), { skin: new Skin({ joints: [joint] }) })],
        ON_BLACK,
      ),
    );
    expectLight((await stage.draw(view)).at(), RED_OVER_BLUE);
    joint.rotate([0, 1, 0], Math.PI);
    expectLight((await stage.draw(view)).at(), BLUE_OVER_RED);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
    'random panes, boxes and balls equal a ray cast, seed %i',
    async (seed) => {
      const random = seededRandom(seed);
      const within = (reach) => [0, 1, 2].map(() => reach * (2 * random() - 1));
      const shapes = [quad(), box(), icosphere({ radius: 0.5, detail: 1 })];
      const meshes = Array.from({ length: 3 + (seed % 5) }, () => {
        const blend = ['alpha', 'alpha', 'alpha', 'additive', 'multiply'][Math.floor(5 * random())];
        const material = glass([random(), random(), random()], {
          blend,
          opacity: 0.3 + 0.4 * random(),
          doubleSided: random() < 0.5,
        });
        const shape = Math.floor(3 * random());
        const scale = within(0.6).map((change) => (shape === 0 ? 2 : 1) * (1.4 + change));
        return new Mesh(shapes[shape], material, { position: within(1.2), scale }).rotate(
          within(1),
          6 * random(),
        );
      });
      const view = viewFrom(sceneOf(meshes, { background: [0.1, 0.1, 0.1] }), [0, 0, 4.5], [0, 0, 0]);
      if (seed % 3 === 0) view.camera = new OrthographicCamera({ height: 4, position: [0, 0, 9] });
      expect(wrongPixels(view, await stage.draw(view), meshes)).toEqual([]);
    },
  );
});

describe('solid texels', () => {
  const SOLID = [255, 255, 255, 255];
  const CLEAR = [0, 0, 0, 0];
  const map = new Texture(pixelsOf(4, SOLID, CLEAR, SOLID, SOLID, CLEAR, SOLID, SOLID, CLEAR), {
    filter: 'nearest',
  });

  test.each([
    ['large', 1.5, 24],
    ['tiny', 0.08, 2],
  ])('%s crossed cards give the picture of cut-outs', async (_, size, count) => {
    const draw = (options) => {
      const random = seededRandom(1);
      const cards = Array.from({ length: count }, (_, i) => {
        const material = new UnlitMaterial({
          map,
          color: [RED, GREEN, BLUE][i % 3],
          doubleSided: true,
          ...options,
        });
        return new Mesh(quad({ size }), material, { position: [0, 0, 0.01 * size * i] }).rotate(
          [0, 1, 0],
          i % 2 ? -random() : random(),
        );
      });
      return stage.draw(frontView(sceneOf(cards, ON_BLACK), { antialias: false }));
    };
    const [blended, cutOut] = [await draw({ blend: 'alpha' }), await draw({ alphaCutoff: 0.5 })];
    expect(cutOut.count(([red, green]) => red + green > 0)).toBeGreaterThan(3);
    expect(blended.differences(cutOut)).toBeLessThanOrEqual(count > 2 ? 0.01 * SIZE ** 2 : 0);
  });
});

describe('what lies exactly in a surface', () => {
  test.each([
    ['an opaque floor of 20 m', 20, 1],
    ['an opaque floor of 2 km', 2000, 1],
    ['a glass floor', 200, 0.5],
  ])('a sign shows whole on %s, from every angle and distance', async (_, size, opacity) => {
    const floor = new Mesh(plane({ size }), glass(BLUE, { opacity }));
    const sign = new Mesh(plane({ size: 2 }), glass(RED), { position: [3, 0, 2] }).rotate([0, 1, 0], 0.4);
    const tilt = new Node().rotate([1, 0, 0.3], 0.2);
    const scene = sceneOf([tilt], ON_BLACK);
    for (const node of [floor, sign]) tilt.add(node);
    const random = seededRandom(size);
    for (let shot = 0; shot < 24; shot++) {
      const [distance, rise, turn] = [
        1.5 * 200 ** random(),
        shot % 6 ? 0.15 + 1.4 * random() : 1.57,
        7 * random(),
      ];
      const view = viewFrom(scene, [0, 0, 1], [0, 0, 0]);
      if (shot % 4 === 3) view.camera = new OrthographicCamera({ height: 4 });
      else view.camera.fov = Math.min(4 / distance, 1);
      const way = [Math.cos(rise) * Math.cos(turn), Math.sin(rise), Math.cos(rise) * Math.sin(turn)];
      sign
        .add(view.camera)
        .setPosition(way.map((part) => distance * part))
        .lookAt(sign.getWorldPosition());
      floor.visible = false;
      const alone = await stage.draw(view);
      floor.visible = true;
      const shown = await stage.draw(view);
      const isWhole = ([red]) => red > 185;
      expect(shown.count(isWhole), `shot ${shot}`).toBe(alone.count(isWhole));
    }
  });

  test('what lies a centimetre behind a wall at 10 m stays hidden', async () => {
    const scene = sceneOf([panel({ color: BLUE }), panel(glass(RED), { position: [0, 0, -0.01] })]);
    for (const view of [frontView(scene), viewFrom(scene, [0, 0, 10], [0, 0, 0])])
      expect((await stage.draw(view)).at(), String(view.camera)).toEqual([0, 0, 255]);
  });
});

describe('renderOrder', () => {
  test.each([0.5, 1])('comes before depth, at an opacity of %d', async (opacity) => {
    const pane = (color, z, renderOrder) =>
      panel({ color, opacity, blend: 'alpha' }, { position: [0, 0, z], renderOrder });
    const panes = [pane(RED, -2, 1), pane(GREEN, 0, 0), pane(BLUE, 2, -1)];
    const view = frontView(sceneOf(panes, ON_BLACK));
    expectLight((await stage.draw(view)).at(), opacity < 1 ? [0.5, 0.25, 0.125] : RED);
    panes[1].renderOrder = 1;
    expectLight((await stage.draw(view)).at(), opacity < 1 ? [0.25, 0.5, 0.125] : GREEN);
  });

  test('is an option of sprites, particles and trails, which clones keep', async () => {
    const options = {
      map: WHITE,
      color: RED,
      opacity: 0.5,
      blend: 'alpha',
      position: [0, 0, -3],
      renderOrder: 2,
    };
    const puff = new ParticleEmitter({ ...options, rate: 0, speed: 0, size: 1, lifetime: 99 }).burst(1);
    for (const node of [new Sprite(options), puff]) {
      const view = frontView(sceneOf([node.clone(), panel(glass(BLUE))], ON_BLACK));
      stage.engine.render(view);
      stage.time += 0.1;
      expectLight((await stage.draw(view)).at(), RED_OVER_BLUE);
    }
    expect(new Trail({ renderOrder: 2 }).clone().renderOrder).toBe(2);
  });
});

test('what lies behind the last peeled layer keeps its sorted order', async () => {
  const waving = {
    vertex: 'void vertex(inout Vertex v) { v.position.z += 0.02 * v.position.x; }',
    boundsPadding: 0.02,
  };
  const sheet = (z, color, opacity) =>
    new Mesh(quad(), glass(color, { opacity, ...waving }), { position: [0, 0, z] });
  const veils = Array.from({ length: 8 }, (_, i) => sheet(-0.1 * i, [0, 0, 0], 0.01));
  const between = new Sprite({ color: GREEN, opacity: 0.5, position: [0, 0, -1.5] });
  const scene = sceneOf([...veils, sheet(-1, RED, 0.5), between, sheet(-2, BLUE, 0.5)], ON_BLACK);
  expectLight(
    (await stage.draw(frontView(scene))).at(),
    [0.5, 0.25, 0.125].map((share) => share * 0.99 ** 8),
    CLIPS_LIGHT ? 4 : 1,
  );
});

test('a higher renderOrder lies over solid cards that cross', async () => {
  const cards = [0.6, -0.6].map((angle) =>
    new Mesh(quad(), glass(RED, { opacity: 1, blend: 'alpha' })).rotate([0, 1, 0], angle),
  );
  const marker = new Sprite({ color: GREEN, opacity: 0.5, position: [0, 0, -1], renderOrder: 1 });
  expectLight((await stage.draw(frontView(sceneOf([...cards, marker], ON_BLACK)))).at(0.55), [0.5, 0.5, 0]);
});

// With MSAA, SwiftShader's depths at a rim are wrong even with no bias.
test.runIf(IS_LLVMPIPE)('a glow just inside an opaque ball stays hidden', async () => {
  const ball = (radius, material) => new Mesh(sphere({ radius }), material);

  const nodes = [ball(1, new UnlitMaterial({ color: RED })), ball(0.98, glass(BLUE))];
  expect(
    (await stage.draw(viewFrom(sceneOf(nodes, ON_BLACK), [0, 0, 3], [0, 0, 0]))).count(
      ([, , blue]) => blue > 0,
    ),
  ).toBe(0);
});

test('a fine mesh that does not cross itself is not peeled', () => {
  stage.engine.render(frontView(sceneOf([new Mesh(torus({ segments: 128 }), glass(RED))])));
  expect(Object.keys(stage.engine.stats.passes)).not.toContain('peel');
});

test('a field of stars around everything has nothing peeled', () => {
  const stars = new Mesh(
    new Geometry({ positions: [-90, -90, -90, 90, 90, 90], mode: 'points' }),
    glass(RED),
  );
  stage.engine.render(frontView(sceneOf([stars, new Mesh(quad(), glass(BLUE))])));
  expect(Object.keys(stage.engine.stats.passes)).not.toContain('peel');
});

import { describe, expect, test } from 'vitest';
import {
  Mesh,
  Node,
  OrthographicCamera,
  plane,
  PointLight,
  sphere,
  SpotLight,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { IS_LLVMPIPE } from '../support/device.js';
import { block, darkScene, ground, look, matte, sunAlong } from '../support/shadow-scenes.js';
import { lightAt, pixelsOf, sharedStage, viewFrom } from '../support/stage.js';

const stage = sharedStage({ width: 160 });

/** Draws with and without a light's shadows. `at` is the share of its light that is left at a world point. */
async function shadowsOf(light, view) {
  light.shadows = false;
  const plain = await stage.draw(view);
  light.shadows = true;
  const shadowed = await stage.draw(view);
  return { plain, shadowed, at: (point) => lightAt(view, shadowed, point) / lightAt(view, plain, point) };
}

describe('no acne', () => {
  test('a double-sided ground is as with shadows off, from 10° to 90° of sun', async () => {
    const sun = sunAlong([0, -1, 0]);
    for (const [size, from] of [
      [6000, [0, 2, 5]],
      [6000, [30, 150, 400]],
      [8, [0, 3, 5]],
    ]) {
      const view = look(darkScene([ground(size), sun]), from, [0, 0, 0]);
      for (const degrees of [10, 17, 45, 80, 90]) {
        const [up, round] = [(degrees * Math.PI) / 180, degrees];
        sun.direction = [Math.cos(up) * Math.cos(round), -Math.sin(up), Math.cos(up) * Math.sin(round)];
        const { plain, shadowed } = await shadowsOf(sun, view);
        expect(shadowed.differences(plain), `${size} m, ${degrees}°`).toBe(0);
      }
    }
  });

  test.each([
    ['a point light', () => new PointLight({ position: [0.3, 0.5, 0], intensity: 30 })],
    ['a spot', () => new SpotLight({ position: [0, 1, 4], direction: [0.2, -0.3, -1], intensity: 90 })],
    [
      'a wide spot',
      () => new SpotLight({ position: [0, 1, 0], direction: [0, -1, 0], intensity: 30, angle: 1.5 }),
    ],
  ])('nor has it under %s', async (_, lampOf) => {
    const lamp = lampOf();
    const { plain, shadowed } = await shadowsOf(
      lamp,
      look(darkScene([ground(), lamp]), [0, 4, 6], [0, 0, 0]),
    );
    expect(plain.count(([red]) => red > 50)).toBeGreaterThan(3000);
    expect(shadowed.differences(plain)).toBe(0);
  });

  test('nor has the lit side of a sphere', async () => {
    const sun = sunAlong([-1, -1, -1]);
    const view = look(darkScene([new Mesh(sphere(), matte), sun]), [0, 0, 3], [0, 0, 0]);
    const { plain, shadowed } = await shadowsOf(sun, view);
    const darkened = plain.data.filter(
      (value, i) => i % 4 === 0 && value > 110 && shadowed.data[i] < value - 2,
    );
    expect(darkened).toHaveLength(0);
  });
});

describe('the sun', () => {
  test('along 2 km of pylons, a near shadow is sharp and touches its pylon, and the far ones are there', async () => {
    stage.resize(640, 360);
    const sun = sunAlong([1, -1, 0]);
    const depths = Array.from({ length: 40 }, (_, i) => -52 * i);
    // They grow with distance, or a far shadow would be thinner than a pixel.
    const sizeAt = (z) => Math.max(-z / 25, 1);
    const pylons = depths.map((z) =>
      block([-2 * sizeAt(z), 2 * sizeAt(z), z], [sizeAt(z), 4 * sizeAt(z), sizeAt(z)]),
    );
    const view = look(darkScene([ground(), sun, ...pylons]), [0, 4, 5], [0, 0, -4]);
    const near = await shadowsOf(sun, view);
    for (const x of [-1.45, 0, 2.3]) expect(near.at([x, 0, 0])).toBeLessThan(0.02);
    expect(near.at([0, 0, 0.43])).toBeLessThan(0.05);
    expect(near.at([0, 0, 0.57])).toBeGreaterThan(0.95);

    for (const z of [depths[1], depths[5], depths[20], depths[39]]) {
      view.camera.setPosition([0, -0.3 * z, 5]).lookAt([0, 0, z]);
      const far = await shadowsOf(sun, view);
      expect(far.at([0, 0, z]), `at ${z} m`).toBeLessThan(0.15);
      expect(far.at([5 * sizeAt(z), 0, z])).toBeGreaterThan(0.99);
    }
  });

  test("a still pole's shadow does not crawl as the camera moves, turns and changes its field of view", async () => {
    stage.resize(400);
    const sun = sunAlong([1, -1, 0.3]);
    // The far block keeps one map from being fitted to the pole, so that cascades are used.
    const view = look(
      darkScene([ground(), block([-1, 2, -0.3], [0.6, 4, 0.6]), block([900, 1, 900], 1), sun]),
      [0, 3.6, 1],
      [0, 0, 0],
    );
    const edge = Array.from({ length: 12 }, (_, i) => [0.11 * i, 0, 0.39 + 0.033 * i]);
    const measure = async () => {
      const picture = await stage.draw(view);
      return edge.map((point) => lightAt(view, picture, point) * Math.hypot(1, 1, 0.3));
    };
    const first = await measure();
    expect(first.every((share) => share > 0.1 && share < 0.9)).toBe(true);
    for (let step = 0; step < 8; step++) {
      view.camera.translate([0.013, 0.1, 0.3]).rotate([0, 1, 0], 0.02);
      view.camera.fov += step % 2 ? -Math.PI / 180 : Math.PI / 90;
      // The edge goes from dark to lit in 10 cm, so this is 3 mm, a seventh of a texel.
      (await measure()).forEach((share, i) => expect(Math.abs(share - first[i])).toBeLessThan(0.04));
    }
  });

  test('cascades meet without a seam, and casters off screen cast, while the scene moves too', async () => {
    const sun = sunAlong([1, -1, 0]);
    const beam = block([-400, 400, -500], [60, 1, 3000]);
    const view = look(darkScene([ground(), beam, sun]), [0, 2, 0], [0, 0, -6]);
    for (let frame = 0; frame < 4; frame++) {
      beam.translate([0.1, 0, 0]);
      view.camera.rotate([0, 1, 0], 0.01);
      const picture = await stage.draw(view);
      for (let z = -2; z > -40; z *= 1.05) expect(lightAt(view, picture, [0, 0, z])).toBe(0);
    }
  });

  test('a receiver that sinks out of the heights that a map was trimmed to is still shaded', async () => {
    const deck = block([0, 0, -6], [4, 0.1, 4]);
    const spinner = block([0, 1, -7], 0.1);
    // Far off, so that no one map can hold all the casters.
    const nodes = [deck, spinner, block([900, 0, 900], 1), sunAlong([1, -0.2, 0])];
    // Its shadow passes under the deck, and no part of it is in view.
    const wall = block([-60, 4, -16], [1, 4, 4]);
    const view = look(darkScene([...nodes, wall]), [0, 4, 0], [0, 0, -6]);
    for (let frame = 0; frame < 3; frame++) {
      spinner.rotate([0, 1, 0], 0.1);
      expect(lightAt(view, await stage.draw(view), [0, 0.05, -6])).toBeGreaterThan(0.1);
    }
    deck.setPosition([0, -8, -16]);
    expect(lightAt(view, await stage.draw(view), [0, -7.95, -16])).toBe(0);
    wall.visible = false;
    expect(lightAt(view, await stage.draw(view), [0, -7.95, -16])).toBeGreaterThan(0.1);
  });

  test.each([0.001, 1, 1000])('fits a scene of %f m, with either camera and a narrow lens', async (unit) => {
    const sun = sunAlong([1, -1, 0]);
    const scaled = (...point) => point.map((value) => value * unit);
    const root = new Node({ scale: unit });
    root.add(ground(300));
    root.add(block([0, 1, 0], 1));
    const view = look(darkScene([root, sun]), scaled(0, 6, 3), scaled(1, 0, 0));
    const perspective = Object.assign(view.camera, { near: 0.1 * unit });
    const flat = new OrthographicCamera({ position: scaled(0, 60, 30), height: 6 * unit, far: 200 * unit });
    const narrow = Object.assign(perspective.clone().setPosition(scaled(0, 60, 30)), { fov: 0.1 });
    for (const camera of [perspective, flat, narrow]) {
      view.camera = camera.lookAt(scaled(1, 0, 0));
      const { at } = await shadowsOf(sun, view);
      expect(at(scaled(1.2, 0, 0.3))).toBeLessThan(0.02);
      expect(at(scaled(1.2, 0, 0.7))).toBeGreaterThan(0.98);
    }
  });
});

describe('what casts', () => {
  const sheet = (material, options) => new Mesh(plane({ size: 2 }), material, options);
  const setUp = (caster) => {
    const sun = sunAlong([1, -1, 0]);
    const view = look(darkScene([ground(20), caster, sun]), [2, 6, 0.01], [2, 0, 0]);
    return { view, measure: async () => (await shadowsOf(sun, view)).at };
  };

  test('a quad lifted by a vertex function casts from where it is, as its uniform changes', async () => {
    const vertex = 'uniform float lift; void vertex(inout Vertex v) { v.position.y += lift; }';
    const uniforms = { lift: 2 };
    const { measure } = setUp(sheet(new UnlitMaterial({ vertex, uniforms, boundsPadding: 3 })));
    expect((await measure())([2.5, 0, 0])).toBe(0);
    uniforms.lift = 0.5;
    expect((await measure())([2.5, 0, 0])).toBe(1);
  });

  test("a cut-out's shadow has its holes, and follows its texture", async () => {
    const map = new Texture(pixelsOf(2, [9, 9, 9, 255], [9, 9, 9, 0]), { filter: 'nearest' });
    const { measure } = setUp(sheet(new UnlitMaterial({ map, alphaCutoff: 0.5 }), { position: [0, 2, 0] }));
    const at = await measure();
    expect([at([1.5, 0, 0]), at([2.5, 0, 0])]).toEqual([0, 1]);
    map.source.data[7] = 255;
    map.update();
    expect((await measure())([2.5, 0, 0])).toBe(0);
  });

  test("and its texture's wrapping", async () => {
    const map = new Texture(pixelsOf(2, [9, 9, 9, 255], [9, 9, 9, 0]), { filter: 'nearest' });
    const vertex = 'void vertex(inout Vertex v) { v.uv.x += 1.0; }';
    const { view } = setUp(
      sheet(new UnlitMaterial({ map, vertex, alphaCutoff: 0.5 }), { position: [0, 2, 0] }),
    );
    for (const wrap of ['repeat', 'clamp']) {
      map.wrap = wrap;
      expect(lightAt(view, await stage.draw(view), [1.5, 0, 0]) > 0.1).toBe(wrap === 'clamp');
    }
  });

  test('glass casts an even shadow of its opacity, and added light none', async () => {
    const material = new UnlitMaterial();
    const { measure } = setUp(sheet(material, { position: [0, 2, 0] }));
    for (const opacity of [0.1, 0.5]) {
      material.opacity = opacity;
      const at = await measure();
      for (let x = 1.5; x < 2.5; x += 0.07)
        expect(Math.abs(at([x, 0, x - 2]) - (1 - opacity))).toBeLessThan(0.04);
    }
    material.blend = 'additive';
    expect((await measure())([2, 0, 0])).toBe(1);
  });

  test('castShadows, receiveShadows, visibility, layers and removal all take effect', async () => {
    const caster = sheet(new UnlitMaterial(), { position: [0, 2, 0] });
    const { view } = setUp(caster);
    const isShadowed = async () => lightAt(view, await stage.draw(view), [2, 0, 0]) < 0.1;
    view.layers = 1;
    for (const [node, property, off] of [
      [caster, 'castShadows', false],
      [caster, 'visible', false],
      [caster, 'layers', 2],
      [view.scene.children[0], 'receiveShadows', false],
    ]) {
      expect(await isShadowed()).toBe(true);
      const before = node[property];
      node[property] = off;
      expect(await isShadowed(), property).toBe(false);
      node[property] = before;
    }
    expect(await isShadowed()).toBe(true);
    view.scene.remove(caster);
    expect(await isShadowed()).toBe(false);
  });
});

describe('lamps', () => {
  test('a point light casts through all six faces, past its own bulb', async () => {
    const lamp = new PointLight({ intensity: 20 });
    lamp.add(new Mesh(sphere({ radius: 0.1 }), new UnlitMaterial()));
    const scene = darkScene([block([0, 0, 0], 8), lamp]);
    for (const axis of [0, 1, 2]) {
      for (const sign of [1, -1]) {
        const point = (along, a, b) => [0, 1, 2].map((i) => [sign * along, a, b][(i - axis + 3) % 3]);
        const caster = scene.add(block(point(2, 0.5, 0.25), 0.4));
        const { at } = await shadowsOf(lamp, look(scene, point(-1, -3, 0), point(4, 0, 0)));
        expect([at(point(4, 1, 0.5)), at(point(4, -1, 0.5)), at(point(4, 1, -0.5))]).toEqual([0, 1, 1]);
        scene.remove(caster);
      }
    }
  });

  test('a bulb that is switched on and off lets its lamp out, and shuts it in', async () => {
    const lamp = new PointLight({ position: [0, 2, 0], intensity: 9, shadows: true });
    const { material } = lamp.add(new Mesh(sphere({ radius: 0.1 }), new StandardMaterial()));
    const view = look(darkScene([ground(20), lamp]), [0, 4, 4], [0, 0, 0]);
    for (const glow of [0, 1, 0]) {
      material.emissive = [glow, glow, glow];
      expect(lightAt(view, await stage.draw(view), [1, 0, 1]) > 0.1).toBe(glow === 1);
    }
  });

  test('a spot casts where the geometry says', async () => {
    const spot = new SpotLight({ position: [0, 4, 0], intensity: 60 });
    const view = look(
      darkScene([ground(), block([0.5, 2, 0.5], [0.5, 0.01, 0.5]), spot]),
      [0, 5, 4],
      [0, 0, 0],
    );
    for (const target of [
      [0, 0, 0],
      [2.5, 0, 3],
    ]) {
      spot.lookAt(target);
      const { at } = await shadowsOf(spot, view);
      expect([at([1, 0, 0.65]), at([1, 0, 0.35]), at([1.35, 0, 1]), at([1.65, 0, 1])]).toEqual([0, 1, 0, 1]);
    }
  });
});

test('no light leaks into a closed room where its walls meet', async () => {
  const walls = [0, 1, 2].flatMap((axis) =>
    [-2.1, 2.1].map((offset) => {
      const along = (own, other) => [0, 1, 2].map((i) => (i === axis ? own : other));
      return block(along(offset, 0), along(0.2, 4.4));
    }),
  );
  const outside = block([0, -2.3, 0], [200, 0.2, 200]);
  const lights = [sunAlong([1, -0.2, 0.4]), sunAlong([-1, -1, -1]), sunAlong([0, -1, 0.02])];
  lights.push(new PointLight({ position: [4, 3, 1], intensity: 100, shadows: true }));
  lights.push(new SpotLight({ position: [-5, 0, -4], intensity: 100, shadows: true }).lookAt([0, 0, 0]));
  const scene = darkScene([...walls, outside, ...lights]);
  for (const corner of [
    [1, 1, 1],
    [-1, 1, -1],
    [1, -1, -1],
    [-1, -1, 1],
  ]) {
    const picture = await stage.draw(
      viewFrom(
        scene,
        corner.map((sign) => -sign),
        corner,
      ),
    );
    expect(
      picture.count(([red]) => red > 0),
      `towards ${corner}`,
    ).toBe(0);
  }
});

test('nor into a long hall, whose walls are under two texels thick at its far end', async () => {
  stage.resize(640, 360);
  const sides = [-10, 10].map((x) => block([x, 4, 0], [0.2, 8.4, 60.4]));
  const ends = [-30, 30].map((z) => block([0, 4, z], [20.4, 8.4, 0.2]));
  const slabs = [-0.1, 8.1].map((y) => block([0, y, 0], [20.4, 0.2, 60.4]));
  const scene = darkScene([
    ...sides,
    ...ends,
    ...slabs,
    block([0, -0.3, 0], [900, 0.2, 900]),
    sunAlong([0.6, -0.5, 0.7]),
  ]);
  for (const z of [28, -28]) {
    expect(
      (await stage.draw(look(scene, [0, 2, z], [0, 3, 0]))).count(([red]) => red > 0),
      `from ${z}`,
    ).toBe(0);
  }
});

test('the corners of a lit room are not shaded', async () => {
  stage.resize(320, 200);
  const lamp = new PointLight({ position: [0, 0.5, 0], intensity: 20 });
  const view = viewFrom(darkScene([block([0, 0, 0], [8, 3, 6]), lamp]), [2, 0, 2], [-4, -0.5, -3]);
  const { plain, shadowed } = await shadowsOf(lamp, view);
  // The creases in view are some 600 pixels long.
  // SwiftShader changes 5 of them by more than 3. llvmpipe changes 33, and 7 by more than 6.
  expect(shadowed.differences(plain, IS_LLVMPIPE ? 6 : 3)).toBeLessThan(10);
});

test('a side view keeps sharp shadows however far its ground runs, inside a dome', async () => {
  const sun = sunAlong([1, 0, -1]);
  const dome = new Mesh(sphere({ radius: 400 }), new UnlitMaterial({ doubleSided: true }), {
    castShadows: false,
  });
  const scene = darkScene([
    block([0, -0.5, 0], [2000, 1, 2000]),
    block([0, 3, -1.5], [30, 6, 1]),
    block([-1, 1.5, 0], [1, 1, 0.01]),
    dome,
    sun,
  ]);
  const camera = new OrthographicCamera({ height: 5, position: [0, 2, 10] });
  const { at } = await shadowsOf(sun, look(scene, [0, 0, 1], [0, 0, 0], { camera }));
  expect([at([0.4, 1.5, -1]), at([0.6, 1.5, -1]), at([1.5, 3, -1])]).toEqual([0, 1, 1]);
});

import { describe, expect, test, vi } from 'vitest';
import {
  autoExposure,
  box,
  DirectionalLight,
  Geometry,
  Line,
  Mesh,
  Node,
  plane,
  quad,
  Skin,
  StandardMaterial,
  taa,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { expectSameAnywhere, moved } from '../support/anywhere.js';
import { CLIPS_LIGHT } from '../support/device.js';
import { seededRandom } from '../support/random.js';
import {
  decode,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

vi.setConfig({ testTimeout: 120_000 });
const stage = sharedStage({ width: 64 });

async function drawFrames(count, view, before = () => {}) {
  for (let frame = 0; frame < count; frame++) {
    stage.time += 1 / 60;
    before(frame);
    stage.engine.render(view);
  }
  return stage.read();
}

describe('taa', () => {
  const options = () => ({ antialias: false, effects: [taa()] });
  const GREY = 0.1;
  const slope = (offset, more) => {
    const half = new Mesh(quad({ size: 20 }), new UnlitMaterial({ color: [GREY, GREY, GREY] }), {
      position: offset,
    });
    half.rotate([0, 0, 1], Math.atan(1 / 16)).translate([0, -10, 0]);
    return viewFrom(sceneOf([half], { background: '#000' }), moved([0, 0, 3], offset), offset, {
      ...options(),
      ...more,
    });
  };
  /** The most by which a column's covered length is off, in pixels. Without antialiasing that is half of one. */
  const raggednessOf = (picture) => {
    const errors = Array.from({ length: 48 }, (_, i) => {
      const covered = Array.from(
        { length: 64 },
        (_, y) => decode(picture.rgba(8 + i, y)[0]) / picture.at(0.5, 0.9).map(decode)[0],
      );
      return Math.abs(covered.reduce((a, b) => a + b) - 32 - (8.5 + i - 32) / 16);
    });
    return Math.max(...errors);
  };

  test('an edge comes to cover each pixel by its share, also from half the resolution', async () => {
    expect(raggednessOf(await drawFrames(1, slope([0, 0, 0], { effects: [] })))).toBeGreaterThan(0.45);
    expect(raggednessOf(await drawFrames(40, slope([0, 0, 0])))).toBeLessThan(0.2);
    expect(raggednessOf(await drawFrames(80, slope([0, 0, 0], { resolutionScale: 0.5 })))).toBeLessThan(0.35);
  });

  // Clipping to the colours around a pixel hides nothing on such noise, so only true motion keeps it whole.
  const noise = (seed, channel) => {
    const random = seededRandom(seed);
    const texels = Array.from({ length: 32 * 32 }, () =>
      [0, 1, 2, 3].map((c) => (c === 3 ? 255 : c === channel ? 255 * Math.round(random()) : 0)),
    );
    return new Texture(pixelsOf(32, ...texels));
  };
  const { positions, uvs, indices } = quad();
  const shape = { positions, uvs, indices };
  const map = noise(1, 0);
  const MOVERS = {
    moved() {
      const mesh = new Mesh(quad(), new UnlitMaterial({ map }));
      return [mesh, (x) => mesh.setPosition([x, 0, 0])];
    },
    skinned() {
      const [root, joint] = [new Node(), new Node()];
      const geometry = new Geometry({
        ...shape,
        joints: new Array(16).fill(0),
        weights: [0, 1, 2, 3].flatMap(() => [1, 0, 0, 0]),
      });
      root.add(
        new Mesh(geometry, new UnlitMaterial({ map }), { skin: new Skin({ joints: [root.add(joint)] }) }),
      );
      return [root, (x) => joint.setPosition([x, 0, 0])];
    },
    'displaced by a uniform'() {
      const uniforms = { x: 0 };
      const vertex = 'uniform float x; void vertex(inout Vertex v) { v.position.x += x; }';
      return [new Mesh(quad(), new UnlitMaterial({ map, vertex, uniforms })), (x) => (uniforms.x = x)];
    },
    'displaced by time'() {
      stage.time = 100;
      const vertex = 'void vertex(inout Vertex v) { v.position.x += 3.75 * (frame.time - 100.0) - 0.5625; }';
      return [new Mesh(quad(), new UnlitMaterial({ map, vertex })), () => {}];
    },
  };

  test.each(Object.keys(MOVERS))('a mesh that is %s stays sharp, and leaves no ghost', async (kind) => {
    const [mover, moveTo] = MOVERS[kind]();
    const scene = sceneOf([mover, panel({ map: noise(2, 1) }, { position: [0, 0, -1] })]);
    const picture = await drawFrames(14, frontView(scene, options()), (frame) => moveTo(frame / 16 - 0.5));
    const plain = await stage.draw(frontView(scene, { antialias: false }));
    const row = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
    const pixels = (from, to) =>
      row(20, 44).flatMap((y) => row(from, to).map((x) => [picture.rgba(x, y)[0], plain.rgba(x, y)[0]]));
    expect(Math.max(...pixels(0, 24).map(([red]) => red))).toBeLessThan(12);
    const contrast =
      pixels(30, 54).reduce((sum, [red, wanted]) => sum + (wanted > 128 ? 1 : -1) * (decode(red) - 0.4), 0) /
      (24 * 24);
    expect(contrast).toBeGreaterThan(0.2);
  });

  test('a line that rides with the camera stays whole over a backdrop that moves', async () => {
    const view = frontView(sceneOf([panel({ map: noise(2, 1) }).setScale(3)]), options());
    view.scene.add(view.camera).add(new Line({ points: [0, -1, -5, 0, 1, -5], width: 2, color: '#f00' }));
    const picture = await drawFrames(12, view, () => view.camera.translate([0.05, 0, 0]));
    expect(decode(picture.rgba(31, 32)[0]) + decode(picture.rgba(32, 32)[0])).toBeGreaterThan(1.1);
  });

  test('an orthographic view does not make a lit face shade itself', async () => {
    const sun = new DirectionalLight({ direction: [-1, -2, -1], shadows: true });
    const matte = new StandardMaterial({ specular: 0 });
    const view = frontView(
      sceneOf([sun, new Mesh(box(), matte), new Mesh(plane({ size: 9 }), matte).translate([0, -0.5, 0])]),
      options(),
    );
    Object.assign(view.camera.setPosition([1, 3, 8]).lookAt([0, 0, 0]), { height: 6 });
    const seen = [];
    for (let frame = 0; frame < 12; frame++) seen.push((await drawFrames(1, view)).at()[0]);
    expect(Math.max(...seen) - Math.min(...seen)).toBeLessThanOrEqual(1);
  });

  test('it is the same anywhere', () => expectSameAnywhere(stage, slope, { frames: 20 }));
});

describe('autoExposure', () => {
  const grey = (light) => panel({ color: [light, light, light] });
  const viewOf = (node, options) => frontView(sceneOf([node]), { effects: [autoExposure()], ...options });

  test('the first frame shows any even light as middle grey, times the exposure that is set', async () => {
    for (const light of [0.06, 0.9, ...(CLIPS_LIGHT ? [] : [9000])])
      expectLight((await stage.draw(viewOf(grey(light)))).at(), 0.18, 2);
    expectLight((await stage.draw(viewOf(grey(0.3), { exposure: 2 }))).at(), 0.36, 2);
    expectLight(
      (await stage.draw(viewOf(grey(0.02), { effects: [autoExposure({ maxGain: 2 })] }))).at(),
      0.04,
      2,
    );
  });

  test('it adapts by the clock', async () => {
    const wall = grey(0.8);
    const view = viewOf(wall);
    await stage.draw(view);
    wall.material.color = [0.05, 0.05, 0.05];
    expectLight((await stage.draw(view)).at(), 0.18 / 16, 2);
    expectLight((await drawFrames(60, view)).at(), 0.18 / 16 ** Math.exp(-1), 2);
  });

  test.for([null, '#000', '#1b2333'])(
    'a background of %s does not count, nor does a time with nothing else',
    async (background) => {
      const view = viewOf(grey(0.4).setScale(0.0625), { background });
      view.scene.children[0].visible = false;
      await stage.draw(view);
      view.scene.children[0].visible = true;
      expectLight((await stage.draw(view)).at(), 0.18, 2);
    },
  );

  test('it is the same anywhere', () =>
    expectSameAnywhere(stage, (offset) =>
      viewFrom(sceneOf([grey(0.7).translate(offset)]), moved([0, 0, 3], offset), offset, {
        effects: [autoExposure()],
      }),
    ));
});

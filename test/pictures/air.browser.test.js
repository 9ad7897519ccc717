import { describe, expect, test, vi } from 'vitest';
import {
  Atmosphere,
  box,
  DirectionalLight,
  Mesh,
  plane,
  SpotLight,
  StandardMaterial,
  UnlitMaterial,
  ViewTexture,
  volumetricFog,
} from 'scengine-ts';
import { expectSameAnywhere, moved } from '../support/anywhere.js';
import { expectError } from '../support/errors.js';
import {
  decode,
  expectLight,
  frontView,
  lightAt,
  panel,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

vi.setConfig({ testTimeout: 120_000 });
const stage = sharedStage({ width: 48 });
const DARK = { background: '#000', ambient: [0, 0, 0] };
const black = new UnlitMaterial({ color: '#000' });

describe('volumetricFog', () => {
  const effects = [volumetricFog({ density: 0.05, anisotropy: 0, range: 20 })];
  const scattered = (metres) => 1 - Math.exp(-0.05 * metres);

  test('it dims and lights solids, glass and the background by their distance', async () => {
    const solid = panel({ color: [1, 0, 0] }, { position: [-1.5, 0, 0] });
    const glass = panel({ color: [1, 0, 0], opacity: 0.5 }, { position: [1.5, 0, 5] });
    const picture = await stage.draw(
      frontView(sceneOf([solid, glass], { ...DARK, ambient: [0, 1, 0] }), { effects }),
    );
    expectLight(picture.at(0.1), [1 - scattered(10), scattered(10), 0], 4);
    expectLight(picture.at(0.5), [0, scattered(20), 0], 4);
    expectLight(picture.at(0.9), [0.5 * (1 - scattered(5)), 0.5 * (scattered(5) + scattered(20)), 0], 4);
  });

  const underARoof = (offset) => {
    const sun = new DirectionalLight({ direction: [0, -1, 0], intensity: 4 * Math.PI, shadows: true });
    const roof = new Mesh(box({ size: [4, 0.1, 60] }), black, { position: moved([2, 3, 0], offset) });
    const view = frontView(sceneOf([sun, roof], DARK), { effects });
    view.camera.translate(offset);
    return view;
  };

  test('a shadow cuts a shaft, though no surface is in sight', async () => {
    const picture = await stage.draw(underARoof([0, 0, 0]));
    expectLight(picture.at(0.2), scattered(20), 4);
    expectLight(picture.at(0.8), 0, 2);
  });

  test('a spot light makes a cone, which does not show through a wall', async () => {
    const spot = new SpotLight({
      position: [0, 1.2, 0],
      direction: [0, -1, 0],
      angle: 0.25,
      intensity: 300,
      range: 10,
    });
    const wall = panel(black, { position: [0, -1.3, 0.7] });
    const picture = await stage.draw(frontView(sceneOf([spot, wall], DARK), { effects }));
    expect(picture.at(0.5, 0.45)[0]).toBeGreaterThan(60);
    expectLight(picture.at(0.1, 0.45), 0, 2);
    expectLight(picture.at(0.5, 0.8), 0, 2);
  });

  test('it is the same anywhere', () => expectSameAnywhere(stage, underARoof, { tolerance: 30 }));

  test('bad options are named', () => {
    expectError(() => volumetricFog({ density: -1 }), 'INVALID_ARGUMENT', 'volumetricFog', 'density');
    expectError(() => volumetricFog({ densty: 1 }), 'UNKNOWN_OPTION', 'densty');
  });
});

describe('Atmosphere', () => {
  function outdoors(elevation, { haze = 1, nodes = [], position = [0, 2, 0], way = [0, 0.3, 1] } = {}) {
    const sun = new DirectionalLight({ direction: [0, -Math.sin(elevation), Math.cos(elevation)] });
    const sky = new Atmosphere({ sun, haze });
    const scene = sceneOf([sun, ...nodes], { background: sky, environment: sky });
    return viewFrom(scene, position, moved(position, way));
  }
  const seen = async (view) => (await stage.draw(view)).at().map(decode);
  const white = () =>
    new Mesh(plane({ size: 9 }), new StandardMaterial({ color: [0.5, 0.5, 0.5], specular: 0 }));
  const down = { way: [0, -1, 0.1] };

  test('it is blue at noon, red towards a setting sun, and dark at night', async () => {
    const [noon, sunset, night] = [
      await seen(outdoors(1.2)),
      await seen(outdoors(0.02, { way: [0.2, 0.04, -1] })),
      await seen(outdoors(-0.5)),
    ];
    expect(noon[2]).toBeGreaterThan(2 * noon[0]);
    expect(sunset[0]).toBeGreaterThan(2 * sunset[2]);
    expect(night[2]).toBeLessThan(noon[2] / 50);
  });

  test('the scene gets the sunlight that passes the air, and the light of the sky, and gets all again without it', async () => {
    const view = outdoors(Math.PI / 2, { haze: 0, nodes: [white()], ...down });
    const withSky = await seen(view);
    view.scene.environmentIntensity = 0;
    // Rayleigh's coefficients times a scale height of 8 km, and the ozone.
    const passes = [0.0464 + 0.0098, 0.1085 + 0.0282, 0.2648 + 0.0013].map((depth) => 0.5 * Math.exp(-depth));
    expectLight((await stage.draw(view)).at(), passes, 2);
    expect(withSky[2] - passes[2]).toBeGreaterThan(2 * (withSky[0] - passes[0]));
    Object.assign(view.scene, { background: '#000', environment: null, ambient: [0, 0, 0] });
    expectLight((await stage.draw(view)).at(), 0.5, 1);
  });

  test('its light follows a sun that sets, with no new program', async () => {
    const view = outdoors(1.2, { nodes: [white()], ...down });
    await stage.engine.prepare(view);
    const links = stage.countCalls('linkProgram');
    const day = await seen(view);
    view.scene.background.sun.direction = [0, 0.5, 1];
    expect((await seen(view))[2]).toBeLessThan(day[2] / 100);
    expect(links.count).toBe(0);
  });

  test('it lights a scene that is seen only in a view texture', async () => {
    const { scene, camera } = outdoors(1.2, { nodes: [white()], ...down });
    scene.background.sun.visible = false;
    const map = new ViewTexture({ scene, camera, width: 8, height: 8 });
    expect((await seen(frontView(sceneOf([panel({ map })]))))[2]).toBeGreaterThan(0.03);
  });

  test('a far hill fades into the sky, the more so in haze', async () => {
    const hillAt = async (metres, haze) => {
      const hill = new Mesh(box({ size: [metres, metres, 1] }), black, { position: [0, 0, metres] });
      const view = outdoors(1, { haze, nodes: [hill], way: [0, 0.02, 1] });
      return lightAt(view, await stage.draw(view), [0, 0.02 * metres, metres]);
    };
    const sky = (await seen(outdoors(1, { haze: 20, way: [0, 0.02, 1] })))[0];
    expect(await hillAt(20, 20)).toBeLessThan(0.002);
    expect(await hillAt(5000, 1)).toBeLessThan(0.4 * sky);
    expect((await hillAt(5000, 20)) / sky).toBeCloseTo(1 - Math.exp(-5 * 20 * 0.02), 0.6);
  });

  test('from orbit, a blue rim lies between the planet and black space', async () => {
    const dip = Math.acos(6360 / 6760);
    const view = outdoors(1.2, { position: [0, 400_000, 0], way: [0, -Math.tan(dip), 1] });
    view.camera.fov = 0.1;
    const picture = await stage.draw(view);
    expect(picture.at(0.5, 0.1)[2]).toBeLessThan(12);
    expect(picture.at(0.5, 0.42)[2]).toBeGreaterThan(picture.at(0.5, 0.42)[0] + 20);
    expect(picture.at(0.5, 0.9)[2]).toBeGreaterThan(80);
  });

  test('it is the same anywhere', () =>
    expectSameAnywhere(stage, (offset) =>
      outdoors(0.3, {
        position: moved([0, 2, -6], offset),
        way: [0, -0.1, 1],
        nodes: [white().translate(offset)],
      }),
    ));

  test('it needs a sun', () =>
    expectError(() => new Atmosphere({}), 'INVALID_ARGUMENT', 'Atmosphere', 'sun', 'DirectionalLight'));
});

import { describe, expect, test, vi } from 'vitest';
import {
  BillboardLight,
  box,
  DirectionalLight,
  Mesh,
  Node,
  plane,
  screenReflections,
  softShadows,
  sphere,
  StandardMaterial,
  UnlitMaterial,
} from 'scengine-ts';
import { expectSameAnywhere, moved } from '../support/anywhere.js';
import { CLIPS_LIGHT } from '../support/device.js';
import { expectLight, lightAt, project, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

vi.setConfig({ testTimeout: 120_000 });
const stage = sharedStage({ width: 96 });

describe('screenReflections', () => {
  const floor = (roughness) =>
    new Mesh(plane({ size: 40 }), new StandardMaterial({ color: [0.8, 0.8, 0.8], metallic: 1, roughness }));
  function withWall(offset, roughness = 0) {
    const set = new Node({ position: offset });
    set.add(floor(roughness));
    set.add(
      new Mesh(box({ size: [2, 2, 0.2] }), new UnlitMaterial({ color: [0.5, 0, 0] }), {
        position: [0, 1, 0],
      }),
    );
    const scene = sceneOf([set], { ambient: [0, 0, 0.5], background: [0, 0, 0.5] });
    return viewFrom(scene, moved([0, 1, 5], offset), offset, { effects: [screenReflections()] });
  }

  test('a mirror shows a wall in place of the sky, where the geometry says', async () => {
    const view = withWall([0, 0, 0]);
    const picture = await stage.draw(view);
    const mirrored = (x, y) => picture.at(...project(view, picture, [x, -y, 0.1]));
    for (const x of [-0.85, 0, 0.85])
      for (const y of [0.2, 1, 1.6]) expectLight(mirrored(x, y), [0.405, 0, 0], CLIPS_LIGHT ? 12 : 6);
    for (const x of [-1.15, 1.15]) expectLight(mirrored(x, 1), [0, 0, 0.405], 4);
  });

  test('a rough floor blurs its edge, and gains no light across it', async () => {
    const view = withWall([0, 0, 0], 0.35);
    const picture = await stage.draw(view);
    const across = [0.5, 0.9, 1, 1.1, 1.8].map((x) => lightAt(view, picture, [x, -1, 0.1]));
    expect(across).toEqual(across.toSorted((a, b) => b - a));
    expect(across.filter((red) => red > 0.04 && red < 0.3).length).toBeGreaterThan(1);
    expect(across[0]).toBeLessThan(0.41);
  });

  test("a billboard light's lamp is not reflected a second time", async () => {
    const bulb = new Mesh(sphere({ radius: 0.25 }), new UnlitMaterial({ color: [0.9, 0, 0] }), {
      position: [0, 1, 0],
    });
    const view = viewFrom(sceneOf([floor(0.1), bulb], { ambient: [0, 0, 0] }), [0, 1, 5], [0, 0, 0], {
      effects: [screenReflections()],
    });
    const reflection = async () => lightAt(view, await stage.draw(view), [0, -1, 0]);
    expect(await reflection()).toBeGreaterThan(0.5);
    bulb.add(new BillboardLight({ radius: 0.25, color: [0, 1, 0] }));
    expect(await reflection()).toBeLessThan(0.02);
  });

  test('it is the same anywhere', () => expectSameAnywhere(stage, withWall));
});

describe('softShadows', () => {
  const ANGLE = 0.1;
  function underASlab(offset, height = 2) {
    const set = new Node({ position: offset });
    const matte = new StandardMaterial({ color: '#fff', specular: 0 });
    set.add(new Mesh(plane({ size: 30 }), matte));
    set.add(new Mesh(box({ size: [14, 0.02, 28] }), matte, { position: [7, height, 0] }));
    const sun = new DirectionalLight({ direction: [0, -1, 0], shadows: true });
    const view = viewFrom(
      sceneOf([set, sun], { ambient: [0, 0, 0] }),
      moved([-0.5, 1, 3.5], offset),
      offset,
      { effects: [softShadows({ angle: ANGLE })] },
    );
    view.camera.fov = 0.5;
    return view;
  }
  /** The length over which the light goes from a tenth to nine tenths. */
  async function penumbraOf(view) {
    const picture = await stage.draw(view);
    const lights = Array.from({ length: 120 }, (_, i) => lightAt(view, picture, [0.005 * (i - 60), 0, 0]));
    expect([lights[0], lights[119]].map(Math.round)).toEqual([1, 0]);
    return 0.005 * lights.filter((light) => light > 0.1 && light < 0.9).length;
  }

  test("a penumbra is as wide as the sun's disc is at the caster's distance", async () => {
    // A straight edge passes from a tenth of a disc to nine tenths in 0.69 of its width.
    for (const height of [2, 4]) {
      const share = (await penumbraOf(underASlab([0, 0, 0], height))) / (0.69 * ANGLE * height);
      expect(share).toBeGreaterThan(0.7);
      expect(share).toBeLessThan(1.35);
    }
  });

  test('it is the same anywhere', () => expectSameAnywhere(stage, underASlab, { tolerance: 30 }));
});

// What one draw or nested view leaves behind must not reach the next.
import { expect, test } from 'vitest';
import {
  box,
  DirectionalLight,
  Filter,
  Mesh,
  Mirror,
  ParticleEmitter,
  plane,
  StandardMaterial,
  Texture,
} from 'scengine-ts';
import { createStage, expectColor, frontView, panel, pixelsOf, sceneOf, viewFrom } from '../support/stage.js';

const solid = (...rgba) => new Texture(pixelsOf(1, rgba));
const filter = (code, options) =>
  new Filter({ source: `vec4 pixel(vec2 uv) { return ${code}; }`, ...options });

function puff(map) {
  return new ParticleEmitter({
    map,
    rate: 0,
    speed: 0,
    size: 1.5,
    lifetime: 9,
    opacity: 1,
    blend: 'alpha',
    softness: 0,
  }).burst(1);
}

test('particles keep their own map in front of a textured transparent mesh', async () => {
  const stage = createStage();
  const glass = panel({ map: solid(255, 0, 0, 255), opacity: 0.01 }, { position: [0, 0, -3] });
  const view = frontView(sceneOf([puff(solid(0, 255, 0, 255)), glass], { background: '#000' }));
  await stage.draw(view);
  stage.time += 0.1;
  expectColor((await stage.draw(view)).at(), [0, 255, 0]);
});

test('mirrors that blend show the same shadows as opaque ones', async () => {
  const stage = createStage({ width: 256 });
  const draw = async (opacity) => {
    const material = new StandardMaterial();
    const mirrors = [
      new Mirror({ size: [20, 8], position: [0, 4, -14], recursion: 2 }),
      new Mirror({ size: [20, 8], position: [0, 4, 14], recursion: 2 }).rotate([0, 1, 0], Math.PI),
    ];
    for (const mirror of mirrors) Object.assign(mirror, { castShadows: false }).material.opacity = opacity;
    const scene = sceneOf([
      ...mirrors,
      new DirectionalLight({ direction: [-1, -2, -0.3], shadows: true }),
      new Mesh(plane({ size: 900 }), material),
    ]);
    for (let z = -12; z <= 12; z += 4)
      for (const x of [-4, 5]) scene.add(new Mesh(box({ size: 2 }), material, { position: [x, 3, z] }));
    const view = viewFrom(scene, [0, 7, -11], [0, 3, -60]);
    view.camera.fov = 0.5;
    await stage.draw(view);
    return stage.draw(view);
  };
  const [opaque, blended] = [await draw(1), await draw(0.9999)];
  // What blends has a depth bias, which moves the mirrors' feet by a few samples.
  expect(blended.differences(opaque, 12)).toBeLessThan(30);
});

test('the 257th filter does not delete a program that the frame has planned', async () => {
  const stage = createStage({ width: 4 });
  const view = frontView(sceneOf([panel({ color: '#0f0' })]));
  await stage.draw(view);
  // Tone mapping is the first of the 256.
  const edited = filter('screen(uv)');
  view.effects.push(edited);
  for (let i = 0; i < 255; i++) {
    edited.source = `vec4 pixel(vec2 uv) { return screen(uv); } const int edit = ${i};`;
    stage.engine.render(view);
  }
  view.scene.add(panel({ map: solid(0, 0, 0, 0), opacity: 0.5 }, { position: [0, 0, 1] }));
  expectColor((await stage.draw(view)).at(), [0, 255, 0]);
});

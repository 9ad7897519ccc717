import { expect, test, vi } from 'vitest';
import { box, Mesh, PointLight, Scene, StandardMaterial, UnlitMaterial } from 'scengine-ts';
import { meterLights } from '../../engine/features/lighting/light-meter.js';
import { seededRandom } from '../support/random.js';

const geometry = box();
const materials = [new StandardMaterial(), new UnlitMaterial()];

function litScene() {
  const scene = new Scene();
  scene.add(new PointLight({ intensity: 1e7 }));
  const meter = (layers = 1) => (scene._store.refresh(), meterLights(scene._store, layers));
  return { scene, meter };
}

test.for([3, 1000])('after any edits, the exposure is that of a first look, with %i sizes', (sizes) => {
  const random = seededRandom(3);
  const { scene, meter } = litScene();
  const place = (mesh) =>
    mesh.setPosition([200 * random(), 0, 0]).setScale(1 + (9 * Math.floor(sizes * random())) / sizes);
  const meshes = Array.from({ length: 40 }, () => place(scene.add(new Mesh(geometry, materials[0]))));
  const edits = [
    place,
    (mesh) => (mesh.visible = !mesh.visible),
    (mesh) => (mesh.material = materials[Math.floor(1.3 * random())]),
    (mesh) => (mesh.parent ? scene.remove(mesh) : scene.add(mesh)),
  ];
  const pick = (items) => items[Math.floor(random() * items.length)];
  const exposures = new Set();
  for (let step = 1; step < 3000; step++) {
    pick(edits)(pick(meshes));
    const exposure = meter();
    // Nothing is known yet for other layers.
    expect(exposure).toBe(meter(1 | (step << 1)));
    exposures.add(exposure);
  }
  expect(exposures.size).toBeGreaterThan(20);
});

test('a small mesh that moves does not have the whole scene searched again', () => {
  const { scene, meter } = litScene();
  const meshes = Array.from({ length: 100 }, (_, i) =>
    scene.add(new Mesh(geometry, materials[0], { scale: 1 + i })),
  );
  meter();
  const defines = vi.spyOn(materials[0], '_defines');
  meshes[0].translate([1, 0, 0]);
  meter();
  expect(defines.mock.calls.length).toBeLessThan(20);
});

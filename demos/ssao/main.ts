import { loadOBJ, OrbitControls, PerspectiveCamera, Scene, ssao, View } from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { adaptResolution } from '../common/pacing.js';
import { hangarSky } from '../common/skies.js';
import { createHangar } from './hangar.js';

const { engine, canvas, gui } = openDemo();
// There are no lamps and no shadow maps, so all the shade is SSAO's.
const scene = new Scene({ environment: hangarSky() });
scene.add(createHangar());
const racer = scene.add(await loadOBJ('../art/racer.obj'));
racer.setPosition([0, 0.85, -1]).rotate([0, 1, 0], Math.PI);

const camera = new PerspectiveCamera({ fov: 0.8, position: [6, 4.3, 8.6] });
const occlusion = ssao();
const view = new View({ scene, camera, effects: [occlusion] });
const controls = new OrbitControls(camera, canvas, {
  target: [-0.6, 1.5, -1],
  distanceLimits: [2, 13],
  elevationLimits: [0, 0.5],
  azimuthLimits: [-0.7, 0.7],
});

compare('SSAO', (isOn) => (occlusion.enabled = isOn));
gui.add(occlusion, 'intensity', 0, 3, 0.05).name('Intensity');
gui
  .add({ radius: 1 }, 'radius', 0.2, 3, 0.05)
  .name('Radius, m')
  .onChange((radius: number) => (occlusion.radius = radius));

await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  controls.update(delta);
  engine.render(view);
});

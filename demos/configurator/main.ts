import {
  DirectionalLight,
  loadGLTF,
  Mesh,
  OrbitControls,
  PerspectiveCamera,
  plane,
  Scene,
  ShadowMaterial,
  ssao,
  StandardMaterial,
  View,
} from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { adaptResolution } from '../common/pacing.js';
import { mix, ramp } from '../common/paint.js';
import { sky } from '../common/skies.js';

/** A pale room with tall windows, which glass and metal need something like to reflect. */
const environment = sky(256, (x, y, z) => {
  const room = mix([0.3, 0.28, 0.25], [0.55, 0.55, 0.57], ramp(-0.4, 0.6, y));
  const windows =
    ramp(0.78, 0.86, Math.cos(3 * Math.atan2(z, x) + 0.6)) * ramp(0.36, 0.3, Math.abs(y - 0.42));
  return mix(room, [4, 3.9, 3.7], windows);
});

const { engine, canvas, gui } = openDemo();
const scene = new Scene({ background: null, environment });
scene.add(new DirectionalLight({ direction: [0.6, -1, -0.1], intensity: 1.8, shadows: true }));
const floor = scene.add(new Mesh(plane({ size: 6 }), new ShadowMaterial({ opacity: 0.4 })));
const lounge = scene.add(await loadGLTF('../art/lounge.glb'));
lounge.variant = lounge.variants[0];

const camera = new PerspectiveCamera({ position: [0.45, 1, 2.3] });
const view = new View({ scene, camera, effects: [ssao({ radius: 0.2 })] });
const controls = new OrbitControls(camera, canvas, {
  target: [0.08, 0.26, 0],
  distanceLimits: [0.6, 5],
  elevationLimits: [0.03, 1.5],
});
// An upright screen must still be wide enough for the set.
const fitWidth = (): void =>
  void (camera.fov = 2 * Math.atan(Math.max((0.36 * canvas.height) / canvas.width, 0.25)));
engine.on('resize', fitWidth);
fitWidth();

const settings = {
  page: '#ece7df',
  frost: 0.03,
  save(): void {
    const link = Object.assign(document.createElement('a'), {
      href: canvas.toDataURL(),
      download: `${lounge.variant}.png`,
    });
    link.click();
  },
};
const paintPage = (): void => void (canvas.parentElement!.style.background = settings.page);
const glasses = lounge.materials.filter(
  (material) => material instanceof StandardMaterial && material.transmission > 0,
);
paintPage();

compare('Shadows', (isOn) => (floor.visible = isOn));
gui.add(lounge, 'variant', lounge.variants).name('Variant');
gui
  .add(settings, 'frost', 0, 0.7)
  .name('Frosting')
  .onChange((roughness: number) => glasses.forEach((glass) => Object.assign(glass, { roughness })));
gui.addColor(settings, 'page').name('Page').onChange(paintPage);
gui.add(settings, 'save').name('Save a picture');

await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  controls.update(delta);
  engine.render(view);
});

import {
  DirectionalLight,
  fetchFromFiles,
  loadTexture,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  StandardMaterial,
  View,
  type Texture,
} from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { createDesert } from '../common/desert.js';
import { clearError, showError } from '../common/errors.js';
import { adaptResolution } from '../common/pacing.js';
import { desertSky, HAZE } from '../common/skies.js';
import { mappedMaterials } from './maps.js';
import { Stand } from './stand.js';

const ROUGHNESS = [0, 0.15, 0.3, 0.45, 0.6, 0.8, 1];

const { engine, canvas, gui } = openDemo();
const scene = new Scene({ fog: { color: HAZE, density: 0.0005 } });
const sun = scene.add(
  new DirectionalLight({ direction: [0.6, -0.65, -0.8], color: '#ffe0b8', shadows: true }),
);
const ground = scene.add(createDesert(() => 0)).setPosition([0, -0.8, 420]);
const stand = scene.add(new Stand());
stand.addRow(mappedMaterials());
for (const metallic of [0, 0.5, 1]) {
  stand.addRow(
    ROUGHNESS.map((roughness) => {
      const name = `metal ${metallic} · rough ${roughness}`;
      return new StandardMaterial({ name, color: '#5cb8e6', metallic, roughness });
    }),
  );
}

const camera = new PerspectiveCamera({ position: [0, 7.5, 29.5] });
const view = new View({ scene, camera });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 4.35, -3],
  distanceLimits: [3, 60],
  elevationLimits: [-0.05, 1.5],
});

const desert = desertSky(sun.direction);
// An upright screen must still be wide enough for the rows.
const fitWidth = (): void =>
  void (camera.fov = 2 * Math.atan(Math.max((0.43 * canvas.height) / canvas.width, 0.245)));
engine.on('resize', fitWidth);
fitWidth();

let isLitBySky = true;
function showSky(sky: Texture): void {
  scene.background = sky;
  scene.environment = isLitBySky ? sky : null;
  // Another sky has a sun and a ground of its own.
  ground.visible = sky === desert;
  sun.visible = sky === desert || !isLitBySky;
}
showSky(desert);

async function openSky(file: File | undefined): Promise<void> {
  if (!file) return;
  showSky(await loadTexture(encodeURIComponent(file.name), { fetch: fetchFromFiles([file]) }));
  clearError();
}
const input = document.querySelector<HTMLInputElement>('input[type=file]')!;
input.addEventListener('change', () => {
  openSky(input.files![0]).catch(showError);
  input.value = '';
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  openSky(event.dataTransfer!.files[0]).catch(showError);
});

compare('Environment', (isOn) => {
  isLitBySky = isOn;
  showSky(scene.background as Texture);
});
gui.add(view, 'exposure', 0.1, 3, 0.05).name('Exposure');
gui.add({ choose: (): void => input.click() }, 'choose').name('Choose an .hdr file');

await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  controls.update(delta);
  engine.render(view);
});

import {
  box,
  disc,
  DirectionalLight,
  loadTexture,
  Mesh,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  StandardMaterial,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { Studio } from '../common/studio.js';
import pool from './pool.glsl';

const { engine, canvas, gui } = openDemo();
const scene = new Scene({ ambient: [0.1, 0.1, 0.12] });
const studio = scene.add(new Studio());
const sun = scene.add(new DirectionalLight({ color: '#fff4e2', intensity: 4.5 }));

const settings = { spin: 0.3 * motion, lightAngle: 0.5, lamp: 0.6, daylight: 0.1 };

const pane = await loadTexture('../art/rose-window.png');
const glass = new StandardMaterial({
  map: pane,
  emissiveMap: pane,
  blend: 'additive',
  opacity: 0.8,
  depthTest: false,
  doubleSided: true,
  roughness: 0.25,
  specular: 0.2,
});
const cube = scene.add(new Mesh(box({ size: 1.2 }), glass, { position: [0, 1.1, 0] }));
cube.rotate([0, 0, 1], 0.12).rotate([0, 1, 0], 0.55);

const cubeToWorld = new Float32Array(16);
const uniforms = {
  pane,
  cubeToWorld: (): Float32Array => cube.getWorldMatrix(cubeToWorld),
  lamp: (): number => settings.lamp,
};
const poolOfLight = new UnlitMaterial({ surface: pool, uniforms, blend: 'additive' });
scene.add(new Mesh(disc({ radius: 5 }), poolOfLight, { position: [0, 0.002, 0] }));

const camera = new PerspectiveCamera({ fov: 0.6, position: [0, 2.5, 4.4] });
const view = new View({ scene, camera });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 0.9, 0],
  distanceLimits: [1.5, 20],
  elevationLimits: [0, 1.5],
});

gui.add(glass, 'blend', ['additive', 'alpha', 'multiply', 'opaque']).name('Blend').onChange(suitDaylight);
gui.add(glass, 'opacity', 0, 1, 0.01).name('Alpha');
gui.add(settings, 'spin', 0, 2, 0.05).name('Spin');
const light = gui.addFolder('Light');
light.add(sun, 'visible').name('Sun');
light.add(sun, 'intensity', 0, 15, 0.1).name('Intensity');
light.add(settings, 'lightAngle', -3.14, 3.14, 0.01).name('Direction');
light.add(settings, 'lamp', 0, 2, 0.01).name('Lamp inside');
light.add(settings, 'daylight', 0, 1, 0.01).name('Backdrop').listen();

/** Glass that adds light shows best in the dark, and glass that filters it against daylight. */
function suitDaylight(): void {
  settings.daylight = glass.blend === 'multiply' ? 1 : 0.1;
}

adaptResolution(engine, view);
engine.run(({ delta }) => {
  cube.rotate([0.3, 1, 0.15], settings.spin * delta);
  sun.direction = [-Math.sin(settings.lightAngle), -0.6, -Math.cos(settings.lightAngle)];
  glass.emissive = [settings.lamp, settings.lamp, settings.lamp];
  studio.backdrop = [0.022, 0.021, 0.034].map((night) => night + 0.8 * settings.daylight ** 3);
  controls.update(delta);
  engine.render(view);
});

import {
  DirectionalLight,
  Mesh,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  sphere,
  StandardMaterial,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import noise from '../common/noise.glsl';
import { adaptResolution, motion } from '../common/pacing.js';
import { createStars } from '../common/stars.js';
import { Editor } from './editor.js';
import halo from './halo.glsl';
import planet from './planet.glsl';
import terrain from './terrain.glsl';

const files = { 'planet.glsl': planet, 'terrain.glsl': terrain, 'noise.glsl': noise, 'halo.glsl': halo };

const { engine, canvas, gui } = openDemo();
const editor = new Editor(engine, files);

const scene = new Scene({ background: '#07080f', ambient: [0.03, 0.04, 0.08] });
const sun = scene.add(new DirectionalLight({ direction: [1, -0.45, -0.55], color: '#fff3e0', intensity: 4 }));
scene.add(createStars(200));

const settings = { seaLevel: 0.5, cloudCover: 0.58, spin: 0.08 * motion };
engine.uniforms.towardsSun = sun.direction.map((value) => -value);
const ball = sphere({ segments: 96 });
const ground = new StandardMaterial({
  name: 'planet',
  surface: '#include "planet.glsl"',
  uniforms: settings,
});
const air = new UnlitMaterial({ name: 'air', surface: '#include "halo.glsl"', blend: 'additive' });
const globe = scene.add(new Mesh(ball, ground)).rotate([0, 0, 1], -0.3);
globe.add(new Mesh(ball, air, { scale: 1.12 }));

const camera = new PerspectiveCamera({ fov: 0.6, position: [0, 0.6, 5.2] });
const view = new View({ scene, camera });
const controls = new OrbitControls(camera, canvas, { target: [0, 0.12, 0], distanceLimits: [1.5, 20] });

gui.add(settings, 'seaLevel', 0.3, 0.7, 0.005);
gui.add(settings, 'cloudCover', 0, 1, 0.01);
gui.add(settings, 'spin', 0, 1, 0.01);

engine.render(view);
editor.start();
adaptResolution(engine, view);
engine.run(({ delta }) => {
  globe.rotate([0, 1, 0], settings.spin * delta);
  controls.update(delta);
  engine.render(view);
});

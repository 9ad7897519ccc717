import {
  bumpLight,
  loadTexture,
  Mesh,
  OrthographicCamera,
  quad,
  Scene,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { openDemo } from '../common/demo.js';
import { motion } from '../common/pacing.js';

/** In pixels of the maps. */
const [WIDTH, HEIGHT, LIGHT_SIZE] = [640, 480, 900];

const { engine, canvas, gui } = openDemo();
const [map, heightMap, lightMap] = await Promise.all(
  ['wood', 'height', 'light'].map((name) => loadTexture(`../art/relief-${name}.tga`)),
);

const scene = new Scene();
scene.add(new Mesh(quad({ size: [WIDTH, HEIGHT] }), new UnlitMaterial({ map })));
const camera = new OrthographicCamera({ height: HEIGHT, position: [0, 0, 1] });
const relief = bumpLight({ heightMap, lightMap });
const view = new View({ scene, camera, toneMapping: 'none', antialias: false, effects: [relief] });

const settings = { speed: 1.2 * motion };
gui.add(relief, 'strength', { Emboss: 1, Engrave: -1, 'Engrave deeply': -2, Flat: 0 }).name('Relief');
gui.add(settings, 'speed', 0, 4, 0.1).name('Speed');

let pointer: number[] | null = null;
canvas.addEventListener('pointerleave', () => (pointer = null));
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  pointer = [(WIDTH * offsetX) / canvas.clientWidth, (HEIGHT * offsetY) / canvas.clientHeight];
});

let angle = -0.25;
engine.run(({ delta }) => {
  angle += settings.speed * delta;
  const [x, y] = pointer ?? [WIDTH / 2 + 160 * Math.sin(angle), HEIGHT / 2 + 120 * Math.sin(2 * angle)];
  relief.lightOffset = [LIGHT_SIZE / 2 - x, LIGHT_SIZE / 2 - y];
  engine.render(view);
});

import { bloom, loadOBJ, OrbitControls, PerspectiveCamera, Scene, SpotLight, View } from 'scengine-ts';
import { compare } from '../common/compare.js';
import { openDemo } from '../common/demo.js';
import { adaptResolution, motion } from '../common/pacing.js';
import { createCauseway, MASTS } from './causeway.js';
import { Spark } from './spark.js';

const NIGHT = '#0d1226';

const { engine, canvas, gui } = openDemo();
const scene = new Scene({
  background: NIGHT,
  ambient: [0.03, 0.04, 0.09],
  fog: { color: NIGHT, density: 0.012 },
});
scene.add(createCauseway());
const racer = scene.add(await loadOBJ('../art/racer.obj'));
racer.setPosition([0, 2.6, 0]).rotate([0, 1, 0], 2.3);

const sparks = Array.from({ length: 1000 }, (_, i) => scene.add(new Spark(i)));
const searchlights = MASTS.map((position) =>
  scene.add(
    new SpotLight({
      position,
      color: '#dce8ff',
      intensity: 420,
      angle: 0.62,
      innerAngle: 0.4,
      range: 30,
      shadows: true,
    }),
  ),
);

const camera = new PerspectiveCamera({ fov: 0.75, position: [0, 12, 26] });
const glow = bloom();
const view = new View({ scene, camera, effects: [glow] });
const controls = new OrbitControls(camera, canvas, {
  target: [0, 2.5, 0],
  autoRotate: 0.04 * motion,
  distanceLimits: [8, 60],
  elevationLimits: [0.25, 1.5],
});

const settings = { count: sparks.length, speed: motion };
compare('Lamps', (isOn) => sparks.forEach(({ lamp }) => (lamp.visible = isOn)));
gui
  .add(settings, 'count', 0, sparks.length, 1)
  .name('Lamps')
  .onChange(() => sparks.forEach((spark, i) => (spark.visible = i < settings.count)));
gui.add(settings, 'speed', 0, 4, 0.1).name('Speed');
gui.add(glow, 'enabled').name('Bloom');

let time = 0;
await engine.prepare(view);
adaptResolution(engine, view);
engine.run(({ delta }) => {
  time += settings.speed * delta;
  for (const spark of sparks) spark.fly(time);
  searchlights.forEach((light, i) =>
    light.lookAt([2 * Math.sin(0.5 * time + 2 * i), 1, 2 * Math.cos(0.4 * time + i)]),
  );
  controls.update(delta);
  engine.render(view);
});

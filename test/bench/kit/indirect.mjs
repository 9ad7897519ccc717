// The in-page half of `run.mjs --indirect`: what indirectLight() adds to the walk.
import { indirectLight } from 'scengine-ts';
import { layOut } from './level.mjs';
import { setUp } from './scengine.mjs';

const FRAMES = 12;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function measure(files, options, isOn) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
  const level = layOut(files, options);
  const { engine, view } = await setUp(
    { ...level, ...options, effects: isOn ? [indirectLight()] : [] },
    canvas,
  );
  const walk = (frame) => {
    const { position, target } = level.cameras.walk(frame / 60);
    view.camera.setPosition(position).lookAt(target);
  };
  walk(0);
  const began = performance.now();
  await engine.prepare(view);
  const row = { indirect: isOn, prepare: Math.round(performance.now() - began) };
  // A new ambient light has every probe traced again, and costs nothing else.
  const settle = (frame) => (view.scene.ambient = [0.3, 0.3, 0.3 + frame / 1000]);
  for (const [name, change] of Object.entries({ still: () => {}, walking: walk, settling: settle })) {
    const [cpu, whole] = [[], []];
    for (let frame = 0; frame < FRAMES; frame++) {
      change(frame);
      const start = performance.now();
      engine.render(view);
      cpu.push(performance.now() - start);
      await engine.readPixels();
      whole.push(performance.now() - start);
    }
    row[`${name} draws`] = engine.stats.drawCalls;
    row[name] = Math.round(median(whole));
    row[`${name} cpu`] = Number(median(cpu).toFixed(1));
  }
  return { ...row, gpuMB: Math.round(engine.stats.gpuBytes / 2 ** 20), picture: canvas.toDataURL() };
}

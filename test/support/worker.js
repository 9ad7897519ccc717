// Draws a few frames on the canvas that it is sent, and replies with the colour of a pixel.
import { Engine, PerspectiveCamera, Scene, View } from 'scengine-ts';

globalThis.onmessage = ({ data: canvas }) => {
  const engine = new Engine(canvas);
  const scene = new Scene({ background: [0.25, 0.5, 1] });
  const view = new View({ scene, camera: new PerspectiveCamera(), toneMapping: 'none' });
  engine.run(async ({ index }) => {
    engine.render(view);
    if (index < 2) return;
    engine.stop();
    globalThis.postMessage([...(await engine.readPixels()).data.subarray(0, 3)]);
  });
};

import type { Engine } from 'scengine-ts';

/** Says that the picture is on its way, until the engine's first frame. */
export function showLoading(engine: Engine, canvas: HTMLCanvasElement): void {
  const sign = document.createElement('p');
  sign.className = 'loading';
  sign.textContent = 'Loading…';
  canvas.after(sign);
  engine.once('frame', () => sign.remove());
}

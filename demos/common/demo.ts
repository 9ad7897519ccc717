import GUI from 'lil-gui';
import { Engine, StatsOverlay } from 'scengine-ts';
import { showError, showUncaughtErrors } from './errors.js';
import { showLoading } from './loading.js';

interface Demo {
  engine: Engine;
  canvas: HTMLCanvasElement;
  gui: GUI;
}

/** Makes an engine on the page's canvas, with the statistics, a settings panel, and errors shown as text. */
export function openDemo(onError: (error: unknown) => void = showError): Demo {
  showUncaughtErrors();
  const canvas = document.querySelector('canvas')!;
  const engine = new Engine(canvas).on('error', onError);
  showLoading(engine, canvas);
  new StatsOverlay(engine, { parent: document.querySelector('footer')!, details: false });
  const gui = new GUI({ container: document.querySelector('aside')!, title: 'Settings' });
  return { engine, canvas, gui };
}

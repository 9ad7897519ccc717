import type GUI from 'lil-gui';
import { Engine } from 'scengine-ts';
import { showError, showUncaughtErrors } from './errors.js';
import { showLoading } from './loading.js';
import { createPanels } from './panels.js';

interface Demo {
  engine: Engine;
  canvas: HTMLCanvasElement;
  gui: GUI;
}

/** Makes an engine on the page's canvas, with the statistics, a settings panel, and errors shown as text. */
export function openDemo(): Demo {
  showUncaughtErrors();
  const canvas = document.querySelector('canvas')!;
  const engine = new Engine(canvas).on('error', showError);
  showLoading(engine, canvas);
  return { engine, canvas, gui: createPanels(engine) };
}

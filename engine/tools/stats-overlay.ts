import { invalid } from '../core/checks.js';
import { rejectUnknownOptions } from '../core/options.js';
import type { FrameStats } from '../render/frames/frame-stats.js';

/**
 * What a {@link StatsOverlay} needs of an {@link Engine}.
 * @category Tools
 */
export interface StatsSource {
  /** What the last frame cost. */
  readonly stats: FrameStats;
  /** Listens for the start of each frame. */
  on(name: 'frame', listener: () => void): unknown;
  /** Stops listening. */
  off(name: 'frame', listener: () => void): unknown;
}

/** @category Tools */
export interface StatsOverlayOptions {
  /**
   * The element to put it in. It then has no inline style, so that the page's CSS can style it. By default it
   * is a panel over the page's top left.
   */
  parent?: HTMLElement;
}

const LABELS = {
  fps: 'Frames/s',
  cpu: 'CPU',
  draws: 'Draws',
  triangles: 'Triangles',
  visible: 'Visible',
  uploads: 'Uploads',
  memory: 'GPU memory',
};
type Figure = keyof typeof LABELS;

const REFRESH_MS = 300;
const PANEL_STYLE =
  'position: fixed; top: 8px; left: 8px; z-index: 1000; margin: 0; padding: 8px 10px; border-radius: 6px;' +
  'background: #000b; color: #fff; font: 12px/1.5 ui-monospace, monospace; pointer-events: none';
const ROW_STYLE = 'display: flex; justify-content: space-between; min-width: 22ch';

/**
 * Shows what frames cost, refreshed about three times a second. Frames a second, CPU time and uploads are means
 * since the last refresh. CPU time runs from the start of a frame until the script returns to the browser, so
 * it counts the game's own work too.
 *
 * @example
 * const overlay = new StatsOverlay(engine);
 * @category Tools
 */
export class StatsOverlay {
  /** A `<dl class="scengine-stats">` with a `<div data-figure>` for each figure. */
  readonly element: HTMLElement;
  readonly #engine: StatsSource;
  readonly #values = {} as Record<Figure, HTMLElement>;
  /** Since the last refresh. */
  readonly #sums = { frames: 0, cpuMs: 0, uploadedBytes: 0 };
  #refreshedAt = -Infinity;
  #frameStart: number | null = null;

  constructor(engine: StatsSource, { parent, ...rest }: StatsOverlayOptions = {}) {
    rejectUnknownOptions('StatsOverlay', rest);
    if (typeof engine?.on !== 'function') throw invalid('StatsOverlay', 'engine', 'an Engine', engine);
    this.#engine = engine;
    this.element = document.createElement('dl');
    this.element.className = 'scengine-stats';
    for (const figure of Object.keys(LABELS) as Figure[]) {
      const row = this.element.appendChild(document.createElement('div'));
      row.dataset.figure = figure;
      row.appendChild(document.createElement('dt')).textContent = LABELS[figure];
      this.#values[figure] = row.appendChild(document.createElement('dd'));
      this.#values[figure].textContent = '–';
      if (!parent) row.style.cssText = ROW_STYLE;
    }
    if (!parent) this.element.style.cssText = PANEL_STYLE;
    (parent ?? document.body).append(this.element);
    engine.on('frame', this.#startFrame);
  }

  /** Stops measuring, and takes the element off the page. */
  destroy(): void {
    this.#engine.off('frame', this.#startFrame);
    this.element.remove();
  }

  readonly #startFrame = (): void => {
    // Several calls of `render` from one callback reach the screen as one picture.
    if (this.#frameStart !== null) return;
    this.#frameStart = performance.now();
    queueMicrotask(this.#endFrame);
  };

  readonly #endFrame = (): void => {
    const start = this.#frameStart!;
    const sums = this.#sums;
    const { stats } = this.#engine;
    this.#frameStart = null;
    sums.frames++;
    sums.cpuMs += performance.now() - start;
    sums.uploadedBytes += stats.uploadedBytes;
    if (start - this.#refreshedAt < REFRESH_MS) return;
    this.#show(stats, (start - this.#refreshedAt) / 1000);
    this.#refreshedAt = start;
    sums.frames = sums.cpuMs = sums.uploadedBytes = 0;
  };

  #show(stats: FrameStats, seconds: number): void {
    const { frames, cpuMs, uploadedBytes } = this.#sums;
    const values = this.#values;
    const rate = frames / seconds;
    // One frame alone has no rate.
    if (rate > 0) values.fps.textContent = rate.toFixed(rate < 10 ? 1 : 0);
    values.cpu.textContent = `${(cpuMs / frames).toFixed(1)} ms`;
    values.draws.textContent = stats.drawCalls.toLocaleString('en');
    values.triangles.textContent = stats.triangles.toLocaleString('en');
    values.visible.textContent = stats.visible.toLocaleString('en');
    values.uploads.textContent = formatBytes(uploadedBytes / frames);
    values.memory.textContent = formatBytes(stats.gpuBytes);
  }
}

function formatBytes(bytes: number): string {
  if (bytes < 1e3) return `${Math.round(bytes)} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

import { invalid } from '../core/checks.js';
import { rejectUnknownOptions } from '../core/options.js';
import type { FrameStats } from '../render/frames/frame-stats.js';
import { explainBatches } from './explain-batches.js';
import type { StatsSource } from './stats-source.js';

/** @category Tools */
export interface StatsOverlayOptions {
  /**
   * The element to put it in. It then has no inline style, so that the page's CSS can style it. By default it
   * is a panel over the page's top left.
   */
  parent?: HTMLElement;
  /** Whether it also lists what was culled, memory by kind, and what breaks batches. Default `true`. */
  details?: boolean;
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

const CULLING_LABELS = {
  unselected: 'Out of view',
  occluded: 'Occluded',
  simplifiedTriangles: 'Triangles saved',
};

const REFRESH_MS = 300;
const PANEL_STYLE =
  'position: fixed; top: 8px; left: 8px; z-index: 1000; margin: 0; padding: 8px 10px; border-radius: 6px;' +
  'background: #000b; color: #fff; font: 12px/1.5 ui-monospace, monospace; pointer-events: none';
const ROW_STYLE =
  'display: flex; justify-content: space-between; min-width: 22ch; max-width: 52ch; overflow-wrap: anywhere';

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
  /** Whether it also lists what was culled, memory by kind, and what breaks batches, each as a `<div data-detail>`. */
  details: boolean;
  readonly #engine: StatsSource;
  readonly #isStyled: boolean;
  #detailRows: HTMLElement[] = [];
  readonly #values = {} as Record<Figure, HTMLElement>;
  /** Since the last refresh. */
  readonly #sums = { frames: 0, cpuMs: 0, uploadedBytes: 0 };
  #refreshedAt = -Infinity;
  #frameStart: number | null = null;

  constructor(engine: StatsSource, { parent, details = true, ...rest }: StatsOverlayOptions = {}) {
    rejectUnknownOptions('StatsOverlay', rest);
    if (typeof engine?.on !== 'function') throw invalid('StatsOverlay', 'engine', 'an Engine', engine);
    this.#engine = engine;
    this.details = details;
    this.#isStyled = !parent;
    this.element = document.createElement('dl');
    this.element.className = 'scengine-stats';
    for (const figure of Object.keys(LABELS) as Figure[]) {
      const row = this.#addRow(LABELS[figure], '–');
      row.dataset.figure = figure;
      this.#values[figure] = row.querySelector('dd')!;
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
    for (const row of this.#detailRows) row.remove();
    this.#detailRows = (this.details ? detailsOf(this.#engine, stats) : []).map(([kind, label, value]) => {
      const row = this.#addRow(label, value);
      row.dataset.detail = kind;
      return row;
    });
  }

  #addRow(label: string, value: string): HTMLElement {
    const row = this.element.appendChild(document.createElement('div'));
    row.appendChild(document.createElement('dt')).textContent = label;
    row.appendChild(document.createElement('dd')).textContent = value;
    if (this.#isStyled) row.style.cssText = ROW_STYLE;
    return row;
  }
}

/** The kind, label and value of each row that is not zero. */
function detailsOf(engine: StatsSource, { memory, culled }: FrameStats): string[][] {
  const rows = Object.entries(memory ?? {})
    .filter(([, bytes]) => bytes > 0)
    .map(([kind, bytes]) => ['memory', `· ${kind}`, formatBytes(bytes)]);
  for (const [cause, label] of Object.entries(CULLING_LABELS)) {
    const count = culled?.[cause as keyof typeof culled];
    if (count > 0) rows.push(['culled', label, count.toLocaleString('en')]);
  }
  for (const { cause, draws, names } of explainBatches(engine))
    rows.push(['batches', `Split by ${cause}: ${names.join(', ')}`, `+${draws}`]);
  return rows;
}

function formatBytes(bytes: number): string {
  if (bytes < 1e3) return `${Math.round(bytes)} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { launchBrowser } from '../../.config/browser.mjs';
import { DRIVERS } from '../../.config/drivers.mjs';
import { buildModules } from '../../.config/package-build.mjs';
import { root } from '../../.config/paths.mjs';
import { measure } from './measure.mjs';
import { formatRatios, formatResults, summarise } from './report.mjs';
import { serveAdapters } from './server.mjs';

const OUT = join(root, 'out', 'bench');

/** Measures every adapter on every workload and prints the results. Returns whether all of them ran. */
export async function runBenchmark(options) {
  const engineEntry = options.engine ? resolve(options.engine) : await buildEngine();
  const server = await serveAdapters(options.adapters, engineEntry);
  const browser = await launchBrowser(DRIVERS[options.driver]);
  try {
    const trials = options.workloads.flatMap((workload) =>
      options.adapters.map((adapter) => ({ workload, adapter, url: server.urlOf(adapter), rounds: [] })),
    );
    let succeeded = true;
    for (let round = 0; round < options.rounds; round++) {
      // The order alternates, so that a drift in the machine's speed favours no adapter.
      for (const trial of round % 2 ? trials.toReversed() : trials) {
        if (!(await runRound(browser, trial, round, options))) succeeded = false;
      }
      if (options.json) writeJSON(options, browser, summarise(trials));
    }
    if (options.shots) {
      for (const workload of options.workloads) await writeContactSheet(browser, workload, trials);
    }
    const rows = summarise(trials);
    console.log([formatResults(rows), formatRatios(rows)].filter(Boolean).join('\n\n'));
    return succeeded;
  } finally {
    await browser.close();
    server.close();
  }
}

export async function buildEngine() {
  const folder = join(OUT, 'package');
  rmSync(folder, { recursive: true, force: true });
  await buildModules(folder);
  return join(folder, 'engine', 'index.js');
}

async function runRound(browser, trial, round, options) {
  const label = `round ${round + 1} ${trial.workload} ${trial.adapter.label}`;
  try {
    const result = await measure(browser, trial, options);
    if (result) trial.rounds.push(result);
    console.error(`${label}: ${result ? `${result.cpu.toFixed(2)} ms cpu` : 'not supported'}`);
    return true;
  } catch (error) {
    console.error(`${label} FAILED: ${error.message}`);
    return false;
  }
}

function writeJSON({ json, scale }, browser, rows) {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  mkdirSync(dirname(json), { recursive: true });
  writeFileSync(json, `${JSON.stringify({ chromium: browser.version(), scale, rows }, rounded, 2)}\n`);
}

async function writeContactSheet(browser, workload, trials) {
  const figures = trials
    .filter((trial) => trial.workload === workload && trial.rounds.length > 0)
    .map(({ adapter, rounds }) => `<figure>${adapter.label}<br><img src="${rounds[0].png}"></figure>`);
  const style = '<style>figure { display: inline-block; margin: 2px } img { background: #000 }</style>';
  const page = await browser.newPage({ viewport: { width: 1330, height: 200 } });
  await page.setContent(style + figures.join(''));
  await page.screenshot({ path: join(OUT, `${workload}.png`), fullPage: true });
  await page.close();
}

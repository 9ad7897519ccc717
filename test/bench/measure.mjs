import { median } from './report.mjs';

/** Runs one adapter on one workload in a new page. Returns `null` if the adapter does not support it. */
export async function measure(browser, { workload, adapter, url }, { scale, seconds }) {
  const page = await browser.newPage();
  try {
    page.on('pageerror', (error) => console.error(`${adapter.label}: ${error.message}`));
    page.on('console', (message) => {
      if (message.type() === 'error') console.error(`${adapter.label}: ${message.text()}`);
    });
    await page.goto(url);
    const devtools = await page.context().newCDPSession(page);
    const call = (name, ...args) =>
      page.evaluate(([name, args]) => globalThis.bench[name](...args), [name, args]);

    await call('describe', workload, scale);
    const heapBefore = await heapMegabytes(devtools);
    const built = await traced(browser, page, 'build', () => call('build', adapter.variant));
    if (!built.result) return null;
    const heap = (await heapMegabytes(devtools)) - heapBefore;

    const ms = 1000 * seconds;
    await call('frames', { min: 4, max: 30, ms }); // the warm-up
    const frames = await traced(browser, page, 'frame', () => call('frames', { min: 5, max: 60, ms }));
    const { rgba, ...inspected } = await call('inspect');
    return {
      cpu: median(frames.cpu),
      main: median(frames.result.main),
      whole: median(frames.result.whole),
      frames: frames.cpu.length,
      build: built.cpu[0],
      ready: built.result.ready,
      heap,
      rgba: Buffer.from(rgba, 'base64'),
      ...inspected,
    };
  } finally {
    await page.close();
  }
}

async function heapMegabytes(devtools) {
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize) / 2 ** 20;
}

/** Gives an action's result, and the CPU milliseconds between each `<mark>-start` and its `<mark>-end`. */
async function traced(browser, page, mark, action) {
  await browser.startTracing(page, { categories: ['blink.user_timing'] });
  let result;
  let events;
  try {
    result = await action();
  } finally {
    events = JSON.parse(await browser.stopTracing()).traceEvents;
  }
  // `tts` is the thread's own clock, in microseconds.
  const timesOf = (name) =>
    events
      .filter((event) => event.name === name)
      .map((event) => event.tts / 1000)
      .sort((a, b) => a - b);
  const starts = timesOf(`${mark}-start`);
  return { result, cpu: timesOf(`${mark}-end`).map((end, k) => end - starts[k]) };
}

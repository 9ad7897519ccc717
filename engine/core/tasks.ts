/** The longest that loading keeps the main thread at a stretch, in milliseconds. */
const SLICE_MS = 8;
let sliceStart = 0;
let lastTurn = Promise.resolve();

/**
 * Call it before a piece of work. It waits for a new task once this one has been busy for a while, so that frames and input get their
 * turn. Callers queue up, or all that were waiting for one file would run in the same task.
 */
export function yieldIfBusy(): Promise<void> {
  const turn = lastTurn.then(startSliceIfDue);
  // The next caller's check must come after this one's work, which follows `turn` directly.
  lastTurn = turn.then(() => {});
  return turn;
}

async function startSliceIfDue(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  // A timer would wait for a second in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  sliceStart = performance.now();
}

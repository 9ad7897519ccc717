/** The longest that loading keeps the main thread at a stretch, in milliseconds. */
const SLICE_MS = 8;
let sliceStart = 0;

/** Waits for a task of its own if the present one has been busy for a while, so that frames and input get their turn. */
export async function yieldIfBusy(): Promise<void> {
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

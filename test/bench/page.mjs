// The half of the benchmark that runs in the page. measure.mjs calls these functions in turn.
import { countCalls } from './count-calls.mjs';
import { workloads } from './workloads.mjs';

/** The earliest step at which every adapter's calls are counted and its picture is taken. */
const INSPECTED_STEP = 10;

// The canvas stays out of the document, so that compositing costs nothing.
const canvas = document.createElement('canvas');
let scene;
let renderer;
let gl;
let nextStep = 0;

export function describe(workload, scale) {
  if (!crossOriginIsolated) throw new Error('The page is not cross-origin isolated, so its clock is coarse.');
  scene = workloads[workload](scale);
  Object.assign(canvas, { width: scene.width, height: scene.height });
  // Waits until the GPU process is up and idle.
  new OffscreenCanvas(1, 1).getContext('webgl2').getError();
}

/** Builds the scene and draws its first frame. The marks carry the thread's CPU clock into the trace. */
export async function build(adapter, variant) {
  if (variant && !adapter.variants?.includes(variant)) throw new Error(`There is no variant "${variant}".`);
  if (scene.needs && !adapter.supports?.includes(scene.needs)) return null;
  performance.mark('build-start');
  const start = performance.now();
  renderer = await adapter.build(scene, canvas, variant);
  if (!renderer) return null;
  gl = canvas.getContext('webgl2');
  if (gl.getContextAttributes().antialias) throw new Error('MSAA is on.');
  renderer.frame(nextStep++);
  performance.mark('build-end');
  drainGPU();
  return { ready: performance.now() - start };
}

/** Runs `max` frames, or as many as fit in `ms` but at least `min`. */
export async function frames({ min, max, ms }) {
  const main = [];
  const whole = [];
  const deadline = performance.now() + ms;
  while (main.length < min || (main.length < max && performance.now() < deadline)) {
    await new Promise((resolve) => setTimeout(resolve));
    performance.mark('frame-start');
    const start = performance.now();
    renderer.frame(nextStep++);
    const submitted = performance.now();
    performance.mark('frame-end');
    drainGPU();
    whole.push(performance.now() - start);
    main.push(submitted - start);
  }
  return { main, whole };
}

/** Counts a frame's calls and takes its picture. It comes last, because it wraps the context for good. */
export function inspect() {
  // Where a step moves only some of the objects, replaying the whole cycle gives every adapter the same state.
  const dynamicCount = scene.dynamic.reduce((sum, flag) => sum + flag, 0);
  const cycle = dynamicCount / scene.step(0).moved.length || 1;
  const inspected = Math.max(INSPECTED_STEP, cycle);
  for (let step = inspected - cycle; step < inspected; step++) renderer.frame(step);

  const counts = countCalls(gl, () => renderer.frame(inspected));
  const rgba = readCanvas(scene.width, scene.height);
  const error = gl.getError();
  if (error) throw new Error(`GL error 0x${error.toString(16)}`);
  return { ...counts, rgba: rgba.toBase64(), png: canvas.toDataURL() };
}

function drainGPU() {
  readCanvas(1, 1);
}

/** Puts the binding back, because engines cache it. */
function readCanvas(width, height) {
  const rgba = new Uint8Array(4 * width * height);
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  return rgba;
}

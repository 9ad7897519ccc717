import { EngineError } from '../core/errors.js';
import { Device } from './device.js';

interface ContextListener {
  lost(): void;
  restored(): void;
}

/** A browser allows a page about 16 contexts, and then takes the oldest, which is likely to be in use. */
const MOST_IDLE_CONTEXTS = 3;
const IDLE_MILLISECONDS = 1000;

/**
 * The contexts of destroyed engines, oldest first. Giving one back blanks its canvas, and getting it again takes a while.
 * So each waits for a new engine on its canvas, until its place is needed or, off the page, for a second.
 */
let idleContexts: WeakRef<WebGL2RenderingContext>[] = [];
/** Those that were given back, each with the way to get it again. */
const restorers = /* @__PURE__ */ new WeakMap<WebGL2RenderingContext, () => void>();

const engineCounts = /* @__PURE__ */ new WeakMap<WebGL2RenderingContext, number>();

function giveBack(idle: WeakRef<WebGL2RenderingContext>): void {
  const gl = idleContexts.includes(idle) ? idle.deref() : undefined;
  idleContexts = idleContexts.filter((other) => other !== idle);
  const extension = gl?.getExtension('WEBGL_lose_context');
  if (!gl || !extension) return;
  const lost = new Promise((resolve) =>
    gl.canvas.addEventListener('webglcontextlost', (event) => resolve(event.preventDefault()), {
      once: true,
    }),
  );
  // It can be restored only once the event of its loss has been dispatched.
  restorers.set(gl, () => void lost.then(() => setTimeout(() => extension.restoreContext())));
  extension.loseContext();
}

/** A canvas's WebGL2 context across losses. Each restoration gets a new {@link Device}. */
export class GpuContext {
  readonly #gl: WebGL2RenderingContext;
  readonly #listening = new AbortController();

  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, listener: ContextListener) {
    // Safari 17 brought this, together with bitmaps that are not premultiplied. A worker has no CSS to ask.
    if (globalThis.CSS?.supports('contain-intrinsic-size', '1px') === false) {
      throw new EngineError(
        'NO_WEBGL2',
        'Engine: this browser is too old. Use Safari 17, Chrome 98, Firefox 107 or later.',
      );
    }
    // Views are antialiased and depth-tested off screen. The drawing buffer is preserved so that it can be
    // read at any time.
    const attributes = { antialias: false, depth: false, preserveDrawingBuffer: true };
    const gl = canvas.getContext('webgl2', attributes) as WebGL2RenderingContext | null;
    if (!gl) {
      throw new EngineError(
        'NO_WEBGL2',
        'Engine: the canvas gives no WebGL2 context. Use a canvas that has no other kind of context, ' +
          'in a browser that has WebGL2 and hardware acceleration turned on.',
      );
    }
    this.#gl = gl;
    engineCounts.set(gl, (engineCounts.get(gl) ?? 0) + 1);
    idleContexts = idleContexts.filter((idle) => idle.deref() !== gl);
    restorers.get(gl)?.();
    restorers.delete(gl);
    const options = { signal: this.#listening.signal };
    const onLost = (event: Event): void => {
      // Without this the browser never restores the context.
      event.preventDefault();
      listener.lost();
    };
    canvas.addEventListener('webglcontextlost', onLost, options);
    canvas.addEventListener('webglcontextrestored', () => listener.restored(), options);
  }

  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  createDevice(): Device {
    return new Device(this.#gl);
  }

  destroy(): void {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    engineCounts.set(this.#gl, engineCounts.get(this.#gl)! - 1);
    if (engineCounts.get(this.#gl)! > 0) return;
    const idle = new WeakRef(this.#gl);
    if (idleContexts.push(idle) > MOST_IDLE_CONTEXTS) giveBack(idleContexts[0]);
    setTimeout(() => {
      if (!(idle.deref()?.canvas as HTMLCanvasElement | undefined)?.isConnected) giveBack(idle);
    }, IDLE_MILLISECONDS);
  }
}

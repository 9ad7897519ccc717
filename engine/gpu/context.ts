import { EngineError } from '../core/errors.js';
import { Device } from './device.js';

interface ContextListener {
  lost(): void;
  restored(): void;
}

/** A canvas's WebGL2 context across losses. Each restoration gets a new {@link Device}. */
export class GpuContext {
  readonly #gl: WebGL2RenderingContext;
  readonly #listening = new AbortController();

  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, listener: ContextListener) {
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
    this.#listening.abort();
  }
}

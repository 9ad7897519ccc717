import { afterAll, afterEach, expect, onTestFinished, vi } from 'vitest';
import {
  Engine,
  Mesh,
  OrthographicCamera,
  PerspectiveCamera,
  quad,
  Scene,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { recordOf } from './strict-context.js';

/**
 * An engine on a canvas of its own, for one test, which fails if a GL error or an unexpected `error` event is
 * left. Its clock stands still until `stage.time` is changed.
 */
export function createStage(options) {
  const stage = openStage(options);
  onTestFinished(() => {
    try {
      stage.expectNoErrors();
    } finally {
      stage.close();
    }
  });
  return stage;
}

/** One stage for a whole file, since a software renderer takes about a second over each lit program. */
export function sharedStage(options) {
  const stage = openStage(options);
  const { width, height } = stage.canvas;
  afterEach(() => {
    stage.resize(width, height);
    stage.expectNoErrors();
  });
  afterAll(stage.close);
  return stage;
}

function openStage({ width = 32, height = width, canvas, ...options } = {}) {
  canvas ??= Object.assign(document.createElement('canvas'), { width, height });
  const stage = { canvas, time: 0, errors: [] };
  const engine = new Engine(canvas, { autoResize: false, clock: () => stage.time, ...options });
  const gl = canvas.getContext('webgl2');
  const loser = gl.getExtension('WEBGL_lose_context');
  const destroy = vi.spyOn(engine, 'destroy');
  engine.on('error', (error) => stage.errors.push(error));

  return Object.assign(stage, {
    engine,
    gl,
    loser,
    resize(newWidth, newHeight = newWidth) {
      Object.assign(canvas, { width: newWidth, height: newHeight });
    },
    expectNoErrors() {
      // An engine that a test has destroyed may have given its context back by now.
      const wasGivenBack = destroy.mock.calls.length > 0 && gl.isContextLost();
      if (!wasGivenBack) expect(gl.getError(), 'GL error').toBe(gl.NO_ERROR);
      expect(stage.errors.splice(0)).toEqual([]);
    },
    close() {
      engine.destroy();
      // A page may hold only a few contexts.
      loser.loseContext();
    },
    async draw(...views) {
      engine.render(...views);
      return stage.read();
    },
    async read(framebuffer) {
      return new Picture(await engine.readPixels(framebuffer));
    },
    async loseContext() {
      const lost = new Promise((resolve) => engine.once('contextlost', resolve));
      loser.loseContext();
      await lost;
    },
    async restoreContext() {
      const restored = new Promise((resolve) => engine.once('contextrestored', resolve));
      // The browser allows it only once the event of the loss has been dispatched.
      setTimeout(() => loser.restoreContext());
      await restored;
      // The loss itself is no error.
      expect([gl.NO_ERROR, gl.CONTEXT_LOST_WEBGL]).toContain(gl.getError());
    },
    /** Counts the triangles of every draw from now on, those of shadow maps included. */
    countTriangles() {
      const counter = { count: 0 };
      const add = (indices, instances = 1) => (counter.count += (indices * instances) / 3);
      for (const [name, at] of Object.entries({
        drawArrays: [2],
        drawArraysInstanced: [2, 3],
        drawElementsInstanced: [1, 4],
      })) {
        const original = gl[name].bind(gl);
        gl[name] = (...args) => {
          add(...at.map((index) => args[index]));
          original(...args);
        };
      }
      recordOf(gl).onMultiDraw = (...args) => {
        for (let i = 0; i < args[8]; i++) add(args[1][i], args[6][i]);
      };
      return counter;
    },

    /** Counts the calls of a method of the context from now on. */
    countCalls(name) {
      const counter = { count: 0 };
      const original = gl[name].bind(gl);
      gl[name] = (...args) => {
        counter.count++;
        return original(...args);
      };
      return counter;
    },
  });
}

export class Picture {
  constructor(pixels) {
    Object.assign(this, pixels);
  }

  /** RGBA of the pixel in a column and row. */
  rgba(column, row) {
    const at = 4 * (row * this.width + column);
    return [...this.data.subarray(at, at + 4)];
  }

  /** RGB at a point given in fractions of the picture. */
  at(x = 0.5, y = 0.5) {
    return this.rgba(Math.floor(x * this.width), Math.floor(y * this.height)).slice(0, 3);
  }

  /** How many pixels have a channel more than `tolerance` from the other picture's. */
  differences(other, tolerance = 1) {
    let count = 0;
    for (let at = 0; at < this.data.length; at += 4) {
      if ([0, 1, 2, 3].some((c) => Math.abs(this.data[at + c] - other.data[at + c]) > tolerance)) count++;
    }
    return count;
  }

  count(predicate) {
    let count = 0;
    for (let at = 0; at < this.data.length; at += 4) if (predicate(this.data.subarray(at, at + 4))) count++;
    return count;
  }
}

/** Linear light as an 8-bit sRGB value, not rounded. */
export function encode(linear) {
  const c = Math.min(Math.max(linear, 0), 1);
  return 255 * (c <= 0.0031308 ? 12.92 * c : 1.055 * c ** (1 / 2.4) - 0.055);
}

export function decode(byte) {
  const c = byte / 255;
  return c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
}

export function expectColor(actual, expected, tolerance = 1) {
  const wanted = typeof expected === 'number' ? actual.map(() => expected) : expected;
  const error = Math.max(...wanted.map((value, c) => Math.abs(actual[c] - value)));
  expect(error, `[${actual}] should be [${wanted.map((value) => value.toFixed(1))}]`).toBeLessThanOrEqual(
    tolerance,
  );
}

export function expectLight(actual, linear, tolerance = 1) {
  expectColor(actual, typeof linear === 'number' ? encode(linear) : linear.map(encode), tolerance);
}

/** A view without tone mapping of the square from -1 to 1, seen from +Z. */
export function frontView(scene, options = {}) {
  const camera = new OrthographicCamera({ position: [0, 0, 10] });
  return new View({ scene, camera, toneMapping: 'none', ...options });
}

export function sceneOf(nodes, options) {
  const scene = new Scene(options);
  for (const node of nodes) scene.add(node);
  return scene;
}

/** A square that fills a {@link frontView}. */
export function panel(material, options) {
  const isOptions = material.constructor === Object;
  return new Mesh(quad({ size: 2 }), isOptions ? new UnlitMaterial(material) : material, options);
}

export function pixelsOf(width, ...texels) {
  return { width, height: texels.length / width, data: new Uint8Array(texels.flat()) };
}

/** Where a world point is in a view that fills a picture, in fractions of it. */
export function project({ camera }, picture, point) {
  const m = camera.getWorldMatrix();
  const [x, y, z] = [0, 4, 8].map((axis) =>
    point.reduce((sum, value, i) => sum + (value - m[12 + i]) * m[axis + i], 0),
  );
  const half = camera.fov ? -z * Math.tan(camera.fov / 2) : camera.height / 2;
  return [0.5 + (x * picture.height) / (2 * half * picture.width), 0.5 - y / (2 * half)];
}

/** The linear red that a view shows at a world point, between its four nearest pixels. */
export function lightAt(view, picture, point) {
  const [x, y] = project(view, picture, point).map(
    (share, axis) => share * (axis ? picture.height : picture.width) - 0.5,
  );
  let sum = 0;
  for (const column of [Math.floor(x), Math.floor(x) + 1]) {
    for (const row of [Math.floor(y), Math.floor(y) + 1]) {
      sum += (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) * decode(picture.rgba(column, row)[0]);
    }
  }
  return sum;
}

/** A view without tone mapping from one point to another. */
export function viewFrom(scene, position, target, options) {
  const camera = new PerspectiveCamera({ position }).lookAt(target);
  return new View({ scene, camera, toneMapping: 'none', ...options });
}

/** Renders a view twice a second on the stage's clock. */
export function drawFor(stage, seconds, view) {
  for (let step = 0; step < 2 * seconds; step++) {
    stage.time += 0.5;
    stage.engine.render(view);
  }
}

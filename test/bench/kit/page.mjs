// The in-page half of run.mjs. It wraps the context to count, so both engines pay the same for each draw.
import { layOut } from './level.mjs';

const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
const counts = { draws: 0, triangles: 0, textureBytes: 0 };
const proto = WebGL2RenderingContext.prototype;
let shortened = false;
let level;
let frame;
let gl;

function wrap(owner, name, before) {
  const original = owner[name];
  owner[name] = function (...args) {
    before(args, this);
    return original.apply(this, args);
  };
}
// [where the vertex count is, where the instance count is]
const DRAWS = {
  drawArrays: [2],
  drawElements: [1],
  drawRangeElements: [3],
  drawArraysInstanced: [2, 3],
  drawElementsInstanced: [1, 4],
};
for (const [name, [vertices, instances]] of Object.entries(DRAWS)) {
  wrap(proto, name, (args) => {
    counts.draws++;
    counts.triangles += (args[vertices] * (args[instances] ?? 1)) / 3;
    if (!shortened) return;
    args[vertices] = 1;
    if (instances) args[instances] = 1;
  });
}
const MULTI_DRAWS = {
  multiDrawArraysWEBGL: [3],
  multiDrawElementsWEBGL: [1],
  multiDrawArraysInstancedWEBGL: [3, 5],
  multiDrawElementsInstancedWEBGL: [1, 6],
};
const ONES = new Int32Array(1 << 20).fill(1);
const wrapped = new WeakSet();
const getExtension = proto.getExtension;
proto.getExtension = function (extensionName) {
  const extension = getExtension.call(this, extensionName);
  if (extensionName !== 'WEBGL_multi_draw' || !extension || wrapped.has(extension)) return extension;
  wrapped.add(extension);
  for (const [name, [vertices, instances]] of Object.entries(MULTI_DRAWS)) {
    wrap(extension, name, (args) => {
      counts.draws++;
      for (let k = 0; !shortened && k < args.at(-1); k++) {
        counts.triangles +=
          (args[vertices][args[vertices + 1] + k] *
            (instances ? args[instances][args[instances + 1] + k] : 1)) /
          3;
      }
      if (shortened) for (const at of [vertices, instances]) if (at) [args[at], args[at + 1]] = [ONES, 0];
    });
  }
  return extension;
};
// Sampled images only, at four bytes a texel: targets and tables have one level.
const noteStorage = ([, levels, , width, height, depth = 1]) =>
  levels > 1 && (counts.textureBytes += (16 / 3) * width * height * depth);
wrap(proto, 'texStorage2D', noteStorage);
wrap(proto, 'texStorage3D', noteStorage);

const drain = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

export async function start(build, files, options) {
  level = layOut(files, options);
  const began = performance.now();
  let longestTask = 0;
  const observer = new PerformanceObserver(
    (list) => (longestTask = Math.max(longestTask, ...list.getEntries().map(({ duration }) => duration))),
  );
  observer.observe({ type: 'longtask' });
  frame = await build({ ...level, antialias: options.antialias }, canvas);
  observer.disconnect();
  gl = canvas.getContext('webgl2');
  frame(level.cameras.overview(0));
  drain();
  return {
    longestTask,
    objects: level.placements.length,
    ready: performance.now() - began,
    textureMB: counts.textureBytes / 2 ** 20,
  };
}

/** With `short`, every draw is cut to one vertex, so that hundreds of frames fit and V8 warms up. */
export async function frames(camera, from, to, short) {
  const rows = [];
  shortened = short;
  for (let index = from; index < to; index++) {
    await nextTask();
    counts.draws = counts.triangles = 0;
    const began = performance.now();
    performance.mark('frame-start');
    frame(level.cameras[camera](index / 60));
    performance.mark('frame-end');
    drain();
    rows.push({ whole: performance.now() - began, draws: counts.draws, triangles: counts.triangles });
  }
  const error = gl.getError();
  if (error) throw new Error(`GL error 0x${error.toString(16)}`);
  return rows;
}

export function picture(camera) {
  frame(level.cameras[camera](0));
  return canvas.toDataURL();
}

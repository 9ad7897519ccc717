/** The number of vertices that each draw function submits, from its arguments. */
const VERTICES = {
  drawArrays: (mode, first, count) => count,
  drawElements: (mode, count) => count,
  drawRangeElements: (mode, start, end, count) => count,
  drawArraysInstanced: (mode, first, count, instances) => count * instances,
  drawElementsInstanced: (mode, count, type, offset, instances) => count * instances,
  multiDrawArraysWEBGL: (mode, firsts, firstsAt, counts, countsAt, draws) =>
    sum(draws, (k) => counts[countsAt + k]),
  multiDrawElementsWEBGL: (mode, counts, countsAt, type, offsets, offsetsAt, draws) =>
    sum(draws, (k) => counts[countsAt + k]),
  multiDrawArraysInstancedWEBGL: (mode, firsts, firstsAt, counts, countsAt, instances, instancesAt, draws) =>
    sum(draws, (k) => counts[countsAt + k] * instances[instancesAt + k]),
  multiDrawElementsInstancedWEBGL: (
    mode,
    counts,
    countsAt,
    type,
    offsets,
    offsetsAt,
    instances,
    instancesAt,
    draws,
  ) => sum(draws, (k) => counts[countsAt + k] * instances[instancesAt + k]),
};

/** Counts the WebGL calls, draws and triangles of an action. The context stays wrapped afterwards. */
export function countCalls(gl, action) {
  const counts = { calls: 0, draws: 0, triangles: 0 };
  for (const target of [gl, gl.getExtension('WEBGL_multi_draw')]) {
    for (const name in target) {
      const original = target[name];
      if (typeof original !== 'function') continue;
      target[name] = (...args) => {
        counts.calls++;
        if (name in VERTICES) {
          counts.draws++;
          counts.triangles += VERTICES[name](...args) / 3;
        }
        return original.apply(target, args);
      };
    }
  }
  action();
  return { ...counts };
}

function sum(count, term) {
  let total = 0;
  for (let k = 0; k < count; k++) total += term(k);
  return total;
}

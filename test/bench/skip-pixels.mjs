/** What takes a software renderer seconds, and the main thread next to nothing. */
const PIXEL_CALLS = [
  'drawArrays',
  'drawArraysInstanced',
  'drawElementsInstanced',
  'clear',
  'clearBufferfv',
  'blitFramebuffer',
];

export function skipPixels(gl, skips) {
  const merging = gl.getExtension('WEBGL_multi_draw') ?? {};
  const calls = [...PIXEL_CALLS.map((name) => [gl, name]), [merging, 'multiDrawElementsInstancedWEBGL']];
  for (const [owner, name] of calls) {
    if (skips) owner[name] = () => {};
    else delete owner[name];
  }
}

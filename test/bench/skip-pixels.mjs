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
  for (const name of PIXEL_CALLS) {
    if (skips) gl[name] = () => {};
    else delete gl[name];
  }
  const multiDraw = gl.getExtension('WEBGL_multi_draw') ?? {};
  if (skips) multiDraw.multiDrawElementsInstancedWEBGL = () => {};
  else delete multiDraw.multiDrawElementsInstancedWEBGL;
}

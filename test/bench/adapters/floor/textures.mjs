/** Each texture stays bound to its unit. The keys are the names of the samplers. */
export const UNITS = { matrices: 0, list: 1, shadowMap: 2 };

/** Entries in a row of the texture that lists the visible objects. */
export const ENTRIES_PER_ROW = 1024;

export function createTexture(gl, unit, format, width, height, filter = gl.NEAREST) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return texture;
}

export function createShadowTarget(gl, size) {
  const depth = createTexture(gl, UNITS.shadowMap, gl.DEPTH_COMPONENT24, size, size, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
  return framebuffer;
}

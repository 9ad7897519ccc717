// Runs before each file of browser tests, under `npm run test:device`.
import { afterAll, expect } from 'vitest';
import { commands } from 'vitest/browser';
import { DEVICE } from './device.js';
import { makeDeviceMinimal } from './minimal-device.js';

const { prototype } = WebGL2RenderingContext;

if (DEVICE === 'mesa') {
  // Chromium falls back to SwiftShader without a word.
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  expect(gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL)).toMatch(
    /Mesa|llvmpipe/,
  );
}
if (DEVICE === 'minimal') makeDeviceMinimal();

/** The shaders of the programs that have linked, by their source, for glslangValidator. */
const stages = new Map();
const { getProgramParameter } = prototype;
prototype.getProgramParameter = function (program, parameter) {
  const result = getProgramParameter.call(this, program, parameter);
  for (const shader of parameter === this.LINK_STATUS && result
    ? (this.getAttachedShaders(program) ?? [])
    : []) {
    const isVertex = this.getShaderParameter(shader, this.SHADER_TYPE) === this.VERTEX_SHADER;
    const source = this.getShaderSource(shader);
    if (!this.isContextLost()) stages.set(source, isVertex ? 'vert' : 'frag');
  }
  return result;
};

afterAll(async () => {
  for (const [source, stage] of stages) {
    const digest = await crypto.subtle.digest('SHA-1', new TextEncoder().encode(source));
    await commands.writeFile(`out/shaders/${DEVICE}/${new Uint32Array(digest).join('-')}.${stage}`, source);
  }
});

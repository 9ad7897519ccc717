import { afterEach, expect, test } from 'vitest';
import { GpuBuffer, UniformBlock } from '../../engine/gpu/buffer.js';
import { Device } from '../../engine/gpu/device.js';
import { Encoder } from '../../engine/gpu/encoder.js';
import { GpuProgram } from '../../engine/gpu/program.js';
import { readBack } from '../../engine/gpu/read-back.js';
import { REPLACE } from '../../engine/gpu/state-cache.js';
import { createImage, solidTexture } from '../../engine/gpu/texture.js';
import { NO_VERTICES, VertexArray } from '../../engine/gpu/vertex-array.js';
import { expectError } from '../support/errors.js';

const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
const device = new Device(gl);
const encoder = new Encoder(device);
const program = new GpuProgram(
  device,
  `#version 300 es
  void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.5, 1.0); }`,
  `#version 300 es
  precision highp float;
  uniform sampler2D map;
  layout(std140) uniform Extra { vec4 extra; };
  layout(location = 0) out vec4 first;
  layout(location = 1) out vec4 second;
  void main() { first = texture(map, vec2(0.5)); second = extra; }`,
);
program.finish();

const image = (more) => createImage(device, { width: 2, height: 2, format: 'rgba8', ...more });
const firstPixel = async (from) => [...(await readBack(device, from)).subarray(0, 4)];
const cover = (pass) => {
  pass.setPipeline(program.pipeline(REPLACE, pass.formats, NO_VERTICES));
  pass.draw('triangles', null, 3);
};

afterEach(() => expect(gl.getError()).toBe(gl.NO_ERROR));

test('a pass fills several outputs, from its own bindings or those of a higher group, with blanks for null', async () => {
  const color = [image(), image()];
  const block = new UniformBlock(device, 4);
  block.floats.set([0, 1, 0, 1]);
  block.upload();
  const bindings = { map: solidTexture(device, [255, 0, 0, 255]), Extra: block };
  encoder.pass({ color, bindings }, cover);
  expect(await Promise.all(color.map(firstPixel))).toEqual([
    [255, 0, 0, 255],
    [0, 255, 0, 255],
  ]);

  encoder.pass({ color, bindings }, (pass) => {
    cover(pass);
    pass.setBindings(1, { map: null, Extra: null });
    cover(pass);
  });
  expect(await Promise.all(color.map(firstPixel))).toEqual([
    [255, 255, 255, 255],
    [0, 0, 0, 0],
  ]);
});

test('a pass clears, keeps what is there, and resolves its samples', async () => {
  const [samples, resolveTo] = [image({ samples: 4 }), image()];
  encoder.pass({ color: [samples], colorLoad: 'clear', clearColor: [0, 0, 1, 1] });
  encoder.pass({ color: [samples], resolveTo, colorStore: 'discard' });
  expect(await firstPixel(resolveTo)).toEqual([0, 0, 255, 255]);
});

test('framebuffer objects are made once, and go with any of their images', () => {
  const [color, depth] = [image(), image({ format: 'depth32f' })];
  const before = device.objects.size;
  for (let i = 0; i < 3; i++) encoder.pass({ color: [color], depth });
  expect(device.objects.size).toBe(before + 1);
  depth.destroy();
  expect([device.objects.size, color.framebuffers.size]).toEqual([before - 1, 0]);
});

const vertices = new VertexArray(device, new GpuBuffer(device, 'vertex', 24), [
  { location: 0, size: 2, byteOffset: 0 },
]);

test.each([
  ['an input that is not bound', { bindings: { Extra: null } }, cover, '"map"'],
  ['a draw with no pipeline', {}, (pass) => pass.draw('triangles', null, 3), 'no pipeline'],
  ['vertices of another layout', {}, (pass) => (cover(pass), pass.draw('triangles', vertices, 3)), 'layout'],
  [
    'a pipeline for other formats',
    {},
    (pass) => pass.setPipeline(program.pipeline(REPLACE, '1,r8', NO_VERTICES)),
    '1,r8',
  ],
  ['a pass inside a pass', {}, () => encoder.pass({ color: [null] }), 'inside another'],
  ['attachments of two sizes', { depth: image({ width: 3, format: 'depth32f' }) }, cover, 'differ in size'],
])('%s is refused by name, and the next pass draws', (_, more, draw, words) => {
  const descriptor = { color: [image(), image()], bindings: { map: null, Extra: null } };
  expectError(() => encoder.pass({ ...descriptor, ...more }, draw), 'INVALID_ARGUMENT', words);
  const before = device.counts.drawCalls;
  encoder.pass(descriptor, cover);
  expect(device.counts.drawCalls).toBe(before + 1);
});

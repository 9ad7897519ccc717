import { expect, test } from 'vitest';
import { Filter } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { Plate } from '../support/plate.js';
import { sharedStage } from '../support/stage.js';

const stage = sharedStage({ width: 40, height: 30 });
const plate = new Plate(stage, [0.25, 0.1, 0.5, 0.8]);
const { width, height, screen } = plate;

test("Blender's filters count from the bottom left, and may use names that GLSL ES 3.00 keeps", () => {
  const source = `#version 120
    uniform sampler2D bgl_RenderedTexture;
    uniform vec2 bgl_TextureCoordinateOffset[9];
    uniform float bgl_RenderedTextureWidth, bgl_RenderedTextureHeight;
    uniform float timer;
    void main(void) {
      vec4 sample[9];
      for (int i = 0; i < 9; i++) sample[i] = texture2D(bgl_RenderedTexture, gl_TexCoord[0].st + bgl_TextureCoordinateOffset[i]);
      vec4 texture = sample[2];
      float view = gl_FragCoord.y / bgl_RenderedTextureHeight, frame = bgl_RenderedTextureWidth / 100.0;
      gl_FragColor = vec4(texture.r, 0.5 * (gl_TexCoord[0].t + view), timer + frame, 1.0);
    }`.replaceAll('\n', '\r\n');
  const filter = new Filter({ source, dialect: 'bge', uniforms: { timer: 0.1 } });
  return plate.expectFilter(filter, (u, v) => [
    screen(u - 1 / width, v - 1 / height)[0],
    255 * (1 - v),
    255 * (0.1 + width / 100),
  ]);
});

test('a loop counter may be declared beforehand, and an included global may start from the coordinates', () => {
  stage.engine.shaders.add('coordinates.glsl', 'vec2 texcoord = gl_TexCoord[3].st;');
  const source = `#include "coordinates.glsl"
    float halfway = 0.5 * texcoord.x;
    void main(void) {
      int i, j;
      float sum = 0.0;
      for( i= 0; i < 2; i++) for (j = 0; j < 3; j++) sum += 0.1;
      gl_FragColor = vec4(halfway, sum, 0.0, 1.0);
    }`;
  return plate.expectFilter(new Filter({ source, dialect: 'bge' }), (u) => [127.5 * u, 153, 0]);
});

test("GameMaker's count from the top left", () => {
  const source = `varying vec2 v_vTexcoord;
    varying vec4 v_vColour;
    uniform vec2 shifts[2];
    void main() {
      gl_FragColor = v_vColour * texture2D(gm_BaseTexture, v_vTexcoord + shifts[1]);
      gl_FragColor.b = v_vTexcoord.y;
    }`;
  const filter = new Filter({ source, dialect: 'gamemaker', uniforms: { shifts: [0, 0, 0, 2 / height] } });
  return plate.expectFilter(filter, (u, v) => screen(u, v + 2 / height).with(2, 255 * v));
});

test('what only desktop GLSL allows is an error on its line, and leaves the picture upright', async () => {
  const filter = new Filter({
    source: 'void main() {\n  float half2 = 1;\n  gl_FragColor = vec4(half2);\n}',
    dialect: 'bge',
  });
  plate.view.effects = [filter];
  expect(expectError(() => stage.engine.render(plate.view), 'SHADER_COMPILE')).toMatchObject({
    file: 'source',
    line: 2,
  });
  await plate.expectFilter(filter, screen);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ShaderError } from 'scengine-ts';
import { readUserCode } from '../../engine/shader/user-code.js';

const FILES = {
  source:
    '#include "a.glsl"\nuniform highp vec3 tint, glow[COUNT];\nvec4 pixel(vec2 uv) { return shade(uv); } // end',
  'a.glsl':
    '#define COUNT 4\n#ifdef X\n#include <lib/b.glsl>\n#endif\n/* b */ #include "lib/b.glsl"\nuniform sampler2D map;',
  'lib/b.glsl': '#pragma once\n#include "./c.glsl"\nuniform mat3x4 rows;',
  'lib/c.glsl': 'vec4 shade(vec2 uv) { return vec4(uv, 0, 1); }',
};
const PIECES = [
  ...'#"<>/*\\[]{};,( \n\r\0é',
  '//',
  '/*',
  '..',
  'uniform ',
  '#if',
  '#endif',
  '__proto__',
  '1e9',
  '\n#include "a.glsl"\n',
];

const read = (files) =>
  readUserCode('source', files.source, (name) => (Object.hasOwn(files, name) ? files[name] : undefined));

test('mutated shaders give code or a ShaderError with a place', () => {
  const edit = fc.noBias(
    fc.tuple(fc.constantFrom(...Object.keys(FILES)), fc.nat(120), fc.nat(4), fc.constantFrom(...PIECES)),
  );
  const outcomes = new Set();
  const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
    const files = { ...FILES };
    for (const [name, at, removed, added] of edits)
      files[name] = files[name].slice(0, at) + added + files[name].slice(at + removed);
    try {
      expect(read(files).code.every(({ text }) => typeof text === 'string')).toBe(true);
      outcomes.add('code');
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      expect(error.line).toBeGreaterThan(0);
      outcomes.add(error.code);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 3000 });
  expect([...outcomes].sort()).toEqual(['INCLUDE_CYCLE', 'INCLUDE_MISSING', 'SHADER_COMPILE', 'code']);
});

// Work that grew with the square of these would run for many minutes, into the time limit of a test.
test.each([
  ['spaces', ' '],
  ['quotes', '"'],
  ['comment starts', '/* '],
  ['continued comments', '//\\\n'],
  ['empty lines', '\n'],
  ['the word uniform', 'uniform '],
  ['names', (i) => `uniform float u${i};`],
  ['arrays', (i) => `uniform float u${i}[N];`],
  ['includes', '\n#include "lib/c.glsl"'],
])('a shader of half a million characters, all %s, is read or refused without a hang', (_, piece) => {
  let source = '';
  for (let i = 0; source.length < 5e5; i++) source += typeof piece === 'string' ? piece : piece(i);
  for (const start of ['', 'uniform float', 'uniform float x', '#include "a.glsl"']) {
    let outcome;
    try {
      outcome = read({ ...FILES, source: `${start}${source}x\n#define N 2\nvec4 pixel(vec2 uv);` });
    } catch (error) {
      outcome = error;
    }
    expect(outcome instanceof ShaderError || Array.isArray(outcome.code)).toBe(true);
  }
});

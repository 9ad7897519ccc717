import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractUniforms, fullType } from '../../engine/shader/declarations.js';
import { preprocess } from '../../engine/shader/preprocess.js';
import { expectError } from '../support/errors.js';

const expand = (source, files = {}) => preprocess('main', source, (name) => files[name]);
const listing = (lines) =>
  lines.filter(({ text }) => text.trim()).map(({ file, line, text }) => `${file}:${line} ${text.trim()}`);

describe('#include', () => {
  test('nests, takes each file once, and keeps where each line came from', () => {
    const files = { a: '#include "c"\nA', b: '\n#include "c"\nB', c: 'C' };
    expect(listing(expand('#include "a"\n#include <b>\n#include "a"\nM', files))).toEqual([
      'c:1 C',
      'a:2 A',
      'b:3 B',
      'main:4 M',
    ]);
  });

  test('equals a depth-first walk for any acyclic set of files', () => {
    const graphs = fc.array(fc.array(fc.nat(5), { maxLength: 4 }), { minLength: 1, maxLength: 8 });
    const property = fc.property(graphs, (graph) => {
      const includes = graph.map((steps, i) =>
        steps.map((step) => i + 1 + step).filter((j) => j < graph.length),
      );
      const files = includes.map((list, i) => [...list.map((j) => `#include "${j}"`), `body${i}`].join('\n'));
      const expected = new Map();
      const walk = (i) => {
        for (const j of includes[i]) if (!expected.has(j)) walk(j);
        expected.set(i, `${i}:${includes[i].length + 1} body${i}`);
      };
      walk(0);
      expect(listing(expand('#include "0"', files))).toEqual([...expected.values()]);
    });
    fc.assert(property, { seed: 4 });
  });

  test('is ignored in comments', () => {
    const source = '// #include "x"\n/* é\n#include "x"\n*/ A // \\\n#include "x"\n#include "a" // "x"';
    expect(listing(expand(source, { a: 'B' }))).toEqual(['main:4 A', 'a:1 B']);
  });

  test.each([
    ['CRLF', 'A\r\n#include "lib/é.glsl"\r\nB'],
    ['CR', 'A\r#include "lib/é.glsl"\rB'],
    ['a byte order mark and odd blanks', '\uFEFFA\n\t#\u00A0 include\t"lib/é.glsl" ;\nB'],
    ['a Windows path', 'A\n#include ".\\lib\\é.glsl"\nB'],
    ['a decomposed accent', 'A\n#include "lib/e\u0301.glsl"\nB'],
  ])('reads %s', (_, source) => {
    expect(listing(expand(source, { 'lib/é.glsl': 'E' }))).toEqual([
      'main:1 A',
      'lib/é.glsl:1 E',
      'main:3 B',
    ]);
  });

  test('finds files beside the includer', () => {
    const files = { 'x/y/a': '#include "b"\n#include "../c"', 'x/y/b': 'B', 'x/c': 'C' };
    expect(listing(expand('#include "x/y/a"', files))).toEqual(['x/y/b:1 B', 'x/c:1 C']);
  });

  test('names a missing file and a cycle with the chain of includes', () => {
    const files = { a: '\n#include "b"', b: '\n\n#include "a"', c: '#include "gone"' };
    const cycle = expectError(() => expand('#include "a"', files), 'INCLUDE_CYCLE', 'main:1 → a:2 → b:3 → a');
    expect(cycle).toMatchObject({ name: 'ShaderError', file: 'b', line: 3 });
    expectError(() => expand('\n#include "c"', files), 'INCLUDE_MISSING', 'main:2 → c:1 → gone');
    expectError(() => expand('#include noise'), 'SHADER_COMPILE', 'main:1');
  });

  test('refuses what nests too deep or grows too large', () => {
    expectError(
      () => preprocess('main', '#include "x"', (name) => `#include "${name}x"`),
      'LIMIT_EXCEEDED',
      'deep',
    );
    const doubling = (name) =>
      name.length > 40 ? ' '.repeat(999) : `#if A\n#include "${name}x"\n#else\n#include "${name}x"\n#endif`;
    expectError(() => preprocess('main', '#include "x"', doubling), 'LIMIT_EXCEEDED', 'characters');
  });
});

describe('uniform declarations', () => {
  test('are found in every way of writing them, and leave the lines in place', () => {
    const source =
      '#define N 3\nuniform highp\n float a, b[N]; X\n// uniform int no;\nuniform mat3x2[2] m; uniform sampler2D s;';
    const { uniforms, code } = extractUniforms(expand(source));
    expect(uniforms.map((u) => `${fullType(u)} ${u.name} ${u.count} ${u.origin.line}`)).toEqual([
      'float a 1 2',
      'float[3] b 3 2',
      'mat3x2[2] m 12 5',
      'sampler2D s 0 5',
    ]);
    expect(listing(code)).toEqual(['main:1 #define N 3', 'main:3 X']);
  });

  test.each([
    'uniform float a = 1.0;',
    'uniform B { float a; };',
    'uniform Lamp lamp;',
    'uniform float a[n];',
    'uniform float a',
  ])('%s is refused with its line', (source) =>
    expectError(() => extractUniforms(expand(`\n${source}`)), 'SHADER_COMPILE', 'main:2'),
  );
});

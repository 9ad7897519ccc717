import { describe, expect, test } from 'vitest';
import { Filter, Mesh, quad, ShaderError, Texture, UnlitMaterial } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import {
  createStage,
  decode,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
} from '../support/stage.js';

const surfaceOf = (body, head = '') => `${head}\nvoid surface(inout Surface s) { ${body} }`;
const filterOf = (body, head = '', uniforms = {}) =>
  new Filter({ source: `${head}\nvec4 pixel(vec2 uv) { return ${body}; }`, uniforms });
const half = (material, side) => panel(material, { position: [side, 0, 0] });

describe('errors', () => {
  test('a typo on line 3 of an included file is put down to that file and line', async () => {
    const stage = createStage();
    stage.engine.shaders.add('lib/outer.glsl', '/* two\nlines */\n#include "inner.glsl"');
    stage.engine.shaders.add('lib/inner.glsl', '// one\r\nvec3 tone() {\r\n  return vec3(tpyo);\r\n}');
    const surface = surfaceOf('s.color = tone();', '#include "lib/outer.glsl"');
    const view = frontView(
      sceneOf([half({ name: 'bad', surface }, -1), half({ surface }, -1), half({ color: [0, 1, 0] }, 1)]),
    );

    const rejection = await stage.engine.prepare(view).catch((error) => error);
    expect(rejection).toBeInstanceOf(ShaderError);
    expect(rejection).toMatchObject({ file: 'lib/inner.glsl', line: 3 });
    expectError(() => stage.engine.render(view), 'SHADER_COMPILE', 'lib/inner.glsl:3', 'tpyo');
    for (const picture of [await stage.read(), await stage.draw(view)]) {
      expect([picture.at(0.25), picture.at(0.75)]).toEqual([
        [0, 0, 0],
        [0, 255, 0],
      ]);
    }
  });

  test('two files that include each other show the cycle, and a missing file can be added later', async () => {
    const stage = createStage();
    stage.engine.shaders.add('a.glsl', '#include "b.glsl"');
    const view = frontView(sceneOf([panel({ surface: surfaceOf('s.color = TONE;', '#include "a.glsl"') })]));
    expectError(() => stage.engine.render(view), 'INCLUDE_MISSING', 'surface:1 → a.glsl:1 → b.glsl');
    stage.engine.shaders.add('b.glsl', '#include "a.glsl"');
    expectError(() => stage.engine.render(view), 'INCLUDE_CYCLE', 'a.glsl:1 → b.glsl:1 → a.glsl');
    stage.engine.shaders.add('b.glsl', '#define TONE vec3(0, 0, 1)');
    expectLight((await stage.draw(view)).at(), [0, 0, 1]);
  });

  test.each([
    [{ vertex: '\nvoid vertex(inout Vertex v) { v.nothing = 1.0; }' }, 'vertex:2'],
    [{ surface: 'void surface(inout Surface s) {\n  s.alpha = 1.0;' }, 'surface:1: this { is never closed'],
    [{ surface: 'void main() {}' }, 'void surface(inout Surface s)'],
  ])('%j is located in the option that holds it', (material, words) => {
    const stage = createStage();
    expectError(() => stage.engine.render(frontView(sceneOf([panel(material)]))), 'SHADER_COMPILE', words);
  });

  const TONE = 'float tone() {\n  return 1.0;\n}\n';
  const PAINT = '#include "tone.glsl"\nvoid surface(inout Surface s) {\n  s.color *= tone();\n}\n';
  const BRANCHES = '#if 1\nfloat tone() {\n#else\nfloat tone(int unused) {\n#endif\n  return oops;\n}';
  test.each([
    ['a missing }', { tone: `\n${TONE.replace('}', '')}` }, 'tone.glsl:2: this { is never closed'],
    ['a missing } and more code', { tone: `void f() {\n${TONE}` }, 'tone.glsl:1: this { is never closed'],
    ['an extra }', { tone: `${TONE}}` }, 'tone.glsl:4: '],
    ['an open /*', { tone: `\n/*/ ${TONE}` }, 'tone.glsl:2: this /* is never closed'],
    ['an open #if', { tone: `\n#ifdef WET\n${TONE}` }, 'tone.glsl:2: this #if is never closed'],
    ['an extra #endif', { tone: `${TONE}#endif` }, 'tone.glsl:4: this #endif has no #if'],
    [
      'a missing last ;',
      { tone: `${TONE}const float K = 1.0\n` },
      'tone.glsl:4: the file ends in the middle',
    ],
    ['a typo under a { in each branch of an #if', { tone: BRANCHES }, "tone.glsl:6: 'oops'"],
    [
      'a misspelt surface',
      { paint: PAINT.replace('surface', 'surfce') },
      'paint.glsl:2: the code must define',
    ],
    ['no surface', { paint: '#include "tone.glsl"\n' }, 'paint.glsl:2: the code must define'],
  ])('%s is put down to the file that has it', (_, { tone = TONE, paint = PAINT }, words) => {
    const { engine } = createStage();
    engine.shaders.add('tone.glsl', tone).add('paint.glsl', paint);
    const view = frontView(sceneOf([panel({ surface: '#include "paint.glsl"\n' })]));
    expectError(() => engine.render(view), 'SHADER_COMPILE', words);
  });

  test('a filter that fails is left out of a finished frame', async () => {
    const stage = createStage();
    const view = frontView(sceneOf([panel({})]), {
      effects: [filterOf('oops'), filterOf('screen(uv) * vec4(1, 0, 0, 1)')],
    });
    await expect(stage.engine.prepare(view)).rejects.toMatchObject({ file: 'source', line: 2 });
    expectError(() => stage.engine.render(view), 'SHADER_COMPILE');
    expectColor((await stage.read()).at(), [255, 0, 0]);
    stage.engine.render(view);
  });
});

test('adding a file again reloads only its users, and the last good program survives a bad edit', async () => {
  const stage = createStage();
  const { engine } = stage;
  const head = '#include "tone.glsl"';
  engine.shaders.add('tone.glsl', 'const float TONE = 1.0;');
  const scene = sceneOf([panel({ surface: surfaceOf('s.color = vec3(TONE, 0, 0);', head) })]);
  const view = frontView(scene, { effects: [filterOf('screen(uv) + vec4(0, 0, TONE, 0)', head)] });
  expectColor((await stage.draw(view)).at(), [255, 0, 255]);

  const links = stage.countCalls('linkProgram');
  engine.shaders.add('unused.glsl', '');
  engine.uniforms.tone = 0.5;
  engine.shaders.add('tone.glsl', 'uniform float tone;\n#define TONE tone');
  expectColor((await stage.draw(view)).at(), [188, 0, 128]);
  expect(links.count).toBe(2);

  engine.shaders.add('tone.glsl', '\nnonsense');
  expectColor((await stage.draw(view)).at(), [188, 0, 128]);
  engine.render(view);
  expect(stage.errors.splice(0)).toMatchObject([{ name: 'ShaderError' }, { name: 'ShaderError' }]);
  expect(engine.shaders.errors).toHaveLength(2);
  engine.shaders.add('tone.glsl', '#define TONE 0.0');
  engine.render(view);
  expect(engine.shaders.errors).toEqual([]);
});

describe('a reload that compiles, but cannot be drawn with,', () => {
  const head = '#include "tone.glsl"';
  const surface = surfaceOf('s.color = vec3(TONE, 0, 0);', head);
  const UNFED = '\nuniform float wet;\n#define TONE wet';

  test.each([
    ['UNIFORM_MISSING', UNFED],
    ['UNIFORM_TYPE', '\nuniform vec2 dry;\n#define TONE dry.x'],
    ['UNIFORM_TYPE', '\nuniform sampler2D dry;\n#define TONE 0.0'],
  ])('keeps the picture and lists %s for %j', async (code, edit) => {
    const stage = createStage();
    const { engine } = stage;
    engine.uniforms.dry = 0;
    engine.shaders.add('tone.glsl', '#define TONE 1.0');
    const effects = [filterOf('screen(uv) + vec4(0, 0, TONE, 0)', head)];
    const view = frontView(sceneOf([panel({ surface })]), { effects });
    await stage.draw(view);
    // A second bad edit must not take the first for the last good one.
    for (const source of [edit, `${edit}\n`]) {
      engine.shaders.add('tone.glsl', source);
      engine.render(view);
      expectColor((await stage.draw(view)).at(), [255, 0, 255]);
      const fault = { code, file: 'tone.glsl', line: 2 };
      expect(engine.shaders.errors).toMatchObject([fault, fault]);
      expect(stage.errors.splice(0)).toEqual(engine.shaders.errors);
    }
    engine.shaders.add('tone.glsl', '#define TONE 0.0');
    expectColor((await stage.draw(view)).at(), [0, 0, 0]);
    expect(engine.shaders.errors).toEqual([]);
  });

  test('is taken up by each material as soon as that has a value', async () => {
    const stage = createStage();
    const { engine } = stage;
    engine.shaders.add('tone.glsl', '#define TONE 1.0');
    const [fed, unfed] = [half({ surface, uniforms: { wet: 0.5 } }, -1), half({ surface }, 1)];
    const view = frontView(sceneOf([fed, unfed]));
    await stage.draw(view);
    engine.shaders.add('tone.glsl', UNFED);
    await engine.prepare(view);
    const picture = await stage.draw(view);
    expectLight(picture.at(0.25), [0.5, 0, 0]);
    expectLight(picture.at(0.75), [1, 0, 0]);
    expect(stage.errors.splice(0)).toMatchObject([{ code: 'UNIFORM_MISSING' }]);

    unfed.material.uniforms.wet = 0.25;
    expectLight((await stage.draw(view)).at(0.75), [0.25, 0, 0]);
    expect(engine.shaders.errors).toEqual([]);
  });

  test('keeps an opaque material whose code now reads the scene', async () => {
    const stage = createStage();
    stage.engine.shaders.add('tone.glsl', '#define TONE 1.0');
    const view = frontView(sceneOf([panel({ surface })]));
    await stage.draw(view);
    stage.engine.shaders.add('tone.glsl', '\n#define TONE (sceneDepth(vec2(0.5)))');
    expectLight((await stage.draw(view)).at(), [1, 0, 0]);
    expect(stage.errors.splice(0)).toMatchObject([{ code: 'INVALID_ARGUMENT', file: 'tone.glsl', line: 2 }]);
  });
});

test('a file included in both branches of an #if is compiled once', async () => {
  const stage = createStage();
  stage.engine.shaders.add('f', 'float f() { return 0.5; }');
  const head = '#if 0\n#include "f"\n#else\n#include "f"\n#endif\n#include "f"';
  expectLight(
    (await stage.draw(frontView(sceneOf([panel({ surface: surfaceOf('s.color *= f();', head) })])))).at(),
    0.5,
  );
});

describe('uniforms', () => {
  const head = `uniform bool on; uniform int count; uniform uvec2 big; uniform vec3 color; uniform mat3x2 m;
    uniform vec2 list[2]; uniform sampler2D image;`;
  const sum = `vec3(on && big.y == 4000000000u ? 0.1 * float(-count) : 0.0, m[2].y + list[1].x,
    color.b * texture(image, vec2(0.5)).r)`;
  const uniforms = {
    on: true,
    count: -3,
    big: [0, 4e9],
    color: '#0000ff',
    m: new Float32Array([0, 0, 0, 0, 0, 0.25]),
    list: () => [
      [0, 0],
      [0.5, 0],
    ],
    image: new Texture(pixelsOf(1, [51, 0, 0, 255])),
  };

  test('of every kind reach materials and filters', async () => {
    const stage = createStage();
    const scene = sceneOf([panel({ surface: surfaceOf(`s.color = ${sum};`, head), uniforms })]);
    expectLight((await stage.draw(frontView(scene))).at(), [0.3, 0.75, 0.2]);
    const filtered = frontView(scene, { effects: [filterOf(`vec4(${sum}, 1)`, head, uniforms)] });
    expectColor((await stage.draw(filtered)).at(), [0.3 * 255, 0.75 * 255, 51]);
  });

  test('follow live objects, then engine.uniforms, and a function runs once a frame', async () => {
    const stage = createStage();
    let calls = 0;
    const scratch = [0];
    class Player {
      constructor(health) {
        this.health = health;
      }
      red() {
        return scratch.fill(this.health);
      }
    }
    stage.engine.uniforms.red = 1;
    stage.engine.uniforms.green = () => ++calls / 4;
    const surface = surfaceOf('s.color = vec3(red, green, 0);', 'uniform float red, green;');
    const players = [new Player(0.25), new Player(0.5)];
    const scene = sceneOf(players.map((player, i) => half({ surface, uniforms: player }, 2 * i - 1)));
    const effects = [filterOf('screen(uv) + 0.0 * green', 'uniform float green;')];
    const views = [frontView(scene, { effects }), frontView(scene, { effects })];
    await stage.engine.prepare(...views);
    await stage.draw(...views);
    players[0].health = 0.75;
    const picture = await stage.draw(...views);
    expect(calls).toBe(2);
    expectLight(picture.at(0.25), [0.75, 0.5, 0]);
    expectLight(picture.at(0.75), [0.5, 0.5, 0]);
  });

  test('frame and view can be read', async () => {
    const stage = createStage({ width: 40, height: 20 });
    const body = 'vec4(frame.time, frame.delta + 0.1 * float(frame.index), view.size.x / 100.0, 1)';
    const view = frontView(sceneOf([]), { viewport: [0, 0, 0.5, 1], effects: [filterOf(body)] });
    stage.time = 0.2;
    stage.engine.render(view);
    stage.time = 0.6;
    expectColor((await stage.draw(view)).at(0.2), [153, 127.5, 51]);
  });

  test('that are unfed, ill-typed or that throw are reported once, and recover', async () => {
    const stage = createStage();
    const { engine } = stage;
    const material = new UnlitMaterial({
      name: 'hull',
      surface: surfaceOf('s.color = glow;', 'uniform vec3 glow;'),
    });
    const view = frontView(sceneOf([panel(material)]));
    expectError(() => engine.render(view), 'UNIFORM_MISSING', '"hull"', '"glow"');
    engine.render(view);
    material.uniforms.glow = [1, 0];
    expectError(() => engine.render(view), 'UNIFORM_TYPE', '"glow"', 'vec3');
    material.uniforms.glow = () => JSON.parse('{');
    expect(() => engine.render(view)).toThrow(SyntaxError);
    material.uniforms.glow = [1, 0, 0];
    expectLight((await stage.draw(view)).at(), [1, 0, 0]);
    expect(engine.sceneManager.depth).toBe(0);
  });

  test('whose function changes the scene leave a right frame', async () => {
    const stage = createStage();
    const [doomed, restyled] = [half({ color: [1, 0, 0] }, -1), half({ color: [1, 0, 0] }, 1)];
    const meddle = () => {
      scene.remove(doomed);
      restyled.material = new UnlitMaterial({ color: [0, 0, 1] });
      return 1;
    };
    const surface = surfaceOf('s.color = vec3(0, meddle, 0);', 'uniform float meddle;');
    const scene = sceneOf([
      panel({ surface, uniforms: { meddle } }, { position: [0, 0, -1] }),
      doomed,
      restyled,
    ]);
    const picture = await stage.draw(frontView(scene));
    expect([picture.at(0.25), picture.at(0.75)]).toEqual([
      [0, 255, 0],
      [0, 0, 255],
    ]);
  });
});

test('vertex and surface see what the API says, in a world where y is up', async () => {
  const stage = createStage();
  const material = new UnlitMaterial({
    vertex:
      'uniform float lift; void vertex(inout Vertex v) { v.position.y += lift; v.custom.y = 2.0 * v.custom.x; }',
    surface: surfaceOf(`vec3 face = normalize(cross(dFdx(s.position), dFdy(s.position)));
      s.color = vec3(s.custom.y * face.z * s.normal.z * s.viewDirection.z, -0.05 * s.position.z, 0.1 * floor(s.objectPosition.y));`),
    uniforms: { lift: 5.5 },
    boundsPadding: 6,
  });
  const mesh = new Mesh(quad(), material, { position: [0, -5, 0], custom: [0.2, 0, 0, 0] });
  const picture = await stage.draw(frontView(sceneOf([mesh])));
  expectLight(picture.at(0.5, 0.25), [0.4, 0.5, 0.5]);
  expectLight(picture.at(0.5, 0.75), 0);
});

test('frame.time still tells milliseconds apart after a week', async () => {
  const stage = createStage();
  const surface =
    'void surface(inout Surface s) { s.color = vec3(fract(10.0 * frame.time), 0.5 + 0.5 * sin(frame.time), 0); }';
  const view = frontView(sceneOf([panel({ surface })]));
  for (const time of [604_800.02, 604_800.04, 604_800.06]) {
    stage.time = time;
    const [red, green] = (await stage.draw(view)).at().map(decode);
    expect(red).toBeCloseTo((10 * time) % 1, 1.7);
    expect(green).toBeCloseTo(0.5 + 0.5 * Math.sin(time), 1);
  }
});

import { ENTRIES_PER_ROW, UNITS } from './textures.mjs';
import { SLOTS_PER_ROW } from './world.mjs';

const VERTEX = `
layout(location = 0) in vec3 objectPosition;
layout(location = 1) in vec3 objectNormal;
uniform highp sampler2D matrices;
uniform highp usampler2D list;
uniform mat4 clip, shadowClip;
uniform vec4 colors[100];
uniform int base;
out vec3 normal, shadowPosition;
flat out vec4 color;

void main() {
  int index = base + INDEX;
  // An entry is slot | material << 20.
  int entry = int(texelFetch(list, ivec2(index % ${ENTRIES_PER_ROW}, index / ${ENTRIES_PER_ROW}), 0).r);
  int slot = entry & 0xfffff;
  ivec2 texel = ivec2(3 * (slot % ${SLOTS_PER_ROW}), slot / ${SLOTS_PER_ROW});
  mat3x4 world = mat3x4(
    texelFetch(matrices, texel, 0),
    texelFetch(matrices, texel + ivec2(1, 0), 0),
    texelFetch(matrices, texel + ivec2(2, 0), 0)
  );
  color = colors[entry >> 20];
  vec4 position = vec4(vec4(objectPosition, 1) * world, 1);
  normal = vec4(objectNormal, 0) * world;
  shadowPosition = (position * shadowClip).xyz * 0.5 + vec3(0.5, 0.5, 0.498);
  gl_Position = position * clip;
}`;

const FRAGMENT = `
precision highp float;
uniform highp sampler2DShadow shadowMap;
in vec3 normal, shadowPosition;
flat in vec4 color;
out vec4 pixel;

void main() {
#if !DEPTH_ONLY
  float lit = max(0., -dot(normalize(normal), DIRECTION));
#if SHADOW
  lit *= texture(shadowMap, shadowPosition);
#endif
  pixel = vec4(color.rgb * (AMBIENT + INTENSITY * lit), color.a);
#endif
}`;

/** Links the program and sets its constant uniforms. Returns it with the locations of the others. */
export function createProgram(gl, { light, materials }, { depthOnly, multiDraw, shadowClip }) {
  const defines = `
    #define DEPTH_ONLY ${depthOnly ? 1 : 0}
    #define SHADOW ${light.shadow ? 1 : 0}
    #define INDEX ${multiDraw ? 'gl_DrawID' : 'gl_InstanceID'}
    #define DIRECTION vec3(${light.direction})
    #define AMBIENT float(${light.ambient})
    #define INTENSITY float(${light.intensity})`;
  const extension = multiDraw ? '#extension GL_ANGLE_multi_draw : require' : '';
  const handle = link(gl, extension + defines + VERTEX, defines + FRAGMENT);

  const locationOf = (name) => gl.getUniformLocation(handle, name);
  const colors = materials.flatMap(({ color, opacity }) => [...color, opacity]);
  gl.useProgram(handle);
  for (const [name, unit] of Object.entries(UNITS)) gl.uniform1i(locationOf(name), unit);
  gl.uniform4fv(locationOf('colors'), colors);
  if (shadowClip) gl.uniformMatrix4fv(locationOf('shadowClip'), false, shadowClip.flat());
  return { handle, clip: locationOf('clip'), base: locationOf('base') };
}

function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  const shaders = [compile(gl, gl.VERTEX_SHADER, vertex), compile(gl, gl.FRAGMENT_SHADER, fragment)];
  for (const shader of shaders) gl.attachShader(program, shader);
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
  throw new Error(logs.join('\n'));
}

function compile(gl, type, source) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, `#version 300 es\n${source}`);
  gl.compileShader(shader);
  return shader;
}

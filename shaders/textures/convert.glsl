// Makes the form of a texture that a slot needs. The constants are those of render/cache/texture-cache.ts.

const int STRAIGHT = 1;
const int DISPLAYED = 2;

// How the source is stored. Otherwise it is copied as it is.
uniform int encoding;
// Gives what mesh/cutout.glsl reads, in place of colour.
uniform bool softness;

vec4 pixel(vec2 uv) {
  vec4 texel = texelFetch(scScreen, ivec2(gl_FragCoord.xy), 0);
  if (softness) return vec4(4.0 * texel.a * (1.0 - texel.a));
  if (encoding == STRAIGHT) return vec4(texel.rgb * texel.a, texel.a);
  return encoding == DISPLAYED ? scDecodeDisplayed(texel) : texel;
}

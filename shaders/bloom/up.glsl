// Adds a smaller image, smoothly enlarged, to a larger one.

uniform sampler2D larger;
uniform sampler2D smaller;
uniform float intensity;
uniform float share;

vec4 pixel(vec2 uv) {
  vec2 texel = 0.75 / vec2(textureSize(smaller, 0));
  vec3 glow = vec3(0.0);
  for (int i = 0; i < 4; i++) glow += textureLod(smaller, uv + texel * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0).rgb;
  vec4 base = scSampleLight(larger, uv);
  return vec4(scFinite(base.rgb + 0.25 * max(intensity, 0.0) * share * glow), base.a);
}

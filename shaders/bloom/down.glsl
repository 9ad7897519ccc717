// Downsamples by half with a tent filter. Every source texel has the same total weight, and the threshold is
// applied before filtering, so a small bright point does not flicker as it moves.

// Without this clamp, one firefly pixel would flood the view.
const float BRIGHTEST = 64.0;

uniform sampler2D source;
uniform vec2 size;
// Negative for no threshold.
uniform float threshold;

vec3 glowOf(vec3 light) {
  if (threshold < 0.0) return light;
  vec3 color = scFinite(light);
  float peak = max(scLargest(color), 1e-4);
  return color * clamp(peak - threshold, 0.0, BRIGHTEST) / peak;
}

vec4 pixel(vec2 uv) {
  ivec2 sourceSize = textureSize(source, 0);
  vec2 ratio = vec2(sourceSize) / size;
  vec2 center = uv * vec2(sourceSize);
  ivec2 first = ivec2(floor(center - 1.5));
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 16; i++) {
    ivec2 texel = first + ivec2(i & 3, i >> 2);
    vec2 tent = max(1.0 - abs(vec2(texel) + 0.5 - center) / ratio, 0.0);
    sum += tent.x * tent.y * vec4(glowOf(texelFetch(source, clamp(texel, ivec2(0), sourceSize - 1), 0).rgb), 1.0);
  }
  return sum / sum.a;
}

// The mean root of the brightness of a cell, or -1 if nothing covers it. A mean of the light itself would follow a few
// highlights, and one of logarithms a few black pixels.
#include "packing.glsl"

uniform bool isSeeThrough;

vec4 pixel(vec2 uv) {
  vec2 sum = vec2(0.0);
  for (int i = SC_UNKNOWN_ZERO; i < 64; i++) {
    vec4 light = scReadLight(uv + (vec2(i & 7, i >> 3) - 3.5) / float(8 * CELLS));
    float cover = isSeeThrough ? light.a : 1.0;
    sum += vec2(sqrt(cover * dot(light.rgb, vec3(0.2126, 0.7152, 0.0722))), cover);
  }
  return pack(sum.y > 8.0 ? sum.x / sum.y : -1.0);
}

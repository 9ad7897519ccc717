// The mean root of the brightness of a cell, with the share of it that counts in place of the float's last byte. A mean of the light
// itself would follow a few highlights, and one of logarithms a few black pixels.
#include "packing.glsl"

uniform bool isSeeThrough;
// A plain background, which is no part of the scene. It is negative if there is none.
uniform vec3 backdrop;

vec4 pixel(vec2 uv) {
  vec2 sum = vec2(0.0);
  for (int i = SC_UNKNOWN_ZERO; i < 64; i++) {
    vec2 place = uv + (vec2(i & 7, i >> 3) - 3.5) / float(8 * CELLS);
    vec4 light = scFiniteLight(texelFetch(scScreen, ivec2(place * scScreenSize), 0));
    float cover = isSeeThrough ? light.a : float(any(greaterThan(abs(light.rgb - backdrop), 0.03 * abs(backdrop) + 1e-7)));
    sum += vec2(sqrt(cover * dot(light.rgb, vec3(0.2126, 0.7152, 0.0722))), cover);
  }
  return vec4(sum.y / 64.0, pack(sum.x / max(sum.y, 1e-6)).yzw);
}

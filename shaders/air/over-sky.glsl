// The fog in front of the background, which has its own haze.
#include "../screen/pixel.glsl"
#include "../common/fog.glsl"

vec4 pixel(vec2 uv) {
  vec4 air = scAirAt(uv, scAirSlicing.x);
  return vec4(air.rgb, 1.0 - air.a);
}

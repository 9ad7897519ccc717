// The sky as an environment.
#include "../screen/pixel.glsl"
#include "scattering.glsl"

uniform vec3 sunLight;

vec4 pixel(vec2 uv) {
  float around = 2.0 * SC_PI * (uv.x - 0.5);
  vec3 direction = vec3(sin(SC_PI * uv.y) * vec2(cos(around), sin(around)), cos(SC_PI * uv.y)).xzy;
  return vec4(sunLight * skyLight(direction, 16).rgb, 1.0);
}

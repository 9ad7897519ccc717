#include "packing.glsl"

uniform sampler2D adapted;
// What the brightness that the eye is used to is shown as.
uniform float shown;

vec4 pixel(vec2 uv) {
  vec4 light = scReadLight(uv);
  return vec4(scFinite(light.rgb * shown * exp2(-unpack(adapted, ivec2(0)) - log2(scExposure))), light.a);
}

#include "packing.glsl"

uniform sampler2D adapted;
// What the brightness that the eye is used to is shown as.
uniform float shown;

vec4 pixel(vec2 uv) {
  vec4 light = scReadLight(uv);
  float level = unpack(adapted, ivec2(0));
  if (level == UNMETERED) return light;
  return vec4(scFinite(light.rgb * shown * exp2(-level - log2(scExposure))), light.a);
}

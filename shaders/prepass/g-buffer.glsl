// Reading what g-buffer-stage.glsl has written.
#include "../common/math.glsl"

uniform sampler2D scNormalRoughness;
uniform sampler2D scReflectance;

// The world normal, which is zero where nothing was drawn, and the roughness.
vec4 scSurfaceAt(ivec2 pixel) {
  vec4 stored = texelFetch(scNormalRoughness, pixel, 0);
  return vec4(stored.xyz == vec3(0.0) ? vec3(0.0) : scUnit(stored.xyz - 128.0 / 255.0), stored.w);
}

// Parameters that few materials have. They lie just before a material's own uniforms.
#include "../common/table.glsl"
#include "varyings.glsl"

uniform isampler2D scUniforms;

vec4 scExtra(int texel) {
  return scTableFloats(scUniforms, scModes.w - 24 + texel);
}

// The UVs for the map in a slot. A map's define, such as SC_NORMAL_MAP, is its slot's index.
vec2 scUvOf(int slot) {
#ifdef SC_MAP_TRANSFORMS
  vec4 forU = scExtra(2 + 2 * slot);
  vec3 uv = vec3(forU.w > 0.0 ? scUv2 : scUv, 1.0);
  return vec2(dot(forU.xyz, uv), dot(scExtra(3 + 2 * slot).xyz, uv));
#else
  return scUv;
#endif
}

// Parameters that few materials have. They lie just before a material's own uniforms.
#include "../common/table.glsl"
#include "varyings.glsl"

uniform isampler2D scUniforms;

vec4 scExtra(int texel) {
  return scTableFloats(scUniforms, scModes.w - 24 + texel);
}

// A map's define, such as SC_NORMAL_MAP, is its slot's index.
vec2 scUvInSlot(vec4 uvs, int slot) {
#ifdef SC_MAP_TRANSFORMS
  vec4 forU = scExtra(2 + 2 * slot);
  vec3 uv = vec3(forU.w > 0.0 ? uvs.zw : uvs.xy, 1.0);
  return vec2(dot(forU.xyz, uv), dot(scExtra(3 + 2 * slot).xyz, uv));
#else
  return uvs.xy;
#endif
}

vec4 scSampleMapBeside(sampler2D map, int slot, vec2 offset) {
  vec2 atCenter = scUvInSlot(scUvs, slot);
  return textureGrad(map, scUvInSlot(SC_AT_CENTROID(scCoveredUvs), slot) + offset, dFdx(atCenter), dFdy(atCenter));
}

vec4 scSampleMap(sampler2D map, int slot) {
  return scSampleMapBeside(map, slot, vec2(0.0));
}

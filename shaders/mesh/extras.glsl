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

#ifdef SC_MAPS
// A cut-out's second map has a layer of its own, and the UVs of the first.
const int SC_SOFTNESS_MAP = 11;

vec4 scSampleMapBeside(sampler2DArray map, int slot, vec2 offset) {
  int uvSlot = slot == SC_SOFTNESS_MAP ? 0 : slot;
  vec2 atCenter = scUvInSlot(scUvs, uvSlot);
  vec2 uv = scUvInSlot(SC_AT_CENTROID(scCoveredUvs), uvSlot) + offset;
  int layers = slot < 4 ? scLayers.x : slot < 8 ? scLayers.y : scLayers.z;
  return textureGrad(map, vec3(uv, (layers >> 8 * (slot & 3)) & 255), dFdx(atCenter), dFdy(atCenter));
}

vec4 scSampleMap(sampler2DArray map, int slot) {
  return scSampleMapBeside(map, slot, vec2(0.0));
}
#endif

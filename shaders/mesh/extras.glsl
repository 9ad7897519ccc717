// Parameters that few materials have. They lie just before a material's own uniforms, last first.
// render/gpu-scene/material-table.ts has the layout.
#include "../common/table.glsl"
#include "varyings.glsl"

uniform isampler2D scUniforms;

#ifdef SC_EXTENDED
const int SC_LAYERS_TEXEL = 40;
const int SC_GLASS_TEXEL = 41;
const int SC_ABSORPTION_TEXEL = 42;
const int SC_SHEEN_TEXEL = 43;
const int SC_FILM_TEXEL = 44;
const int SC_ANISOTROPY_TEXEL = 45;
#endif

vec4 scExtra(int texel) {
  return scTableFloats(scUniforms, scModes.w - 1 - texel);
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
const int SC_SOFTNESS_MAP = -1;

int scLayerOfSlot(int slot) {
  int place = slot + 1;
  int layers = place < 4 ? scLayers.x : place < 8 ? scLayers.y : scLayers.z;
#ifdef SC_EXTENDED
  ivec2 more = scTableInts(scUniforms, scModes.w - 1 - SC_LAYERS_TEXEL).xy;
  if (place >= 12) layers = place < 16 ? more.x : more.y;
#endif
  return (layers >> 8 * (place & 3)) & 255;
}

vec4 scSampleMapBeside(sampler2DArray map, int slot, vec2 offset) {
  int uvSlot = slot == SC_SOFTNESS_MAP ? 0 : slot;
  vec2 atCenter = scUvInSlot(scUvs, uvSlot);
  vec2 uv = scUvInSlot(SC_AT_CENTROID(scCoveredUvs), uvSlot) + offset;
#ifdef SC_DECAL
  mat2 slopes = mat2(scUvInSlot(scUvs + scUvSlopes[0], uvSlot) - atCenter, scUvInSlot(scUvs + scUvSlopes[1], uvSlot) - atCenter);
#else
  mat2 slopes = mat2(dFdx(atCenter), dFdy(atCenter));
#endif
  return textureGrad(map, vec3(uv, scLayerOfSlot(slot)), slopes[0], slopes[1]);
}

vec4 scSampleMap(sampler2DArray map, int slot) {
  return scSampleMapBeside(map, slot, vec2(0.0));
}
#endif

// Normal and bump maps. Each takes and gives the normal of the front side.
#include "../mesh/tangent-frame.glsl"

#if defined(SC_NORMAL_MAP) || defined(SC_CLEARCOAT_NORMAL_MAP)
vec3 scApplyNormalMap(vec3 normal, sampler2DArray map, int slot, float scale) {
  mat2x3 tangents = scTangents(normal, scUvInSlot(scUvs, slot));
  // 128 must be exactly flat, or mirrored UVs would tilt the two sides of a seam apart.
  vec3 tilt = max((scSampleMap(map, slot).xyz * 255.0 - 128.0) / 127.0, -1.0);
  return scUnit(scale * (tangents * tilt.xy) + max(tilt.z, 1e-4) * normal);
}
#endif

#ifdef SC_BUMP_MAP
uniform sampler2DArray scBumpMap;

float scHeightSlope(vec2 stride) {
  float rise = scSampleMapBeside(scBumpMap, SC_BUMP_MAP, stride).r - scSampleMapBeside(scBumpMap, SC_BUMP_MAP, -stride).r;
  return rise / (2.0 * length(stride));
}

// The surface gradient of the height (Mikkelsen 2010). Differences span at least a texel, so that a
// magnified map shows no facets.
vec3 scApplyBumpMap(vec3 normal, vec3 unbentNormal) {
  vec2 uv = scUvInSlot(scUvs, SC_BUMP_MAP);
  vec2 uvX = dFdx(uv);
  vec2 uvY = dFdy(uv);
  vec2 stride = max(1.0 / vec2(textureSize(scBumpMap, 0).xy), 0.5 * (abs(uvX) + abs(uvY)));
  vec2 slope = scRelief.y * vec2(scHeightSlope(vec2(stride.x, 0.0)), scHeightSlope(vec2(0.0, stride.y)));

  vec3 positionX = dFdx(scPosition);
  vec3 acrossX = cross(dFdy(scPosition), unbentNormal);
  vec3 acrossY = cross(unbentNormal, positionX);
  float area = dot(positionX, acrossX);
  vec3 gradient = dot(slope, uvX) * acrossX + dot(slope, uvY) * acrossY;
  return area == 0.0 ? normal : scUnit(normal - gradient / area);
}
#endif

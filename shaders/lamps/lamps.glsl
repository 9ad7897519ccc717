// Point and spot lights, found through the clusters that features/lamps/light-clusters.ts describes.
#ifndef SC_NO_LAMPS
#include "../common/table.glsl"
#ifndef SC_NO_LAMP_SHADOWS
#include "../lamps/lamp-shadows.glsl"
#endif

const ivec3 SC_CLUSTERS = ivec3(64, 32, 64);

layout(std140) uniform ScLampBlock {
  // The depth slicing: start, length and factor. See `LightClusters.slicing`.
  vec4 scLampSlicing;
  // The texels in each mask of scLamps, which is 0 where there are no lamps.
  ivec4 scLampMaskTexels;
};

uniform isampler2D scLamps;

// KHR_lights_punctual's falloff and cone.
vec3 scLightOfLamp(int texel) {
  vec4 positionAndReach = scTableFloats(scLamps, texel);
  vec3 toLamp = positionAndReach.xyz - scLitPosition;
  float distance2 = dot(toLamp, toLamp);
  float rangeShare2 = distance2 * positionAndReach.w;
#if defined(SC_TRANSMISSION) || defined(SC_AIR)
  if (rangeShare2 >= 1.0) return vec3(0.0);
#else
  if (rangeShare2 >= 1.0 || dot(scLitNormal, toLamp) <= 0.0) return vec3(0.0);
#endif

  vec4 lightAndConeScale = scTableFloats(scLamps, texel + 1);
  vec4 forwardAndConeOffset = scTableFloats(scLamps, texel + 2);
  vec3 towardsLamp = scUnit(toLamp);
  float cone = clamp(forwardAndConeOffset.w - lightAndConeScale.w * dot(forwardAndConeOffset.xyz, towardsLamp), 0.0, 1.0);
  if (cone <= 0.0) return vec3(0.0);

#ifdef SC_AIR
  distance2 += scFroxelArea;
#endif
  float lux = cone * cone * (1.0 - rangeShare2 * rangeShare2) / max(distance2, 1e-6);
  float lit = 1.0;
#ifndef SC_NO_LAMP_SHADOWS
  ivec4 maps = scTableInts(scLamps, texel + 3);
  if (maps.w != 0 && scReceivesShadows()) {
    lit = scLampShadow(maps.xy, intBitsToFloat(maps.zw), positionAndReach.xyz, forwardAndConeOffset.xyz);
  }
#endif
  return scLightFrom(lux * lightAndConeScale.rgb, towardsLamp, lit);
}

vec3 scLightOfLamps() {
  vec3 light = vec3(0.0);
  int texels = scLampMaskTexels.x;
  if (texels == 0) return light;
  float depth = max(-dot(scLitPosition, scEyeBack) - scLampSlicing.x, 0.0);
  vec2 tile = clamp(scPixelOf(scToViewSpace(scLitPosition)) / view.size, 0.0, 1.0) * vec2(SC_CLUSTERS.xy);
  ivec3 cluster = min(ivec3(tile, scLampSlicing.z * log2(1.0 + depth / scLampSlicing.y)), SC_CLUSTERS - 1);
  ivec3 masks = texels * (cluster + ivec3(0, SC_CLUSTERS.x, SC_CLUSTERS.x + SC_CLUSTERS.y));
  int firstLamp = texels * (SC_CLUSTERS.x + SC_CLUSTERS.y + SC_CLUSTERS.z);

  for (int texel = 0; texel < texels; texel++) {
    uvec4 words = uvec4(scTableInts(scLamps, masks.z + texel));
    // Lamps are listed by depth, so most of a slice's mask is empty.
    if (words != uvec4(0)) words &= uvec4(scTableInts(scLamps, masks.x + texel) & scTableInts(scLamps, masks.y + texel));
    while (words != uvec4(0)) {
      int word = words.x != 0u ? 0 : (words.y != 0u ? 1 : (words.z != 0u ? 2 : 3));
      uvec4 isWord = uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3)));
      uvec4 lowest = isWord * (words & (~words + 1u));
      words ^= lowest;
      // GLSL ES 3.00 has no findLSB, but the float exponent of the isolated bit gives the same index.
      int bit = (floatBitsToInt(float(lowest.x | lowest.y | lowest.z | lowest.w)) >> 23) - 127;
      light += scLightOfLamp(firstLamp + 4 * (128 * texel + 32 * word + bit));
    }
  }
  return light;
}
#endif

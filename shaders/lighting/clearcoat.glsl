#include "brdf.glsl"

#ifdef SC_CLEARCOAT_MAP
uniform sampler2DArray scClearcoatMap;
#endif
#ifdef SC_CLEARCOAT_ROUGHNESS_MAP
uniform sampler2DArray scClearcoatRoughnessMap;
#endif
#ifdef SC_CLEARCOAT_NORMAL_MAP
uniform sampler2DArray scClearcoatNormalMap;
#endif

void scAddCoat(vec3 smoothNormal) {
  vec3 numbers = scExtra(1).xyz;
  scCoatNormal = smoothNormal;
#ifdef SC_CLEARCOAT_MAP
  numbers.x *= scSampleMap(scClearcoatMap, SC_CLEARCOAT_MAP).r;
#endif
#ifdef SC_CLEARCOAT_ROUGHNESS_MAP
  numbers.y *= scSampleMap(scClearcoatRoughnessMap, SC_CLEARCOAT_ROUGHNESS_MAP).g;
#endif
#ifdef SC_CLEARCOAT_NORMAL_MAP
  float side = gl_FrontFacing ? 1.0 : -1.0;
  scCoatNormal = side * scApplyNormalMap(side * smoothNormal, scClearcoatNormalMap, SC_CLEARCOAT_NORMAL_MAP, numbers.z);
#endif
  float fresnel = 0.04 + 0.96 * pow(clamp(1.0 - abs(dot(scCoatNormal, scTowardsEye)), 1e-4, 1.0), 5.0);
  scCoat = vec4(numbers.xy, scFilteredAlpha2(numbers.y, scCoatNormal), 1.0 - numbers.x * fresnel);
}

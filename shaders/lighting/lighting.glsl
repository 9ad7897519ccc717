#include "brdf.glsl"
#ifdef SC_CLEARCOAT
#include "clearcoat.glsl"
#endif
#include "../common/depth.glsl"
#ifndef SC_SUNLIT
#include "../lamps/lamps.glsl"
#include "../post/occlusion.glsl"
#endif
#include "../shadows/pcf.glsl"

// The environment blurred for each roughness, and for a matte surface. passes/environment-pass.ts makes them.
uniform samplerCube scRadiance;
uniform samplerCube scIrradiance;

ScShadingPoint scShadingPoint(Surface s) {
  ScShadingPoint p;
  p.normal = scUnit(s.normal);
  p.towardsEye = s.viewDirection;
  p.normalDotEye = clamp(abs(dot(p.normal, p.towardsEye)), 1e-4, 1.0);
  p.color = max(s.color, 0.0);
  p.metallic = clamp(s.metallic, 0.0, 1.0);
  p.specular = clamp(s.specular, 0.0, 1.0);
  p.roughness = clamp(s.roughness, 0.0, 1.0);
  p.alpha2 = scFilteredAlpha2(s.roughness, p.normal);
  p.nonMetalReflectance = scNonMetalReflectance();
  return p;
}

vec3 scRadianceFor(vec3 normal, vec3 towardsEye, float roughness) {
  if (scEnvironmentIntensity <= 0.0) return scAmbient;
  // A rough lobe leans from the mirror direction towards the normal (Lagarde 2014).
  float alpha = roughness * roughness;
  vec3 lobe = mix(reflect(-towardsEye, normal), normal, alpha * alpha);
  return scAmbient + scEnvironmentIntensity * textureLod(scRadiance, lobe, 5.0 * roughness * (2.0 - roughness)).rgb;
}

vec3 scLightOfSurroundings(ScShadingPoint p) {
  vec3 irradiance = scAmbient;
  if (scEnvironmentIntensity > 0.0) irradiance += scEnvironmentIntensity * textureLod(scIrradiance, p.normal, 0.0).rgb;
  vec3 light = scReflectSurroundings(p, scRadianceFor(p.normal, p.towardsEye, p.roughness), irradiance);
#ifdef SC_CLEARCOAT
  light = mix(scRadianceFor(p.coatNormal, p.towardsEye, p.coat.y), light, p.coat.w);
#endif
  return light;
}

// From the pixel's centre to a point that the triangle covers. Mesa gets that point's distance wrong, so it is put
// back on the triangle's plane.
vec3 scStepOntoTriangle(vec3 faceNormal) {
  float height = dot(scCoveredPosition, faceNormal);
  float ratio = scOrthographic || height == 0.0 ? 1.0 : clamp(dot(scPosition, faceNormal) / height, 0.5, 2.0);
  return scCoveredPosition == scPosition ? vec3(0.0) : ratio * scCoveredPosition - scPosition;
}

vec3 scLight(inout Surface s, vec3 faceNormal) {
  ScShadingPoint p = scShadingPoint(s);
#ifdef SC_CLEARCOAT
  scAddCoat(p, scSmoothNormal(faceNormal));
  s.emissive *= p.coat.w;
#endif
  bool receivesShadows = (scModes.z & SC_RECEIVES_SHADOWS) != 0;
  vec3 position = scExactPosition(gl_FragCoord.xy, scPosition, faceNormal) + scStepOntoTriangle(faceNormal);
  ScReceiver receiver = ScReceiver(position, faceNormal, scSmoothNormal(faceNormal), receivesShadows);

  float openness = s.occlusion;
  vec3 light = vec3(0.0);
#ifndef SC_SUNLIT
  if (scHasOcclusion && scModes.x == SC_OPAQUE) openness = min(openness, scScreenOcclusion(faceNormal));
  light = scLightOfLamps(p, receiver);
#endif
  light += openness * scLightOfSurroundings(p);
  for (int sun = 0; sun < scSunCount; sun++) {
    vec3 towardsSun = scSuns[3 * sun].xyz;
    if (dot(p.normal, towardsSun) > 0.0) {
      light += scSuns[3 * sun + 1].rgb * scReflect(p, towardsSun) * scSunShadow(sun, receiver);
    }
  }
  return light;
}

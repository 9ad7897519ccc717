// Shades a lit surface. Features add their light through the hooks.
#include "../common/depth.glsl"
#include "../lighting/brdf.glsl"
#ifdef SC_CLEARCOAT
#include "../lighting/clearcoat.glsl"
#endif

// What shadow lookups need of the shaded point.
struct ScReceiver {
  vec3 position;
  vec3 faceNormal;
  vec3 smoothNormal;
  bool receives;
};

#include "../hooks/light-functions"

ScShadingPoint scShadingPoint(Surface s, vec3 smoothNormal) {
  ScShadingPoint p;
  p.normal = scUnit(s.normal);
  p.towardsEye = s.viewDirection;
  p.normalDotEye = clamp(abs(dot(p.normal, p.towardsEye)), 1e-4, 1.0);
  p.color = max(s.color, 0.0);
  p.metallic = clamp(s.metallic, 0.0, 1.0);
  p.specular = clamp(s.specular, 0.0, 1.0);
  p.roughness = clamp(s.roughness, 0.0, 1.0);
  p.alpha2 = scFilteredAlpha2(s.roughness, p.normal);
  p.normalSpread = clamp(2.0 * length(fwidth(smoothNormal)), 1e-6, 0.7);
  p.nonMetalReflectance = scNonMetalReflectance();
  return p;
}

vec3 scRadianceFor(vec3 normal, vec3 towardsEye, float roughness) {
  vec3 light = scAmbient;
#include "../hooks/radiance"
  return light;
}

vec3 scLightOfSurroundings(ScShadingPoint p) {
  vec3 irradiance = scAmbient;
#include "../hooks/irradiance"
  vec3 light = scReflectSurroundings(p, scRadianceFor(p.normal, p.towardsEye, p.roughness), irradiance);
#ifdef SC_CLEARCOAT
  light = mix(scRadianceFor(p.coatNormal, p.towardsEye, p.coat.y), light, p.coat.w);
#endif
  return light;
}

vec3 scLight(inout Surface s, vec3 faceNormal) {
  vec3 smoothNormal = scSmoothNormal(faceNormal);
  ScShadingPoint p = scShadingPoint(s, smoothNormal);
#ifdef SC_CLEARCOAT
  scAddCoat(p, smoothNormal);
  s.emissive *= p.coat.w;
#endif
  bool receivesShadows = (scModes.z & SC_RECEIVES_SHADOWS) != 0;
  vec3 ontoTriangle = SC_AT_CENTROID(scCoveredPosition) - scPosition;
  vec3 position = scExactPosition(gl_FragCoord.xy, scPosition, faceNormal) + ontoTriangle;
  ScReceiver receiver = ScReceiver(position, faceNormal, smoothNormal, receivesShadows);

  float openness = s.occlusion;
#include "../hooks/occlusion"
  vec3 light = openness * scLightOfSurroundings(p);
#include "../hooks/direct-light"
  return light;
}

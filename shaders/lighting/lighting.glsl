// Shades a lit surface. Features add their light through the hooks.
#include "../common/depth.glsl"
#include "../lighting/brdf.glsl"
#ifdef SC_CLEARCOAT
#include "../lighting/clearcoat.glsl"
#endif

// What lamps and shadow lookups need of the shaded point.
vec3 scLitPosition;
vec3 scLitFaceNormal;
vec3 scLitSmoothNormal;
// With MSAA, a floor's pixel may have its centre beyond the wall that covers the rest of it. So shadows are looked up this
// much nearer to the eye.
float scStepToEye;

vec3 scShadowedPosition() {
  return scLitPosition + scStepToEye * scTowardsEye;
}

bool scReceivesShadows() {
  return (scModes.z & SC_RECEIVES_SHADOWS) != 0;
}

#include "../hooks/light-functions"

// It runs before the material is read, so that the shadow filter and the material do not need registers at once.
void scPlaceShadedPoint(vec3 faceNormal) {
  scLitPosition = SC_AT_CENTROID(scCoveredPosition);
#ifdef SC_COARSE_SUBPIXELS
  scLitPosition += scExactPosition(gl_FragCoord.xy, scPosition, faceNormal) - scPosition;
#endif
  scLitFaceNormal = faceNormal;
  scLitSmoothNormal = scSmoothNormal(faceNormal);
  scTowardsEye = scOrthographic ? scEyeBack : scUnit(-scLitPosition);
  float depth = -dot(scPosition, scEyeBack);
  scStepToEye = scCoverageSteps > 1.0 ? min(0.5 * fwidth(depth), 0.1 * abs(depth)) : 0.0;
#include "../hooks/shadows"
}

void scSetMaterial(Surface s) {
#ifdef SC_SURFACE
  // `Surface` may have rounded the normal, so only the user's change to it is taken from there.
  scLitNormal = scUnit(scMappedNormal + (s.normal - scReadNormal));
#else
  scLitNormal = scMappedNormal;
#endif
  scNormalDotEye = clamp(abs(dot(scLitNormal, scTowardsEye)), 1e-4, 1.0);
  scBaseColor = max(s.color, 0.0);
  scMetallic = clamp(s.metallic, 0.0, 1.0);
  scSpecular = clamp(s.specular, 0.0, 1.0);
  scRoughness = clamp(s.roughness, 0.0, 1.0);
  scAlpha2 = scFilteredAlpha2(s.roughness, scLitNormal);
  scNormalSpread = clamp(2.0 * length(fwidth(scLitSmoothNormal)), 1e-6, 0.7);
  scNonMetalF0 = scNonMetalReflectance();
}

vec3 scRadianceFor(vec3 normal, float roughness) {
  vec3 light = scAmbient;
#include "../hooks/radiance"
  return light;
}

vec3 scLightOfSurroundings() {
  vec3 irradiance = scAmbient;
#include "../hooks/irradiance"
  vec3 light = scReflectSurroundings(scRadianceFor(scLitNormal, scRoughness), irradiance);
#ifdef SC_CLEARCOAT
  light = mix(scRadianceFor(scCoatNormal, scCoat.y), light, scCoat.w);
#endif
  return light;
}

vec3 scLight(inout Surface s, vec3 faceNormal) {
  scSetMaterial(s);
#ifdef SC_CLEARCOAT
  scAddCoat(scLitSmoothNormal);
  s.emissive *= scCoat.w;
#endif
  float openness = s.occlusion;
#include "../hooks/occlusion"
  vec3 light = openness * scLightOfSurroundings();
#include "../hooks/direct-light"
  return light;
}

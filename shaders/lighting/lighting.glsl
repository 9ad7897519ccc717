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

#include "../glass/tinted-shadows.glsl"

// Glass takes light from both sides, so its shadow is looked up on the side that faces the light.
void scTurnToLight(vec3 towardsLight) {
#ifdef SC_TRANSMISSION
  if (dot(scLitSmoothNormal, towardsLight) >= 0.0) return;
  scLitSmoothNormal = -scLitSmoothNormal;
  scLitFaceNormal = -scLitFaceNormal;
#endif
}

#ifdef SC_SHADOW_CATCHER
// The direct light that falls on the point, in RGB with shadows and then without, and the share that occlusion leaves.
vec4 scCaughtLight = vec4(1e-20);
float scCaughtOpenness;

// The share of each channel that is left.
vec3 scUnshaded() {
  // A shadow fades with its light, or it would end in an arc at a lamp's range.
  float strength = smoothstep(0.0, 0.15, scExposure * scCaughtLight.a);
  return scCaughtOpenness * mix(vec3(1.0), scCaughtLight.rgb / scCaughtLight.a, strength);
}
#endif

// The light that goes to the eye from a source of which the share `lit` is not shadowed.
vec3 scLightFrom(vec3 lux, vec3 towardsLight, float lit) {
  vec3 passed = vec3(lit);
#ifdef SC_TINTED_SHADOWS
  passed *= scShadowTint(lit, towardsLight);
#endif
#ifdef SC_SHADOW_CATCHER
  scCaughtLight += vec4(passed, 1.0) * scLargest(lux) * max(dot(scLitNormal, towardsLight), 0.0);
#endif
#ifdef SC_TRANSMISSION
  if (dot(scLitNormal, towardsLight) < 0.0) return lux * passed * scTransmit(towardsLight);
#endif
  return lux * passed * scReflect(towardsLight);
}

#ifdef SC_LIGHT_MAP
uniform sampler2DArray scLightMap;
#endif

#include "../hooks/surroundings"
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
#ifdef SC_TRANSMISSION
  scLitSmoothNormal = scSmoothNormal(faceNormal);
  scLitFaceNormal = faceNormal;
#endif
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
#ifdef SC_TRANSMISSION
  scReadGlass(scBaseColor);
#endif
#ifdef SC_SHEEN
  scReadSheen();
#endif
#ifdef SC_IRIDESCENCE
  scReadIridescence();
#endif
#ifdef SC_ANISOTROPY
  scReadAnisotropy();
#endif
}

vec3 scRadianceFor(vec3 normal, float roughness) {
  vec3 light = scAmbient;
#include "../hooks/radiance"
#ifdef SC_PROBES
  light = scRadianceFromProbes(light, roughness);
#endif
  return light;
}

vec3 scLightOfSurroundings() {
#ifdef SC_PROBES
  scReadProbes(scLitPosition, scLitSmoothNormal, scLitNormal, scTowardsEye, scRoughness);
#endif
#ifdef SC_LIGHT_MAP
  vec3 irradiance = scSampleMap(scLightMap, SC_LIGHT_MAP).rgb;
#else
  vec3 irradiance = scAmbient;
#include "../hooks/irradiance"
#ifdef SC_PROBES
  irradiance = scIrradianceFromProbes(irradiance);
#endif
#endif
#ifdef SC_ANISOTROPY
  vec3 radiance = scRadianceFor(scBentNormal(), scRoughness);
#else
  vec3 radiance = scRadianceFor(scLitNormal, scRoughness);
#endif
  vec3 light = scReflectSurroundings(radiance, irradiance);
#ifdef SC_SHEEN
  // Even a smooth sheen gathers light from a wide band of directions.
  vec3 sheen = scSheenColor * scSheenAlbedo(scNormalDotEye) * scRadianceFor(scLitNormal, 0.5 + 0.5 * scSheenRoughness);
  light = light * scUnderSheen(scNormalDotEye) + sheen;
#endif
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
#ifdef SC_SHADOW_CATCHER
  scCaughtOpenness = openness;
#endif
  vec3 light = openness * scLightOfSurroundings();
#ifdef SC_PROBES
  // What hides the surroundings is lit too, and is taken to have the surface's colour.
  light /= 1.0 - (1.0 - scUnprobed) * (1.0 - openness) * 0.65 * min(scBaseColor, 1.0) * (1.0 - scMetallic);
#endif
#include "../hooks/direct-light"
  return light;
}

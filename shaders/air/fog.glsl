// The light that fog scatters. Lights' own chunks shade it, as a surface that has no normal.
#define SC_AIR
#define SC_NO_OCCLUSION
#include "froxel.glsl"

uniform vec3 albedo;
uniform float anisotropy;

const int STEPS = 3;

vec3 scLitPosition;
vec3 scTowardsEye;
vec3 scLitNormal = vec3(0.0);
const vec3 scLitFaceNormal = vec3(0.0);
const vec3 scLitSmoothNormal = vec3(0.0);
// It spreads a lamp's peak, which a step would otherwise hit or miss by chance.
float scFroxelArea;

vec3 scShadowedPosition() {
  return scLitPosition;
}

bool scReceivesShadows() {
  return true;
}

void scTurnToLight(vec3 towardsLight) {}

// Henyey and Greenstein's phase function.
vec3 scLightFrom(vec3 lux, vec3 towardsLight, float lit) {
  float spread = 1.0 + anisotropy * anisotropy + 2.0 * anisotropy * dot(towardsLight, scTowardsEye);
  return lux * lit * (1.0 - anisotropy * anisotropy) / (4.0 * SC_PI * spread * sqrt(spread));
}

#include "../hooks/surroundings"
#include "../hooks/light-functions"

vec3 lightOfSurroundings() {
  // The phase function's first band is that of a cosine lobe, scaled.
  vec3 mean = vec3(0.0);
  for (int side = -1; side <= 1; side += 2) {
    scLitNormal = float(side) * rayDirection;
    vec3 irradiance = scAmbient;
#include "../hooks/irradiance"
    mean += (0.5 + 0.5 * float(side) * anisotropy) * irradiance;
  }
  scLitNormal = vec3(0.0);
#ifdef SC_PROBES
  scGatherProbes(scLitPosition, vec3(0.0), rayStart, mat2x4(vec4(anisotropy * rayDirection, 0.0), vec4(0.0)), mat2x4(0.0));
  mean = scIrradianceFromProbes(mean);
#endif
  return mean;
}

vec4 pixel(vec2 uv) {
  findFroxel(uv);
  float near = fogClarityAt(scDistanceOfSlice(slice));
  float far = fogClarityAt(scDistanceOfSlice(slice + 1.0));
  if (slice >= SC_NEAR_SLICES) return vec4(0.0, 0.0, 0.0, far);

  // A slice is lit as the one before it. Otherwise a wall within it would show the light on its far side.
  float start = scDistanceOfSlice(max(slice - 1.0, 0.0));
  float stride = (scDistanceOfSlice(slice) - start) / float(STEPS);
  float offset = scBayer(ivec2(gl_FragCoord.xy + scNoiseShift));
  scFroxelArea = 0.01 + 0.25 * stride * stride;
  scTowardsEye = -rayDirection;
  vec3 light = vec3(0.0);
  for (int i = SC_UNKNOWN_ZERO; i < STEPS; i++) {
    scLitPosition = rayStart + rayDirection * (0.01 + start + stride * (float(i) + offset));
#include "../hooks/shadows"
#include "../hooks/direct-light"
  }
  scLitPosition = rayStart + rayDirection * start;
  light = light / float(STEPS) + lightOfSurroundings();
  return vec4(scFinite(scExposure * (near - far) * albedo * light), far);
}

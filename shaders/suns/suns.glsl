// Directional lights and their cascaded shadow maps. features/suns/suns.ts fills the block.
#include "../shadows/pcf.glsl"

const int SC_MAX_SUNS = 16;
const int SC_MAX_CASCADES = 32;
// The share of a cascade's reach beyond which it fades into the next. features/suns/cascades.ts has it too.
const float SC_CASCADE_FADE = 0.85;

layout(std140) uniform ScSunBlock {
  // How many suns there are, and how many of them have shadows. Those come first.
  ivec4 scSunCounts;
  // One over the side of a map.
  vec4 scSunMaps;
  // Three for each sun. First the direction to it, and its first cascade. Then its light, and how many
  // cascades it has. Then the x axis of its shadow maps, and the view depth at which its cascades are
  // centred.
  vec4 scSuns[3 * SC_MAX_SUNS];
  // Two for each cascade. First the eye's position in the map in texels, the texels per metre, and the reach.
  // Then the eye's depth in the map, the depth per metre, the layer, and a bias for depth precision.
  vec4 scCascades[2 * SC_MAX_CASCADES];
};

uniform sampler2DArrayShadow scSunShadows;

// The share of the light of each of the first four suns that reaches the shaded point. Only those have shadows.
vec4 scSunlight = vec4(1.0);

#include "../hooks/sun-shadow-functions"

// The columns of `axes` are the map's x, its y, and the way to the sun.
float scCascadeShadow(int cascade, mat3 axes) {
  vec3 position = scShadowedPosition() * axes;
  vec3 lift = scNormalOffset(axes[2]) * (scLitSmoothNormal * axes);
  vec3 normal = scLitFaceNormal * axes;
  vec4 across = scCascades[2 * cascade];
  vec4 along = scCascades[2 * cascade + 1];
  scMapLayer = along.z;
  scUvPerTexel = scSunMaps.x;
  scMapTexel = across.xy + across.z * position.xy + lift.xy;
  scDepthPerTexel = along.y / across.z;
  float depth = along.x + along.y * position.z;
  scMapDepth = depth + scDepthPerTexel * lift.z;
  scPlaneSlope = -scDepthPerTexel * normal.xy / max(normal.z, SC_LEAST_COSINE);
  scPlaneDepth = depth + dot(scPlaneSlope, lift.xy) + along.w;
  // A map that is fitted to the casters ends where they do.
  if (any(greaterThan(abs(scMapTexel * scUvPerTexel - 0.5), vec2(0.5)))) return 1.0;
  bool touches;
  float lit = scFilterShadow(scSunShadows, touches);
  if (touches && scIsShutIn(scSunShadows, vec4(scTowardsEye * axes, 0.7 * length(scLitPosition) * across.z))) return 0.0;
#include "../hooks/sun-shadow"
  return lit;
}

float scSunShadow(int sun) {
  vec3 towardsSun = scSuns[3 * sun].xyz;
  scTurnToLight(towardsSun);
  float light = scFacesLight(towardsSun);
  int cascade = int(scSuns[3 * sun].w);
  int end = cascade + int(scSuns[3 * sun + 1].w);
  vec3 xAxis = scSuns[3 * sun + 2].xyz;
  mat3 axes = mat3(xAxis, cross(xAxis, towardsSun), towardsSun);

  // Cascades are chosen by distance and not by depth, so turning the camera changes nothing.
  float range = length(scLitPosition + scSuns[3 * sun + 2].w * scEyeBack);
  // The cascade is found before the loop, so that neighbouring pixels in different cascades do not diverge in the PCF.
  while (cascade < end && range >= scCascades[2 * cascade].w) cascade++;
  for (float share = light; cascade < end && share > 0.0; cascade++) {
    float weight = share * (1.0 - smoothstep(SC_CASCADE_FADE, 1.0, range / scCascades[2 * cascade].w));
    share -= weight;
    light -= weight * (1.0 - scCascadeShadow(cascade, axes));
  }
  return light;
}

void scFindSunlight() {
#ifndef SC_NO_SUN_SHADOWS
  if (!scReceivesShadows()) return;
#ifdef SC_NO_SECOND_SUN_SHADOW
  if (scSunCounts.y > 0) scSunlight.x = scSunShadow(0);
#else
  for (int sun = scSunCounts.y - 1; sun >= 0; sun--) scSunlight = vec4(scSunShadow(sun), scSunlight.xyz);
#endif
#endif
}

vec3 scLightOfSuns() {
  vec3 light = vec3(0.0);
  for (int sun = 0; sun < scSunCounts.x; sun++) {
    light += scLightFrom(scSuns[3 * sun + 1].rgb, scSuns[3 * sun].xyz, scSunlight.x);
    scSunlight = vec4(scSunlight.yzw, 1.0);
  }
  return light;
}

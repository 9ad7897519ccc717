// Directional lights and their cascaded shadow maps. features/suns/suns.ts fills the block.
#include "../shadows/pcf.glsl"

const int SC_MAX_SUNS = 16;
const int SC_MAX_CASCADES = 32;
// The share of a cascade's reach beyond which it fades into the next. features/suns/cascades.ts has it too.
const float SC_CASCADE_FADE = 0.85;

layout(std140) uniform ScSunBlock {
  int scSunCount;
  // Three for each sun. First the direction to it, and its first cascade. Then its light, and how many
  // cascades it has. Then the x axis of its shadow maps, and the view depth at which its cascades are
  // centred.
  vec4 scSuns[3 * SC_MAX_SUNS];
  // Two for each cascade. First the eye's position in the map in texels, the texels per metre, and the reach.
  // Then the eye's depth in the map, the depth per metre, the layer, and a bias for depth precision.
  vec4 scCascades[2 * SC_MAX_CASCADES];
};

uniform sampler2DArrayShadow scSunShadows;

// The columns of `axes` are the map's x, its y, and the way to the sun.
float scCascadeShadow(int cascade, mat3 axes, ScReceiver receiver) {
  vec4 across = scCascades[2 * cascade];
  vec4 along = scCascades[2 * cascade + 1];
  float texelSize = 1.0 / across.z;
  vec3 lift = (texelSize * scNormalOffset(receiver, axes[2]) * receiver.smoothNormal) * axes;
  vec3 position = receiver.position * axes;
  vec3 normal = receiver.faceNormal * axes;
  vec2 rise = -normal.xy / max(normal.z, SC_LEAST_COSINE);

  ScMapPoint point;
  point.texel = across.xy + across.z * (position.xy + lift.xy);
  point.depth = along.x + along.y * (position.z + lift.z);
  point.planeDepth = along.x + along.y * (position.z + dot(rise, lift.xy)) + along.w;
  point.depthPerTexel = along.y * texelSize;
  point.slope = point.depthPerTexel * rise;
  vec3 towardsEye = (scOrthographic ? scEyeBack : -scUnit(receiver.position)) * axes;
  point.towardsEye = vec3(towardsEye.xy, towardsEye.z * point.depthPerTexel);
  point.stepsToEye = 0.7 * length(receiver.position) * across.z;
  // A map that is fitted to the casters ends where they do.
  point.uvPerTexel = 1.0 / float(textureSize(scSunShadows, 0).x);
  if (any(greaterThan(abs(point.texel * point.uvPerTexel - 0.5), vec2(0.5)))) return 1.0;
  return scFilterShadow(scSunShadows, along.z, point);
}

float scSunShadow(int sun, ScReceiver receiver) {
  int cascade = int(scSuns[3 * sun].w);
  int end = cascade + int(scSuns[3 * sun + 1].w);
  if (cascade == end || !receiver.receives) return 1.0;
  vec3 towardsSun = scSuns[3 * sun].xyz;
  vec3 xAxis = scSuns[3 * sun + 2].xyz;
  mat3 axes = mat3(xAxis, cross(xAxis, towardsSun), towardsSun);

  // Cascades are chosen by distance and not by depth, so turning the camera changes nothing.
  float range = length(receiver.position + scSuns[3 * sun + 2].w * scEyeBack);
  // The cascade is found before the loop, so that neighbouring pixels in different cascades do not diverge in the PCF.
  while (cascade < end && range >= scCascades[2 * cascade].w) cascade++;
  float shade = 0.0;
  for (float share = 1.0; cascade < end && share > 0.0; cascade++) {
    float weight = share * (1.0 - smoothstep(SC_CASCADE_FADE, 1.0, range / scCascades[2 * cascade].w));
    shade += weight * (1.0 - scCascadeShadow(cascade, axes, receiver));
    share -= weight;
  }
  return (1.0 - shade) * scFacesLight(receiver, towardsSun);
}

vec3 scLightOfSuns(ScShadingPoint p, ScReceiver receiver) {
  vec3 light = vec3(0.0);
  for (int sun = 0; sun < scSunCount; sun++) {
    vec3 towardsSun = scSuns[3 * sun].xyz;
    if (dot(p.normal, towardsSun) > 0.0) {
      light += scSuns[3 * sun + 1].rgb * scReflect(p, towardsSun) * scSunShadow(sun, receiver);
    }
  }
  return light;
}

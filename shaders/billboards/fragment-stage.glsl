// The highlight of a point light on whatever each pixel shows, faded towards the billboard's rim.
#include "../common/color.glsl"
#include "../common/depth.glsl"
#include "../common/fog.glsl"
#include "../prepass/g-buffer.glsl"
#include "../lighting/brdf.glsl"
#include "occlusion.glsl"

// Fainter fragments are discarded without an occlusion march.
const float FAINTEST = 0.0005;

in vec3 scPlace;
// Positions and directions are in view space.
flat in vec4 scLampAndRange;
flat in vec4 scLightAndRadius;
// The normal of this billboard's ground and the lamp's height above it, and the same for the lamp's other billboards.
flat in vec4 scPlane;
flat in vec4 scSecondPlane;
flat in vec4 scThirdPlane;
// The radius around the lamp within which occluders are taken to be its own support, and ignored.
flat in float scClearance;

out vec4 scFragment;

float distanceFrom(vec4 plane, vec3 toLamp) {
  return abs(dot(toLamp, plane.xyz) - plane.w);
}

void main() {
  float rim = 1.0 - smoothstep(0.7, 1.0, length(vec2(scPlace.x, scPlace.y / max(scPlace.z, 1e-6))));
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 reflectance = texelFetch(scReflectance, pixel, 0);

  vec3 position = scViewPositionAt(pixel);
  vec3 lamp = scLampAndRange.xyz;
  vec4 surface = scSurfaceAt(pixel);
  vec3 normal = scToViewSpace(surface.xyz);
  vec3 toLamp = lamp - position;
  float distance2 = max(dot(toLamp, toLamp), 1e-6);
  vec3 towardsLamp = toLamp * inversesqrt(distance2);
  float cosine = dot(normal, towardsLamp);
  // A pixel belongs to the nearest of the lamp's ground planes, so that none is lit twice.
  float fromOthers = min(distanceFrom(scSecondPlane, toLamp), distanceFrom(scThirdPlane, toLamp));
  bool isLit = cosine > 0.0 && reflectance.a > 0.0 && distanceFrom(scPlane, toLamp) <= fromOthers;

  // A lamp with a size widens the lobe, by half the angle that it spans.
  float alpha2 = pow(max(surface.w, SC_LEAST_ROUGHNESS), 4.0) + 0.25 * scLightAndRadius.w * scLightAndRadius.w / distance2;
  vec2 lobe = scSpecularLobe(normal, scOrthographic ? vec3(0.0, 0.0, 1.0) : scUnit(-position), towardsLamp, min(alpha2, 1.0));
  float rangeShare2 = distance2 / (scLampAndRange.w * scLampAndRange.w);
  float falloff = max(1.0 - rangeShare2 * rangeShare2, 0.0) / distance2;
  float clarity = scFogAt(mat3(scEyeRight, scEyeUp, scEyeBack) * position).a;
  vec3 light = scLightAndRadius.rgb * mix(reflectance.rgb, reflectance.aaa, lobe.y) * (lobe.x * cosine * falloff * clarity * rim * scExposure);
  // The march is in a branch, since a discarded fragment may keep running as a helper invocation.
  isLit = isLit && scLargest(light) > FAINTEST;
  bool isShaded = isLit && isBlocked(position, lamp, scPlane.xyz, scClearance);
  if (!isLit) discard;
  light = scFinite(light);
  scFragment = vec4(isShaded ? vec3(0.0) : light, dot(light, vec3(1.0 / 3.0)));
}

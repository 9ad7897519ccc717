// The highlight of a point light on whatever each pixel shows, faded towards the billboard's rim.
#include "../common/color.glsl"
#include "../common/depth.glsl"
#include "../prepass/g-buffer.glsl"
#include "../lighting/brdf.glsl"

const int SHADOW_STEPS = 8;
// Most fragments are in a highlight's faint outskirts. Below this brightness, the occlusion march takes half as many steps.
const float SKIRT = 0.01;
// Depths that differ by more than this share belong to different surfaces.
const float DEPTH_SLACK = 0.15;
const int COVER_TAPS = 8;
// The radius of a shadow's soft edge, in steps. The march is unlikely to miss an occluder of that size.
const float PENUMBRA = 0.8;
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

float depthError(vec3 seen, vec3 point) {
  return abs(seen.z / point.z - 1.0);
}

// Whether `seen` is no higher than the ground at `from`, to within a pixel.
bool isGround(vec3 seen, vec3 from) {
  return dot(seen - from, scPlane.xyz) < scPixelSize(-from.z);
}

// How much of a screen-space disc about `point` is covered by something at about that depth. Thin occluders
// count for nothing, since the march hits them too unreliably.
float coverAround(vec3 point, float pixels, vec3 from) {
  vec2 center = scPixelOf(point);
  float cover = 0.0;
  float votes = 1e-3;
  for (int i = 0; i < COVER_TAPS; i++) {
    float angle = 2.4 * float(i);
    vec2 tap = center + pixels * sqrt((float(i) + 0.5) / float(COVER_TAPS)) * vec2(cos(angle), sin(angle));
    vec3 seen = scViewPositionAt(ivec2(tap));
    // A tap on the ground in front of an occluder's foot is not counted either way.
    if (isGround(seen, from) && seen.z > (1.0 + 0.2 * DEPTH_SLACK) * point.z) continue;
    votes++;
    if (!isGround(seen, from)) cover += 1.0 - smoothstep(0.2 * DEPTH_SLACK, DEPTH_SLACK, depthError(seen, point));
  }
  return smoothstep(0.35, 0.9, cover / votes);
}

// A screen-space shadow: marches towards the lamp, looking for a surface at a depth that the ray passes
// through. That surface may be above the ray, as a bridge is, so it counts only if it also covers the ray's
// own pixel at that depth.
float occlusionAlongRay(vec3 from, vec3 lamp, vec3 up, int steps) {
  vec3 way = lamp - from;
  vec3 end = from + way * (scOrthographic || lamp.z < 0.05 * from.z ? 1.0 : -0.95 * from.z / way.z);
  vec2 stride = scPixelOf(end) - gl_FragCoord.xy;
  vec2 room = mix(gl_FragCoord.xy, view.size - gl_FragCoord.xy, step(0.0, stride)) / max(abs(stride), 1e-3);
  stride *= min(min(room.x, room.y), 1.0);
  float penumbra = PENUMBRA * length(stride) / float(SHADOW_STEPS);
  stride /= float(steps);

  vec3 likeliest = from;
  float leastError = DEPTH_SLACK;
  for (int i = 0; i < steps; i++) {
    vec3 seen = scViewPositionAt(ivec2(gl_FragCoord.xy + (float(i) + 0.5) * stride));
    float share = (seen.z - from.z) / (abs(way.z) > 1e-4 ? way.z : 1e-4);
    vec3 point = from + share * way;
    bool isAboveGround = dot(seen - from, up) > max(0.5 * dot(point - from, up), scPixelSize(-seen.z));
    if (share <= 0.0 || share >= 1.0 || !isAboveGround || length(cross(point - lamp, up)) <= scClearance) continue;
    vec3 there = scViewPositionAt(ivec2(scPixelOf(point)));
    float error = depthError(there, point);
    if (error >= leastError || isGround(there, from)) continue;
    leastError = error;
    likeliest = point;
  }
  return leastError < DEPTH_SLACK ? coverAround(likeliest, penumbra, from) : 0.0;
}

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
  float clarity = exp(-scFogDensity * (scOrthographic ? max(-position.z, 0.0) : length(position)));
  vec3 light = scLightAndRadius.rgb * mix(reflectance.rgb, reflectance.aaa, lobe.y) * (lobe.x * cosine * falloff * clarity * rim * scExposure);
  // The march is in a branch, since a discarded fragment may keep running as a helper invocation.
  isLit = isLit && scLargest(light) > FAINTEST;
  int steps = scLargest(light) > SKIRT ? SHADOW_STEPS : SHADOW_STEPS / 2;
  if (isLit) light *= 1.0 - occlusionAlongRay(position, lamp, scPlane.xyz, steps);
  if (!isLit) discard;
  scFragment = vec4(scFinite(light), 0.0);
}

// Shadows with no bias to tune. Three things keep them right:
//
// - A surface is lifted along its normal by about a texel. Unlike a depth bias, that cannot carry it through a wall.
// - No tap is tested from below the surface's own plane, whose slope in the map is known exactly.
// - A wide filter reaches through a nearby wall, and would bring light into a room or shade into a lit corner.
//   So what lies within a few texels of the surface is judged by the middle tap alone, and contacts are sharp.

uniform sampler2DArrayShadow scSunShadows;
uniform sampler2DArrayShadow scLampShadows;

// Past this, about 87° from the normal, a plane's slope is cut short.
const float SC_LEAST_COSINE = 0.05;
// How near a caster must be to count as in contact, in texels.
const float SC_CONTACT = 8.0;
// The share of a cascade's reach beyond which it fades into the next. passes/shadows/cascades.ts has it too.
const float SC_CASCADE_FADE = 0.85;

struct ScReceiver {
  vec3 position;
  vec3 faceNormal;
  vec3 smoothNormal;
  bool receives;
};

// A receiver in one map. Depth is reversed: nearer the light is greater.
struct ScMapPoint {
  vec2 texel;
  float uvPerTexel;
  float depth;
  // The depth of the receiver's plane at `texel`, and its change from one texel to the next.
  float planeDepth;
  vec2 slope;
  // The depth that a texel's length towards the light adds.
  float depthPerTexel;
};

// In texels.
float scLift(ScReceiver receiver, vec3 towardsLight) {
  return 0.5 + length(cross(receiver.smoothNormal, towardsLight));
}

// A normal map can tilt towards a light that the surface itself has turned away from.
float scFacesLight(ScReceiver receiver, vec3 towardsLight) {
  return clamp(1.0 + 20.0 * dot(receiver.smoothNormal, towardsLight), 0.0, 1.0);
}

// A map has one level and one filter, so derivatives play no part, and it may be read in a branch.
float scTestDepth(sampler2DArrayShadow maps, float layer, vec2 uv, float depth) {
  return texture(maps, vec4(uv, layer, depth));
}

float scTestRow(sampler2DArrayShadow maps, float layer, vec3 us, float v, vec3 depths, vec3 weights) {
  return weights.x * scTestDepth(maps, layer, vec2(us.x, v), depths.x) +
    weights.y * scTestDepth(maps, layer, vec2(us.y, v), depths.y) +
    weights.z * scTestDepth(maps, layer, vec2(us.z, v), depths.z);
}

// A box of 4 texels blurred by one of 2, in 9 bilinear taps. It averages any pattern of period 4 exactly, so the
// stipple that glass and distant cut-outs leave in a map comes out as an even shade.
float scWideFilter(sampler2DArrayShadow maps, float layer, ScMapPoint point) {
  vec2 first = floor(point.texel - 0.5) + 0.5;
  vec2 f = point.texel - first;
  vec2 low = (first + (2.0 - f) / (3.0 - 2.0 * f) - 2.0) * point.uvPerTexel;
  vec2 middle = (first + 0.5) * point.uvPerTexel;
  vec2 high = (first + f / (1.0 + 2.0 * f) + 2.0) * point.uvPerTexel;
  vec3 us = vec3(low.x, middle.x, high.x);
  vec3 weights = vec3(1.5 - f.x, 2.0, 0.5 + f.x) / 16.0;
  vec3 plane = point.planeDepth + dot(point.slope, 0.5 - f) + vec3(-2.0, 0.0, 2.0) * point.slope.x;
  float least = max(point.depth, 0.0);
  return (1.5 - f.y) * scTestRow(maps, layer, us, low.y, max(plane - 2.0 * point.slope.y, least), weights) +
    2.0 * scTestRow(maps, layer, us, middle.y, max(plane, least), weights) +
    (0.5 + f.y) * scTestRow(maps, layer, us, high.y, max(plane + 2.0 * point.slope.y, least), weights);
}

float scFilterShadow(sampler2DArrayShadow maps, float layer, ScMapPoint point) {
  // A tap tests 2 x 2 texels against one depth, and the rasteriser has rounded the caster's corners.
  float steepness = abs(point.slope.x) + abs(point.slope.y);
  point.planeDepth += 0.65 * steepness;
  float depth = max(point.depth, point.planeDepth + dot(point.slope, 0.5 - fract(point.texel - 0.5)));
  float pastContact = depth + SC_CONTACT * point.depthPerTexel + 3.0 * steepness;
  // In a corner even this tap has a texel of the adjoining face, a little nearer to the light.
  vec2 uv = point.texel * point.uvPerTexel;
  float middle = scTestDepth(maps, layer, uv, max(depth + 1.25 * point.depthPerTexel, 0.0));
  float inContact = middle < 1.0 ? scTestDepth(maps, layer, uv, max(pastContact, 0.0)) - middle : 0.0;

  // The filter runs once as it is and, only at an edge, once more past what is in contact.
  float lit = 0.0;
  for (int run = 0; run < 2; run++) {
    lit = mix(lit, scWideFilter(maps, layer, point), run == 0 ? 1.0 : middle);
    if (lit > 0.999 || middle == 0.0) break;
    point.depth = pastContact;
  }
  return lit * (1.0 - inContact);
}

// The columns of `axes` are the map's x, its y, and the way to the sun.
float scCascadeShadow(int cascade, mat3 axes, ScReceiver receiver) {
  vec4 across = scCascades[2 * cascade];
  vec4 along = scCascades[2 * cascade + 1];
  float texelSize = 1.0 / across.z;
  vec3 lift = (texelSize * scLift(receiver, axes[2]) * receiver.smoothNormal) * axes;
  vec3 position = receiver.position * axes;
  vec3 normal = receiver.faceNormal * axes;
  vec2 rise = -normal.xy / max(normal.z, SC_LEAST_COSINE);

  ScMapPoint point;
  point.texel = across.xy + across.z * (position.xy + lift.xy);
  point.depth = along.x + along.y * (position.z + lift.z);
  point.planeDepth = along.x + along.y * (position.z + dot(rise, lift.xy)) + along.w;
  point.depthPerTexel = along.y * texelSize;
  point.slope = point.depthPerTexel * rise;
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

  // Cascades go by distance and not by depth, so turning the camera changes nothing.
  float range = length(receiver.position + scSuns[3 * sun + 2].w * scEyeBack);
  // Found first, so that neighbouring pixels in different cascades go through the filter together.
  while (cascade < end && range >= scCascades[2 * cascade].w) cascade++;
  float shade = 0.0;
  for (float share = 1.0; cascade < end && share > 0.0; cascade++) {
    float weight = share * (1.0 - smoothstep(SC_CASCADE_FADE, 1.0, range / scCascades[2 * cascade].w));
    shade += weight * (1.0 - scCascadeShadow(cascade, axes, receiver));
    share -= weight;
  }
  return (1.0 - shade) * scFacesLight(receiver, towardsSun);
}

// The up vector of a lamp's map, as passes/shadows/lamp-shadows.ts chooses it.
vec3 scMapUp(vec3 forward) {
  return abs(forward.y) < 0.75 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

// `maps` is the first layer, the strength, the tangent of half the field of view, and the near distance.
// A negative tangent stands for the six faces of a cube; otherwise the one map looks along `forward`.
float scLampShadow(vec4 maps, vec3 lampPosition, vec3 forward, ScReceiver receiver) {
  float size = float(textureSize(scLampShadows, 0).x);
  float texelAngle = 2.0 * abs(maps.z) / size;
  vec3 fromLamp = receiver.position - lampPosition;
  vec3 towardsLamp = -scUnit(fromLamp);
  float layer = maps.x;
  float depthInMap = maps.z < 0.0 ? scLargest(abs(fromLamp)) : dot(fromLamp, forward);
  vec3 lifted = fromLamp + texelAngle * depthInMap * scLift(receiver, towardsLamp) * receiver.smoothNormal;
  if (maps.z < 0.0) {
    vec3 extent = abs(lifted);
    int axis = extent.x >= max(extent.y, extent.z) ? 0 : (extent.y >= extent.z ? 1 : 2);
    forward = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * sign(lifted);
    layer += float(2 * axis) + (dot(forward, vec3(1.0)) < 0.0 ? 1.0 : 0.0);
  }
  vec3 xAxis = scUnit(cross(forward, scMapUp(forward)));
  mat3 axes = mat3(xAxis, cross(forward, xAxis), forward);
  vec3 position = lifted * axes;
  vec3 direction = position / max(position.z, 1e-6);
  // Stored depth is near / z, and over a plane that is linear in the map.
  float planeDistance = max(-dot(receiver.faceNormal, fromLamp), SC_LEAST_COSINE * length(fromLamp));
  vec2 rise = -maps.w * (receiver.faceNormal * axes).xy / planeDistance;
  vec3 unlifted = fromLamp * axes;
  float inverseDepth = 1.0 / max(unlifted.z, 1e-6);

  ScMapPoint point;
  point.texel = 0.5 * size + direction.xy / texelAngle;
  point.uvPerTexel = 1.0 / size;
  point.depth = maps.w / max(position.z, 1e-6);
  point.planeDepth = 1.0001 * maps.w * inverseDepth + dot(rise, direction.xy - unlifted.xy * inverseDepth);
  point.slope = rise * texelAngle;
  point.depthPerTexel = point.depth * texelAngle;
  float lit = scFilterShadow(scLampShadows, layer, point) * scFacesLight(receiver, towardsLamp);
  return mix(1.0, lit, maps.y);
}

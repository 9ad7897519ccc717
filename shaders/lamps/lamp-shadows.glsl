#include "../shadows/pcf.glsl"

uniform sampler2DArrayShadow scLampShadows;

// The up vector of a lamp's map, as features/lamps/lamp-shadows.ts chooses it.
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
  vec3 lifted = fromLamp + texelAngle * depthInMap * scNormalOffset(receiver, towardsLamp) * receiver.smoothNormal;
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
  // Stored depth is near / z, which varies linearly across the map for a planar receiver.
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

#include "../shadows/pcf.glsl"

uniform sampler2DArrayShadow scLampShadows;

// The up vector of a lamp's map, as features/lamps/lamp-shadows.ts chooses it.
vec3 scMapUp(vec3 forward) {
  return abs(forward.y) < 0.75 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

// `layers` has 6 bits for each face of a cube, three faces a word. A packed cube has all its faces in one layer, as 3 x 3 tiles.
// `lens` is the tangent of half the field of view, and the near distance. A negative tangent stands for a cube;
// otherwise the one map looks along `forward`.
float scLampShadow(ivec2 layers, vec2 lens, vec3 lampPosition, vec3 forward) {
  int atlasSize = textureSize(scLampShadows, 0).x;
  bool isCube = lens.x < 0.0;
  bool isPacked = isCube && layers.x == layers.y;
  float size = float(isPacked ? atlasSize / 3 : atlasSize);
  float texelAngle = 2.0 * abs(lens.x) / size;
  vec3 fromLamp = scShadowedPosition() - lampPosition;
  vec3 towardsLamp = -scUnit(fromLamp);
  scTurnToLight(towardsLamp);
  float texelSize = texelAngle * (isCube ? scLargest(abs(fromLamp)) : dot(fromLamp, forward));
  vec3 lifted = fromLamp + texelSize * scNormalOffset(towardsLamp) * scLitSmoothNormal;
  int face = 0;
  if (isCube) {
    vec3 extent = abs(lifted);
    int axis = extent.x >= max(extent.y, extent.z) ? 0 : (extent.y >= extent.z ? 1 : 2);
    forward = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * sign(lifted);
    face = 2 * axis + (dot(forward, vec3(1.0)) < 0.0 ? 1 : 0);
  }
  ivec2 tile = ivec2(face % 3, face / 3);
  scMapLayer = float(((tile.y == 0 ? layers.x : layers.y) >> (6 * tile.x)) & 63);
  vec3 xAxis = scUnit(cross(forward, scMapUp(forward)));
  mat3 axes = mat3(xAxis, cross(forward, xAxis), forward);
  vec3 position = lifted * axes;
  vec3 direction = position / max(position.z, 1e-6);
  // Stored depth is near / z, which varies linearly across the map for a planar receiver.
  float planeDistance = max(-dot(scLitFaceNormal, fromLamp), SC_LEAST_COSINE * length(fromLamp));
  vec2 rise = -lens.y * (scLitFaceNormal * axes).xy / planeDistance;
  vec3 unlifted = fromLamp * axes;
  float inverseDepth = 1.0 / max(unlifted.z, 1e-6);

  vec2 fromMiddle = direction.xy / texelAngle;
  scMapTexel = size * (0.5 + (isPacked ? vec2(tile) : vec2(0.0))) + fromMiddle;
  scUvPerTexel = 1.0 / float(atlasSize);
  scMapDepth = lens.y / max(position.z, 1e-6);
  scPlaneDepth = 1.0001 * lens.y * inverseDepth + dot(rise, direction.xy - unlifted.xy * inverseDepth);
  scPlaneSlope = rise * texelAngle;
  scDepthPerTexel = scMapDepth * texelAngle;
  bool touches;
  float lit = scFilterShadow(scLampShadows, touches) * scFacesLight(towardsLamp);
  if (!touches) return lit;

  vec3 towardsEye = scTowardsEye * axes;
  vec2 across = towardsEye.xy - direction.xy * towardsEye.z;
  vec2 room = (0.5 * size - 1.0 - fromMiddle * sign(across)) / max(abs(across), 1e-6);
  vec4 toEye = vec4(across, -towardsEye.z, min(min(room.x, room.y), 0.5 * length(scLitPosition) / texelSize));
  return scIsShutIn(scLampShadows, toEye) ? 0.0 : lit;
}

// One of the rays by which a probe finds whether it is inside something, or too close to it. See placeProbe.
#include "trace.glsl"

void main() {
  vec3 direction = fibonacci(numberInTile(SC_PLACE_TILES), PLACING_RAYS, 0.1);
  trace(probePosition(vec3(0.0)), direction, 4.0 * ambientAndReach.w, false, 0);
  scTexel = ivec4(0);
  if (hitInstance < 0) return;
  bool isBack;
  vec3 normal = hitNormal(direction, isBack);
  float away = max(-dot(normal, direction) * hitDistance / spacing(), 1e-6);
  // A far face that is seen edge on has a near plane, but is no neighbour.
  if (hitDistance > 1.5 * spacing()) away = max(away, 1.0);
  scTexel = floatBitsToInt(vec4(normal, isBack ? -away : away));
}

// One ray of a probe. Its texel has the light that comes along it, and then:
//
// - for light: how far it went, which is 0 to the sky and negative to a back face, and the normal and albedo there
// - towards a glowing mesh: its direction
// - for sight: the plane that it hit
#include "shade-hit.glsl"

// What a ray for sight gives if nothing is near: a plane that no point is behind.
const int NO_PLANE = 511 | 511 << 10 | 4095 << 20;

int packPlane(vec3 direction) {
  if (hitInstance < 0) return NO_PLANE;
  bool isBack;
  int normal = packNormal(-hitNormal(direction, isBack));
  float away = dot(unpackNormal(normal), direction) * hitDistance / spacing();
  return normal | int(4095.0 * clamp(away / SC_SIGHT_RANGE, 0.0, 1.0) + 0.5) << 20;
}

void main() {
  int ray = numberInTile(SC_RAY_TILES);
  int place = placeProbe();
  bool isForLight = ray < LIGHT_RAYS;
  bool isForSight = ray >= FIRST_SIGHT_RAY;
  scTexel = ivec4(0);
  if ((place & SC_PROBE_IS_OPEN) == 0 || (!isForLight && !isForSight && (counts.y == 0 || ray >= LIGHT_RAYS + EMITTER_RAYS))) return;

  vec3 origin = probePosition(scUnpackOffset(place));
  vec3 direction = rayAxes() * fibonacci(ray, LIGHT_RAYS, 0.0);
  ivec2 corner = ivec2(ray - FIRST_SIGHT_RAY) / ivec2(1, 10) % 10;
  if (isForSight) direction = normalize(scFromOctahedron(vec2(corner) / 4.5 - 1.0));
  else if (!isForLight) direction = towardsEmitter(ray - LIGHT_RAYS, origin);

  // The ray, a shadow ray to a sun and one to a lamp are turns of one loop, so that the program holds the traversal once.
  vec3 from = origin;
  vec4 way = vec4(direction, isForSight ? SC_SIGHT_RANGE * spacing() : 4.0 * ambientAndReach.w);
  vec3 light = vec3(0.0);
  vec3 lux, albedo, normal;
  float reach;
  int seed = isForSight ? 0 : ray + 1;
  for (int turn = min(scCell.w, 0); turn < 3; turn++) {
    if (turn > 0) lux = pickLight(turn == 1, from, normal, 0.12 * reach, fract(0.754878 * float(ray) + 0.37), way);
    trace(from, way.xyz, way.w, turn > 0, seed);
    if (turn > 0) {
      if (hitInstance < 0) light += albedo * lux / SC_PI;
      continue;
    }
    if (isForSight) {
      scTexel.y = packPlane(direction);
      return;
    }
    if (hitInstance < 0) {
      if (isForLight) light = skyLight(direction);
      break;
    }
    bool isBack;
    vec3 glow;
    normal = hitNormal(direction, isBack);
    reach = hitDistance;
    readHit(albedo, glow);
    if (!isBack && scLargest(glow) > 0.0) light = glow * glowWeight(origin, direction);
    ivec3 bytes = ivec3(255.0 * scEncodeSrgb(albedo) + 0.5);
    scTexel.yzw = ivec3(floatBitsToInt(isBack ? -reach : reach), packNormal(normal), bytes.x | bytes.y << 8 | bytes.z << 16);
    if (!isForLight) scTexel.yzw = floatBitsToInt(direction);
    if (isBack || !isForLight) break;
    from += reach * direction + (1e-3 * spacing() + 1e-4 * reach + 1e-6 * length(origin)) * normal;
  }
  scTexel.x = packLight(light);
}
